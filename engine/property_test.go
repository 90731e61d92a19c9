package engine_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/starhop-bot/starhop/engine"
)

// referee compares the engine with the naive rules, and counts the rare things it saw.
type referee struct {
	*testing.T
	*rand.Rand
	seen map[string]int
}

func TestAgainstTheNaiveRules(t *testing.T) {
	repeats, seen := 1, map[string]int{}
	if os.Getenv("STARHOP_TEST_LONG") != "" {
		repeats = 20
	}
	for i, s := range everySetup() {
		if s.seats() == nil {
			continue
		}
		seen["setup"]++
		t.Run(s.String(), func(t *testing.T) {
			r, w := referee{t, rand.New(rand.NewPCG(1, uint64(i))), seen}, newWorld(s)
			if got, want := engine.Start(rules(t, s.String())).String(), w.start().String(); got != want {
				t.Fatalf("the start is %s, want %s", got, want)
			}
			for range repeats {
				if r.IntN(3) == 0 {
					r.checkGame(w)
				}
				r.check(r.scatter(w.empty()))
				r.check(r.scatter(r.nearlyDone(w)))
				r.check(r.scatter(r.nearlyDone(w)))
				r.check(r.scatter(r.walledIn(w)))
			}
		})
	}
	t.Log(seen)
	if seen["setup"] != 288 {
		t.Errorf("%d combinations are playable, want 288", seen["setup"])
	}
	for _, rare := range []string{"swap", "skip", "win", "win with a blocker", "two winners", "long jump", "refused by a lock", "refused by a corner"} {
		if seen[rare] < 5 {
			t.Errorf("the positions are too tame: %q came up %d times", rare, seen[rare])
		}
	}
}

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

// checkGame checks a position from some way into a game.
func (r referee) checkGame(w *world) {
	p := engine.Start(rules(r, w.String()))
	for n := r.IntN(100); n > 0 && len(p.Moves()) > 0; n-- {
		p, _ = p.Play(eagerMove(p, r.Rand))
	}
	r.check(w.read(p.String()))
}

func (r referee) check(n naive) {
	p, err := engine.ParsePosition(rules(r, n.setup.String()), n.String())
	if len(n.winners()) > 1 {
		r.seen["two winners"]++
		if err == nil || !strings.Contains(err.Error(), "both won") {
			r.Fatalf("%s: two seats have won, but the error is %v", n, err)
		}
		return
	}
	if err != nil {
		r.Fatalf("%s: %v", n, err)
	}
	if skipped := n.skip(); skipped.turn != n.turn {
		r.seen["skip"]++
		n = skipped
	}
	r.checkStanding(p, n)
	want := n.moves()
	moves := sortedMoves(want)
	if got := p.Moves(); !slices.Equal(got, moves) || p.Perft(1) != uint64(len(moves)) {
		r.Fatalf("%s: the moves are %v, want %v", n, got, moves)
	}
	for _, m := range moves {
		swap := n.holes[m.To] != '.'
		arrives := n.inTarget(lower(n.holes[m.From]), int(m.To)) && !n.inTarget(lower(n.holes[m.From]), int(m.From))
		if swap {
			r.seen["swap"]++
		}
		if swap || arrives && r.IntN(3) == 0 || r.IntN(len(moves)) < 2 {
			r.checkRoute(p, n, m, want[[2]int{int(m.From), int(m.To)}])
			next, err := p.Play(m)
			if err != nil {
				r.Fatalf("%s: %v is refused: %v", n, m, err)
			}
			r.checkStanding(next, n.play(int(m.From), int(m.To)))
		}
	}
	if len(moves) > 0 {
		r.checkRefusals(p, n, moves[r.IntN(len(moves))].From)
	}
}

// checkStanding compares the text, the winner and a distance.
func (r referee) checkStanding(p engine.Position, n naive) {
	if p.String() != n.String() {
		r.Fatalf("the position is %s, want %s", p, n)
	}
	winner, won := p.Winner()
	winners := n.winners()
	if won != (winners != nil) || won && !slices.Contains(winners, winner) {
		r.Fatalf("%s: the winner is %d, %t; want %v", n, winner, won, winners)
	}
	if won {
		r.seen["win"]++
		if p.Distance(winner) > 0 {
			r.seen["win with a blocker"]++
		}
	}
	if again, err := engine.ParsePosition(p.Rules(), p.String()); len(winners) < 2 && (err != nil || again != p) {
		r.Fatalf("%s does not read back: %v", n, err)
	}
	if seat := r.IntN(len(n.seats)); p.Distance(seat) != n.distance(seat) {
		r.Fatalf("%s: seat %d has the distance %d, want %d", n, seat, p.Distance(seat), n.distance(seat))
	}
}

// checkRoute checks that a move's route is legal, is the shortest, and reads back.
func (r referee) checkRoute(p engine.Position, n naive, m engine.Move, jumps int) {
	route, err := p.Route(m)
	if err != nil || route.Move() != m || len(route) != max(jumps, 1)+1 || p.Board().Jumps(route) != jumps {
		r.Fatalf("%s: the route of %v is %v, %v; want %d jumps", n, m, route, err, jumps)
	}
	for i, to := range route[1 : jumps+1] {
		if !slices.Contains(n.landings(int(m.From), int(route[i])), int(to)) {
			r.Fatalf("%s: jump %d of %v is illegal", n, i+1, route)
		}
		if !slices.ContainsFunc(n.lines[route[i]], func(line []int) bool { return slices.Index(line, int(to)) == 1 }) {
			r.seen["long jump"]++
		}
	}
	if again, err := p.ParseMove(p.Board().Format(route...)); err != nil || !slices.Equal(again, route) {
		r.Fatalf("%s: %v reads back as %v, %v", n, route, again, err)
	}
}

// checkRefusals tries what one marble could do if it could end anywhere, and a hole at random.
func (r referee) checkRefusals(p engine.Position, n naive, from engine.Hole) {
	free, open := n, *n.world
	open.corners, open.target, free.world = "open", "open", &open
	legal, reach := n.reach(int(from)), free.reach(int(from))
	random := r.IntN(len(n.holes))
	for to := range n.holes {
		_, isLegal := legal[to]
		_, inReach := reach[to]
		if isLegal || !inReach && to != random {
			continue
		}
		want := " can go to "
		switch {
		case inReach && n.target == "lock" && n.inTarget(lower(n.holes[from]), int(from)):
			r.seen["refused by a lock"]++
			want = "target=lock"
		case inReach:
			r.seen["refused by a corner"]++
			want = "corners=pass"
		}
		if after, err := p.Play(engine.Move{From: from, To: engine.Hole(to)}); after != p || err == nil || !strings.Contains(err.Error(), want) {
			r.Fatalf("%s: %d-%d gives %v, want an error with %q", n, from, to, err, want)
		}
	}
}
