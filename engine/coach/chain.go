package coach

import (
	"slices"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/internal/core"
)

// fewestJumps is the shortest chain that is worth a puzzle.
const fewestJumps = 6

// chainPuzzle watches casual games until red has one chain that is longer than any
// other, and well beyond the furthest move.
func chainPuzzle(d dice, players int) Puzzle {
	for {
		p := opening(players)
		for round := range 20 {
			if round >= 7 && p.Turn() == red {
				if route := longestChain(p); isPuzzling(p, route) {
					return Puzzle{p, []engine.Route{route}}
				}
			}
			for range players {
				p = casualMove(p, d)
			}
		}
	}
}

func isPuzzling(p engine.Position, route engine.Route) bool {
	// With no short cut between its ends, the chain is the longest however a player counts.
	return len(route) > fewestJumps && p.Gain(route.Move()) >= 0 &&
		len(shortest(p, route.Move())) == len(route) &&
		!slices.ContainsFunc(furthest(p), func(m engine.Move) bool { return len(shortest(p, m)) > len(route)-2 })
}

// longestChain tries every route that red could spell out, and returns the longest,
// or nil if another is as long.
func longestChain(p engine.Position) engine.Route {
	state, grid := (*core.State)(&p), core.Star
	var longest engine.Route
	var tied bool
	var extend func(route engine.Route)
	extend = func(route engine.Route) {
		if len(route) > len(longest) {
			longest, tied = slices.Clone(route), false
		} else if len(route) == len(longest) {
			tied = true
		}
		ends := route.Move()
		for direction := range grid.Directions {
			cell, ok := state.Jump(grid.Cells[ends.From], grid.Cells[ends.To], direction)
			if to := engine.Hole(grid.Index[cell]); ok && !slices.Contains(route, to) {
				extend(append(route, to))
			}
		}
	}
	for _, from := range p.Marbles(engine.Red) {
		extend(append(make(engine.Route, 0, 16), from))
	}
	if tied {
		return nil
	}
	return longest
}
