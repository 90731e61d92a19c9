package discord

import (
	"fmt"
	"sync"
	"testing"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

// sendAll posts to many channels at once, and checks that each got every message once.
func sendAll(t *testing.T, srv *sandbox.Server, rate, channels, each int) {
	c := New(Config{Token: srv.Token(), URL: srv.URL(), Rate: rate})
	defer c.Close()
	var sends sync.WaitGroup
	for i := range channels * each {
		channel := srv.Channel(fmt.Sprint("room-", i%channels))
		sends.Go(func() {
			if _, err := c.Send(t.Context(), channel.ID, "", Message{Content: "hello"}); err != nil {
				t.Error(err)
			}
		})
	}
	sends.Wait()
	for i := range channels {
		equal(t, len(srv.Channel(fmt.Sprint("room-", i)).Messages()), each)
	}
}

func TestABurstKeepsToARoutesLimit(t *testing.T) {
	t.Parallel()
	srv := must(sandbox.Start(sandbox.Options{RateLimits: true}))
	defer srv.Close()
	sendAll(t, srv, 50, 4, 8)
	equal(t, fmt.Sprint(srv.Refused()), "[]")
}
