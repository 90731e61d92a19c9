// Package core holds positions as bitboards, and generates and plays moves
// without allocating. Package engine wraps it for everyone but the search.
//
// A jump, however long, changes both of a hole's coordinates by an even number.
// So holes fall into four classes that no chain leaves, and each class fits one
// machine word, in which all of a marble's chains are found by shifts.
package core

import (
	"iter"
	"math/bits"
)

// Cell is a hole's place in a Set: its class times 64, plus its bit.
type Cell uint8

// Set is a set of cells, one word for each class.
type Set [4]uint64

// Has reports whether c is in the set.
func (s *Set) Has(c Cell) bool { return s[c>>6]>>(c&63)&1 != 0 }

// Add puts c in the set.
func (s *Set) Add(c Cell) { s[c>>6] |= 1 << (c & 63) }

// Flip adds c if it is absent and removes it if it is present.
func (s *Set) Flip(c Cell) { s[c>>6] ^= 1 << (c & 63) }

// And returns the cells in both sets.
func (s Set) And(t Set) Set { return Set{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]} }

// Or returns the cells in either set.
func (s Set) Or(t Set) Set { return Set{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]} }

// Without returns the cells that are not in t.
func (s Set) Without(t Set) Set {
	return Set{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]}
}

// Empty reports whether the set has no cell.
func (s Set) Empty() bool { return s[0]|s[1]|s[2]|s[3] == 0 }

// Len returns the number of cells.
func (s Set) Len() int {
	return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) + bits.OnesCount64(s[2]) + bits.OnesCount64(s[3])
}

// All yields each cell.
func (s Set) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for class, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Cell(class<<6 | bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
