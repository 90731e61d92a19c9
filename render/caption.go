package render

import (
	"image"
	"image/color"

	"github.com/starhop-bot/starhop/engine"
)

const margin = 18

// captions writes in the room beside the board: whose turn it is, where they
// are heading, the house rules, and a key to the marks that are in use.
func (p *painter) captions() {
	colours, subject, verb := p.headline()
	big, small := style{size: 46, ink: p.look.caption}, style{size: 28, ink: p.look.faint}
	if p.board.Square() {
		big.size = 36
		at := image.Pt(p.icons(colours, image.Pt(margin, 32), 70), 32)
		big.write(p, subject+" "+verb, at, alignLeft)
		p.keyInRow(image.Pt(p.size.X-margin, 32))
		return
	}
	x := p.icons(colours[:min(len(colours), 1)], image.Pt(margin, 48), 95)
	big.write(p, subject, image.Pt(x, 48), alignLeft)
	x = p.icons(colours[min(len(colours), 1):], image.Pt(margin, 102), 60)
	style{size: 32, ink: p.look.faint}.write(p, verb, image.Pt(x, 102), alignLeft)
	for _, colour := range p.movers {
		p.flag(colour)
	}
	for i, option := range p.rules.Changes() {
		small.write(p, option, image.Pt(p.size.X-margin, p.size.Y-30-34*i), alignRight)
	}
	for i, e := range p.key() {
		at := image.Pt(margin+16, p.size.Y-32-42*i)
		p.put(e.sign, at)
		small.write(p, e.meaning, at.Add(image.Pt(26, 0)), alignLeft)
	}
}

// headline returns the state of the game in a few words, and the colours it is about.
func (p *painter) headline() (colours []engine.Colour, subject, verb string) {
	winners, over := p.result()
	switch {
	case !over:
		return p.movers, p.movers[0].Title(), "to move"
	case len(winners) == 1:
		colours = p.rules.Colours(winners[0])
		return colours, colours[0].Title(), "wins!"
	case len(winners) > 1:
		return nil, "Draw", "game over"
	}
	return nil, "Game over", ""
}

// icons draws a row of marbles from at, and returns where it ends.
func (p *painter) icons(colours []engine.Colour, at image.Point, size int) int {
	width := pitch * size / 100
	for _, colour := range colours {
		p.put(marble{colour, size}, at.Add(image.Pt(width/2, 0)))
		at.X += width + 10
	}
	return at.X
}

// flag labels a target on the star, beside its tip.
func (p *painter) flag(c engine.Colour) {
	tip := p.point(p.rules.Target(c))[0]
	d, at := tip.Sub(p.centre), tip
	switch {
	case d.X == 0:
		at.X += flagWidth/2 + 56
		at.Y += 14 * d.Y / abs(d.Y)
	case d.Y < 0:
		at = at.Add(image.Pt(-(flagWidth/2-30)*d.X/abs(d.X), -starRim-30))
	default:
		at = at.Add(image.Pt(-(flagWidth/2-30)*d.X/abs(d.X), starRim+30+thickness))
	}
	p.put(pennant{c, tip.Sub(at)}, at)
	p.put(marble{c, 52}, at.Add(image.Pt(24-flagWidth/2, 0)))
	style{size: 28, ink: coal}.write(p, "target", at.Add(image.Pt(17, -1)), alignCentre)
}

func abs(n int) int { return max(n, -n) }

const flagWidth, flagHeight = 138, 42

// pennant is a label's plate, with a pointer towards what it names.
type pennant struct {
	colour  engine.Colour
	towards image.Point
}

func (pennant) box() image.Rectangle {
	return image.Rect(-flagWidth/2, -flagHeight/2, flagWidth/2, flagHeight/2).Inset(-20)
}

func (f pennant) draw(p pen) {
	plate := mix(pigments[f.colour], white, 0.82)
	p.DrawRoundedRectangle(-flagWidth/2, -flagHeight/2, flagWidth, flagHeight, flagHeight/2)
	p.fill(plate)
	root, heading := vec{-flagWidth/2 + 6, 0}, vec{-1, 0}
	if abs(f.towards.Y) > flagHeight {
		heading = vec{0, float64(f.towards.Y / abs(f.towards.Y))}
		root = vec{float64(f.towards.X) * 0.8, heading.y * (flagHeight/2 - 4)}
	}
	across := vec{heading.y, heading.x}.times(12)
	p.polygon([]vec{root.add(across), root.add(heading.times(17)), root.sub(across)}, 1, vec{})
	p.fill(plate)
}

// entry is a line of the key.
type entry struct {
	sign    sprite
	meaning string
}

// key explains the marks in the picture that a player may not know, last line first.
func (p *painter) key() []entry {
	var key []entry
	for _, colour := range coloursOf(p.rules) {
		if len(p.counted(colour)) > 0 {
			key = append(key, entry{tick{colour}, "counts as filled"})
			break
		}
	}
	arrow := func(ink color.NRGBA) sprite { return dart{image.Pt(1, 0), ink} }
	if len(p.Played) > 0 {
		key = append(key, entry{arrow(p.playedInk()), "played"})
	}
	switch {
	case len(p.Hint) > 0 && len(p.Played) > 0:
		key = append(key, entry{arrow(p.look.glowRim), "better"})
	case len(p.Hint) > 0:
		key = append(key, entry{arrow(p.look.glowRim), "best move"})
	}
	if p.Picked != nil {
		key = append(key, entry{glow{40}, "within reach"})
	}
	return key
}

// keyInRow writes the key in one line that ends at the given point.
func (p *painter) keyInRow(at image.Point) {
	st := style{size: 26, narrow: 10, ink: p.look.faint}
	for _, e := range p.key() {
		st.write(p, e.meaning, at, alignRight)
		at.X -= round(st.width(e.meaning)) + 22
		p.put(e.sign, at)
		at.X -= 32
	}
}
