package coach

import (
	"errors"
	"fmt"
	"slices"

	"github.com/starhop-bot/starhop/engine"
)

// red is the seat that every puzzle is set for.
const red = 0

// Verdict is what an attempt at a puzzle has come to.
type Verdict uint8

// The verdicts.
const (
	Going  Verdict = iota // red has moves left
	Solved                // the task is done
	Missed                // the moves are used up, and the task is not done
)

// Puzzle is a position with a task for red. Get one from Daily.
type Puzzle struct {
	position engine.Position
	// solution has one move if the task is the longest chain, and more if it is to finish.
	solution []engine.Route
}

// Daily returns the puzzle of a day, counted from 1970-01-01 UTC. It depends on
// the day and the rules of the game alone, so it is the same on every host.
func Daily(day int) Puzzle {
	d := newDice(day)
	switch day & 3 {
	case 0:
		return chainPuzzle(d, 2)
	case 1:
		return finishPuzzle(d, 2)
	case 2:
		return chainPuzzle(d, 3+d.roll(2))
	default:
		return finishPuzzle(d, 3)
	}
}

// Position returns the position that is set, with red to move.
func (p Puzzle) Position() engine.Position { return p.position }

// Task says in a sentence what red must do.
func (p Puzzle) Task() string {
	if p.isChain() {
		return fmt.Sprintf("Find red's longest chain: one move of %d jumps, in any direction.", len(p.solution[0])-1)
	}
	return fmt.Sprintf("Fill red's target in %d moves, while the other marbles stand still.", len(p.solution))
}

// Solution returns one way to do the task. It has as many moves as the task allows.
func (p Puzzle) Solution() []engine.Route {
	routes := make([]engine.Route, len(p.solution))
	for i, route := range p.solution {
		routes[i] = slices.Clone(route)
	}
	return routes
}

// Try plays red's moves so far from the position that is set, and judges them. Any
// way of doing the task solves it. An error names the rule that a move breaks.
func (p Puzzle) Try(moves []engine.Move) (engine.Position, Verdict, error) {
	if len(moves) > len(p.solution) {
		return p.position, Going, errors.New("the puzzle's moves are used up; start it again")
	}
	now := p.position
	for _, m := range moves {
		next, err := now.Play(m)
		if err != nil {
			return now, Going, err
		}
		now = next.WithTurn(red)
	}
	switch _, won := now.Winner(); {
	case len(moves) < len(p.solution):
		return now, Going, nil
	case p.isChain() && moves[0] == p.solution[0].Move(), !p.isChain() && won:
		return now, Solved, nil
	}
	return now, Missed, nil
}

func (p Puzzle) isChain() bool { return len(p.solution) == 1 }
