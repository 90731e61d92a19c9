package render

import (
	"image"
	"image/color"
	"math"

	"github.com/starhop-bot/starhop/engine"
)

// Mark returns an emoji of the same colour and shape as a colour's marbles.
func Mark(c engine.Colour) string {
	return [...]string{"🔴", "⭐", "🍀", "🟦", "🔶", "💜"}[c]
}

var shapeNames = [...]string{"circle", "star", "clover", "square", "diamond", "heart"}

// drawnSize is the size at which silhouettes and their shading are given.
const drawnSize = 60

// silhouette returns the outline of a colour's marbles. All are plump enough
// to carry a name of three characters.
func silhouette(c engine.Colour) []vec {
	const points = 120
	outline := make([]vec, points)
	for i := range outline {
		a := 2 * math.Pi * float64(i) / points
		sin, cos := math.Sincos(a)
		switch c {
		case engine.Red:
			outline[i] = polar(27, a)
		case engine.Yellow:
			fromTip := math.Abs(math.Remainder(a, 2*math.Pi/5))
			outline[i] = polar(min(20.2/math.Cos(0.98-fromTip), 33), a-math.Pi/2).add(vec{0, 1.5})
		case engine.Green:
			const leaf, out = 14.2, 17.5
			sin, cos = math.Sincos(math.Remainder(a-math.Pi/4, math.Pi/2))
			outline[i] = polar(out*cos+math.Sqrt(leaf*leaf-out*out*sin*sin), a)
		case engine.Blue:
			outline[i] = polar(24.5/math.Pow(math.Pow(math.Abs(sin), 9)+math.Pow(math.Abs(cos), 9), 1.0/9), a)
		case engine.Orange:
			r := 1 / math.Pow(math.Pow(math.Abs(sin), 1.2)+math.Pow(math.Abs(cos), 1.2), 1/1.2)
			outline[i] = vec{30.5 * r * cos, 31 * r * sin}
		case engine.Purple:
			outline[i] = heart(float64(i) / points)
		}
	}
	return outline
}

// heart returns the point t of the way round a heart, from its notch.
func heart(t float64) vec {
	if t > 0.5 {
		v := heart(1 - t)
		return vec{-v.x, v.y}
	}
	curve := [4]vec{{0, -18}, {8, -30}, {29, -27}, {29, -7}}
	if t *= 4; t > 1 {
		curve, t = [4]vec{{29, -7}, {29, 10}, {13, 20}, {0, 30}}, t-1
	}
	u := 1 - t
	return curve[0].times(u * u * u).add(curve[1].times(3 * u * u * t)).add(curve[2].times(3 * u * t * t)).add(curve[3].times(t * t * t))
}

// marble is a glass piece in its colour's shape, at a size in pixels.
type marble struct {
	colour engine.Colour
	size   int
}

func (m marble) box() image.Rectangle { return square(2*m.size/3 + 1) }

func (m marble) draw(p pen) { m.body(p, true) }

func (m marble) body(p pen, shadow bool) {
	p.Push()
	defer p.Pop()
	p = p.zoomed(float64(m.size) / drawnSize)
	shape, base := silhouette(m.colour), pigments[m.colour]
	if p.flat {
		p.polygon(shape, 0.97, vec{})
		p.stroke(black, 5)
		p.polygon(shape, 1, vec{})
		p.fill(white)
		p.polygon(shape, 0.92, vec{})
		p.fill(base)
		return
	}
	if shadow {
		p.polygon(shape, 1.03, vec{1, 3.2})
		p.fill(faded(black, 0.38))
	}
	// Seen without colour, a marble may be as light as the board: its rim then shows its shape.
	rim := mix(base, white, 0.4)
	if pale(p.board) {
		rim = shadeOf(base, 0.85)
	}
	p.polygon(shape, 1.01, vec{})
	p.fill(rim)
	if pale(p.board) && pale(base) {
		p.polygon(shape, 0.91, vec{})
	} else {
		p.polygon(shape, 0.95, vec{})
	}
	p.fillRadial(vec{-8, -14}, 31,
		stop{0, mix(base, white, 0.42)}, stop{0.38, base}, stop{0.62, base}, stop{1, shadeOf(base, 0.36)})

	gleam := [...]vec{{-7, -20}, {-2, -19}, {-14, -20}, {-13, -18.5}, {-3.5, -21}, {-15, -18.5}}[m.colour]
	p.RotateAbout([...]float64{-0.34, -1.05, -0.3, -0.12, -0.8, -0.35}[m.colour], gleam.x, gleam.y)
	p.DrawEllipse(gleam.x, gleam.y, 6, 2.3)
	p.fill(faded(white, 0.7))
}

// shadeOf darkens a colour towards a warm or cool black, which keeps yellow from turning olive.
func shadeOf(c color.NRGBA, t float64) color.NRGBA {
	if c.R > c.B && c.R > c.G {
		return mix(c, hex(0x4a0a00), t)
	}
	return mix(c, hex(0x00102c), t)
}

// litMarble has a band of light round it: it is in hand, or has just moved.
type litMarble struct {
	marble
	light color.NRGBA
}

func (m litMarble) box() image.Rectangle { return m.marble.box().Inset(-6) }

func (m litMarble) draw(p pen) {
	shape, k := silhouette(m.colour), float64(m.size)/drawnSize
	p.polygon(shape, k, vec{})
	p.stroke(faded(black, 0.6), 11)
	p.polygon(shape, k, vec{})
	p.stroke(m.light, 8)
	m.body(p, false)
}

// tick is the badge on a blocker that counts towards filling a colour's target.
type tick struct{ colour engine.Colour }

func (tick) box() image.Rectangle { return square(13) }

func (t tick) draw(p pen) {
	p.disc(0, 0, 12, white)
	p.disc(0, 0, 10, pigments[t.colour])
	p.line([]vec{{-5, 0.5}, {-1.5, 4}, {5, -3.5}})
	p.stroke(inkOn(pigments[t.colour]), 3.2)
}
