package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/starhop-bot/starhop/engine"
)

// trail is a route as it is drawn.
type trail struct {
	route engine.Route
	ink   color.NRGBA
	swap  bool
}

// casing returns the colour of the outline that lifts a line off whatever it crosses.
func (l *look) casing(ink color.NRGBA) color.NRGBA {
	if pale(ink) || !pale(l.board) {
		return coal
	}
	return white
}

// marks draws what lies under the marbles: a ring in each hole that was visited.
func (t trail) marks(c canvas, l *layout) {
	if t.swap {
		a, b := l.spots[t.route[0]], l.spots[t.route[1]]
		c.put(bond{b.Sub(a), t.ink, l.marbleSize()}, a)
		return
	}
	for i, h := range t.route {
		c.put(ring{t.ink, l.radius(), i == 0}, l.spots[h])
	}
}

// arrows draws what flies over the marbles. Where an earlier trail climbed the
// same ladder, this one takes the other side of it.
func (t trail) arrows(c canvas, l *layout, earlier []trail) {
	for i, to := range t.route[1:] {
		from := t.route[i]
		a, d := l.spots[from], l.spots[to].Sub(l.spots[from])
		switch steps := l.steps(from, to); {
		case t.swap:
			c.put(swapBadge{d, 23}, a.Add(d.Div(2)))
		case steps == 1 && d.Y == 0: // there is no room between two names in a row
			c.put(dart{d, t.ink}, a.Add(image.Pt(d.X/2, -17)))
		case steps == 1:
			c.put(dart{d, t.ink}, a.Add(d.Div(2)))
		default:
			left := bowsLeft(d, a.Sub(l.centre))
			for _, e := range earlier {
				if e.joins(from, to) {
					left = !left
				}
			}
			c.put(hop{d, t.ink, steps > 2, left}, a)
		}
	}
}

// joins reports whether the route goes straight between two holes, either way.
func (t trail) joins(a, b engine.Hole) bool {
	i, j := slices.Index(t.route, a), slices.Index(t.route, b)
	return min(i, j) >= 0 && abs(i-j) == 1
}

func (t trail) hasLongJump(l *layout) bool {
	for i, to := range t.route[1:] {
		if l.steps(t.route[i], to) > 2 {
			return true
		}
	}
	return false
}

// bowsLeft chooses the side of a hop's arc: upwards, as a thrown marble flies,
// or else towards the middle of the board.
func bowsLeft(d, fromCentre image.Point) bool {
	if d.X == 0 {
		return (d.Y < 0) == (fromCentre.X > 0)
	}
	return d.X > 0
}

// ring marks a hole on a route. The first is broken, for the marble that left.
type ring struct {
	ink    color.NRGBA
	radius int
	broken bool
}

func (r ring) box() image.Rectangle { return square(r.radius + 6) }

func (r ring) draw(p pen) {
	radius := float64(r.radius) + 0.5
	if pale(p.board) && pale(r.ink) {
		p.DrawCircle(0, 0, radius)
		p.stroke(shadeOf(r.ink, 0.55), 6)
	}
	if !r.broken {
		p.DrawCircle(0, 0, radius)
	}
	for i := 0.0; r.broken && i < 10; i++ {
		p.NewSubPath()
		p.DrawArc(0, 0, radius, i*math.Pi/5, (i+0.45)*math.Pi/5)
	}
	p.stroke(r.ink, 4)
}

// hop is the arrow of one jump, from its origin to another hole. Its arc passes
// between the holes' names. A long jump's is dotted.
type hop struct {
	to         image.Point
	ink        color.NRGBA
	long, left bool
}

func (h hop) box() image.Rectangle { return square(40).Union(square(40).Add(h.to)) }

