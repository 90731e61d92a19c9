package stats

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/starhop-bot/starhop/engine/match"
)

var (
	alone = []string{"ada", ""}
	pair  = []string{"ada", "bo"}
)

func TestLinesAreKeptApart(t *testing.T) {
	c := newClub(t)
	c.count(c.filled("", 5, time.Second, alone...))
	c.count(c.filled("", 3, time.Minute, alone...))
	c.count(c.filled("", 1, time.Hour, pair...))
	c.count(c.filled("super", 7, 0, alone...))
	c.count(c.filled("blockers=any", 1, time.Second, alone...))
	c.count(c.game("", 0, []string{"ada", "", ""}, 2, 1, 3))
	c.count(c.game("halma jumps=super", 0, alone, 1, 2))
	ada := c.players["ada"]
	for category, line := range map[Category]Line{
		{Star, "", 0, ""}:             {Played: 6, Won: 5, BestStreak: 5},
		{Star, "standard", 0, ""}:     {Played: 4, Won: 3, BestStreak: 3, BestTime: 5 * time.Second, FewestMoves: 1},
		{Star, "standard", 2, ""}:     {Played: 3, Won: 3, Streak: 3, BestStreak: 3, BestTime: 5 * time.Second, FewestMoves: 1},
		{Star, "standard", 3, ""}:     {Played: 1},
		{Star, "standard", 0, "easy"}: {Played: 3, Won: 2, BestStreak: 2, BestTime: 5 * time.Second, FewestMoves: 3},
		{Star, "standard", 0, People}: {Played: 1, Won: 1, Streak: 1, BestStreak: 1, BestTime: time.Hour, FewestMoves: 1},
		{Star, "super", 2, "easy"}:    {Played: 1, Won: 1, Streak: 1, BestStreak: 1, BestTime: time.Millisecond, FewestMoves: 7},
		{Star, House, 0, ""}:          {Played: 1, Won: 1, Streak: 1, BestStreak: 1},
		{Halma, "", 0, ""}:            {Played: 1, Won: 1, Streak: 1, BestStreak: 1},
	} {
		want(t, fmt.Sprint(category), ada.Lines[category], line)
	}
	want(t, "presets", fmt.Sprint(ada.Presets(Star), ada.Presets(Halma)), "[standard super house] [house]")
	want(t, "win rate", ada.Lines[Category{Star, "standard", 0, ""}].WinRate(), 0.75)
	want(t, "shortest", ada.Scores("")[Board{Shortest, "standard", "easy", ""}], 3)
	want(t, "boards", len(ada.Scores("")), 8)
}

func TestWhatAGameDoesToALine(t *testing.T) {
	was := Line{Played: 1, Won: 1, Streak: 1, BestStreak: 1, BestTime: 5 * time.Second, FewestMoves: 5}
	noRecord, broken, lost := was, was, was
	noRecord.Played, noRecord.Won, noRecord.Streak, noRecord.BestStreak = 2, 2, 2, 2
	broken.Streak, lost.Streak, lost.Played = 0, 0, 2
	assisted := was
	assisted.Played, assisted.Won = 2, 2
	dropped := func(how match.Ending) func(*match.Table) {
		return func(t *match.Table) { t.Places, t.Ending = nil, how }
	}
	rewind := func(t *match.Table, n int) { t.Game, t.Plies = t.Game.Rewind(n), t.Plies[:n] }
	for name, c := range map[string]struct {
		change func(*match.Table)
		want   Line
	}{
		"a better win":        {func(*match.Table) {}, Line{2, 2, 2, 2, 3 * time.Second, 3, 0}},
		"a win on time":       {func(t *match.Table) { rewind(t, 4) }, noRecord},
		"a computer stood in": {func(t *match.Table) { t.Plies[0].Computer = true }, noRecord},
		"an assisted win":     {func(t *match.Table) { t.Assisted = true }, assisted},
		"an assisted loss":    {func(t *match.Table) { t.Assisted, t.Places = true, []int{2, 1} }, lost},
		"a shared first":      {func(t *match.Table) { t.Places = []int{1, 1} }, lost},
		"a given position":    {func(t *match.Table) { t.Custom = true }, was},
		"called off":          {dropped(match.CalledOff), broken},
		"abandoned":           {dropped(match.Abandoned), broken},
		"stopped":             {dropped(match.Stopped), was},
		"called off unplayed": {func(t *match.Table) { dropped(match.CalledOff)(t); rewind(t, 0) }, was},
		"all taken back":      {func(t *match.Table) { dropped(match.CalledOff)(t); rewind(t, 0); t.Assisted = true }, broken},
		"called off by two":   {func(t *match.Table) { dropped(match.CalledOff)(t); t.Seats[1].ID = "bo" }, was},
	} {
		club := newClub(t)
		club.count(club.filled("", 5, time.Second, alone...))
		earlier, table := club.players["ada"], club.filled("", 3, time.Second, alone...)
		c.change(table)
		club.count(table)
		standard := Category{Star, "standard", 0, ""}
		want(t, name, club.players["ada"].Lines[standard], c.want)
		want(t, name+", the figures passed in", earlier.Lines[standard], was)
	}
}

func TestTheLongestChainIsOnesOwn(t *testing.T) {
	for computer, jumps := range map[bool]int{false: 2, true: 0} {
		c := newClub(t)
		table := c.game("", 0, pair, 2, 1)
		table.Game = table.Game.Clone()
		for i, text := range []string{"N1-M5", "C1-E5", "P1-N1-L4"} {
			route, err := table.Game.Position().ParseMove(text)
			c.ok(err)
			c.ok(table.Game.Play(route...))
			table.Plies = append(table.Plies, match.Ply{Computer: computer && i == 2})
		}
		c.count(table)
		want(t, "ada", c.players["ada"].Total(Star).LongestChain, jumps)
		want(t, "bo", c.players["bo"].Total(Star).LongestChain, 1)
	}
}

func TestOnlyPeopleAreRatedAndOnlyAgainstEachOther(t *testing.T) {
	c := newClub(t)
	changes := c.count(c.game("halma", 20, []string{"", "ada", "bo", ""}, 1, 3, 4, 2))
	if !slices.Equal(changes, []match.RatingChange{{}, {Rated: true, Before: 1500, After: 1579, Provisional: true}, {Rated: true, Before: 1500, After: 1421, Provisional: true}, {}}) {
		t.Errorf("%+v", changes)
	}
	want(t, "uncertainty", c.players["ada"].Rating(Halma).Uncertainty(), 242)
	want(t, "rated on the star", c.players["ada"].Rating(Star).Rated(), false)
	want(t, "a short game is unrated", c.count(c.game("", 5, pair, 1, 1)) == nil, true)
	r := c.rivals[[2]string{"bo", "ada"}]
	want(t, "head to head", fmt.Sprint(r.Name, r.Won, r.Lost, r.Drawn), "ada0 1 1")
}

func TestAMonthIsInUTC(t *testing.T) {
	want(t, "month", MonthOf(time.Date(2027, time.January, 1, 0, 30, 0, 0, time.FixedZone("", 3600))), "2026-12")
}
