package render

import (
	"image"
	"image/color"
	"sync"

	"github.com/starhop-bot/starhop/engine"
)

var palettes [themes]struct {
	once sync.Once
	*palette
}

func (t Theme) palette() *palette {
	p := &palettes[t]
	p.once.Do(func() {
		l := t.look()
		exact := append([]color.NRGBA{black, white, coal, l.table, l.caption, l.faint, l.board, l.name, l.glow, l.glowRim}, pigments[:]...)
		p.palette = fitPalette(exact, sample(t))
	})
	return p.palette
}

// sample draws a picture with a little of everything that a theme can show.
func sample(t Theme) *image.RGBA {
	rules, _ := engine.ParseRules("players=6")
	l, look := layoutOf(rules, 0), t.look()
	k := newSketch(l.size, t)
	paint(k, l, Scene{Position: engine.Start(rules), Theme: t})
	for _, colour := range coloursOf(rules) {
		at, surface := image.Pt(30+int(colour)%2*500, 660+int(colour)/2*56), look.inlay(colour)
		for _, s := range []color.NRGBA{surface, deepened(surface, chequer), deepened(look.board, chequer)} {
			k.put(tile{s}, at)
			at.X += cell
		}
		k.put(tile{surface}, at)
		k.put(hollow{surface}, at)
		style{size: 25, ink: look.name}.write(k, "M8", at, alignCentre)
		k.put(glow{holeRadius}, l.point(rules.Target(colour))[0])
		k.put(pennant{colour, image.Pt(-1, 0)}, image.Pt(520+int(colour)%2*125, 30+int(colour)/2*50))

		at = l.centre.Add(image.Pt(int(colour)*pitch-3*pitch, 0))
		k.put(ring{look.bright(colour), holeRadius, false}, at)
		k.put(hop{image.Pt(pitch, -2*rowPitch), look.bright(colour), false, true}, at)
		k.put(glow{holeRadius}, at.Add(image.Pt(0, 2*rowPitch)))
	}
	return pixels(k.dc)
}
