package stats

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/match"
)

// club keeps accounts as a store would.
type club struct {
	t       *testing.T
	now     time.Time
	players map[string]Player
	rivals  map[[2]string]Rivalry
	played  map[string]*match.Table
}

func newClub(t *testing.T) *club {
	return &club{t, time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC), map[string]Player{}, map[[2]string]Rivalry{}, map[string]*match.Table{}}
}

func (c *club) ok(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// game returns a table after some rounds of a second a move, with these people
// ("" is a computer) in these places.
func (c *club) game(rules string, rounds int, people []string, places ...int) *match.Table {
	c.t.Helper()
	rules = fmt.Sprint(rules, " players=", len(people))
	name := fmt.Sprint(rules, rounds)
	if c.played[name] == nil {
		parsed, err := engine.ParseRules(rules)
		c.ok(err)
		t := &match.Table{Game: engine.NewGame(engine.Start(parsed))}
		for range rounds * len(people) {
			m := t.Game.Position().Moves()[0]
			c.ok(t.Game.Play(m.From, m.To))
			t.Plies = append(t.Plies, match.Ply{Spent: time.Second})
		}
		c.played[name] = t
	}
	return c.ended(*c.played[name], people, places)
}

// filled returns a table that red has won by filling its target, in an odd number of moves.
func (c *club) filled(rules string, moves int, each time.Duration, people ...string) *match.Table {
	c.t.Helper()
	parsed, err := engine.ParseRules(rules)
	c.ok(err)
	start, err := engine.ParsePosition(parsed, "r/rr/rrr/.rrr/....r......../............/.........../........../bbbbbbbbb/b........./.........../............/............./..../.../../. r")
	c.ok(err)
	t := match.Table{Game: engine.NewGame(start)}
	for i := range 2*moves - 1 {
		text := []string{"E5-E4", "J1-K1", "E4-E5", "K1-J1"}[i%4]
		if i == 2*moves-2 {
			text = "E5-D1"
		}
		route, err := t.Game.Position().ParseMove(text)
		c.ok(err)
		c.ok(t.Game.Play(route...))
		t.Plies = append(t.Plies, match.Ply{Spent: each})
	}
	return c.ended(t, people, []int{1, 2})
}

func (c *club) ended(t match.Table, people []string, places []int) *match.Table {
	c.now = c.now.Add(20 * time.Minute)
	t.Phase, t.Ending, t.Level, t.Places, t.Finished = match.Ended, match.ByRules, "easy", places, c.now
	for _, id := range people {
		seat := match.Seat{Person: match.Person{ID: id, Name: id}}
		if id == "" {
			seat.Level = t.Level
		}
		t.Seats = append(t.Seats, seat)
	}
	return &t
}

func (c *club) count(t *match.Table) []match.RatingChange {
	before := make([]Account, len(t.Seats))
	for seat, s := range t.Seats {
		before[seat] = Account{AllTime: c.players[s.ID], Rivals: map[string]Rivalry{}}
		for _, other := range t.Seats {
			before[seat].Rivals[other.ID] = c.rivals[[2]string{s.ID, other.ID}]
		}
	}
	after, changes := Settle(t, before)
	for seat, s := range t.Seats {
		c.players[s.ID] = after[seat].AllTime
		for other, rivalry := range after[seat].Rivals {
			c.rivals[[2]string{s.ID, other}] = rivalry
		}
	}
	return changes
}

// beat counts a game of two, and returns the winner's gain.
func (c *club) beat(winner, loser string, rounds int) int {
	before := c.rating(winner)
	c.count(c.game("", rounds, []string{winner, loser}, 1, 2))
	return c.rating(winner) - before
}

func (c *club) rating(id string) int { return c.players[id].Rating(Star).Shown() }

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// placesBy ranks seats by a number, the highest first.
func placesBy(numbers []float64) []int {
	places := make([]int, len(numbers))
	for seat, own := range numbers {
		places[seat] = 1
		for _, other := range numbers {
			places[seat] += max(cmp.Compare(other, own), 0)
		}
	}
	return places
}
