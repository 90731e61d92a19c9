// Package arena plays seeded matches between computer players and reports on them.
package arena

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/starhop-bot/starhop/engine"
)

// Match is one entrant in one seat against another in all the other seats.
type Match struct {
	Entrants [2]Entrant
	Rules    engine.Rules
	Games    int
	Opening  int // random moves that each seat begins with
	Seed     uint64
	Boards   int       // games played at once
	Log      io.Writer // for what other programs write to standard error
}

// Result is one game of a match.
type Result struct {
	Number   int // from 1
	Game     *engine.Game
	Seat     int // the first entrant's
	Thinking [2]time.Duration
	Chosen   [2]int // moves that each entrant thought about
}

// entrant returns which entrant sits in a seat.
func (r *Result) entrant(seat int) int {
	if seat == r.Seat {
		return 0
	}
	return 1
}

// Play plays the games, and calls done as each ends, from several goroutines at once.
// An opening is played once with the first entrant in each seat.
func (m Match) Play(ctx context.Context, done func(Result) error) error {
	var begun atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range min(m.Boards, m.Games) {
		group.Go(func() error {
			var movers [2]mover
			for i, e := range m.Entrants {
				var err error
				if movers[i], err = e.start(m.Log); err != nil {
					return fmt.Errorf("%s: %w", e.Name, err)
				}
				defer movers[i].Close()
			}
			for n := int(begun.Add(1)); n <= m.Games; n = int(begun.Add(1)) {
				r, err := m.game(ctx, n, movers)
				if err == nil {
					err = done(r)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

func (m Match) game(ctx context.Context, number int, movers [2]mover) (Result, error) {
	players := m.Rules.Players()
	r := Result{Number: number, Seat: (number - 1) % players, Game: m.opening((number - 1) / players)}
	seed := rand.NewPCG(^m.Seed, uint64(number)).Uint64()>>33 + 1 // small enough for any program's integers
	for r.Game.Ending() == engine.Running {
		i := r.entrant(r.Game.Position().Turn())
		options := m.Entrants[i].Options
		options.Seed += seed
		began := time.Now()
		move, err := movers[i].Choose(ctx, r.Game, options)
		r.Thinking[i] += time.Since(began)
		r.Chosen[i]++
		if err == nil {
			err = r.Game.Play(move.From, move.To)
		}
		if err != nil {
			return r, fmt.Errorf("game %d, %s: %w", number, m.Entrants[i].Name, err)
		}
	}
	return r, nil
}

// opening returns a game that begins with random moves forward.
func (m Match) opening(n int) *engine.Game {
	random := rand.New(rand.NewPCG(m.Seed, uint64(n)))
	game := engine.NewGame(engine.Start(m.Rules))
	for range m.Opening * m.Rules.Players() {
		p := game.Position()
		forward := slices.DeleteFunc(p.Moves(), func(move engine.Move) bool { return p.Gain(move) <= 0 })
		if len(forward) == 0 {
			break
		}
		if move := forward[random.IntN(len(forward))]; game.Play(move.From, move.To) != nil {
			break
		}
	}
	return game
}

// Record returns a game's record, with the entrants' names.
func (m Match) Record(r Result) engine.Record {
	record := engine.Record{Game: r.Game, Name: fmt.Sprint(r.Number)}
	for seat := range m.Rules.Players() {
		record.Players = append(record.Players, m.Entrants[r.entrant(seat)].Name)
	}
	return record
}
