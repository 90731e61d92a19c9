package trial

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
	"github.com/starhop-bot/starhop/bot/internal/view"
)

const (
	toTheEnd = math.MaxInt
	// stuck is how long a game may show no progress, and lull how long members
	// look at an unchanged board before they try again.
	stuck = 2 * time.Minute
	lull  = 500 * time.Millisecond
)

// party is the people of one game. They know only what their screens show.
type party struct {
	*Crowd
	ctx     context.Context
	random  *rand.Rand
	name    string // starts each member's
	members []*sandbox.Member
	opening string
	plies   int // after which they resign or walk away

	channel *sandbox.Channel
	game    uint64
	strayed int // times that they have asked for the board since its channel went
}

func (p *party) play() error {
	var turn uint64
	for progressed := time.Now(); p.ctx.Err() == nil; {
		board := p.look()
		if turnOf(board) != turn {
			turn, progressed = turnOf(board), time.Now()
		} else if time.Since(progressed) > stuck {
			return fmt.Errorf("game %d (%s) is stuck at %q", p.game, p.opening, board.Content)
		}
		if done := p.act(board); done {
			break
		}
		p.await(lull, func() bool {
			now := p.look()
			return now.ID != board.ID || now.Edits != board.Edits
		})
	}
	return nil
}

// look returns the game's newest public message, in the channel or a thread.
func (p *party) look() (board sandbox.Message) {
	for _, place := range append(p.channel.Threads(), p.channel) {
		for _, m := range place.Messages() {
			if m.ID > board.ID && strings.Contains(m.Content, p.name) && gameOf(m.Content) != 0 && (p.game == 0 || p.game == gameOf(m.Content)) {
				board = m
			}
		}
	}
	if board.ID != "" {
		p.game = gameOf(board.Content)
	}
	return board
}

// act does what a board asks for, and reports whether the party is done.
func (p *party) act(board sandbox.Message) (done bool) {
	if p.Discord.ChannelByID(p.channel.ID) == nil {
		p.channel, p.strayed = p.Discord.Channel(p.name+p.channel.ID), 1
		return false
	}
	place := p.Discord.ChannelByID(board.ChannelID)
	if place == nil {
		return p.summon()
	}
	c := readCaption(board.Content)
	switch {
	case offers(board, view.Rematch), len(board.Buttons()) == 0 && c.plies == 0:
		return true
	case offers(board, view.Join):
		p.pressAll(place, board, view.Join)
	case offers(board, view.Reclaim) && p.random.IntN(3) == 0:
		p.pressAll(place, board, view.Reclaim)
	case c.toMove:
		mover := p.members[max(slices.IndexFunc(p.members, func(m *sandbox.Member) bool { return m.ID == c.mover }), 0)]
		t := turn{p, mover.In(place), mover.ID, board, c}
		if c.plies < p.plies {
			t.move()
			return false
		}
		return t.leave()
	}
	return false
}

// summon starts the game, or brings it to the channel that replaces a deleted one.
// Otherwise nobody asks for a board: the bot must show it unasked.
func (p *party) summon() (done bool) {
	host := p.members[0].In(p.channel)
	if p.game == 0 {
		p.answered(host.Type(p.opening))
	} else if p.strayed > 0 {
		p.strayed++
		p.answered(host.Command("board", p.option()))
	}
	return p.strayed > 5 // it ended while it had no channel
}

func (p *party) option() sandbox.Option { return sandbox.Opt("game", int(p.game)) }

// pressAll has every member press a button at once, whether it is for them or not.
func (p *party) pressAll(place *sandbox.Channel, m sandbox.Message, verb view.Verb) {
	b, _, _ := button(m, verb, "")
	var sent []*sandbox.Interaction
	for _, member := range p.members {
		sent = append(sent, member.In(place).Press(m, b))
	}
	p.answered(sent...)
}

// answered waits for the bot's first responses, and reports whether they came. It
// gives up when the bot logs in anew, since those sent before are then lost.
func (p *party) answered(sent ...*sandbox.Interaction) bool {
	logins := p.Discord.Gateway().Identifies
	all := func() bool {
		return !slices.ContainsFunc(sent, func(ix *sandbox.Interaction) bool { return ix.CallbackType() == 0 })
	}
	p.await(3*lull, func() bool { return all() || p.Discord.Gateway().Identifies != logins })
	return all()
}

// await glances at something, as a person would, until it holds or the time is up.
func (p *party) await(patience time.Duration, holds func() bool) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	glances := time.NewTicker(10 * time.Millisecond)
	defer glances.Stop()
	for ctx.Err() == nil && !holds() {
		select {
		case <-glances.C:
		case <-ctx.Done():
		}
	}
}
