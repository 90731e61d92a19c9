package trial

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
	"github.com/starhop-bot/starhop/engine/match"
)

// Ledger is a record, kept outside the bot, of the moves that members sent and
// those that the bot announced. The zero value is ready.
type Ledger struct {
	mu        sync.Mutex
	sent      map[uint64][]attempt
	announced map[uint64]map[claim]bool
}

// attempt is a move that a member sent while a game had so many plies.
type attempt struct {
	member, move string
	ply          int
	// A tap is for one turn. A typed move is for whichever it arrives in.
	typed bool
}

// claim says that a game's ply, counted from 0, is this move.
type claim struct {
	ply  int
	move string
}

// Hear is for sandbox.Options.OnRequest. The bot stores a move before it tells
// anyone, so even a board that Discord refused is a promise.
func (l *Ledger) Hear(r sandbox.Request) {
	var body struct {
		Content string
		Data    struct{ Content string }
	}
	if json.Unmarshal(r.Body, &body) != nil {
		return
	}
	c := readCaption(body.Content + body.Data.Content)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.announced == nil {
		l.announced = map[uint64]map[claim]bool{}
	}
	if c.game != 0 && l.announced[c.game] == nil {
		l.announced[c.game] = map[claim]bool{}
	}
	for i, move := range c.last {
		l.announced[c.game][claim{c.plies - len(c.last) + i, move}] = true
	}
}

func (l *Ledger) send(game uint64, a attempt) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.sent == nil {
		l.sent = map[uint64][]attempt{}
	}
	l.sent[game] = append(l.sent[game], a)
}

// check returns an error if a table lacks a move that was announced, or holds a
// person's move more often, or in another turn, than they sent it.
func (l *Ledger) check(t *match.Table) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	var moves []string
	unused := slices.Clone(l.sent[t.Number])
	for ply, turn := range t.Game.History() {
		move := t.Rules().Board().Format(turn.Route.Move().From, turn.Route.Move().To)
		if moves = append(moves, move); t.Plies[ply].Computer {
			continue
		}
		i := slices.Index(unused, attempt{t.Seats[turn.Seat].ID, move, ply, false})
		if i < 0 {
			i = slices.IndexFunc(unused, func(a attempt) bool {
				return a.typed && a.member == t.Seats[turn.Seat].ID && a.move == move && a.ply <= ply
			})
		}
		if i < 0 {
			return fmt.Errorf("ply %d, %s, was played more often than it was sent", ply, move)
		}
		unused = slices.Delete(unused, i, i+1)
	}
	for c := range l.announced[t.Number] {
		if c.ply >= len(moves) || moves[c.ply] != c.move {
			return fmt.Errorf("ply %d, %s, was announced and is lost", c.ply, c.move)
		}
	}
	return nil
}
