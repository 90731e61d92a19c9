package engine

import (
	"slices"

	"github.com/starhop-bot/starhop/engine/internal/core"
)

// Route is the holes that a marble visits in one move, from the first to the last.
type Route []Hole

// Move returns the route's ends.
func (r Route) Move() Move { return Move{r[0], r[len(r)-1]} }

// Route returns the shortest route of a move, or an error that names the rule it breaks.
func (p Position) Route(m Move) (Route, error) {
	if err := p.check(m); err != nil {
		return nil, err
	}
	if p.adjacent(m) {
		return Route{m.From, m.To}, nil
	}
	return p.chain(m), nil
}

// Jumps returns the number of jumps in a route: none for a step or a swap.
func (b *Board) Jumps(r Route) int {
	// Holes a step apart are never in the same class, and a jump never leaves its class.
	if b.cell(r[0])>>6 != b.cell(r[1])>>6 {
		return 0
	}
	return len(r) - 1
}

func (p *Position) adjacent(m Move) bool {
	b := p.Board()
	return m.From != m.To && slices.Contains(b.grid.Next[b.cell(m.From)][:], b.cell(m.To))
}

// chain returns a shortest chain between a move's ends, or nil. It ignores the
// rules on where a move may end.
func (p *Position) chain(m Move) Route {
	b := p.Board()
	from, to := b.cell(m.From), b.cell(m.To)
	var seen core.Set
	var before [256]core.Cell
	seen.Add(from)
	for queue := append(make([]core.Cell, 0, 64), from); len(queue) > 0 && !seen.Has(to); queue = queue[1:] {
		for d := range b.grid.Directions {
			if next, ok := p.state().Jump(from, queue[0], d); ok && !seen.Has(next) {
				seen.Add(next)
				before[next] = queue[0]
				queue = append(queue, next)
			}
		}
	}
	if !seen.Has(to) {
		return nil
	}
	route := Route{m.To}
	for at := to; at != from; at = before[at] {
		route = append(route, b.hole(before[at]))
	}
	slices.Reverse(route)
	return route
}

// canJump reports whether a marble that set out from origin can make one jump of its chain.
func (p *Position) canJump(origin Hole, jump Move) bool {
	b := p.Board()
	for d := range b.grid.Directions {
		if to, ok := p.state().Jump(b.cell(origin), b.cell(jump.From), d); ok && to == b.cell(jump.To) {
			return true
		}
	}
	return false
}

// complete returns the route that holes stand for: the shortest if they are only
// the ends, or else themselves, if they spell a legal chain.
func (p *Position) complete(holes []Hole) (Route, error) {
	if err := p.checkHoles(holes); err != nil {
		return nil, err
	}
	route := Route(holes)
	if len(route) == 2 {
		return p.Route(route.Move())
	}
	if err := p.checkChain(route); err != nil {
		return nil, err
	}
	return slices.Clone(route), p.check(route.Move())
}
