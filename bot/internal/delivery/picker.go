package delivery

import (
	"context"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/engine/match"
)

// OpenPicker answers a tap on a claimed table's shared board with a private
// picker, in place of any that the mover had open. The tap is acknowledged as an
// update, which lets its token edit and delete the board when the move comes.
func (c *Courier) OpenPicker(ctx context.Context, ref match.Ref, r *discord.Responder, m discord.Message) error {
	token := c.tokenOf(r)
	if err := r.Acknowledge(ctx); err != nil {
		return err
	}
	defer c.takeTurn(ref)()
	m.Ephemeral = true
	id, err := c.client.FollowUp(ctx, r.Handle, m)
	if err != nil {
		return err
	}
	g, _ := c.grips.Get(ref)
	c.closePicker(ctx, &g, nil)
	g.board = message{r.Channel.ID, r.MessageID, token, discord.Original}
	g.picker = message{r.Channel.ID, id, token, id}
	c.grips.Add(ref, g)
	return nil
}

// PutBack notes that a claimed table's picker is going, by a tap on it.
func (c *Courier) PutBack(ref match.Ref, r *discord.Responder) {
	defer c.takeTurn(ref)()
	if g, _ := c.grips.Get(ref); g.picker.id == r.MessageID {
		g.picker = message{}
		c.grips.Add(ref, g)
	}
}

// closePicker removes a table's picker, unless the responder answers a tap on it and will.
func (c *Courier) closePicker(ctx context.Context, g *grip, r *discord.Responder) {
	if c.works(g.picker.token) && (r == nil || r.MessageID != g.picker.id) {
		// If it stays, a tap on it is told that it is out of date.
		_ = c.client.DeleteReply(ctx, g.picker.token.Handle, g.picker.alias)
	}
	g.picker = message{}
}

// Overlay answers a lone player's tap by putting m in the place of their claimed
// table's board, unless the table has changed since t and has a newer one.
func (c *Courier) Overlay(ctx context.Context, t *match.Table, r *discord.Responder, m discord.Message) error {
	defer c.takeTurn(t.Ref)()
	now, err := c.host.Table(t.Ref)
	if err != nil || now.Revision != t.Revision {
		return err
	}
	return r.Update(ctx, m)
}
