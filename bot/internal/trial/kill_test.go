package trial

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
	"github.com/starhop-bot/starhop/storage"
)

func TestKilledAtRandomMoments(t *testing.T) {
	kills, random := 8, rand.New(rand.NewPCG(1, 0))
	if long {
		kills = 200
	}
	crowd := &Crowd{Ledger: &Ledger{}, Seed: 1}
	var heard atomic.Int64
	s := newSite(t, sandbox.Options{Lean: true, OnRequest: func(r sandbox.Request) {
		heard.Add(1)
		crowd.Ledger.Hear(r)
	}})
	crowd.Discord = s.discord
	s.run()
	// A slow request would outlive its process here, since the next starts at once.
	faults := sandbox.AllFaults(0.01)
	delete(faults, sandbox.SlowReply)
	s.discord.SetFaults(1, faults)

	ctx, disperse := context.WithCancel(t.Context())
	var playing sync.WaitGroup
	defer playing.Wait()
	defer disperse()
	playing.Go(func() {
		if err := crowd.Play(ctx, math.MaxInt, 16); err != nil {
			t.Error(err)
		}
	})
	inStartUp := 0
	for n := range kills {
		// Counting requests, not time, keeps the kills in the thick of play on a machine of any speed.
		requests := random.Int64N(300)
		if random.IntN(8) == 0 {
			requests, inStartUp = random.Int64N(8), inStartUp+1
		}
		requests += heard.Load()
		s.must(s.discord.WaitFor("the moment to kill", func() bool { return heard.Load() >= requests }))
		<-time.After(time.Duration(random.Int64N(int64(10 * time.Millisecond))))
		s.bot.Kill()
		s.must(storage.Verify(s.database()))
		if n < kills-1 {
			s.bot = s.Start("run")
		}
	}
	// Nobody acts after the last kill, so whatever is mended, the bot mends unasked.
	disperse()
	playing.Wait()
	s.discord.SetFaults(0, nil)
	s.run()
	s.settle()
	s.stop()

	tally, err := crowd.Audit(s.database())
	if err != nil || tally.Announced == 0 {
		t.Errorf("the audit fails: %v", err)
	}
	t.Logf("%d kills, %d of them while starting: %+v\n%v", kills, inStartUp, tally, s.discord.FaultCounts())
}
