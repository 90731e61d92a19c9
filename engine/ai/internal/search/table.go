package search

import "github.com/starhop-bot/starhop/engine/ai/internal/eval"

// With more than two colours and no learned net, a seat searches a narrow tree of its
// own moves and minds only its own race. Scores are minus the moves that it still needs.
const (
	// trust is the percentage by which looking a round further changes a score. Rivals
	// often do not move as expected, and a seat that counted on them would put off
	// good jumps for better ones that never come.
	trust = 40
	// A seat's moves are followed if they are among the best few, and this near to the best.
	tableWidth, tableMargin = 3, eval.Move * 4 / 5
	// nearMiss is how close a shallow search of a move must come to the best to earn a full one.
	nearMiss = eval.Move / 10
	// rivalRows is how far short of its longest move a rival's choice is expected to fall at most.
	rivalRows = 2
)

// round returns the score of a move, looking depth moves of its seat ahead. Each
// rival in between is expected to make the move that looks best for it.
func (s *Searcher) round(ply int, o option, depth int) int32 {
	if s.spent() {
		return 0
	}
	c := s.course
	seat := c.SeatOf[o.colour]
	s.play(ply, o)
	var replies [5]option
	n := 0
	for rival := (seat + 1) % c.Players; rival != seat; rival = (rival + 1) % c.Players {
		if reply, ok := s.favourite(ply+1+n, rival, rivalRows); ok {
			s.play(ply+1+n, reply)
			replies[n] = reply
			n++
		}
	}
	later := s.turn(ply+1+n, seat, depth-1, o.value) - eval.Move
	for _, reply := range replies[:n] {
		s.slide(reply)
	}
	s.slide(o)
	return o.value + (later-o.value)*trust/100
}

// turn returns the best score among a seat's likeliest moves, or standing if it has none.
func (s *Searcher) turn(ply, seat, depth int, standing int32) int32 {
	options, _ := s.generate(ply, seat)
	if len(options) == 0 {
		return standing
	}
	s.value(ply, seat, options)
	best := int32(-infinity)
	for i := range min(len(options), tableWidth*depth-1) {
		o := pick(options, i)
		if o.value < options[0].value-tableMargin {
			break
		}
		best = max(best, s.follow(ply, o, depth, -infinity, infinity))
	}
	return best
}

// challengeRound is challenge with more than two colours.
func (s *Searcher) challengeRound(ply int, o option, depth, reduction int, alpha int32) int32 {
	score := s.follow(ply, o, depth-reduction, -infinity, infinity)
	if reduction > 0 && score > alpha-nearMiss {
		score = s.follow(ply, o, depth, -infinity, infinity)
	}
	return score
}
