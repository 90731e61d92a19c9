package search

import "github.com/starhop-bot/starhop/engine/ai/internal/eval"

// round returns the score of a move at a table of more than two, looking depth moves
// of its seat ahead. Each rival in between is expected to mind its own race and
// make the move that looks best for it.
func (s *Searcher) round(ply int, o option, depth int) int32 {
	if s.spent() {
		return 0
	}
	c := s.course
	seat := c.SeatOf[o.colour]
	s.play(ply, o)
	var replies [5]option
	n, lost := 0, false
	for rival := (seat + 1) % c.Players; rival != seat; rival = (rival + 1) % c.Players {
		if reply, ok := s.expect(ply+1+n, rival); ok {
			s.play(ply+1+n, reply)
			lost = lost || s.arrived(rival)
			replies[n] = reply
			n++
		}
	}
	score := s.turn(ply+1+n, seat, depth-1, o.value)
	if lost {
		score -= int32(P.Lost)
	}
	for _, reply := range replies[:n] {
		s.slide(reply)
	}
	s.slide(o)
	return score
}

// expect returns the move that a rival is expected to make.
func (s *Searcher) expect(ply, seat int) (best option, ok bool) {
	if s.arrived(seat) {
		return best, false
	}
	options, most := s.generate(ply, seat, 0)
	best.value = -infinity
	for _, o := range options {
		if o.value < most-int32(P.ExpSpan) {
			continue
		}
		if o.value = s.own(ply, o.colour, o.move); s.course.Sets > 1 {
			o.value -= s.net.Value(&s.views[ply][o.colour])
		}
		if o.value > best.value {
			best = o
		}
	}
	return best, len(options) > 0
}

// turn returns the best score among the few moves that look best for a seat's own race.
func (s *Searcher) turn(ply, seat, depth int, standing int32) int32 {
	options, _ := s.generate(ply, seat, 0)
	if len(options) == 0 {
		return standing
	}
	for i := range options {
		o := &options[i]
		if o.value = s.own(ply, o.colour, o.move); s.course.Sets > 1 {
			o.value -= s.net.Value(&s.views[ply][o.colour])
		}
	}
	best, top := int32(-infinity), pick(options, 0).value
	for i := range min(len(options), P.Wide0+P.Wide1*(depth-1)) {
		o := pick(options, i)
		if top-o.value > int32(P.Behind)*eval.Move/100 {
			break
		}
		o.value = s.worth(ply, seat, o.colour, o.move)
		best = max(best, s.follow(ply, o, depth, -infinity, infinity))
	}
	return best
}

func (s *Searcher) challengeRound(ply int, o option, depth, reduction int, alpha int32) int32 {
	score := s.follow(ply, o, depth-reduction, -infinity, infinity)
	if reduction > 0 && score > alpha-int32(P.Near) {
		score = s.follow(ply, o, depth, -infinity, infinity)
	}
	return score
}
