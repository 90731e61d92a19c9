package render

import (
	"math/rand/v2"
	"testing"

	"github.com/starhop-bot/starhop/engine"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// race plays up to n moves that mostly gain all they can.
func race(tb testing.TB, rules string, n int, seed uint64) *engine.Game {
	tb.Helper()
	g, random := engine.NewGame(engine.Start(must(engine.ParseRules(rules)))), rand.New(rand.NewPCG(seed, 1))
	for len(g.History()) < n && g.Ending() == engine.Running {
		p := g.Position()
		best, most := engine.Move{}, -1e9
		for _, m := range p.Moves() {
			if gain := float64(p.Gain(m)) + 1.5*random.Float64(); gain > most {
				best, most = m, gain
			}
		}
		if err := g.Play(best.From, best.To); err != nil {
			tb.Fatal(err)
		}
	}
	return g
}
func longest(tb testing.TB) *engine.Game { return race(tb, "sets=3", 1800, 1) }
