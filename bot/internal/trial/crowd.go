// Package trial plays many games against the bot as impatient members would, and
// then audits the database and the channels against what they sent and saw. Its
// tests kill the real program, fill its disk and measure its speed.
package trial

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"

	"github.com/jonboulle/clockwork"
	"golang.org/x/sync/errgroup"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

// Crowd is the members of the stand-in's home server.
type Crowd struct {
	Discord *sandbox.Server
	Ledger  *Ledger
	Seed    uint64
	// Brief leaves out the games that are played to the end.
	Brief bool
	// Clock, if set, is the bot's, and runs fast enough to wait for deadlines on.
	Clock clockwork.Clock
}

// gamesPerChannel is above one, so that tidying after a game can harm another.
const gamesPerChannel = 4

// Play plays games, so many at once, until that many are done or the context
// ends. It fails if a game gets stuck.
func (c *Crowd) Play(ctx context.Context, games, atOnce int) error {
	var started atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range atOnce {
		group.Go(func() error {
			for n := int(started.Add(1)); n <= games && ctx.Err() == nil; n = int(started.Add(1)) {
				if err := c.gather(ctx, n).play(); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

var openings = []struct {
	people  int
	command string
}{
	{1, "/play level:easy"},
	{2, "/challenge pace:live"},
	{3, "/challenge pace:live"}, // in a thread
	{1, "/play players:3 level:normal first:random"},
	{2, "/challenge"},
	{2, "/challenge players:4 pace:live level:easy"},
	{2, "/challenge pace:live thread:true"},
	{1, "/play level:hard rules:super"},
	{4, "/challenge players:6 pace:live level:easy"},
}

// gather makes the party for the nth game, of members who play no other.
func (c *Crowd) gather(ctx context.Context, n int) *party {
	opening := openings[n%len(openings)]
	p := &party{Crowd: c, ctx: ctx, random: rand.New(rand.NewPCG(c.Seed, uint64(n))), name: fmt.Sprintf("P%dx", n), opening: opening.command}
	p.channel = c.Discord.Channel(fmt.Sprint("games-", n/gamesPerChannel))
	for i := range opening.people {
		p.members = append(p.members, c.Discord.Member(fmt.Sprint(p.name, i)))
	}
	for i, option := range []string{"opponent", "opponent2", "opponent3"}[:opening.people-1] {
		p.opening += fmt.Sprintf(" %s:@%s", option, p.members[i+1].Name())
	}
	if p.plies = 4 + p.random.IntN(30); p.random.IntN(8) == 0 && !c.Brief {
		p.plies = toTheEnd
	}
	return p
}
