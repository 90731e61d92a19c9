package coach

import (
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/starhop-bot/starhop/engine"
)

// dice gives a day's random numbers. It takes only raw output from PCG, a fixed
// algorithm, so that no release of Go can change a puzzle.
type dice struct{ source *rand.PCG }

func newDice(day int) dice { return dice{rand.NewPCG(uint64(day), 0x73746172686f70)} }

func (d dice) roll(sides int) int { return int(d.source.Uint64() % uint64(sides)) }

// opening returns the start of the standard game at a table size that exists.
func opening(players int) engine.Position {
	rules, _ := engine.ParseRules("players=" + strconv.Itoa(players))
	return engine.Start(rules)
}

// casualMove plays as a person at the kitchen table does, which makes positions look
// natural: forwards, back marbles first, near the middle, and not always the best.
// It is apart from the computer players so that tuning them changes no puzzle.
func casualMove(p engine.Position, d dice) engine.Position {
	far := &farFromTip[p.Rules().Colour(p.Turn())]
	best, highest := engine.Move{}, math.MinInt
	for _, m := range p.Moves() {
		if score := far[m.From] - far[m.To] + d.roll(40); score > highest {
			best, highest = m, score
		}
	}
	return after(p, best)
}

// farFromTip is, by colour and hole, a cost that grows faster than the way still to go.
var farFromTip = func() (far [engine.Purple + 1][121]int) {
	b := engine.Rules{}.Board()
	// Twice x and the row are whole numbers, so every machine rounds them alike.
	place := func(h engine.Hole) (int, int) {
		x, y := b.XY(h)
		return int(math.Round(2 * x)), int(math.Round(y * 2 / math.Sqrt(3)))
	}
	for colour, name := range []string{"A1", "E13", "M13", "Q1", "M1", "E1"} {
		tip, _ := b.Hole(name)
		tipX, tipRow := place(tip)
		for h := range far[colour] {
			x, row := place(engine.Hole(h))
			squared := (x-tipX)*(x-tipX) + 3*(row-tipRow)*(row-tipRow)
			far[colour][h] = squared/2 + int(math.Sqrt(float64(144*squared)))
		}
	}
	return far
}()

// after returns the position after one of its legal moves.
func after(p engine.Position, m engine.Move) engine.Position {
	next, _ := p.Play(m)
	return next
}

// shortest returns the shortest route of one of a position's legal moves.
func shortest(p engine.Position, m engine.Move) engine.Route {
	route, _ := p.Route(m)
	return route
}

// furthest returns the moves that catch the eye first: those that gain most rows.
func furthest(p engine.Position) (moves []engine.Move) {
	most := math.MinInt
	for _, m := range p.Moves() {
		switch gain := p.Gain(m); {
		case gain > most:
			moves, most = append(moves[:0], m), gain
		case gain == most:
			moves = append(moves, m)
		}
	}
	return moves
}
