package host

import (
	"errors"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

// uptime adds up the time in which nobody could move, which no player is charged for.
type uptime struct {
	clock     clockwork.Clock
	mu        sync.Mutex
	connected bool
	full      bool      // the last write found the disk full
	read      time.Time // when down was last brought up to date
	down      time.Duration
	before    time.Duration // down when the connection was last lost
}

func newUptime(clock clockwork.Clock, last storage.Uptime) *uptime {
	u := &uptime{clock: clock, read: last.Alive, down: last.Down, before: last.Down}
	if u.read.IsZero() {
		u.read = clock.Now()
	}
	return u
}

// advance brings down up to date. The caller holds mu.
func (u *uptime) advance() match.Moment {
	now := u.clock.Now()
	wall := now.Round(0).Sub(u.read.Round(0))
	if !u.connected || u.full {
		u.down += wall
	} else if jump := wall - now.Sub(u.read); jump.Abs() > time.Second {
		u.down += jump // the machine slept, or its clock was set
	}
	u.read = now
	return match.Moment{Time: now.Round(0), Down: u.down}
}

// Now returns the time to give to package match.
func (h *Host) Now() match.Moment {
	h.uptime.mu.Lock()
	defer h.uptime.mu.Unlock()
	return h.uptime.advance()
}

// SetConnected starts or stops every clock. On starting them, it returns how long they stood.
func (h *Host) SetConnected(connected bool) (outage time.Duration) {
	u, silence := h.uptime, h.Silence()
	u.mu.Lock()
	u.advance()
	if connected && !u.connected {
		outage = u.down - u.before
	} else if !connected && u.connected {
		u.before = u.down
		u.down += silence
	}
	u.connected = connected
	u.mu.Unlock()
	h.saveUptime()
	h.alarm.ring()
	return outage
}

// running reports whether the clocks are.
func (h *Host) running() bool {
	h.uptime.mu.Lock()
	defer h.uptime.mu.Unlock()
	return h.uptime.connected && !h.uptime.full
}

// write is the store's Update. Nobody can move while the disk is full, so from a
// write that fails for that to the next that succeeds, the clocks stand.
func (h *Host) write(fn func(*storage.Tx) error) error {
	err := h.store.Update(fn)
	if full := errors.Is(err, storage.ErrDiskFull); full || err == nil {
		u := h.uptime
		u.mu.Lock()
		defer u.mu.Unlock()
		if u.advance(); u.full && !full {
			h.Log.Info("the disk has room again")
			h.alarm.ring()
		}
		u.full = full
	}
	return err
}

// saveUptime marks the last moment from which a crash is counted as an outage.
func (h *Host) saveUptime() {
	if err := h.write(func(tx *storage.Tx) error {
		now := h.Now()
		return tx.PutUptime(storage.Uptime{Alive: now.Time, Down: now.Down})
	}); err != nil {
		h.Log.Error("cannot write to the database", "error", err)
	}
}
