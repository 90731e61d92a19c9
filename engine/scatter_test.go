package engine_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/starhop-bot/starhop/engine"
)

// This file makes the positions on which the engine is compared with the naive rules.

func (w *world) empty() naive { return naive{w, bytes.Repeat([]byte("."), len(w.home)), 0} }

func (w *world) start() naive {
	n := w.empty()
	for h, colour := range w.home {
		if w.seatOf(colour) >= 0 {
			n.holes[h] = colour &^ ' '
		}
	}
	return n
}

// put places a marble if the hole is free and the colour has one to spare. At home it has mostly never left.
func (r referee) put(n naive, colour byte, h int) {
	if n.holes[h] == '.' && n.spare(colour) > 0 {
		if n.holes[h] = colour; n.home[h] == colour && r.IntN(4) > 0 {
			n.holes[h] &^= ' '
		}
	}
}

func (n naive) spare(colour byte) int {
	if n.seatOf(colour) < 0 {
		return 0
	}
	return bytes.Count(n.home, []byte{colour}) - bytes.Count(n.holes, []byte{colour}) - bytes.Count(n.holes, []byte{colour &^ ' '})
}

func (r referee) anyColour(w *world) byte {
	colours := strings.Join(w.seats, "")
	return colours[r.IntN(len(colours))]
}

// scatter drops the marbles that are not yet on the board anywhere.
func (r referee) scatter(n naive) naive {
	for _, colour := range []byte(strings.Join(n.seats, "")) {
		for n.spare(colour) > 0 {
			r.put(n, colour, r.IntN(len(n.holes)))
		}
	}
	return n
}

// nearlyDone fills the targets of a seat or two but for a few holes, in which it may put
// blockers, and leaves the marbles that are over at the door.
func (r referee) nearlyDone(w *world) naive {
	n := w.empty()
	n.turn = r.IntN(len(w.seats))
	colours := w.seats[n.turn]
	if r.IntN(4) == 0 {
		colours += w.seats[(n.turn+1)%len(w.seats)]
	}
	for _, colour := range []byte(colours) {
		gaps := []int{0, 1, 1, 1, 2, 7}[r.IntN(6)]
		for _, h := range r.Perm(len(n.holes)) {
			if !w.inTarget(colour, h) {
				continue
			}
			if gaps--; gaps < 0 {
				r.put(n, colour, h)
			} else if r.IntN(4) > 0 {
				r.put(n, []byte{opposite[colour], opposite[colour], r.anyColour(w)}[r.IntN(3)], h)
			}
		}
		for _, h := range r.Perm(len(n.holes)) {
			atDoor := slices.ContainsFunc(w.lines[h], func(line []int) bool { return w.inTarget(colour, line[0]) })
			if atDoor && !w.inTarget(colour, h) && r.IntN(3) == 0 {
				r.put(n, colour, h)
			}
		}
	}
	return n
}

// walledIn puts one seat at the far end of the board, and the others in the holes that it could move to.
func (r referee) walledIn(w *world) naive {
	n := w.empty()
	n.turn = r.IntN(len(w.seats))
	for _, colour := range []byte(w.seats[n.turn]) {
		for h := range n.holes {
			if w.home[h] == colour {
				r.put(n, colour, h)
			}
		}
	}
	for _, colour := range []byte(strings.Join(w.seats, "")) {
		moves := sortedMoves(n.moves())
		for _, m := range moves {
			r.put(n, colour, int(m.To))
		}
	}
	n.turn = (n.turn + len(w.seats) - r.IntN(2)) % len(w.seats)
	return n
}

// raid drops a red marble into a gap in blue's home while about half of red's have left their own.
func (r referee) raid(w *world) naive {
	n := w.start()
	left := bytes.Count(w.home, []byte("r"))/2 - 1 + r.IntN(3)
	for _, h := range r.Perm(len(n.holes)) {
		switch {
		case n.holes[h] == 'R' && left > 0:
			n.holes[h], left = '.', left-1
		case n.holes[h] == 'B' && !bytes.Contains(n.holes, []byte("r")):
			n.holes[h] = 'r'
		}
	}
	return n
}

func sortedMoves(moves map[[2]int]int) []engine.Move {
	list := make([]engine.Move, 0, len(moves))
	for m := range moves {
		list = append(list, engine.Move{From: engine.Hole(m[0]), To: engine.Hole(m[1])})
	}
	slices.SortFunc(list, func(a, b engine.Move) int { return (int(a.From)-int(b.From))*256 + int(a.To) - int(b.To) })
	return list
}

// eagerMove picks a move that mostly goes forwards.
func eagerMove(p engine.Position, random *rand.Rand) (best engine.Move) {
	highest := -1000
	for _, m := range p.Moves() {
		if score := 4*p.Gain(m) + random.IntN(10); score > highest {
			best, highest = m, score
		}
	}
	return best
}
