package coach_test

import (
	"cmp"
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/ai"
	"github.com/starhop-bot/starhop/engine/coach"
)

var quick = ai.Limits{Nodes: 30_000}

func start(t *testing.T, rulesText string) engine.Position {
	t.Helper()
	rules, err := engine.ParseRules(rulesText)
	if err != nil {
		t.Fatal(err)
	}
	return engine.Start(rules)
}

// playOn lets computers of one level make some moves, or finish the game.
func playOn(t *testing.T, g *engine.Game, level ai.Level, moves int) *engine.Game {
	t.Helper()
	for player := ai.NewPlayer(); moves > 0 && g.Ending() == engine.Running; moves-- {
		m, _ := player.Choose(t.Context(), g, level, ai.Limits{Nodes: 200, Seed: 1})
		if err := g.Play(m.From, m.To); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func TestAReviewOfEveryKindOfGame(t *testing.T) {
	player := ai.NewPlayer()
	for _, rules := range []string{"standard", "classic players=3", "super players=6", "sets=2", "marbles=15", "halma players=4"} {
		t.Run(rules, func(t *testing.T) {
			const seat = 1
			g := playOn(t, engine.NewGame(start(t, rules)), ai.Easy, math.MaxInt)
			report := coach.Review(t.Context(), player, g, seat, quick)
			if len(report.Costly) != 3 || !slices.IsSortedFunc(report.Costly, func(a, b coach.Moment) int { return cmp.Compare(b.Moves, a.Moves) }) {
				t.Errorf("easy's costly moves are %+v, want three, the costliest first", report.Costly)
			}
			for _, m := range report.Costly {
				checkMoment(t, g, seat, m)
				if err := g.Rewind(m.Index).Play(m.Better...); err != nil || m.Better.Move() == m.Played.Move() {
					t.Errorf("%v is no other legal move than %v: %v", m.Better, m.Played, err)
				}
			}
			if report.Best != nil {
				checkMoment(t, g, seat, *report.Best)
			}
			winner, _ := g.Position().Winner()
			last := len(g.History())
			for other, series := range report.Race {
				if len(series) != last+1 || math.Abs(series[0]) > 1.5 || series[last] > report.Race[winner][last] {
					t.Errorf("seat %d's race is %.1f; want %d points, from about level to behind seat %d", other, series, last+1, winner)
				}
			}
		})
	}
}

func checkMoment(t *testing.T, g *engine.Game, seat int, m coach.Moment) {
	t.Helper()
	turn := g.History()[m.Index]
	if turn.Seat != seat || turn.Round != m.Round || !slices.Equal(turn.Route, m.Played) || m.Position != g.Rewind(m.Index).Position() || m.Moves <= 0 {
		t.Errorf("%+v does not fit the game's move %+v", m, turn)
	}
}

func TestAMissedFinishIsShown(t *testing.T) {
	puzzle := coach.Daily(firstDay + 2)
	answer := ends(puzzle.Solution())
	p, _, _ := puzzle.Try(answer[:1])
	g := engine.NewGame(p)
	retreat := slices.MinFunc(p.Moves(), func(a, b engine.Move) int { return p.Gain(a) - p.Gain(b) })
	if err := g.Play(retreat.From, retreat.To); err != nil {
		t.Fatal(err)
	}
	if report := coach.Review(t.Context(), ai.NewPlayer(), g, 0, quick); len(report.Costly) != 1 || report.Costly[0].Better.Move() != answer[1] {
		t.Errorf("the costly moves are %+v, want one, bettered by %v", report.Costly, answer[1])
	}
}

// wellPlayed returns a game in which red makes the best move that it finds, but for the worst in one round.
func wellPlayed(t *testing.T, lapse int) (*engine.Game, coach.Report) {
	const rounds, nodes = 20, 5000
	player, g := ai.NewPlayer(), engine.NewGame(start(t, ""))
	for range rounds {
		ranked := player.Rank(t.Context(), g.Position(), ai.Limits{Nodes: nodes})
		if g.Round() == lapse {
			slices.Reverse(ranked)
		}
		if err := g.Play(ranked[0].Move.From, ranked[0].Move.To); err != nil {
			t.Fatal(err)
		}
		playOn(t, g, ai.Normal, 1)
	}
	// With this budget the review studies a move just as long as red did.
	report := coach.Review(t.Context(), player, g, 0, ai.Limits{Nodes: 24 * nodes})
	if report.Judged != rounds {
		t.Errorf("%d moves were judged, want %d", report.Judged, rounds)
	}
	return g, report
}

func TestACleanGameIsToldSo(t *testing.T) {
	g, report := wellPlayed(t, 0)
	if len(report.Costly) != 0 || report.Best == nil || report.Best.Better != nil {
		t.Fatalf("the best move is %+v, and these are costly: %+v", report.Best, report.Costly)
	}
	checkMoment(t, g, 0, *report.Best)
}

func TestOneBlunderIsFoundAndNothingElse(t *testing.T) {
	_, report := wellPlayed(t, 15)
	if len(report.Costly) != 1 || report.Costly[0].Round != 15 {
		t.Fatalf("these are costly: %+v; want round 15 alone", report.Costly)
	}
	if i := report.Costly[0].Index; report.Race[0][i+1] >= report.Race[0][i] {
		t.Errorf("red's lead does not fall at move %d: %.1f", i+1, report.Race[0])
	}
}

func TestAReviewByNodesIsTheSameEachTime(t *testing.T) {
	player, g := ai.NewPlayer(), playOn(t, engine.NewGame(start(t, "")), ai.Easy, 30)
	if first, second := coach.Review(t.Context(), player, g, 0, quick), coach.Review(t.Context(), player, g, 0, quick); !reflect.DeepEqual(first, second) {
		t.Errorf("first %+v\nthen %+v", first, second)
	}
}

func TestAReviewWithLittleToGoOn(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	g := playOn(t, engine.NewGame(start(t, "")), ai.Easy, 20)
	for _, c := range []struct {
		why          string
		ctx          context.Context
		game         *engine.Game
		seat, judged int
		limits       ai.Limits
	}{
		{"no moves", t.Context(), g.Rewind(0), 0, 0, ai.Limits{}},
		{"no moves by the seat", t.Context(), g.Rewind(1), 1, 0, ai.Limits{}},
		{"no such seat", t.Context(), g, 5, 0, ai.Limits{}},
		{"cancelled", cancelled, g, 0, 0, ai.Limits{}},
		{"one node", t.Context(), g, 0, 10, ai.Limits{Nodes: 1}},
		{"the nodes run out first", t.Context(), g, 0, 10, ai.Limits{Nodes: 1000, MoveTime: time.Hour}},
	} {
		report := coach.Review(c.ctx, ai.NewPlayer(), c.game, c.seat, c.limits)
		if report.Judged != c.judged || len(report.Race[1]) != len(c.game.History())+1 || c.judged == 0 && (report.Best != nil || report.Costly != nil) {
			t.Errorf("%s: the report is %+v, want the race and %d moves judged", c.why, report, c.judged)
		}
	}
}

// A quick look can suspect a lesser slip first, with the same better move as a real blunder.
func TestASuspectThatIsClearedDoesNotHideABlunder(t *testing.T) {
	player := ai.NewPlayer()
	for seed := range uint64(12) {
		game := engine.NewGame(engine.Start(engine.Rules{}))
		for i := range 6 {
			moves, text := game.Position().Moves(), []string{"O1-M5", "M5-O1"}[i%2]
			m := moves[slices.IndexFunc(moves, func(m engine.Move) bool { return game.Start().Board().Format(m.From, m.To) == text })]
			err := game.Play(m.From, m.To)
			m, _ = player.Choose(t.Context(), game, ai.Hard, ai.Limits{Seed: seed, Nodes: []int64{1, 300, 2000}[(int(seed)+i*int(seed/3))%3]})
			if err = errors.Join(err, game.Play(m.From, m.To)); err != nil {
				t.Fatal(err)
			}
		}
		if len(coach.Review(t.Context(), player, game, 0, ai.Limits{Nodes: 300_000}).Costly) == 0 {
			t.Errorf("going to and fro was called clean:\n%s", engine.Record{Game: game})
		}
	}
}
