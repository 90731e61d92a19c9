package core

// The search plays on a copy of a State with the methods below. They move marbles
// and nothing else: the turn, the winner and who has left home go stale.

// Slide moves a marble to an empty cell; done twice, it moves it back.
func (s *State) Slide(colour uint8, m Move) {
	own := &s.marbles[colour]
	own.Flip(m.From)
	own.Flip(m.To)
	s.occupied.Flip(m.From)
	s.occupied.Flip(m.To)
}

// Place puts a colour's marbles on other cells. An empty set lifts them off the board.
func (s *State) Place(colour uint8, marbles Set) {
	s.occupied = s.occupied.Without(s.marbles[colour]).Or(marbles)
	s.marbles[colour] = marbles
}

// Full reports whether a marble of any colour is in every hole of a colour's target.
func (s *State) Full(colour uint8) bool {
	target, all := &s.v.Target[colour], &s.occupied
	return target[0]&^all[0]|target[1]&^all[1]|target[2]&^all[2]|target[3]&^all[3] == 0
}