func (h hop) draw(p pen) {
	to, bow := vecOf(h.to), bowOf(h.left)
	var path []vec
	const clearance, headLength = 16, 18
	pieces := to.length()
	for i := 0.0; i <= pieces; i++ {
		v := arc(to, bow, i/pieces)
		if v.length() > clearance && v.sub(to).length() > clearance {
			path = append(path, v)
		}
	}
	if len(path) < 2 {
		return
	}
	tip := path[len(path)-1]
	for len(path) > 1 && path[len(path)-1].sub(tip).length() < headLength-4 {
		path = path[:len(path)-1]
	}
	head := arrowhead(tip, tip.sub(path[len(path)-1]).angle(), headLength)
	for _, coat := range []struct {
		ink   color.NRGBA
		extra float64
	}{{p.casing(h.ink), 3.5}, {h.ink, 0}} {
		if h.long {
			for i := len(path) - 8; i >= 0; i -= 13 {
				p.disc(path[i].x, path[i].y, 4.2+coat.extra/2, coat.ink)
			}
		} else {
			p.line(path)
			p.stroke(coat.ink, 5.5+coat.extra)
		}
		p.solid(head, coat.ink, coat.extra+1)
	}
}

// bowOf returns how far to the left of a straight line a jump flies.
func bowOf(left bool) float64 {
	const bow = 23.5
	if left {
		return bow
	}
	return -bow
}

// arc returns the point t of the way along a parabola that bows to the left.
func arc(to vec, bow, t float64) vec {
	return to.times(t).add(polar(4*bow*t*(1-t), to.angle()-math.Pi/2))
}

func arrowhead(tip vec, heading, length float64) []vec {
	return []vec{tip, tip.sub(polar(length, heading+0.5)), tip.sub(polar(length*0.7, heading)), tip.sub(polar(length, heading-0.5))}
}

// solid fills a polygon and rounds it with an outline of the same colour.
func (p pen) solid(points []vec, c color.NRGBA, outline float64) {
	p.polygon(points, 1, vec{})
	p.SetColor(c)
	p.FillPreserve()
	p.stroke(c, outline)
}

// dots stands for a long jump in a picture's key.
type dots struct{}

func (dots) box() image.Rectangle { return square(18) }

func (dots) draw(p pen) {
	for _, v := range []vec{{-12, 4}, {0, -3}, {12, 4}} {
		p.disc(v.x, v.y, 4.5, p.caption)
	}
}

// dart is the arrowhead of a step, midway between its holes.
type dart struct {
	to  image.Point
	ink color.NRGBA
}

func (dart) box() image.Rectangle { return square(22) }

func (d dart) draw(p pen) {
	heading := vecOf(d.to).angle()
	head := arrowhead(polar(10, heading), heading, 23)
	p.solid(head, p.casing(d.ink), 4.5)
	p.solid(head, d.ink, 1)
}

// bond ties together the two marbles of a swap.
type bond struct {
	to    image.Point
	ink   color.NRGBA
	width int
}

func (b bond) box() image.Rectangle { return square(40).Union(square(40).Add(b.to)) }

func (b bond) draw(p pen) {
	p.line([]vec{{}, vecOf(b.to)})
	p.stroke(b.ink, float64(b.width)+14)
	p.line([]vec{{}, vecOf(b.to)})
	p.stroke(white, float64(b.width)+6)
}

// swapBadge is two opposed arrows, one on each side of a swap.
type swapBadge struct {
	to    image.Point
	apart int // from the middle to each arrow
}

func (swapBadge) box() image.Rectangle { return square(50) }

func (s swapBadge) draw(p pen) {
	for _, turn := range []float64{0, math.Pi} {
		heading := vecOf(s.to).angle() + turn
		mid := polar(float64(s.apart), heading-math.Pi/2)
		tail, tip := mid.sub(polar(15, heading)), mid.add(polar(17, heading))
		for i, ink := range []color.NRGBA{coal, white} {
			extra := float64(5 - 5*i)
			p.line([]vec{tail, mid.add(polar(4, heading))})
			p.stroke(ink, 5+extra)
			p.solid(arrowhead(tip, heading, 16), ink, 1+extra)
		}
	}
}
