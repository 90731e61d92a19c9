package render

import (
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// letterform is a character's outline and width in a type one unit high.
type letterform struct {
	segments sfnt.Segments
	advance  float64
}

// outlineSize is the type size, in pixels, at which outlines are read.
const outlineSize = 1024

// alphabet holds the printable Latin-1 characters of Go Bold, whose I and 1,
// and O and 0, cannot be taken for each other.
var alphabet = sync.OnceValue(func() *[256]letterform {
	face, err := sfnt.Parse(gobold.TTF)
	if err != nil {
		panic("render: the built-in font is damaged: " + err.Error())
	}
	var forms [256]letterform
	for r := range forms {
		// A character that cannot be read stays blank.
		index, _ := face.GlyphIndex(nil, rune(r))
		segments, _ := face.LoadGlyph(nil, index, fixed.I(outlineSize), nil)
		advance, _ := face.GlyphAdvance(nil, index, fixed.I(outlineSize), font.HintingNone)
		forms[r] = letterform{segments, float64(advance) / 64 / outlineSize}
	}
	return &forms
})

// style is how a line of type looks.
type style struct {
	size   int16 // in pixels
	narrow int16 // per cent taken off the width
	ink    color.NRGBA
	halo   color.NRGBA // an outline that keeps type legible over anything; none if zero
}

func (s style) stretch() float64 { return float64(s.size) * float64(100-s.narrow) / 100 }

func (s style) width(text string) float64 {
	w, forms := 0.0, alphabet()
	for _, r := range text {
		w += forms[byte(r)].advance
	}
	return w * s.stretch()
}

// Where a line of type stands in relation to the point it is written at.
const (
	alignLeft   = 0.0
	alignCentre = 0.5
	alignRight  = 1.0
)

// write sets text with its capitals centred on the height of at. Letters are
// sprites of their own, so a few dozen serve for every hole's name.
func (s style) write(c canvas, text string, at image.Point, align float64) {
	if s.halo.A != 0 {
		s.set(c, text, at, align, glyph{size: s.size, narrow: s.narrow, ink: s.halo, swollen: true})
	}
	s.set(c, text, at, align, glyph{size: s.size, narrow: s.narrow, ink: s.ink})
}

func (s style) set(c canvas, text string, at image.Point, align float64, g glyph) {
	x := -align * s.width(text)
	for _, r := range text {
		g.char = byte(r)
		c.put(g, at.Add(image.Pt(round(x), 0)))
		x += alphabet()[g.char].advance * s.stretch()
	}
}

// glyph is one character, with its origin on the left, half way up a capital.
type glyph struct {
	size, narrow int16
	ink          color.NRGBA
	char         byte
	swollen      bool
}

func (g glyph) box() image.Rectangle {
	n := int(g.size)
	return image.Rect(-5, -2*n/3-4, n+6, 2*n/3+4)
}

func (g glyph) draw(p pen) {
	kx := style{size: g.size, narrow: g.narrow}.stretch() / 64 / outlineSize
	ky := float64(g.size) / 64 / outlineSize
	const capHeight = 0.72
	baseline := math.Round(float64(g.size) * capHeight / 2)
	for _, s := range alphabet()[g.char].segments {
		x, y := float64(s.Args[0].X)*kx, float64(s.Args[0].Y)*ky+baseline
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			p.MoveTo(x, y)
		case sfnt.SegmentOpQuadTo:
			p.QuadraticTo(x, y, float64(s.Args[1].X)*kx, float64(s.Args[1].Y)*ky+baseline)
		default: // TrueType has no cubic curves
			p.LineTo(x, y)
		}
	}
	p.SetColor(g.ink)
	if g.swollen {
		p.SetLineWidth(4 * p.scale)
		p.StrokePreserve()
	}
	p.Fill()
}
