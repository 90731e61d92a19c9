package arena

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/ai"
)

func TestEachOpeningIsPlayedFromEverySeat(t *testing.T) {
	rules, _ := engine.ParseRules("players=3")
	m := Match{Rules: rules, Games: 6, Opening: 2, Seed: 1, Boards: 1}
	var seats []int
	var openings []engine.Position
	err := m.Play(t.Context(), func(r Result) error {
		seats, openings = append(seats, r.Seat), append(openings, r.Game.Rewind(6).Position())
		return nil
	})
	if err != nil || !slices.Equal(seats, []int{0, 1, 2, 0, 1, 2}) {
		t.Fatalf("seats = %v, %v", seats, err)
	}
	if openings[0] != openings[2] || openings[3] != openings[5] || openings[0] == openings[3] {
		t.Errorf("openings = %v", openings)
	}
}

func TestAStallIsBlamedOnTheBlocker(t *testing.T) {
	for text, want := range map[string][2]int{
		"blockers=strict": {0, 1}, // blue's marbles are in red's way
		"blockers=any":    {1, 1}, // they count, so both only dawdled
	} {
		rules, _ := engine.ParseRules(text)
		p, err := engine.ParsePosition(rules,
			"b/../.../..../............./............/.........../rrrrrrrrrr/........./bbbbbbbbb./.........../............/............./..../.../../. r")
		if err != nil {
			t.Fatal(err)
		}
		var tally Tally
		tally.Add(Result{Game: engine.NewGame(p)})
		if got := [2]int{tally.sides[0].faults, tally.sides[1].faults}; got != want || tally.stalls != 1 {
			t.Errorf("%s: %d stalls, faults %v, want %v", text, tally.stalls, got, want)
		}
	}
}

func TestStatistics(t *testing.T) {
	low, high := wilson(0.9, 200)
	for name, c := range map[string][2]float64{
		"low": {low, 0.8506}, "high": {high, 0.9343},
		"ten to one": {elo(10.0/11, 2), 400}, "a fair share of six": {elo(1.0/6, 6), 0},
	} {
		if math.Abs(c[0]-c[1]) > 1e-4 {
			t.Errorf("%s = %v, want %v", name, c[0], c[1])
		}
	}
}

func TestParseEntrant(t *testing.T) {
	e, err := ParseEntrant(`hard nodes=5 exec:"my engines/one" --quiet`, ai.Limits{MoveTime: time.Second})
	if err != nil || e.Options.String() != "level=hard movetime=1000 nodes=5 seed=0" || !slices.Equal(e.Command, []string{"my engines/one", "--quiet"}) {
		t.Errorf("got %+v, %v", e, err)
	}
}
