package host

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

// pulse is the longest that the host sleeps, and so how soon work that failed is
// tried again and how exactly the start of a crash is known.
const pulse = 30 * time.Second

// alarm wakes the keeper of deadlines when one comes sooner than it expects.
type alarm struct {
	bell chan struct{}
	mu   sync.Mutex
	next time.Time // zero while the keeper is awake
}

func newAlarm() *alarm { return &alarm{bell: make(chan struct{}, 1)} }

func (a *alarm) set(next time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.next = next
}

func (a *alarm) bringForward(due time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.next.IsZero() || due.Before(a.next) {
		a.ring()
	}
}

func (a *alarm) ring() {
	select {
	case a.bell <- struct{}{}:
	default:
	}
}

func (h *Host) keepDeadlines(ctx context.Context) {
	for ctx.Err() == nil {
		h.alarm.set(time.Time{})
		next := h.keepDeadline()
		h.alarm.set(next)
		timer := h.Clock.NewTimer(next.Sub(h.Now().Running()))
		if h.Now().Running().Before(next) {
			select {
			case <-ctx.Done():
			case <-h.alarm.bell:
			case <-timer.Chan():
			}
		}
		timer.Stop()
	}
}

// keepDeadline does what is due, and returns the running time at which to look again.
func (h *Host) keepDeadline() time.Time {
	now := h.Now().Running()
	if !h.running() {
		return now.Add(pulse)
	}
	heard := now.Add(-h.Silence())
	switch due, err := h.tick(heard); {
	case err != nil:
		h.Log.Error("cannot keep a deadline", "error", err)
	case due.After(heard) && !due.After(now):
		return now.Add(time.Second) // a move may be stuck in a dead link
	case !due.IsZero() && due.Before(now.Add(pulse)):
		return due
	}
	return now.Add(pulse)
}

// tick settles a batch of the tables that are due, and returns when the next is.
func (h *Host) tick(now time.Time) (time.Time, error) {
	refs, err := storage.Read(h.store, func(tx *storage.Tx) ([]match.Ref, error) { return tx.Due(now, 256) })
	if err != nil {
		return time.Time{}, err
	}
	var batch errgroup.Group // at once, so that they share a commit
	for _, ref := range refs {
		batch.Go(func() error {
			if _, err := h.Apply(ref, match.Tick()); !isRefusal(err) {
				return err
			}
			return nil // someone moved just in time
		})
	}
	if err := batch.Wait(); err != nil {
		return time.Time{}, err
	}
	return storage.Read(h.store, func(tx *storage.Tx) (time.Time, error) {
		due, _ := tx.NextDue()
		return due, nil
	})
}

// keepHouse does, each pulse, what no change sets off.
func (h *Host) keepHouse(ctx context.Context) {
	ticker := h.Clock.NewTicker(pulse)
	defer ticker.Stop()
	var purged time.Time
	for {
		if err := h.resumeComputers(); err != nil {
			h.Log.Error("cannot find the games in which a computer is to move", "error", err)
		}
		if now := h.Clock.Now(); h.running() && now.Sub(purged) >= time.Hour {
			purged = now
			if err := h.purgeRemoved(now); err != nil {
				h.Log.Error("cannot delete a removed server's data", "error", err)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-ticker.Chan():
			h.saveUptime()
		}
	}
}
