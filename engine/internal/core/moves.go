package core

import "math/bits"

// MaxMoves is a power of two above the moves that any position can have: Halma's
// 19 pieces reach at most 63 squares by chains and 8 by steps or swaps each.
const MaxMoves = 2048

// List has room for the moves of any position.
type List [MaxMoves]Move

// Moves writes the legal moves to the list and returns their number.
func (s *State) Moves(list *List) int {
	if s.winner != NoSeat {
		return 0
	}
	v, n := s.v, 0
	for _, c := range v.Seats[s.turn] {
		movers := s.marbles[c]
		if v.Lock {
			locked, free := movers.And(v.Target[c]), v.Target[c].Without(s.occupied)
			n = s.addMoves(list, n, &locked, &free)
			movers = movers.Without(locked)
		}
		free := v.Stops[c].Without(s.occupied)
		n = s.addMoves(list, n, &movers, &free)
		if v.Blockers == Swap {
			n = s.addSwaps(list, n, c)
		}
	}
	return n
}

// addMoves adds the steps and chains by which the movers reach free cells.
func (s *State) addMoves(list *List, n int, movers, free *Set) int {
	g, super := s.v.Grid, s.v.Super
	for class, own := range movers {
		if own == 0 {
			continue
		}
		links, empty := s.Links(class), ^s.occupied[class]
		for ; own != 0; own &= own - 1 {
			from := Cell(class<<6 | bits.TrailingZeros64(own))
			for _, to := range g.Next[from][:g.Directions] {
				list[n&(MaxMoves-1)] = Move{from, to} // kept only if n moves on, which saves a branch
				n += int(free[to>>6] >> (to & 63) & 1)
			}
			var reach uint64
			if super {
				reach = s.longChains(from)
			} else {
				reach = links.Chains(own&-own, empty)
			}
			for reach &= free[class]; reach != 0; reach &= reach - 1 {
				list[n&(MaxMoves-1)] = Move{from, Cell(class<<6 | bits.TrailingZeros64(reach))}
				n++
			}
		}
	}
	return n
}

// Links marks, along each axis, the holes of one class that have a marble
// between them and the next hole of the class.
type Links struct{ by1, by8, by7, by9 uint64 }

// Links returns the jumps over a neighbour that one class has.
func (s *State) Links(class int) Links {
	ways := &s.v.Grid.axes[class&3]
	return Links{s.link(&ways[0]), s.link(&ways[1]), s.link(&ways[2]), s.link(&ways[3])}
}

func (s *State) link(way *jumpWay) uint64 {
	return bits.RotateLeft64(s.occupied[way.over&3], int(way.rotate)) & way.from
}

// Chains returns the empty holes that chains reach from the holes of start.
func (l Links) Chains(start, empty uint64) (reach uint64) {
	for edge := start; edge != 0; reach |= edge {
		edge = (edge&l.by1<<1 | edge>>1&l.by1 | edge&l.by8<<8 | edge>>8&l.by8 |
			edge&l.by7<<7 | edge>>7&l.by7 | edge&l.by9<<9 | edge>>9&l.by9) & empty &^ reach
	}
	return reach
}

// longChains returns the holes of from's class that it reaches with jumps of any length.
func (s *State) longChains(from Cell) uint64 {
	start := uint64(1) << (from & 63)
	seen := start
	for todo := start; todo != 0; {
		at := from&^63 | Cell(bits.TrailingZeros64(todo))
		todo &= todo - 1
		for d := range s.v.Grid.Directions {
			if to, ok := s.Jump(from, at, d); ok {
				fresh := 1 << (to & 63) &^ seen
				seen, todo = seen|fresh, todo|fresh
			}
		}
	}
	return seen &^ start
}

// Jump returns where a marble that set out from origin lands if it jumps from at
// in a direction. The origin is empty while the marble travels.
func (s *State) Jump(origin, at Cell, direction int) (Cell, bool) {
	next, span := &s.v.Grid.Next, 0
	for {
		to := next[at][direction&7]
		if to == at || span > 0 && !s.v.Super {
			return 0, false
		}
		at, span = to, span+1
		if at != origin && s.occupied.Has(at) {
			break
		}
	}
	for ; span > 0; span-- {
		to := next[at][direction&7]
		if to == at || to != origin && s.occupied.Has(to) {
			return 0, false
		}
		at = to
	}
	return at, true
}

// addSwaps adds the swaps open to a colour that has all but one marble in its target.
func (s *State) addSwaps(list *List, n int, colour uint8) int {
	v, own := s.v, s.marbles[colour]
	if own.And(v.Target[colour]).Len() != v.Marbles-1 {
		return n
	}
	for to := range v.Target[colour].And(s.occupied).Without(own).All() {
		if v.SeatOf[s.ColourAt(to)] == v.SeatOf[colour] {
			continue
		}
		for _, from := range v.Grid.Next[to] {
			if own.Has(from) {
				list[n&(MaxMoves-1)] = Move{from, to}
				n++
			}
		}
	}
	return n
}

// CanMove reports whether the seat to move has a legal move, if nobody has won.
func (s *State) CanMove() bool {
	v := s.v
	c := v.Seats[s.turn][0]
	for class, own := range &s.marbles[c] {
		// Nearly always the first marble tried has a plain step.
		for own &^= v.Target[c][class]; own != 0; own &= own - 1 {
			for _, to := range &v.Grid.Next[uint8(class<<6|bits.TrailingZeros64(own))] {
				if !s.occupied.Has(to) && v.Stops[c].Has(to) {
					return true
				}
			}
		}
	}
	return s.countMoves() > 0
}

func (s *State) countMoves() int {
	var list List
	return s.Moves(&list)
}

// Perft counts the sequences of depth moves. The last moves are listed but not played.
func (s *State) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	return s.perft(make([]List, depth))
}

func (s *State) perft(lists []List) (count uint64) {
	n := s.Moves(&lists[0])
	if len(lists) == 1 {
		return uint64(n)
	}
	for _, m := range lists[0][:n] {
		u := s.Play(m)
		count += s.perft(lists[1:])
		s.Unplay(u)
	}
	return count
}
