package core

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// plainMoves is Moves with all that only a variant needs taken out: several sets,
// swaps, locks, side points, long jumps and Halma's fourth axis.
func (s *State) plainMoves(list *List) int {
	if s.winner != NoSeat {
		return 0
	}
	g, all, movers := Star, &s.occupied, &s.marbles[s.v.Seats[s.turn][0]]
	free := Set{g.Holes[0] &^ all[0], g.Holes[1] &^ all[1], g.Holes[2] &^ all[2], g.Holes[3] &^ all[3]}
	return s.addStarChains(list, g.addStarSteps(list, 0, movers, &free), movers, &free)
}

// standardPositions returns the positions of some standard games for two, played mostly forwards.
func standardPositions() (states []State) {
	v, random := Compile(Options{Players: 2, Sets: 1}), rand.New(rand.NewPCG(1, 1))
	var list List
	for range 10 {
		s := NewState(v, [Colours]Set{0: v.Home[0], 3: v.Home[3]}, v.Home[0].Or(v.Home[3]), 0)
		for moves := 0; moves < 100 && s.Winner() == NoSeat; moves++ {
			states = append(states, s)
			distance, best, highest := &v.Distance[v.Seats[s.turn][0]], Move{}, -100
			for _, m := range list[:s.Moves(&list)] {
				if score := 2*(int(distance[m.From])-int(distance[m.To])) + random.IntN(5); score > highest {
					best, highest = m, score
				}
			}
			s.Play(best)
		}
	}
	return states
}

func TestThePlainGeneratorGivesTheSameMoves(t *testing.T) {
	var full, plain List
	for i, s := range standardPositions() {
		if want, got := full[:s.Moves(&full)], plain[:s.plainMoves(&plain)]; len(want) == 0 || !slices.Equal(got, want) {
			t.Fatalf("position %d: the plain generator gives %v, want %v", i, got, want)
		}
	}
}

// BenchmarkCostOfVariants reports what the variants cost the standard game. The two
// generators take short turns, so that other work on the machine slows both alike.
func BenchmarkCostOfVariants(b *testing.B) {
	states, list := standardPositions(), new(List)
	timed := func(generate func(*State, *List) int) float64 {
		start := time.Now()
		for i := range states {
			generate(&states[i], list)
		}
		return float64(time.Since(start)) / float64(len(states))
	}
	var full, plain []float64
	for b.Loop() {
		full, plain = append(full, timed((*State).Moves)), append(plain, timed((*State).plainMoves))
	}
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(full), "ns/full")
	b.ReportMetric(median(plain), "ns/plain")
	b.ReportMetric(median(full)/median(plain), "full/plain")
}
