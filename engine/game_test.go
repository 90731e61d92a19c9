package engine_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/starhop-bot/starhop/engine"
)

// redIsStuck has red locked into a target that green blocks; red's last marble, on Q1, is walled in.
const (
	stuckRules = "players=3 target=lock blockers=strict"
	redIsStuck = "r/rr/rrr/rrrg/............./............/..o.o.o.o../........../g.g.g.g.g/........../..o.o.o.o../............/....o.o....../..../g.g/gg/r o"
)

// toAndFro is two rounds after which nobody is any further on.
const toAndFro = "N1-M5 D1-E5 M5-N1 E5-D1 "

func TestASeatWithNoMoveIsSkipped(t *testing.T) {
	if p := position(t, stuckRules, strings.Replace(redIsStuck, " o", " r", 1)); p.Turn() != 1 {
		t.Errorf("seat %d is to move, want the turn passed on to green", p.Turn())
	}
	g := game(t, position(t, stuckRules, redIsStuck), "G3-G2 I1-I2 G2-G1 P1-O2 G1-G2 Q1-P1")
	var got [][2]int
	for _, turn := range g.History() {
		got = append(got, [2]int{turn.Round, turn.Seat})
	}
	if want := [][2]int{{1, 2}, {1, 1}, {2, 2}, {2, 1}, {3, 2}, {3, 0}}; !slices.Equal(got, want) {
		t.Errorf("rounds and seats = %v, want %v", got, want)
	}
}

func TestThirtyRoundsWithoutProgressEndTheGame(t *testing.T) {
	// The first round is progress, and coming back to a lowest distance is not.
	g := game(t, position(t, "", ""), strings.Repeat(toAndFro, 15)+"N1-M5")
	if g.Ending() != engine.Running || g.Quiet() != 29 {
		t.Fatalf("half a round early the game is %s, with %d quiet rounds", g.Ending(), g.Quiet())
	}
	for last, want := range map[string]engine.Ending{"D1-E5": engine.Stalled, "C1-E5": engine.Running} {
		next := g.Clone()
		route, _ := next.Position().ParseMove(last)
		if err := next.Play(route...); err != nil || next.Ending() != want {
			t.Errorf("after %s the game is %s, %v; want %s", last, next.Ending(), err, want)
		}
	}
	g = game(t, position(t, "", ""), strings.Repeat(toAndFro, 15)+"N1-M5 D1-E5")
	m := g.Position().Moves()[0] // the position itself knows nothing of a stall
	wantError(t, "a move after a stall", g.Play(m.From, m.To), "the game is over", "30 rounds")
	if !slices.Equal(g.Places(), []int{1, 1}) {
		t.Errorf("places = %v, want a draw", g.Places())
	}
}

// dawdle plays on sideways, and makes progress only just in time.
func dawdle(t testing.TB, g *engine.Game) {
	random := rand.New(rand.NewPCG(1, 2))
	for g.Ending() == engine.Running {
		p := g.Position()
		moves, want := p.Moves(), 0
		if g.Quiet() > 20 {
			want = -1
		}
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		m := moves[max(0, slices.IndexFunc(moves, func(m engine.Move) bool {
			next, _ := p.Play(m)
			return next.Distance(p.Turn())-p.Distance(p.Turn()) == want
		}))]
		if err := g.Play(m.From, m.To); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAGameLastsThreeHundredRoundsForEachSet(t *testing.T) {
	for text, moves := range map[string]int{"players=2": 600, "players=3": 900, "sets=2": 1200} {
		g := engine.NewGame(position(t, text, ""))
		if dawdle(t, g); g.Ending() != engine.RoundLimit || len(g.History()) != moves {
			t.Errorf("%s: %s after %d moves, want the round limit after %d", text, g.Ending(), len(g.History()), moves)
		}
		m := g.Position().Moves()[0]
		wantError(t, text, g.Play(m.From, m.To), "the game is over", "00 rounds at most")
	}
}

func TestAGameEndsWhenNobodyCanMove(t *testing.T) {
	// Each has nine locked in its target, and the tenth shut into the tip of its home.
	const deadlock = "b/rr/rrr/rrrr/............./............/.........../........../........./........../.........../............/............./bbbb/bbb/bb/r b"
	g := engine.NewGame(position(t, "target=lock", deadlock))
	if g.Ending() != engine.Blocked || len(g.Position().Moves()) != 0 || !slices.Equal(g.Places(), []int{1, 1}) {
		t.Errorf("the game is %s with the places %v, want it blocked and drawn", g.Ending(), g.Places())
	}
	wantError(t, "a move in a deadlock", g.Play(0, 1), "nobody can move")
}

func TestPlaces(t *testing.T) {
	const earlyWin = "B/BB/BBB/rBBB/.....b......./............/.........../........../........./........../.........../............/....rrrr...../..../R.R/RR/R b"
	for _, c := range []struct {
		why, rules, position, moves string
		want                        []int
	}{
		{"equal distances share a place", "players=4", "", "O1-M5 K1-K3 D1-E5", []int{1, 1, 3, 4}},
		{"all sets count", "sets=2", "", "N1-M5 C1-E5 M4-L4 E5-E6 K1-K3 E6-E7", []int{1, 2}},
		{"the winner is first", "", earlyWin, "", []int{1, 2}},
		{"a swap can win", "blockers=swap", atTheDoor, "E5-D1", []int{1, 2}},
	} {
		if got := game(t, position(t, c.rules, c.position), c.moves).Places(); !slices.Equal(got, c.want) {
			t.Errorf("%s: places = %v, want %v", c.why, got, c.want)
		}
	}
}

func TestAWinnerIsFirstWhateverTheDistances(t *testing.T) {
	const farBehind = "B/BB/BBB/rBBB/............./............/.........../........../........./........../.........../............/............./brrr/RrR/RR/R b"
	g := engine.NewGame(position(t, "", farBehind))
	if p := g.Position(); p.Distance(0) < p.Distance(1) || g.Ending() != engine.Filled || !slices.Equal(g.Places(), []int{1, 2}) {
		t.Errorf("distances %d and %d: the game is %s with the places %v", p.Distance(0), p.Distance(1), g.Ending(), g.Places())
	}
}

func TestASwapIsMarkedAndPushesTheBlockerOut(t *testing.T) {
	g := game(t, position(t, "blockers=swap", atTheDoor), "E5-D1")
	if !g.History()[0].Swap || !strings.HasPrefix(g.Position().String(), "r/rr/rrr/rrrr/....b.") || g.Ending() != engine.Filled {
		t.Errorf("%+v leads to %s, %s", g.History()[0], g.Position(), g.Ending())
	}
}

func TestClonesAndRewoundGamesGoTheirOwnWay(t *testing.T) {
	g := game(t, position(t, "", ""), "N1-M5 D1-E6 P1-L4")
	text := engine.Record{Game: g}.String()
	clone, earlier := g.Clone(), g.Rewind(1)
	if want := game(t, g.Start(), "N1-M5"); earlier.Position() != want.Position() || earlier.Round() != 1 {
		t.Errorf("after one move: %s in round %d", earlier.Position(), earlier.Round())
	}
	moves := g.Position().Moves()
	for i, other := range []*engine.Game{clone, earlier, g} {
		if m := other.Position().Moves()[i]; other.Play(m.From, m.To) != nil {
			t.Fatalf("%v is refused", m)
		}
	}
	if clone.History()[3].Route.Move() != moves[0] || (engine.Record{Game: g.Rewind(3)}).String() != text {
		t.Errorf("the games share their moves: %v and %v", clone.History(), g.History())
	}
}
