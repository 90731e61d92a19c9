package delivery

import (
	"context"
	"errors"
	"slices"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/bot/internal/view"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

// A table's chores are stored with the message that makes them due. They are done
// outside its turn, so that no board waits for one.

// discard makes a chore of deleting a message that has been replaced.
func (e *errand) discard(old message) {
	if old.id == "" {
		return
	}
	chore := storage.Chore{Channel: old.channel, Message: old.id}
	e.posting.Chores = append(e.posting.Chores, chore)
	e.withDesk(e.ref, func(d *desk) { d.litter[chore] = old })
}

// sweep makes a chore of finding what may have been posted before the table's message.
func (e *errand) sweep() {
	p := &e.posting
	p.Chores = append(p.Chores, storage.Chore{Channel: p.Channel, Message: p.Message, Earlier: true})
}

// tidy does a table's chores, however long Discord takes to allow it.
func (c *Courier) tidy(ref match.Ref) {
	defer c.withDesk(ref, func(d *desk) { d.tidying = false })
	defer c.survive(ref)
	for failures := 0; ; failures++ {
		err := c.doChores(discord.WithPriority(c.ctx, discord.Tidying), ref)
		if err == nil || errors.Is(err, storage.ErrNotFound) {
			return
		}
		c.log.Warn("cannot remove an old board yet", "scope", ref.Scope, "game", ref.Number, "error", err)
		select {
		case <-c.host.Clock.After(retryAfter(err, failures)):
		case <-c.closing:
			return
		}
	}
}

func (c *Courier) doChores(ctx context.Context, ref match.Ref) error {
	p, err := storage.Read(c.store, func(tx *storage.Tx) (storage.Posting, error) { return tx.Posting(ref) })
	var done []storage.Chore
	for _, chore := range p.Chores {
		failure := c.doChore(ctx, ref, chore)
		if errors.Is(failure, discord.ErrTemporary) || ctx.Err() != nil {
			err = failure
			break
		} else if failure != nil {
			c.log.Debug("an old board stays", "game", ref.Number, "error", failure)
		}
		done = append(done, chore)
	}
	if done == nil {
		return err
	}
	return errors.Join(err, c.host.Post(ref, func(p *storage.Posting) {
		p.Chores = slices.DeleteFunc(p.Chores, func(chore storage.Chore) bool { return slices.Contains(done, chore) })
	}))
}

func (c *Courier) doChore(ctx context.Context, ref match.Ref, chore storage.Chore) error {
	if chore.Earlier {
		return c.deleteStrays(ctx, ref, chore.Channel, chore.Message)
	}
	var old message
	c.withDesk(ref, func(d *desk) {
		old = d.litter[chore]
		delete(d.litter, chore)
	})
	if c.works(old.token) && c.client.DeleteReply(ctx, old.token.Handle, old.alias) == nil {
		return nil
	}
	return c.client.Delete(ctx, chore.Channel, chore.Message)
}

// deleteStrays looks only before a message that was the table's own, so it cannot
// meet one that is being posted now.
func (c *Courier) deleteStrays(ctx context.Context, ref match.Ref, channel, live string) error {
	earlier, err := c.client.Earlier(ctx, channel, live)
	for _, m := range earlier {
		if m.Author.ID == c.botID && view.IsAbout(m.Content, ref.Number) {
			if err := c.client.Delete(ctx, channel, m.ID); err != nil {
				return err
			}
		}
	}
	return err
}
