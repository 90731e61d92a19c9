package commands

import (
	"fmt"

	"github.com/starhop-bot/starhop/bot/internal/delivery"
	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/bot/internal/view"
	"github.com/starhop-bot/starhop/engine/match"
)

// claim has this request, not the background, show a table's next change.
func (r *request) claim(ref match.Ref) { r.releases = append(r.releases, r.Courier.Claim(ref)) }

// act applies an action and shows the outcome.
func (r *request) act(t *match.Table, action match.Action) error {
	r.claim(t.Ref)
	t, err := r.Host.Apply(t.Ref, action)
	if err != nil {
		return err
	}
	return r.show(t, false)
}

// acting is the handler of a button that does one thing in the member's name.
func acting(action func(member string) match.Action) handler {
	return onTable(func(r *request, t *match.Table) error { return r.act(t, action(r.User.ID)) })
}

// show brings a claimed table's message up to date. If that is in another channel,
// or must wait, a member who would see nothing happen gets a private word instead.
func (r *request) show(t *match.Table, anew bool) error {
	failure := r.Courier.Show(r.ctx, t, r.Responder, anew)
	if !r.Silent() && !r.MessageEphemeral {
		return nil
	}
	if failure != nil {
		return r.say(fmt.Sprintf("That is saved, but Discord is not taking the board of game %d just now. It will follow by itself.", t.Number))
	}
	p, err := r.posting(t)
	if err != nil || p.Channel == r.Channel.ID && !r.Silent() {
		return err
	}
	return r.pointTo(t, fmt.Sprintf("Done. The board of game %d is in %s.", t.Number, discord.ChannelMention(p.Channel)))
}

// pointTo answers privately, with a link to a table's board.
func (r *request) pointTo(t *match.Table, text string) error {
	p, err := r.posting(t)
	return r.private(view.WithLink(r.View.Notice(text), "Go to the game", delivery.Link(t.Ref, p)), err)
}
