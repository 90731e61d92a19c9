package core

import "math/bits"

// lines sees the board as straight runs of holes, one for each direction and edge
// hole, so that a jump of any length is found by counting zeros.
type lines struct {
	at    [256][8]struct{ line, place uint8 }
	walls [256]uint32 // for each line, the places beyond its end
}

// strides is how far a jump over a neighbour moves a class's bit, by direction.
var strides = [8]int{1, -1, 8, -8, 7, -7, 9, -9}

func newLines(g *Grid) *lines {
	l, line := new(lines), uint8(0)
	for d := range g.Directions {
		for _, c := range g.Cells {
			if g.Next[c][d^1] != c {
				continue
			}
			for place, last := uint8(0), false; !last; place, c = place+1, g.Next[c][d] {
				l.at[c][d].line, l.at[c][d].place = line, place
				l.walls[line], last = ^uint32(1)<<place, g.Next[c][d] == c
			}
			line++
		}
	}
	return l
}

// flip adds a marble to the lines through a cell, or removes it.
func (l *lines) flip(taken *[256]uint32, c Cell, ways int) {
	for _, at := range l.at[c][:ways] {
		taken[at.line] ^= 1 << (at.place & 31)
	}
}

// addLongChains adds the chains of jumps of any length by which the movers reach free cells.
func (s *State) addLongChains(list *List, n int, movers, free *Set) int {
	l, ways := s.v.Grid.lines, s.v.Grid.Directions
	taken := l.walls
	for c := range s.occupied.All() {
		l.flip(&taken, c, ways)
	}
	for from := range movers.All() {
		l.flip(&taken, from, ways)
		n = list.add(n, from, l.chains(&taken, from, ways)&free[from>>6])
		l.flip(&taken, from, ways)
	}
	return n
}

// chains returns the holes of from's class that it reaches, itself included.
func (l *lines) chains(taken *[256]uint32, from Cell, ways int) uint64 {
	var done uint64
	reach := uint64(1) << (from & 63)
	for reach != done {
		bit := bits.TrailingZeros64(reach &^ done)
		done |= 1 << (bit & 63)
		for d, at := range l.at[from&^63|Cell(bit)][:ways] {
			ahead := taken[at.line] >> (at.place & 31) >> 1
			span := bits.TrailingZeros32(ahead) + 1
			inTheWay := uint64(ahead >> (span & 31) & (1<<(span&31) - 1))
			reach |= (inTheWay - 1) >> 63 << ((bit + span*strides[d&7]) & 63)
		}
	}
	return reach
}
