package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/starhop-bot/starhop/engine/internal/core"
)

// check returns nil for a legal move, and otherwise the rule that it breaks and
// what can be done instead.
func (p *Position) check(m Move) error {
	if err := p.checkHoles([]Hole{m.From, m.To}); err != nil {
		return err
	}
	var list core.List
	b := p.Board()
	if slices.Contains(list[:p.state().Moves(&list)], core.Move{From: b.cell(m.From), To: b.cell(m.To)}) {
		return nil
	}
	if err := p.checkMarble(m.From); err != nil {
		return err
	}
	return p.refuse(m.From, "%s", p.whyNot(m))
}

func (p *Position) checkHoles(holes []Hole) error {
	if len(holes) < 2 {
		return errors.New("a move needs a hole to start from and a hole to go to")
	}
	if highest := int(slices.Max(holes)); highest >= p.Board().Len() {
		return fmt.Errorf("the board has no hole number %d", highest)
	}
	return nil
}

// checkMarble returns an error unless the hole holds a marble of the seat to move.
func (p *Position) checkMarble(from Hole) error {
	r, name := p.Rules(), p.Board().Name(from)
	if winner, won := p.Winner(); won {
		return fmt.Errorf("the game is over: %s has won", r.Colour(winner))
	}
	marble, ok := p.At(from)
	if !ok {
		return fmt.Errorf("there is no marble on %s. %s", name, p.movable())
	}
	if seat, _ := r.Seat(marble.Colour); seat != p.Turn() {
		return fmt.Errorf("the marble on %s is %s, and it is %s's turn. %s", name, marble.Colour, r.Colour(p.Turn()), p.movable())
	}
	return nil
}

// whyNot names the rule that keeps the mover's marble from a hole.
func (p *Position) whyNot(m Move) string {
	b, v := p.Board(), p.state().Variant()
	from, to := b.Name(m.From), b.Name(m.To)
	marble, _ := p.At(m.From)
	other, occupied := p.At(m.To)
	target := &v.Target[marble.Colour]
	switch {
	case m.From == m.To:
		return "a move must end in another hole than it starts in"
	case occupied && v.Blockers == core.Swap && target.Has(b.cell(m.To)) && v.SeatOf[other.Colour] != p.Turn():
		return to + " is occupied, and a swap needs a marble next to it and all but one of yours in the target"
	case occupied:
		return to + " is occupied, and a move must end in an empty hole"
	case !p.adjacent(m) && p.chain(m) == nil:
		return fmt.Sprintf("%s is not next to %s and no chain of jumps leads there: a move is one step, or jumps over marbles, never both", to, from)
	case v.Lock && target.Has(b.cell(m.From)):
		return fmt.Sprintf("%s is in its target, and with target=lock it may not leave", from)
	default:
		return fmt.Sprintf("%s is in a side point, and with corners=pass a move may pass through but not end there", to)
	}
}

// checkChain checks each jump of a route that is spelt out.
func (p *Position) checkChain(route Route) error {
	from, b := route[0], p.Board()
	if err := p.checkMarble(from); err != nil {
		return err
	}
	for i, to := range route[1:] {
		jump := Move{route[i], to}
		switch _, occupied := p.At(to); {
		case slices.Contains(route[:i+1], to):
			return p.refuse(from, "the route comes to %s twice, and a chain never lands on a hole twice", b.Name(to))
		case occupied:
			return p.refuse(from, "%s is occupied: name the empty holes that the marble lands in, not those it jumps over", b.Name(to))
		case p.adjacent(jump):
			return p.refuse(from, "%s is a step, and a move is one step or a chain of jumps, never both", b.Format(jump.From, to))
		case !p.canJump(from, jump):
			return p.refuse(from, "%s is not a jump: a jump goes straight over one marble and lands as far beyond it", b.Format(jump.From, to))
		}
	}
	return nil
}

// refuse adds to a cause where the marble can go.
func (p *Position) refuse(from Hole, format string, args ...any) error {
	return fmt.Errorf("%s. %s", fmt.Sprintf(format, args...), p.choices(from))
}

func (p *Position) choices(from Hole) string {
	b := p.Board()
	if holes := p.Destinations(from); len(holes) > 0 {
		return fmt.Sprintf("%s can go to %s", b.Name(from), b.join(holes, ", "))
	}
	return fmt.Sprintf("%s has no move. %s", b.Name(from), p.movable())
}

func (p *Position) movable() string {
	var holes []Hole
	for _, m := range p.Moves() {
		holes = append(holes, m.From)
	}
	if len(holes) == 0 {
		return "No marble can move"
	}
	return fmt.Sprintf("%s can move %s", p.Rules().Colour(p.Turn()).Title(), p.Board().join(slices.Compact(holes), ", "))
}
