package render

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/starhop-bot/starhop/engine"
)

// LessonKind is a kind of move that Lesson can show.
type LessonKind uint8

// The kinds of move.
const (
	Step LessonKind = iota
	Jump
	Chain
	LongJump
	Swap
)

// lesson is a move in a real position, so the rules vouch for its picture.
type lesson struct {
	title, alt string
	rules      string
	red, blue  string // the holes of the marbles that matter; the rest wait out of sight
	move       string
	corners    string // of the part of the board that is shown, clockwise
}

const strip = "H3 H8 J8 J3"

var lessons = [...]lesson{
	Step: {"A step", "A step: a red marble moves from J5 to the empty hole next to it, I5.",
		"", "J5", "", "J5-I5", strip},
	Jump: {"A jump", "A jump: a red marble hops from J5 over the blue one on I5 to the empty hole straight beyond, H6.",
		"", "J5", "I5", "J5-H6", strip},
	Chain: {"A chain", "A chain: in one move a red marble jumps from J3 over blue to H4, over red to H6, and over blue to J7.",
		"", "J3 H5", "I3 I6", "J3-H4-H6-J7", strip},
	LongJump: {"A long jump", "A long jump: a red marble on I3 jumps the blue one two holes away, on I5, and lands two holes beyond it, on I7.",
		"super", "I3", "I5", "I3-I7", strip},
	Swap: {"A swap", "A swap: with nine marbles in the target, red's last, on E6, changes places with the blue one that blocks D2.",
		"classic", "A1 B1 B2 C1 C2 C3 D1 D3 D4 E6", "D2", "E6-D2", "C1 C3 E9 E5"},
}

var lessonSize = image.Pt(390, 256)

// lessonScale enlarges a lesson to about the width of a board.
const lessonScale = 2

// Alt describes the kind's picture.
func (k LessonKind) Alt() string {
	if int(k) >= len(lessons) {
		return ""
	}
	return lessons[k].alt
}

// Lesson returns a small PNG of one kind of move.
func Lesson(k LessonKind) ([]byte, error) {
	if int(k) >= len(lessons) {
		return nil, fmt.Errorf("there is no lesson number %d", k)
	}
	s, err := lessons[k].scene()
	if err != nil {
		return nil, fmt.Errorf("lesson %q: %w", lessons[k].title, err)
	}
	f := newFrame(lessonSize, s.Theme, lessonScale)
	defer f.release()
	lessons[k].paint(f, s)
	return encodePNG(f), nil
}

func (n lesson) scene() (Scene, error) {
	rules, err := engine.ParseRules(n.rules)
	if err != nil {
		return Scene{}, err
	}
	b := rules.Board()
	holes := []byte(strings.Repeat(".", b.Len()))
	for c, names := range map[engine.Colour]string{engine.Red: n.red, engine.Blue: n.blue} {
		// Green's and orange's points are empty at a table of two, and never shown.
		spare := rules.Home(engine.Green)
		if c == engine.Blue {
			spare = rules.Home(engine.Orange)
		}
		for _, h := range append(holesNamed(b, names), spare...)[:rules.Marbles()] {
			holes[h] = c.Letter()[0]
		}
	}
	var text []byte
	for h, letter := range holes {
		if h > 0 && b.Name(engine.Hole(h))[1:] == "1" {
			text = append(text, '/')
		}
		text = append(text, letter)
	}
	start, err := engine.ParsePosition(rules, string(text)+" r")
	if err != nil {
		return Scene{}, err
	}
	route, err := start.ParseMove(n.move)
	if err != nil {
		return Scene{}, err
	}
	g := engine.NewGame(start)
	err = g.Play(route...)
	return SceneOf(g), err
}

func holesNamed(b *engine.Board, names string) []engine.Hole {
	var holes []engine.Hole
	for name := range strings.FieldsSeq(names) {
		h, _ := b.Hole(name)
		holes = append(holes, h)
	}
	return holes
}

func (n lesson) paint(c canvas, s Scene) {
	l := layoutOf(s.Position.Rules(), 0)
	corners := holesNamed(l.board, n.corners)
	middle := image.Pt((l.spots[corners[0]].X+l.spots[corners[1]].X)/2, l.spots[corners[0]].Y+rowPitch)
	shift := image.Pt(lessonSize.X/2, 148).Sub(middle)
	l.centre = l.centre.Add(shift)
	for h := range l.spots {
		l.spots[h] = l.spots[h].Add(shift)
	}
	var t tray
	for i, h := range corners {
		t[i] = l.spots[h]
	}
	p := newPainter(c, l, s)
	p.put(t, image.Point{})
	for h, at := range l.spots {
		if p.absent[h] = !t.holds(at); !p.absent[h] {
			p.put(hollow{p.surface[h]}, at)
		}
	}
	p.pieces()
	style{size: 28, ink: p.look.caption}.write(c, n.title, image.Pt(lessonSize.X/2, 32), alignCentre)
}

// tray is the table with a piece of board on it, given by its corner holes.
type tray [4]image.Point

func (tray) box() image.Rectangle { return image.Rectangle{Max: lessonSize} }

func (t tray) draw(p pen) {
	p.SetColor(p.table)
	p.Clear()
	p.slab([]vec{vecOf(t[0]), vecOf(t[1]), vecOf(t[2]), vecOf(t[3])}, starRim+10)
}

func (t tray) holds(at image.Point) bool {
	return !slices.ContainsFunc([]int{0, 1, 2, 3}, func(i int) bool {
		edge, v := t[(i+1)%4].Sub(t[i]), at.Sub(t[i])
		return edge.X*v.Y < edge.Y*v.X
	})
}
