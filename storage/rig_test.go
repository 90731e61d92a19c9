package storage

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/engine/stats"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	checks := "30"
	if os.Getenv("STARHOP_TEST_LONG") != "" {
		checks = "2000"
	}
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": checks, "rapid.steps": "60", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// failer is what testing.T, testing.B and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// rig is a store, a clock and a source of chance.
type rig struct {
	*Store
	t      failer
	now    match.Moment
	chance *rand.Rand
}

const home = "home" // the scope of most tests

var epoch = time.Date(2026, time.November, 20, 12, 0, 0, 0, time.UTC)

func newRig(t testing.TB) *rig {
	r := openRig(t, filepath.Join(t.TempDir(), "starhop.db"))
	t.Cleanup(func() { r.Close() })
	return r
}

func openRig(t failer, path string) *rig {
	r := &rig{t: t, now: match.Moment{Time: epoch}, chance: rand.New(rand.NewPCG(1, 2))}
	r.open(path)
	return r
}

func (r *rig) open(path string) {
	r.t.Helper()
	var err error
	r.Store, err = Open(path)
	r.ok(err)
	r.db.NoSync = true
}

func (r *rig) reopen() {
	r.t.Helper()
	r.ok(r.Close())
	r.open(r.Path())
}

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
}

var sameGame = cmp.Options{
	cmp.Comparer(slices.Equal[[]match.Ply]),
	cmp.Comparer(func(a, b *engine.Game) bool {
		return a.Start() == b.Start() && a.Position() == b.Position() && a.Round() == b.Round() && a.Quiet() == b.Quiet() &&
			reflect.DeepEqual(a.History(), b.History())
	}),
}

func (r *rig) equal(what string, got, want any) {
	r.t.Helper()
	if diff := cmp.Diff(want, got, sameGame); diff != "" {
		r.t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func (r *rig) write(fn func(*Tx) error) {
	r.t.Helper()
	r.ok(r.Update(fn))
}

func read[T any](r *rig, fn func(*Tx) (T, error)) T {
	r.t.Helper()
	value, err := Read(r.Store, fn)
	r.ok(err)
	return value
}

func (r *rig) load(ref match.Ref) *match.Table {
	r.t.Helper()
	return read(r, func(tx *Tx) (*match.Table, error) { return tx.Table(ref) })
}

func (r *rig) save(t *match.Table) *match.Table {
	r.t.Helper()
	r.write(func(tx *Tx) error { return tx.PutTable(t) })
	return t
}

func (r *rig) player(scope, member string) stats.Player {
	r.t.Helper()
	return read(r, func(tx *Tx) (stats.Player, error) { return tx.Player(scope, member) })
}

func (r *rig) page(board stats.Board, member string, offset, limit int) Page {
	r.t.Helper()
	return read(r, func(tx *Tx) (Page, error) { return tx.Ranking(home, board, member, offset, limit) })
}

func person(id string) match.Person { return match.Person{ID: id, Name: "Name of " + id} }

func (r *rig) setup(rules string, members ...string) match.Setup {
	r.t.Helper()
	parsed, err := engine.ParseRules(rules)
	r.ok(err)
	s := match.Setup{Challenger: person(members[0]), Start: engine.Start(parsed), Level: "normal", Seed: r.chance.Uint64()}
	for _, guest := range members[1:] {
		s.Invited = append(s.Invited, person(guest))
	}
	return s
}

// invite saves a new table.
func (r *rig) invite(scope string, s match.Setup) (t *match.Table) {
	r.t.Helper()
	r.write(func(tx *Tx) error {
		n, err := tx.NextNumber(scope)
		if err == nil {
			t, err = match.New(match.Ref{Scope: scope, Number: n}, s, r.now)
		}
		if err != nil {
			return err
		}
		return tx.PutTable(t)
	})
	return t
}

// start saves a game that all have joined.
func (r *rig) start(scope, rules string, members ...string) *match.Table {
	r.t.Helper()
	t := r.invite(scope, r.setup(rules, members...))
	for _, guest := range members[1:] {
		t = r.apply(t, match.Join(person(guest)))
	}
	return r.save(t)
}

func (r *rig) apply(t *match.Table, a match.Action) *match.Table {
	r.t.Helper()
	next, err := t.Apply(a, r.now)
	r.ok(err)
	return next
}

// play makes up to n moves, for people and computers alike, and saves nothing.
func (r *rig) play(t *match.Table, n int) *match.Table {
	r.t.Helper()
	for ; n > 0 && t.Phase == match.Playing; n-- {
		t = r.apply(t, match.Shown(t.Revision, r.now))
		r.now.Time = r.now.Time.Add(time.Duration(2e9 + r.chance.Int64N(40e9)))
		t = r.apply(t, r.move(t))
	}
	return t
}

func (r *rig) move(t *match.Table) match.Action {
	m := eagerMove(t.Game.Position(), r.chance)
	if t.Thinking() {
		return match.ComputerMoves(t.TurnRevision, []engine.Move{m}, 300*time.Millisecond)
	}
	return match.Move(t.Mover().ID, t.TurnRevision, t.Rules().Board().Format(m.From, m.To))
}

// beat saves a game that is long enough to count in full, which the loser resigns.
func (r *rig) beat(scope, winner, loser string) *match.Table {
	r.t.Helper()
	return r.save(r.apply(r.play(r.start(scope, "", winner, loser), 40), match.Resign(loser)))
}

// fill plays a table until its first seat fills its target, and saves nothing.
func (r *rig) fill(t *match.Table) *match.Table {
	r.t.Helper()
	for range 100 {
		ended := r.play(t, math.MaxInt)
		if winner, won := ended.Game.Position().Winner(); won && winner == 0 {
			return ended
		}
	}
	r.t.Fatalf("the first seat never wins")
	return nil
}

// eagerMove heads for the far end of the target, the back marbles first.
func eagerMove(p engine.Position, chance *rand.Rand) (best engine.Move) {
	b, highest := p.Board(), math.Inf(-1)
	midX, midY := b.XY(engine.Hole(b.Len() / 2))
	tips := map[engine.Colour]engine.Hole{}
	square := func(h engine.Hole, toX, toY float64) float64 {
		x, y := b.XY(h)
		return (x-toX)*(x-toX) + (y-toY)*(y-toY)
	}
	for _, colour := range p.Rules().Colours(p.Turn()) {
		for i, h := range p.Rules().Target(colour) {
			if i == 0 || square(h, midX, midY) > square(tips[colour], midX, midY) {
				tips[colour] = h
			}
		}
	}
	for _, m := range p.Moves() {
		marble, _ := p.At(m.From)
		x, y := b.XY(tips[marble.Colour])
		if gain := square(m.From, x, y) - square(m.To, x, y) + chance.Float64()*3; gain > highest {
			best, highest = m, gain
		}
	}
	return best
}
