package core

import "math/bits"

// addSteps adds the movers' steps to free cells.
func (g *Grid) addSteps(list *List, n int, movers, free *Set) int {
	for from := range movers.All() {
		for _, to := range &g.Next[from] {
			list[n&(MaxMoves-1)] = Move{from, to} // kept only if n moves on, which saves a branch
			n += int(free[to>>6] >> (to & 63) & 1)
		}
	}
	return n
}

// stepLists holds a star cell's finished list of steps for each pattern of free
// neighbours. A list's last byte is its length, so that one copy moves it whole.
type stepLists [128][8]Move

// addStarSteps is addSteps with one look-up for each marble.
func (g *Grid) addStarSteps(list *List, n int, movers, free *Set) int {
	for class := range 4 {
		by1, by8, by7 := g.neighbours(class, free)
		table := (*[64]stepLists)(g.steps[class<<6:])
		for own := movers[class]; own != 0; own &= own - 1 {
			bit := bits.TrailingZeros64(own) & 63
			steps := &table[bit][pattern(by1, by8, by7, bit)]
			*(*[8]Move)(list[n&(MaxMoves/2-1):]) = *steps // the star has far fewer moves than Halma
			n += int(steps[7].To)
		}
	}
	return n
}

// neighbours lines up the free cells along each axis with one class, for pattern to read.
func (g *Grid) neighbours(class int, free *Set) (by1, by8, by7 uint64) {
	ways := &g.axes[class&3]
	return bits.RotateLeft64(free[ways[0].over&3], int(ways[0].rotate)+1),
		bits.RotateLeft64(free[ways[1].over&3], int(ways[1].rotate)+10),
		bits.RotateLeft64(free[ways[2].over&3], int(ways[2].rotate)+12)
}

// pattern gives each neighbour of a hole its own bit. The two on an axis are 1, 8
// or 7 bits apart in one class's word.
func pattern(by1, by8, by7 uint64, bit int) uint64 {
	p := bits.RotateLeft64(by1, -bit)&(1<<0|1<<1) | bits.RotateLeft64(by8, -bit)&(1<<2|1<<10) |
		bits.RotateLeft64(by7, -bit)&(1<<5|1<<12)
	return (p | p>>6) & 127
}

func newStepTable(g *Grid) *[256]stepLists {
	table := new([256]stepLists)
	for _, from := range g.Cells {
		for _, to := range g.Next[from] {
			if to == from {
				continue
			}
			var free Set
			free.Add(to)
			by1, by8, by7 := g.neighbours(int(from>>6), &free)
			bit := pattern(by1, by8, by7, int(from&63))
			for p := range table[from] {
				if steps := &table[from][p]; uint64(p)&bit != 0 {
					steps[steps[7].To] = Move{from, to}
					steps[7].To++
				}
			}
		}
	}
	return table
}
