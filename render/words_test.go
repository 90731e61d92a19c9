package render

import (
	"slices"
	"strings"
	"testing"

	"github.com/starhop-bot/starhop/engine"
)

func TestText(t *testing.T) {
	g := engine.NewGame(opening("").Position)
	for _, move := range []string{"N1 M5", "D1 E6", "P1 L4"} {
		if err := g.Play(must(g.Position().ParseMove(move))...); err != nil {
			t.Fatal(err)
		}
	}
	s := SceneOf(g)
	s.Picked = &holesNamed(s.Position.Board(), "B1")[0]
	const want = `Blue to move.
Blue moved D1 to E6.
Red moved P1 to L4 via N1.
B1 can reach F6, D1.
Red circles, 0 of 10 in the target at A1: L4, M5, N2, N3, N4, O1, O2, O3, P2, Q1.
Blue squares, 0 of 10 in the target at Q1: A1, B1, B2, C1, C2, C3, D2, D3, D4, E6.`
	if got := Text(s); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWordsFitAndNameEveryMarble(t *testing.T) {
	for _, seating := range seatings {
		g := race(t, seating+" jumps=super blockers=any", 400, 1)
		for moves := 0; moves <= len(g.History()); moves += 23 {
			s := SceneOf(g.Rewind(moves))
			if !s.Over {
				m := furthest(s.Position)
				s.Picked, s.Hint = &m.From, must(s.Position.Route(m))
				s.Played = slices.Repeat(s.Hint, 30)
			}
			alt, text := Alt(s), Text(s)
			if len(alt) > 1024 || len(text) > 1000 {
				t.Errorf("%s after %d moves: alt text of %d characters, text of %d", seating, moves, len(alt), len(text))
			}
			for _, c := range coloursOf(s.Position.Rules()) {
				all := strings.ReplaceAll(s.Position.Board().Format(s.Position.Marbles(c)...), "-", ", ")
				if !strings.Contains(alt, all) || !strings.Contains(text, all) {
					t.Errorf("%s after %d moves: %v's marbles are missing from\n%s", seating, moves, c, text)
				}
			}
		}
	}
}
