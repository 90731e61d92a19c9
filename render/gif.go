package render

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
)

// unchanged is the transparent index, which lets the last frame show through.
const unchanged = paletteSize

// film writes a GIF a frame at a time, each holding only what changed.
// image/gif would want every frame in memory first.
type film struct {
	out    []byte
	shown  []uint8 // the pixels on screen, laid out as in a frame
	patch  []uint8
	packed bytes.Buffer
	buffer *bufio.Writer // in front of packed; lzw would make a new one for every frame
	lzw    lzw.Writer
}

// newFilm starts a film of frames like f, with room for size bytes.
func newFilm(f *frame, size int) *film {
	m := &film{shown: bytes.Repeat([]byte{unchanged}, len(f.pix))}
	m.buffer = bufio.NewWriter(&m.packed)
	const globalPalette256 = 0xf7
	m.out = append(shorts(append(make([]byte, 0, size), "GIF89a"...), f.size.X, f.size.Y), globalPalette256, 0, 0)
	m.out = append(m.out, f.theme.palette().bytes()...)
	m.out = append(m.out, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...) // loop for ever
	return m
}

func shorts(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint16(b, uint16(v))
	}
	return b
}

// show adds a frame that stays for some hundredths of a second.
func (m *film) show(f *frame, delay int) {
	box := m.changes(f)
	m.patch = m.patch[:0]
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for i := f.offset(box.Min.X, y); i < f.offset(box.Max.X, y); i++ {
			if m.shown[i] == f.pix[i] {
				m.patch = append(m.patch, unchanged)
			} else {
				m.patch, m.shown[i] = append(m.patch, f.pix[i]), f.pix[i]
			}
		}
	}
	m.packed.Reset()
	m.lzw.Reset(m.buffer, lzw.LSB, 8)
	_, _ = m.lzw.Write(m.patch) // a bytes.Buffer cannot fail
	_ = m.lzw.Close()

	const keepAndTransparent = 0x05
	m.out = append(shorts(append(m.out, 0x21, 0xf9, 4, keepAndTransparent), delay), unchanged, 0)
	m.out = append(shorts(append(m.out, 0x2c), box.Min.X, box.Min.Y, box.Dx(), box.Dy()), 0, 8)
	for m.packed.Len() > 0 {
		block := m.packed.Next(255)
		m.out = append(append(m.out, byte(len(block))), block...)
	}
	m.out = append(m.out, 0)
}

// changes returns the box round the pixels that differ from those on screen.
// A frame cannot be empty, so it is at least one pixel.
func (m *film) changes(f *frame) (box image.Rectangle) {
	for y := range f.size.Y {
		from, to := f.offset(0, y), f.offset(f.size.X, y)
		was, is := m.shown[from:to], f.pix[from:to]
		if bytes.Equal(was, is) {
			continue
		}
		left, right := 0, len(is)
		for left+16 <= right && [16]byte(was[left:]) == [16]byte(is[left:]) {
			left += 16
		}
		for was[left] == is[left] {
			left++
		}
		for right >= 16 && [16]byte(was[right-16:]) == [16]byte(is[right-16:]) {
			right -= 16
		}
		for was[right-1] == is[right-1] {
			right--
		}
		box = box.Union(image.Rect(left, y, right, y+1))
	}
	if box.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return box
}

func (m *film) finish() []byte { return append(m.out, 0x3b) }
