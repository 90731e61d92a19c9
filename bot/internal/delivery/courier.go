// Package delivery keeps each table's one live message in its channel current.
//
// A table's stored Posting says which revision was last shown, so whatever a crash
// or a failure left undone is found again. Where it can, delivery works through an
// interaction's token, which is free of Discord's global limit.
package delivery

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/jonboulle/clockwork"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/bot/internal/host"
	"github.com/starhop-bot/starhop/bot/internal/view"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

const (
	maxInFlight = 128 // deliveries that nobody's interaction is waiting for
	maxGrips    = 4096
)

// Courier delivers the tables of one host.
type Courier struct {
	host   *host.Host
	store  *storage.Store
	client *discord.Client
	view   view.View
	botID  string
	log    *slog.Logger
	grips  *lru.Cache[match.Ref, grip]
	slots  chan struct{}

	ctx     context.Context // of the work in the background
	running sync.WaitGroup
	closing chan struct{}

	mu     sync.Mutex
	desks  map[match.Ref]*desk
	closed bool
	rounds int // of redrawing after an outage
}

// desk is the state of a table that has a delivery in hand or to come.
type desk struct {
	turn sync.Mutex // held through each delivery

	// The rest is guarded by Courier.mu.
	claims   int // handlers that will deliver the table themselves
	dirty    bool
	redraw   bool // even if its revision has been shown
	busy     bool // in the background
	failures int
	retry    clockwork.Timer

	// doubt is set while the channel may hold a board that is not on record.
	doubt bool
	// unsaved is a posting that the database would not take.
	unsaved *storage.Posting

	untidy, tidying bool
	litter          map[storage.Chore]message // the tokens for chores
}

// New returns a courier that listens to the host. It works until Close, and gives
// up what it has in hand when the context ends.
func New(ctx context.Context, h *host.Host, store *storage.Store, client *discord.Client, v view.View, botID string) (*Courier, error) {
	grips, err := lru.New[match.Ref, grip](maxGrips)
	if err != nil {
		return nil, err
	}
	c := &Courier{
		host: h, store: store, client: client, view: v, botID: botID, log: h.Log, grips: grips,
		slots: make(chan struct{}, maxInFlight), ctx: ctx, closing: make(chan struct{}), desks: map[match.Ref]*desk{},
	}
	h.Listen(func(t *match.Table) { c.mark(t.Ref, false) })
	// The last run may have ended between posting a board and recording it.
	unshown, err := storage.Read(store, (*storage.Tx).Unshown)
	for _, ref := range unshown {
		c.withDesk(ref, func(d *desk) { d.doubt = true })
	}
	return c, err
}

// Close waits for the deliveries in hand, and starts no more.
func (c *Courier) Close() {
	c.mu.Lock()
	c.closed = true
	close(c.closing)
	for _, d := range c.desks {
		d.cancelRetry()
	}
	c.mu.Unlock()
	c.running.Wait()
}

// Backlog returns the number of tables with a delivery in hand or to come.
func (c *Courier) Backlog() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.desks) + c.rounds
}

// Claim keeps a table from being delivered in the background until release is
// called, so that a handler can change it and show it in its own answer.
func (c *Courier) Claim(ref match.Ref) (release func()) {
	c.withDesk(ref, func(d *desk) { d.claims++ })
	return func() { c.withDesk(ref, func(d *desk) { d.claims-- }) }
}

// Show delivers a claimed table as part of the answer to an interaction. With anew
// it is posted again even if nothing has changed. A failure is tried again later.
func (c *Courier) Show(ctx context.Context, t *match.Table, r *discord.Responder, anew bool) error {
	if r.MessageEphemeral {
		// The answer cannot carry the board, so it need not wait for it.
		if err := r.Acknowledge(ctx); err != nil {
			c.log.Debug("cannot acknowledge a tap", "error", err)
		}
	}
	return c.inTurn(ctx, &errand{Courier: c, ref: t.Ref, table: t, responder: r, anew: anew})
}

// ChannelGone looks after the tables of a channel or thread that was deleted.
func (c *Courier) ChannelGone(scope, channel string) error {
	refs, err := storage.Read(c.store, func(tx *storage.Tx) ([]match.Ref, error) { return tx.OpenIn(scope, channel) })
	for _, ref := range refs {
		c.grips.Remove(ref)
		c.mark(ref, true)
	}
	return err
}

func (c *Courier) mark(ref match.Ref, redraw bool) {
	c.withDesk(ref, func(d *desk) { d.dirty, d.redraw = true, d.redraw || redraw })
}

// withDesk changes a table's desk, then starts its work or clears it away.
func (c *Courier) withDesk(ref match.Ref, change func(*desk)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	d := c.desks[ref]
	if d == nil {
		d = &desk{litter: map[storage.Chore]message{}}
		c.desks[ref] = d
	}
	change(d)
	if d.untidy && !d.tidying && !c.closed {
		d.untidy, d.tidying = false, true
		c.running.Go(func() { c.tidy(ref) })
	}
	switch {
	case d.busy || d.claims > 0:
	case d.dirty && !c.closed:
		e := &errand{Courier: c, ref: ref, redraw: d.redraw}
		d.busy, d.dirty, d.redraw = true, false, false
		c.running.Go(func() { c.background(e) })
	case d.retry == nil && !d.tidying && !d.doubt:
		delete(c.desks, ref)
	}
}

func (c *Courier) background(e *errand) {
	defer c.withDesk(e.ref, func(d *desk) { d.busy = false })
	defer c.survive(e.ref)
	ctx := c.ctx
	if e.redraw {
		ctx = discord.WithPriority(ctx, discord.Routine)
	}
	c.slots <- struct{}{}
	defer func() { <-c.slots }()
	if ctx.Err() == nil {
		_ = c.inTurn(ctx, e) // it logs a failure, and tries again
	}
}

// survive, when deferred, logs a panic in place of crashing.
func (c *Courier) survive(ref match.Ref) {
	if cause := recover(); cause != nil {
		c.log.Error("a delivery failed", "game", ref.Number, "panic", cause, "stack", string(debug.Stack()))
	}
}

// takeTurn waits for any other delivery of a table whose desk is claimed or busy.
func (c *Courier) takeTurn(ref match.Ref) (done func()) {
	var turn *sync.Mutex
	c.withDesk(ref, func(d *desk) { turn = &d.turn })
	turn.Lock()
	return turn.Unlock
}

// inTurn runs an errand in its table's turn, and plans the next try if it fails.
func (c *Courier) inTurn(ctx context.Context, e *errand) error {
	defer c.takeTurn(e.ref)()
	c.withDesk(e.ref, func(d *desk) { e.doubt, e.unsaved = d.doubt, d.unsaved })
	err := e.run(ctx)
	c.withDesk(e.ref, func(d *desk) {
		d.cancelRetry()
		if err == nil || e.hopeless || c.closed {
			d.failures, d.doubt, d.unsaved, d.untidy = 0, false, nil, d.untidy || e.untidy
			return
		}
		d.doubt, d.unsaved = e.doubt, e.unsaved
		wait := retryAfter(err, d.failures)
		d.failures++
		d.retry = c.host.Clock.AfterFunc(wait, func() { c.mark(e.ref, e.redraw) })
	})
	if err != nil {
		c.log.Warn("cannot show a game", "scope", e.ref.Scope, "game", e.ref.Number, "error", err)
	}
	return err
}

func (d *desk) cancelRetry() {
	if d.retry != nil {
		d.retry.Stop()
		d.retry = nil
	}
}
