package coach

import (
	"cmp"
	"slices"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/internal/core"
)

// finishPuzzle takes red back from its filled target by different ways, until it can
// finish in just n moves and that takes some finding.
func finishPuzzle(d dice, n int) Puzzle {
	for {
		end := redAtTheEnd(d)
		for range 20 {
			p := end
			for range n {
				p = moveBack(p, d)
			}
			if solution := hiddenFinish(p, n); solution != nil {
				return Puzzle{p, solution}
			}
		}
	}
}

// redAtTheEnd returns red in its target, and blue as it stood on leaving there in a casual game.
func redAtTheEnd(d dice) engine.Position {
	for {
		p := opening(2)
		for moves := 0; moves < 50 && inTheWay(p); moves++ {
			p = casualMove(p, d)
		}
		if state := (*core.State)(&p); !inTheWay(p) {
			v := state.Variant()
			marbles := [core.Colours]core.Set{engine.Red: v.Target[engine.Red], engine.Blue: state.Marbles(uint8(engine.Blue))}
			return engine.Position(core.NewState(v, marbles, core.Set{}, red))
		}
	}
}

// moveBack takes back a move that red could have made, since any move can be played
// the other way. It works on the core, as a won position has no moves of its own.
func moveBack(p engine.Position, d dice) engine.Position {
	var list core.List
	state, index := (*core.State)(&p), &core.Star.Index
	moves := list[:state.AddMoves(&list, 0, uint8(engine.Red))]
	// The generator's own order is free to change.
	slices.SortFunc(moves, func(a, b core.Move) int {
		return cmp.Or(cmp.Compare(index[a.From], index[b.From]), cmp.Compare(index[a.To], index[b.To]))
	})
	if len(moves) > 0 {
		state.Slide(uint8(engine.Red), moves[d.roll(len(moves))])
	}
	return p.WithTurn(red)
}

// inTheWay reports whether blue has a marble in red's target.
func inTheWay(p engine.Position) bool {
	return slices.Contains(p.Rules().Target(engine.Red), p.Marbles(engine.Blue)[0])
}

// outside returns how many red marbles have yet to arrive. Each needs a move at least.
func outside(p engine.Position) int { return p.Rules().Marbles() - p.Arrived(red) }

// hiddenFinish returns a finish in n moves if there is none in fewer, none that
// starts with the furthest move, and few at all, and if each has a long chain in it.
func hiddenFinish(p engine.Position, n int) []engine.Route {
	for _, m := range furthest(p) {
		if len(finishes(after(p, m).WithTurn(red), n-1)) > 0 {
			return nil
		}
	}
	if len(finishes(p, n-1)) > 0 {
		return nil
	}
	all := finishes(p, n)
	if len(all) == 0 || len(all) > 2*(n-1) {
		return nil
	}
	for _, routes := range all {
		if !slices.ContainsFunc(routes, func(r engine.Route) bool { return p.Board().Jumps(r) >= 3 }) {
			return nil
		}
	}
	return all[0]
}

// finishes returns every way for red alone to fill its target in at most n moves,
// when no other marble is in it.
func finishes(p engine.Position, n int) (all [][]engine.Route) {
	left := outside(p)
	if left == 0 {
		return [][]engine.Route{nil}
	}
	if left > n {
		return nil
	}
	target := p.Rules().Target(engine.Red)
	for _, m := range p.Moves() {
		if left == n && (slices.Contains(target, m.From) || !slices.Contains(target, m.To)) {
			continue // no move to spare
		}
		for _, rest := range finishes(after(p, m).WithTurn(red), n-1) {
			all = append(all, append([]engine.Route{shortest(p, m)}, rest...))
		}
	}
	return all
}
