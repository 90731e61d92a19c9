package core

import "math/bits"

// addSteps adds the steps of one class's marbles to free cells.
func (g *Grid) addSteps(list *List, n, class int, own uint64, free *Set) int {
	for ; own != 0; own &= own - 1 {
		from := Cell(class<<6 | bits.TrailingZeros64(own))
		for _, to := range &g.Next[from] {
			list[n&(MaxMoves-1)] = Move{from, to} // kept only if n moves on, which saves a branch
			n += int(free[to>>6] >> (to & 63) & 1)
		}
	}
	return n
}

// stepTable holds a star cell's finished list of steps for each pattern of free neighbours.
type stepTable [256][128]struct {
	moves [7]Move
	count uint16
}

// addStarSteps is addSteps with one look-up for each marble.
func (g *Grid) addStarSteps(list *List, n, class int, own uint64, free *Set) int {
	by1, by8, by7 := g.neighbours(class, free)
	for table := g.steps; own != 0; own &= own - 1 {
		bit := bits.TrailingZeros64(own)
		steps := &table[uint8(class<<6|bit)][pattern(by1, by8, by7, bit)]
		*(*[7]Move)(list[n&(MaxMoves/2-1):]) = steps.moves // the star has far fewer moves than Halma
		n += int(steps.count)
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

func newStepTable(g *Grid) *stepTable {
	table := new(stepTable)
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
					steps.moves[steps.count] = Move{from, to}
					steps.count++
				}
			}
		}
	}
	return table
}
