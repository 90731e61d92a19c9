package discord

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"
)

// Priority orders the calls that wait for Discord's global limit.
type Priority int

// The priorities, highest first.
const (
	Urgent  Priority = iota // a member is waiting; the default
	Routine                 // reminders and repairs
	Tidying                 // removing what is out of date
)

type priorityKey struct{}

// WithPriority sets the priority of the calls made with the context.
func WithPriority(ctx context.Context, p Priority) context.Context {
	return context.WithValue(ctx, priorityKey{}, p)
}

// globalWindow is a little over a second, as requests can bunch up on the way.
const globalWindow = 1050 * time.Millisecond

// globalLimit lets a fixed number of calls start in any window. A token
// bucket would allow twice that across a burst, and has no priorities.
type globalLimit struct {
	mu      sync.Mutex
	started []time.Time // a ring of the latest starts; empty for no limit
	oldest  int
	paused  time.Time
	queues  [Tidying + 1][]chan struct{}
	timer   *time.Timer
}

func newGlobalLimit(rate int) *globalLimit {
	return &globalLimit{started: make([]time.Time, rate)}
}

func (g *globalLimit) wait(ctx context.Context, req call) error {
	priority, _ := ctx.Value(priorityKey{}).(Priority)
	turn := make(chan struct{})

	g.mu.Lock()
	if wait := time.Until(g.paused); wait > 0 && tooLong(ctx, wait) {
		g.mu.Unlock()
		return holdBack(req, "Discord has asked for a pause in all requests", wait)
	}
	g.queues[priority] = append(g.queues[priority], turn)
	g.admit()
	g.mu.Unlock()

	select {
	case <-turn:
		return nil
	case <-ctx.Done():
		g.mu.Lock()
		defer g.mu.Unlock()
		g.queues[priority] = slices.DeleteFunc(g.queues[priority], func(c chan struct{}) bool { return c == turn })
		return ctx.Err()
	}
}

func (g *globalLimit) pause(d time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.paused = later(g.paused, time.Now().Add(d))
}

// admit starts as many waiting calls as it may, and sets a timer for the rest.
func (g *globalLimit) admit() {
	now := time.Now()
	for p := range g.queues {
		for len(g.queues[p]) > 0 {
			next := g.paused
			if len(g.started) > 0 {
				next = later(next, g.started[g.oldest].Add(globalWindow))
			}
			if next.After(now) {
				g.wakeAfter(next.Sub(now))
				return
			}
			if len(g.started) > 0 {
				g.started[g.oldest] = now
				g.oldest = (g.oldest + 1) % len(g.started)
			}
			close(g.queues[p][0])
			g.queues[p] = g.queues[p][1:]
		}
	}
}

func (g *globalLimit) wakeAfter(d time.Duration) {
	if g.timer != nil {
		g.timer.Reset(d)
		return
	}
	g.timer = time.AfterFunc(d, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.admit()
	})
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Discord bans an address for 10,000 invalid requests in ten minutes. We stop
// well short, and keep answering interactions the longest.
const (
	maxInvalid               = 5000
	maxInvalidForInteraction = 9000
)

// invalidCount counts invalid requests by the minute, over eleven minutes.
type invalidCount struct {
	mu      sync.Mutex
	minutes [11]struct{ minute, count int64 }
}

func countsAsInvalid(status int, header http.Header) bool {
	return status == http.StatusUnauthorized || status == http.StatusForbidden ||
		status == http.StatusTooManyRequests && header.Get("X-RateLimit-Scope") != "shared"
}

func (n *invalidCount) add(now time.Time) {
	n.mu.Lock()
	defer n.mu.Unlock()
	minute := now.Unix() / 60
	slot := &n.minutes[minute%int64(len(n.minutes))]
	if slot.minute != minute {
		slot.minute, slot.count = minute, 0
	}
	slot.count++
}

func (n *invalidCount) allows(now time.Time, interaction bool) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	var total int64
	for _, slot := range n.minutes {
		if now.Unix()/60-slot.minute < int64(len(n.minutes)) {
			total += slot.count
		}
	}
	return total < maxInvalid || interaction && total < maxInvalidForInteraction
}
