package storage

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/starhop-bot/starhop/engine/match"
)

// sideBySide takes turns between a small case and a large one, and reports their
// medians, which other work on the machine hardly moves.
func sideBySide(b *testing.B, run func(size int)) {
	var took [2][]time.Duration
	for b.Loop() {
		for size := range took {
			start := time.Now()
			run(size)
			took[size] = append(took[size], time.Since(start))
		}
	}
	var median [2]float64
	for size := range took {
		slices.Sort(took[size])
		median[size] = took[size][len(took[size])/2].Seconds() * 1e6
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median[0], "µs-small")
	b.ReportMetric(median[1], "µs-large")
	b.ReportMetric(median[1]/median[0], "large/small")
}

// inBatches calls fn for 0 to n-1, in transactions as large as those of a busy bot.
func (r *rig) inBatches(n int, fn func(tx *Tx, i int) error) {
	for from := 0; from < n; from += 25 {
		r.write(func(tx *Tx) (err error) {
			for i := from; i < min(from+25, n) && err == nil; i++ {
				err = fn(tx, i)
			}
			return err
		})
	}
}

// snowflake is an ID as long as Discord's.
func snowflake(n int) string { return fmt.Sprint(1300000000000000000 + int64(n)*7919) }

// Any page of ten rows and any member's rank, among 1,000 players and 100,000, most of them tied.
func BenchmarkLeaderboard(b *testing.B) {
	sizes, rigs := []int{1000, 100_000}, []*rig{newRig(b), newRig(b)}
	for size, r := range rigs {
		r.inBatches(sizes[size], func(tx *Tx, i int) error { return setWins(tx, snowflake(i), 1+int(10*r.chance.ExpFloat64())) })
	}
	sideBySide(b, func(size int) {
		r, n := rigs[size], sizes[size]
		if page := r.page(winsBoard, snowflake(r.chance.IntN(n)), 10*r.chance.IntN(n/10), 10); len(page.Rows) != 10 || page.Own == nil {
			b.Fatal(page)
		}
	})
}

const gamesInPlay = 1000

// archive is one server with finished two-player games, half of them against
// computers, a member for every twenty, and others still in play.
type archive struct {
	*rig
	scope   string
	members int
	playing []match.Ref
	moves   map[int]string // by ply: every game in play repeats one game
}

func newArchive(b *testing.B, games, inPlay int) *archive {
	a := &archive{rig: newRig(b), scope: snowflake(-1), members: max(games/20, 2), moves: map[int]string{}}
	var finished []*match.Table
	for range 20 {
		finished = append(finished, a.fill(a.start("samples", "", "ada", "bo")))
	}
	a.ok(a.Purge("samples"))
	for ply, turn := range finished[0].Game.History() {
		a.moves[ply] = finished[0].Rules().Board().Format(turn.Route...)
	}
	a.inBatches(games+inPlay, func(tx *Tx, i int) (err error) {
		t := *finished[i%len(finished)]
		t.Scope, t.Finished = a.scope, epoch.Add(time.Duration(i)*time.Hour*24*365/time.Duration(games+inPlay))
		first := a.chance.IntN(a.members)
		t.Seats = []match.Seat{a.seat(first), a.seat((first + 1 + a.chance.IntN(a.members-1)) % a.members)}
		if i >= games { // four games each for the first 500 members, at either size
			t.Seats = []match.Seat{a.seat(i % 500), a.seat((i + 1) % 500)}
		}
		if t.Challenger = t.Seats[0].ID; i%2 == 1 && i < games {
			t.Seats[1] = match.Seat{Level: t.Level}
		}
		if t.Number, err = tx.NextNumber(a.scope); i >= games {
			ply := a.chance.IntN(len(a.moves) - 1)
			t.Phase, t.Ending, t.Places, t.Since = match.Playing, match.NotEnded, nil, a.now.Running()
			t.Game, t.Plies = finished[0].Game.Rewind(ply), finished[0].Plies[:ply]
			a.playing = append(a.playing, t.Ref)
		}
		return errors.Join(err, tx.PutTable(&t), tx.PutPosting(t.Ref, Posting{Channel: snowflake(i % 20), Message: snowflake(i), Shown: t.Revision, Pinged: t.Revision}))
	})
	return a
}

func (a *archive) seat(n int) match.Seat {
	return match.Seat{Person: match.Person{ID: snowflake(n), Name: fmt.Sprint("A member ", n)}}
}

