package discord

import (
	"sync"
	"time"
)

// hearing holds when each shard last had a frame from the gateway.
type hearing struct {
	mu   sync.Mutex
	last map[int]time.Time
}

func (h *hearing) note(shardID int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.last == nil {
		h.last = map[int]time.Time{}
	}
	h.last[shardID] = time.Now()
}

// Silence returns how long the quietest shard has heard nothing. A dead link is
// noticed only when a heartbeat goes unanswered, so it may have been dead that long.
func (c *Client) Silence() (longest time.Duration) {
	c.hearing.mu.Lock()
	defer c.hearing.mu.Unlock()
	for _, last := range c.hearing.last {
		longest = max(longest, time.Since(last))
	}
	return longest
}
