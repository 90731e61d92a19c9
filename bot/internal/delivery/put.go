package delivery

import (
	"context"
	"errors"
	"time"

	"github.com/starhop-bot/starhop/bot/internal/discord"
)

// tokenLife is a little less than the time for which Discord honours an interaction's token.
const tokenLife = 14 * time.Minute

// token is an interaction's handle, and when it stops working.
type token struct {
	discord.Handle
	until time.Time
}

// message is one of the bot's messages, and perhaps a token that reaches it.
type message struct {
	channel, id string
	token       token
	alias       string // what the token calls the message
}

// grip is what recent interactions left for a table: free ways to edit and post.
// Losing it costs only calls.
type grip struct {
	board  message
	picker message // the mover's private one
	voice  token   // of the last move, for following it up
	place  string  // the voice's channel
	warned discord.Permissions
}

func (c *Courier) tokenOf(r *discord.Responder) token {
	return token{r.Handle, c.host.Clock.Now().Add(tokenLife)}
}

func (c *Courier) works(t token) bool { return c.host.Clock.Now().Before(t.until) }

// takeGrip finds the tokens that this errand can use.
func (e *errand) takeGrip() {
	e.grip, _ = e.grips.Get(e.ref)
	if e.grip.board.id != e.posting.Message {
		e.grip.board = message{channel: e.posting.Channel, id: e.posting.Message}
	}
	if e.bring {
		e.posting.Channel, e.posting.Parent, e.posting.Settled = e.responder.Channel.ID, e.responder.Channel.ParentID, true
	}
	if r := e.responder; e.here() {
		e.grip.voice, e.grip.place = e.tokenOf(r), r.Channel.ID
		if r.Reaches(e.posting.Message) {
			e.grip.board = message{r.Channel.ID, r.MessageID, e.grip.voice, discord.Original}
		}
	}
}

// here reports whether the errand answers an interaction in the table's own channel.
func (e *errand) here() bool {
	return e.responder != nil && e.responder.Channel.ID == e.posting.Channel
}

// put makes m the table's message, and returns the one that it replaced, if any.
func (e *errand) put(ctx context.Context, m discord.Message) (old message, err error) {
	old = e.grip.board
	// With no token for the board, editing it now and again for the computers would
	// cost two calls, and replacing it costs one.
	anew := e.anew || e.here() && (e.responder.Kind == discord.KindCommand || e.table.Thinking() && !e.works(old.token))
	if !anew && old.id != "" {
		err = e.edit(ctx, m)
		if isAny(err, discord.ErrMessageGone, discord.ErrChannelGone) {
			old = message{}
		} else if !isAny(err, discord.ErrThreadArchived, discord.ErrThreadLocked, discord.ErrEditQuota) {
			return message{}, err
		}
	}
	err = e.post(ctx, m)
	if e.posting.Parent != "" && isAny(err, discord.ErrChannelGone, discord.ErrThreadLocked) {
		e.posting.Channel, e.posting.Parent = e.posting.Parent, ""
		err = e.post(ctx, m)
	}
	return old, err
}

func (e *errand) edit(ctx context.Context, m discord.Message) error {
	board := &e.grip.board
	if e.works(board.token) {
		var err error
		if e.responder != nil && e.responder.Reaches(board.id) {
			err = e.responder.Update(ctx, m)
		} else {
			_, err = e.client.EditReply(ctx, board.token.Handle, board.alias, m)
		}
		if err == nil {
			return nil
		}
		board.token = token{}
	}
	return e.client.Edit(ctx, board.channel, board.id, m)
}

func (e *errand) post(ctx context.Context, m discord.Message) error {
	posted, err := message{channel: e.posting.Channel}, errNoToken
	switch plies := e.table.Plies; {
	case e.here():
		posted.id, err = e.responder.Post(ctx, m)
	case e.works(e.grip.voice) && e.grip.place == posted.channel && len(plies) > 0 && plies[len(plies)-1].Computer:
		posted.id, err = e.client.FollowUp(ctx, e.grip.voice.Handle, m)
	}
	if err == nil {
		posted.token, posted.alias = e.grip.voice, posted.id
	} else if posted.id, err = e.client.Send(ctx, posted.channel, e.key(e.posting.Message), m); err != nil {
		return err
	}
	e.grip.board, e.posting.Message = posted, posted.id
	return nil
}

var errNoToken = errors.New("no token to post with")

func (e *errand) delete(ctx context.Context, old message) error {
	if e.works(old.token) && e.client.DeleteReply(ctx, old.token.Handle, old.alias) == nil {
		return nil
	}
	return e.client.Delete(ctx, old.channel, old.id)
}

func isAny(err error, kinds ...error) bool {
	for _, kind := range kinds {
		if errors.Is(err, kind) {
			return true
		}
	}
	return false
}
