package sandbox

import (
	"errors"
	"fmt"
	"time"
)

// ErrTimeout means that what was waited for did not come within Options.Patience.
var ErrTimeout = errors.New("timed out")

var errClosed = errors.New("the sandbox has closed")

// signal wakes all who wait on it. The server's lock guards it.
type signal struct{ fired chan struct{} }

func (g *signal) next() <-chan struct{} {
	if g.fired == nil {
		g.fired = make(chan struct{})
	}
	return g.fired
}

func (g *signal) fire() {
	if g.fired != nil {
		close(g.fired)
		g.fired = nil
	}
}

// Changed returns a channel that is closed at the next change of any kind.
func (s *Server) Changed() <-chan struct{} { return read(s, s.changed.next) }

// WaitFor returns once done does, asking again after every change.
func (s *Server) WaitFor(what string, done func() bool) error {
	return s.wait(&s.changed, what, done)
}

// WaitReady returns once every shard is connected and commands are registered.
func (s *Server) WaitReady() error {
	return s.WaitFor("the bot to connect and register its commands", func() bool {
		return read(s, func() bool { return s.gateway.complete() && s.commands.registered() })
	})
}

// wait calls done, unlocked, whenever g fires. The passing of a deadline fires
// nothing, so it also looks a few times a second.
func (s *Server) wait(g *signal, what string, done func() bool) error {
	const glance = 250 * time.Millisecond
	for start := time.Now(); ; {
		fired := read(s, g.next)
		if done() {
			return nil
		}
		left := s.opts.Patience - time.Since(start)
		if left <= 0 {
			return fmt.Errorf("%w after %v waiting for %s%s", ErrTimeout, s.opts.Patience, what, s.lastRefusal())
		}
		select {
		case <-fired:
		case <-time.After(min(left, glance)):
		case <-s.closed:
			return errClosed
		}
	}
}

// lastRefusal names the likeliest reason for a wait's failure.
func (s *Server) lastRefusal() string {
	return read(s, func() string {
		if len(s.refused) == 0 {
			return ""
		}
		return fmt.Sprintf(" (last refused request: %v)", s.refused[len(s.refused)-1])
	})
}

// Wake counts as a change, for callers whose waits also watch state of their own.
func (s *Server) Wake() { s.update(func() {}) }
