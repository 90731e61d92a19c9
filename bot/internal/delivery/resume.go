package delivery

import (
	"errors"
	"math"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/bot/internal/host"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

// maxRedrawing is small, because a table's moves wait while it is being redrawn.
const maxRedrawing = 8

// Resume delivers what is not yet shown. After an outage it also redraws the
// boards whose deadlines that has moved noticeably.
func (c *Courier) Resume(outage time.Duration) error {
	unshown, err := storage.Read(c.store, (*storage.Tx).Unshown)
	for _, ref := range unshown {
		c.mark(ref, false)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if outage >= time.Minute && !c.closed {
		c.rounds++
		c.running.Go(func() {
			if err := c.redrawDeadlines(outage); err != nil {
				c.log.Error("cannot redraw the boards after an outage", "error", err)
			}
			c.mu.Lock()
			defer c.mu.Unlock()
			c.rounds--
		})
	}
	return err
}

// redrawDeadlines may take minutes at Discord's global limit, so it keeps out of
// the way of other deliveries.
func (c *Courier) redrawDeadlines(outage time.Duration) error {
	// No deadline on show is further off, and games that were put aside are many.
	horizon := c.host.Now().Running().Add(match.WaitLimit)
	soon, err := storage.Read(c.store, func(tx *storage.Tx) ([]match.Ref, error) { return tx.Due(horizon, math.MaxInt) })
	if err != nil {
		return err
	}
	ctx := discord.WithPriority(c.ctx, discord.Routine)
	var group errgroup.Group
	group.SetLimit(maxRedrawing)
	for _, ref := range soon {
		select {
		case <-c.closing:
			return group.Wait()
		default:
		}
		group.Go(func() error {
			defer c.survive(ref)
			t, err := c.host.Table(ref)
			if errors.Is(err, host.ErrNoTable) {
				return nil // erased since
			} else if err != nil {
				return err
			}
			if _, timed := t.Deadline(match.Moment{}); timed && outage >= t.Pace.PerMove()/20 {
				defer c.Claim(ref)()
				_ = c.inTurn(ctx, &errand{Courier: c, ref: ref, redraw: true}) // it logs a failure, and tries again
			}
			return nil
		})
	}
	return group.Wait()
}