// move is all that a move asks of the store: three reads, the move, and two updates to show it.
func (a *archive) move(ref match.Ref) error {
	for range 3 {
		if _, err := Read(a.Store, func(tx *Tx) (*match.Table, error) { return tx.Table(ref) }); err != nil {
			return err
		}
	}
	for step := range 3 {
		err := a.Update(func(tx *Tx) error {
			t, err := tx.Table(ref)
			if err != nil {
				return err
			}
			now := match.Moment{Time: epoch.Add(time.Duration(t.Revision%1e9) * time.Millisecond)}
			action := match.Shown(t.Revision, now)
			if step == 0 {
				if len(t.Plies) == len(a.moves)-1 { // start again rather than end
					t.Game, t.Plies = t.Game.Rewind(0), nil
				}
				action = match.Move(t.Mover().ID, match.AnyTurn, a.moves[len(t.Plies)])
			}
			if t, err = t.Apply(action, now); err != nil || step == 0 {
				return errors.Join(err, tx.PutTable(t))
			}
			p := Posting{Channel: snowflake(1), Message: snowflake(len(t.Plies)), Shown: t.Revision, Chores: [][]Chore{1: {{Channel: "a", Message: "b"}}, 2: nil}[step]}
			return errors.Join(tx.PutTable(t), tx.PutPosting(ref, p))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// With 10,000 and 100,000 stored games. There is no fsync, which would hide any difference.
func BenchmarkStoredGames(b *testing.B) {
	archives := []*archive{newArchive(b, 10_000, gamesInPlay), newArchive(b, 100_000, gamesInPlay)}
	each := func(name string, run func(a *archive)) {
		b.Run(name, func(b *testing.B) { sideBySide(b, func(size int) { run(archives[size]) }) })
	}
	move := func(a *archive) { a.ok(a.move(a.playing[a.chance.IntN(gamesInPlay)])) }
	each("move", move)
	each("Player", func(a *archive) { a.player(a.scope, snowflake(a.chance.IntN(a.members))) })
	each("OpenTables", func(a *archive) {
		member := snowflake(a.chance.IntN(500))
		read(a.rig, func(tx *Tx) ([]*match.Table, error) { return tx.OpenTables(a.scope, member) })
	})
	each("History", func(a *archive) {
		a.ok(a.View(func(tx *Tx) error {
			_, _, err := tx.History(a.scope, snowflake(a.chance.IntN(a.members)), 0, 5)
			return err
		}))
	})
	each("Open", (*archive).reopen)
	b.Run("heap", func(b *testing.B) {
		var held [2]float64
		for b.Loop() {
			for size, a := range archives {
				path := a.Path()
				a.ok(a.Close())
				a.Store = nil
				before := liveHeap()
				a.open(path)
				for _, ref := range a.playing {
					a.ok(a.move(ref))
				}
				held[size] = liveHeap() - before
			}
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(held[0]/1e6, "MB-small")
		b.ReportMetric(held[1]/1e6, "MB-large")
	})
	// Deleting much at once leaves a long list of free pages, which each commit writes out.
	b.Run("move after a purge", func(b *testing.B) {
		large := archives[1]
		large.inBatches(10_000, func(tx *Tx, i int) error {
			tx.put(scopesBucket, in("gone", tableKind).number(uint64(i)), make([]byte, 1500))
			return nil
		})
		large.ok(large.Purge("gone"))
		sideBySide(b, func(size int) { move(archives[size]) })
	})
}

func BenchmarkCheck(b *testing.B) {
	a := newArchive(b, 10_000, gamesInPlay)
	for b.Loop() {
		a.ok(a.Check())
	}
}

func liveHeap() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

// Moves with fsync, one at a time and 200 at once, which share their commits.
func BenchmarkDurableMoves(b *testing.B) {
	a := newArchive(b, 0, gamesInPlay)
	a.db.NoSync = false
	for _, callers := range []int{1, 200} {
		b.Run(fmt.Sprint(callers), func(b *testing.B) {
			var wg sync.WaitGroup
			commits := a.commits()
			for caller := range callers {
				wg.Go(func() {
					for i := caller; i < b.N; i += callers {
						if err := a.move(a.playing[i%gamesInPlay]); err != nil {
							b.Error(err)
						}
					}
				})
			}
			wg.Wait()
			b.ReportMetric(float64(a.commits()-commits)/float64(b.N), "commits/op")
		})
	}
}

// bytesPerGame returns the size of a compacted file, everything included, for each finished game.
func bytesPerGame(b *testing.B, games int) (compacted, live float64) {
	a, path := newArchive(b, games, 0), filepath.Join(b.TempDir(), "compact.db")
	small, err := bolt.Open(path, 0o600, &bolt.Options{NoSync: true})
	a.ok(err)
	a.ok(bolt.Compact(small, a.db, math.MaxInt64))
	a.ok(small.View(func(tx *bolt.Tx) error {
		compacted = float64(tx.Size()) / float64(games)
		return nil
	}))
	a.ok(errors.Join(small.Close(), Verify(path)))
	info, err := os.Stat(a.Path())
	a.ok(err)
	b.ReportMetric(float64(len(a.moves)), "moves/game")
	return compacted, float64(info.Size()) / float64(games)
}

func BenchmarkFileSize(b *testing.B) {
	compacted, live := bytesPerGame(b, 10_000)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(compacted, "B/game-compacted")
	b.ReportMetric(live, "B/game-live")
}
