package render

import (
	"image"
	"slices"
	"sync"
)

// frame is the fast canvas: one palette index for each pixel. Every row starts
// with a spare zero, PNG's mark for "not filtered", so pix is compressed as it is.
type frame struct {
	theme  Theme
	scale  float64
	size   image.Point
	stride int
	pix    []uint8
}

var spareFrames = sync.Pool{New: func() any { return new(frame) }}

// newFrame returns a frame for a picture of the given size at the given scale.
// It holds an earlier picture until a backdrop covers it.
func newFrame(size image.Point, t Theme, scale float64) *frame {
	f, _ := spareFrames.Get().(*frame)
	f.theme, f.scale = t, scale
	f.size = f.scaled(size)
	f.stride = f.size.X + 1
	f.pix = slices.Grow(f.pix[:0], f.stride*f.size.Y)[:f.stride*f.size.Y]
	for i := 0; i < len(f.pix); i += f.stride {
		f.pix[i] = 0
	}
	return f
}

func (f *frame) release() { spareFrames.Put(f) }

func (f *frame) scaled(p image.Point) image.Point { return vecOf(p).times(f.scale).point() }

func (f *frame) offset(x, y int) int { return y*f.stride + 1 + x }

// copyFrom takes a part of another frame of the same size.
func (f *frame) copyFrom(src *frame, box image.Rectangle) {
	box = image.Rectangle{f.scaled(box.Min), f.scaled(box.Max)}.Intersect(image.Rectangle{Max: f.size})
	for y := box.Min.Y; y < box.Max.Y; y++ {
		i := f.offset(box.Min.X, y)
		copy(f.pix[i:], src.pix[i:][:box.Dx()])
	}
}

func (f *frame) put(s sprite, at image.Point) {
	st := stamps.get(stampKey{s, f.theme, f.scale})
	at = f.scaled(at)
	if !st.box.Add(at).In(image.Rectangle{Max: f.size}) {
		f.putClipped(st, at)
		return
	}
	pix, stride, origin, solid := f.pix, f.stride, f.offset(at.X, at.Y), st.solid
	for _, r := range st.runs {
		copy(pix[origin+int(r.y)*stride+int(r.x):], solid[r.from:][:r.n])
	}
	for _, k := range st.specks {
		p := &pix[origin+int(k.y)*stride+int(k.x)]
		*p = st.glazes[k.glaze][*p]
	}
}

// putClipped is put for a stamp that may hang over the frame's edge.
func (f *frame) putClipped(st *stamp, at image.Point) {
	for _, r := range st.runs {
		x, y := at.X+int(r.x), at.Y+int(r.y)
		if lo, hi := max(x, 0), min(x+int(r.n), f.size.X); y >= 0 && y < f.size.Y && lo < hi {
			copy(f.pix[f.offset(lo, y):], st.solid[r.from:][lo-x:hi-x])
		}
	}
	for _, k := range st.specks {
		if p := at.Add(image.Pt(int(k.x), int(k.y))); p.In(image.Rectangle{Max: f.size}) {
			i := f.offset(p.X, p.Y)
			f.pix[i] = st.glazes[k.glaze][f.pix[i]]
		}
	}
}
