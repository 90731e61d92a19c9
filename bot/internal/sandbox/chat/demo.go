package chat

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

const (
	demoChannel = "demo"
	sideChannel = "games"
)

// startDemo plays a game for the visitor to watch, and others elsewhere, and
// then shows the leaderboard. It returns the channel to watch.
func (p *Page) startDemo(visitor *person) *sandbox.Channel {
	stage := p.srv.Channel(demoChannel)
	if p.demo.CompareAndSwap(false, true) {
		p.failure.Store(nil)
		p.workers.Go(func() {
			if err := p.runDemo(visitor, stage); err != nil {
				p.failure.Store(new("the demo stopped: " + err.Error()))
			}
			p.demo.Store(false)
			p.srv.Wake()
		})
	}
	return stage
}

func (p *Page) runDemo(visitor *person, stage *sandbox.Channel) error {
	side := p.srv.Channel(sideChannel)
	var games errgroup.Group
	games.Go(func() error { return p.playMatch(stage, p.people[0], p.people[1]) })
	games.Go(func() error { return p.playMatch(side, p.people[2], p.people[3]) })
	games.Go(func() error { return p.playMatch(side, p.people[4], p.people[5]) })
	if err := games.Wait(); err != nil {
		return err
	}
	return visitor.In(stage).Command("leaderboard").Ack()
}

// playMatch has one person challenge another, and plays both sides to the end.
func (p *Page) playMatch(ch *sandbox.Channel, challenger, opponent *person) error {
	invitation, err := challenger.In(ch).Command("challenge", sandbox.Opt("opponent", opponent.Member)).Reply()
	if err != nil {
		return err
	}
	p.pause(2 * p.pace())
	if _, done := opponent.accepted.LoadOrStore(invitation.ID, true); !done {
		if _, err := opponent.In(ch).Tap(invitation, "Accept").Reply(); err != nil {
			return err
		}
	}
	const idle = 100 * time.Millisecond
	for misses, turn := 0, 0; misses < 20; turn++ {
		who := []*person{challenger, opponent}[turn%2]
		rest := p.pace()
		if err := p.move(who, ch); err == nil {
			misses = 0
		} else if !errors.Is(err, errNoTurn) {
			return err
		} else if over, err := isOver(who, ch); over || err != nil {
			return err
		} else {
			misses, rest = misses+1, idle
		}
		if !p.pause(rest) {
			return p.ctx.Err()
		}
	}
	return fmt.Errorf("neither %s nor %s can move", challenger.Name(), opponent.Name())
}

func isOver(who *person, ch *sandbox.Channel) (bool, error) {
	record, err := export(who, ch)
	return err == nil && !bytes.Contains(record, []byte(`[Result "*"]`)), err
}
