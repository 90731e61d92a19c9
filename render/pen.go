package render

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"
)

// A sprite is one part of a picture, such as a marble, a letter or the bare
// board. Sprites are comparable values, so each is its own key in the cache.
type sprite interface {
	// box is a rectangle, about the sprite's origin, that holds all it draws.
	box() image.Rectangle
	draw(p pen)
}

// A canvas takes a picture's sprites from the bottom up. A frame composes them
// from the cache; a sketch draws each afresh in true colour.
type canvas interface {
	put(s sprite, at image.Point)
}

// sketch is the slow, exact canvas. Palettes are fitted to what it draws.
type sketch struct {
	dc   *gg.Context
	look *look
}

func newSketch(size image.Point, t Theme) sketch {
	return sketch{gg.NewContext(size.X, size.Y), t.look()}
}

func (k sketch) put(s sprite, at image.Point) {
	k.dc.Translate(float64(at.X), float64(at.Y))
	s.draw(pen{k.dc, k.look, 1})
	k.dc.Identity()
}

// pen draws with gg in a theme's colours. It scales line widths and gradients
// along with paths, which gg leaves in pixels.
type pen struct {
	*gg.Context
	*look
	scale float64
}

// zoomed returns a pen that draws k times as large. Call it between Push and Pop.
func (p pen) zoomed(k float64) pen {
	p.Scale(k, k)
	p.scale *= k
	return p
}

func (p pen) fill(c color.Color) {
	p.SetColor(c)
	p.Fill()
}

func (p pen) stroke(c color.Color, width float64) {
	p.SetColor(c)
	p.SetLineWidth(width * p.scale)
	p.Stroke()
}

func (p pen) disc(x, y, r float64, c color.Color) {
	p.DrawCircle(x, y, r)
	p.fill(c)
}

// fillRadial fills the path with colours that spread from focus to the circle
// of radius r about the origin.
func (p pen) fillRadial(focus vec, r float64, stops ...stop) {
	fx, fy := p.TransformPoint(focus.x, focus.y)
	cx, cy := p.TransformPoint(0, 0)
	g := gg.NewRadialGradient(fx, fy, 0, cx, cy, r*p.scale)
	for _, s := range stops {
		g.AddColorStop(s.at, s.colour)
	}
	p.SetFillStyle(g)
	p.Fill()
}

type stop struct {
	at     float64
	colour color.Color
}

func (p pen) line(points []vec) {
	p.NewSubPath()
	for _, v := range points {
		p.LineTo(v.x, v.y)
	}
}

// polygon traces the points, grown by k about the origin and then moved by shift.
func (p pen) polygon(points []vec, k float64, shift vec) {
	p.NewSubPath()
	for _, v := range points {
		p.LineTo(v.x*k+shift.x, v.y*k+shift.y)
	}
	p.ClosePath()
}

// around returns the outline that runs r outside a clockwise polygon, rounded
// at the corners that stick out.
func around(corners []vec, r float64) []vec {
	var out []vec
	for i, v := range corners {
		in := v.sub(corners[(i+len(corners)-1)%len(corners)]).angle()
		turn := math.Remainder(corners[(i+1)%len(corners)].sub(v).angle()-in, 2*math.Pi)
		if turn < 0 {
			out = append(out, v.add(polar(r/math.Cos(turn/2), in-math.Pi/2+turn/2)))
			continue
		}
		const pieces = 16
		for j := range pieces + 1 {
			out = append(out, v.add(polar(r, in-math.Pi/2+turn*float64(j)/pieces)))
		}
	}
	return out
}

// vec is a point or a direction. The y axis points down, so angles run clockwise.
type vec struct{ x, y float64 }

func vecOf(p image.Point) vec     { return vec{float64(p.X), float64(p.Y)} }
func polar(r, angle float64) vec  { return vec{r * math.Cos(angle), r * math.Sin(angle)} }
func (v vec) add(w vec) vec       { return vec{v.x + w.x, v.y + w.y} }
func (v vec) sub(w vec) vec       { return vec{v.x - w.x, v.y - w.y} }
func (v vec) times(k float64) vec { return vec{v.x * k, v.y * k} }
func (v vec) length() float64     { return math.Hypot(v.x, v.y) }
func (v vec) angle() float64      { return math.Atan2(v.y, v.x) }
func (v vec) point() image.Point  { return image.Pt(round(v.x), round(v.y)) }

func round(x float64) int { return int(math.Round(x)) }

// square is the box that reaches r from the origin on every side.
func square(r int) image.Rectangle { return image.Rect(-r, -r, r, r) }
