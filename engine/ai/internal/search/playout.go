package search

import (
	"math"

	"github.com/starhop-bot/starhop/engine/ai/internal/eval"
)

// With more than two colours nobody can foresee all the rivals' moves. So a net's
// opinion of a move is corrected by playing a few rounds on from it, many times over.
const (
	horizon = 4 // rounds in a playout
	// fade is the percentage that each round counts of the one before. Without it a
	// jump seems as good later as now, and is put off until it has gone.
	fade = 70
	// rivalry is the percentage of the average rival's progress that counts against a move.
	rivalry = 50
	// rivalWhim is the most that chance adds to a rival's liking for a move.
	rivalWhim = eval.Move
	// ownRows is how far short of its longest move a seat's choice in a playout may fall.
	ownRows = 4

	contenders  = 12 // the best-valued moves, which are played out
	prior       = 3  // the net's opinion counts as so many playouts
	maxPlayouts = 1 << 12
	// spread is how far behind the best a move may be after one playout and stay in contention.
	spread = eval.Move
)

// compare plays each choice out until the budget is spent, and leaves the best first.
// If narrowing, it drops those that fall behind, and stops when one is left.
func (s *Searcher) compare(choices []Choice, narrowing bool) {
	if narrowing {
		choices = choices[:min(len(choices), contenders)]
	}
	for n := int64(1); n <= maxPlayouts && len(choices) > 1; n++ {
		for i := range choices {
			if s.spent() {
				return
			}
			// With one seed for all, the rivals' luck mostly cancels out.
			choices[i].surprise += int64(s.playout(choices[i].option(), uint64(n)) - choices[i].value)
		}
		for i := range choices {
			c := &choices[i]
			c.Score = c.value + c.Bias + int32(c.surprise/(n+prior))
		}
		sortChoices(choices)
		floor := choices[0].Score - int32(spread/math.Sqrt(float64(n)))
		for narrowing && choices[len(choices)-1].Score < floor {
			choices = choices[:len(choices)-1]
		}
	}
}

// playout returns a move's score after one way in which the next rounds could go.
func (s *Searcher) playout(o option, seed uint64) int32 {
	if s.wins(o) {
		return s.victory(0, o.value)
	}
	c, start := s.course, s.state
	seat := c.SeatOf[o.colour]
	s.advance(0, seat, o)
	score, weight := o.value, int32(eval.Move)
	for round, won := 0, false; round < horizon && !won; round++ {
		var gained int32
		for rival := (seat + 1) % c.Players; rival != seat; rival = (rival + 1) % c.Players {
			seed = seed*6364136223846793005 + 1442695040888963407
			if reply, ok := s.guess(rival, seed); ok {
				s.advance(1, seat, reply)
				gained += reply.value
			}
		}
		next, ok := s.favourite(1, seat, ownRows)
		if !ok {
			break
		}
		if won = s.wins(next); won {
			next.value = 0
		}
		s.advance(1, seat, next)
		// Each side is expected to gain one move a round; only the difference from that counts.
		score -= (gained/int32(c.Players-1) - eval.Move) * rivalry / 100 * weight / eval.Move
		weight = weight * fade / 100
		score += (next.value - o.value - eval.Move) * weight / eval.Move
		o = next
	}
	s.state = start
	return score
}

// advance makes a move of a playout. Only one seat's views follow it, from those of a ply into those of ply 1.
func (s *Searcher) advance(ply, seat int, o option) {
	s.show(1, ply, s.course.Seats[seat], o)
	s.state.Slide(o.colour, o.move)
}

// guess returns a move that a rival might make, if it has one, with the cost that it saves as its value.
func (s *Searcher) guess(seat int, seed uint64) (best option, ok bool) {
	highest := int32(-infinity)
	for _, colour := range s.course.Seats[seat] {
		s.nodes += listCost
		cost := &s.course.Cost[colour]
		for _, m := range s.list[:s.state.AddMoves(&s.list, 0, colour)] {
			saved := int32(cost[m.From] - cost[m.To])
			// A seed likes a move equally wherever it comes in the list.
			chance := int32((keys[0][m.From] ^ keys[1][m.To]) * (seed | 1) >> 56)
			if liking := saved + chance*rivalWhim/256; liking > highest {
				best, highest = option{saved, m, colour}, liking
			}
		}
	}
	return best, highest > -infinity
}
