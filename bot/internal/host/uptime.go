package host

import (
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
	if !u.connected {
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
	u := h.uptime
	u.mu.Lock()
	u.advance()
	if connected && !u.connected {
		outage = u.down - u.before
	} else if !connected && u.connected {
		u.before = u.down
	}
	u.connected = connected
	u.mu.Unlock()
	h.saveUptime()
	h.alarm.ring()
	return outage
}

func (h *Host) connected() bool {
	h.uptime.mu.Lock()
	defer h.uptime.mu.Unlock()
	return h.uptime.connected
}

// saveUptime marks the last moment from which a crash is counted as an outage.
func (h *Host) saveUptime() {
	if err := h.store.Update(func(tx *storage.Tx) error {
		now := h.Now()
		return tx.PutUptime(storage.Uptime{Alive: now.Time, Down: now.Down})
	}); err != nil {
		h.Log.Error("cannot write to the database", "error", err)
	}
}
