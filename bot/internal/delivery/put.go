package delivery

import (
	"context"
	"errors"
	"fmt"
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
		e.moveTo(e.responder.Channel)
		e.posting.Settled = true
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

// put makes m the table's message.
func (e *errand) put(ctx context.Context, m discord.Message) error {
	old := e.grip.board
	// With no token for the board, editing it now and again for the computers would
	// cost two calls, and replacing it costs one.
	anew := e.anew || e.here() && (e.responder.Kind == discord.KindCommand || e.table.Thinking() && !e.works(old.token))
	if !anew && old.id != "" {
		err := e.edit(ctx, m)
		if isAny(err, discord.ErrMessageGone, discord.ErrChannelGone) {
			old = message{}
		} else if !isAny(err, discord.ErrThreadArchived, discord.ErrThreadLocked, discord.ErrEditQuota) {
			return err
		}
	}
	err := e.post(ctx, m)
	if e.posting.Parent != "" && !e.posting.Private && isAny(err, discord.ErrChannelGone, discord.ErrThreadLocked) {
		e.moveTo(discord.Channel{ID: e.posting.Parent})
		return e.post(ctx, m)
	}
	if err == nil {
		e.discard(old)
	}
	return err
}

// moveTo gives the table another channel, in which it has no message yet.
func (e *errand) moveTo(to discord.Channel) {
	e.discard(e.grip.board)
	e.grip.board = message{}
	p := &e.posting
	p.Channel, p.Parent, p.Private, p.Message = to.ID, to.ParentID, to.IsPrivateThread(), ""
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
	if p := &e.posting; p.Shown >= e.table.Revision || e.bring {
		// A start looks for strays only where a board is owed, so one must be on record as that.
		p.Shown = min(p.Shown, e.table.Revision-1)
		_ = e.save() // on a full disk the board is still worth showing
	}
	posted, err := message{channel: e.posting.Channel}, errNoToken
	switch plies := e.table.Plies; {
	case e.here():
		posted.id, err = e.responder.Post(ctx, m)
	case e.works(e.grip.voice) && e.grip.place == posted.channel && len(plies) > 0 && plies[len(plies)-1].Computer:
		posted.id, err = e.client.FollowUp(ctx, e.grip.voice.Handle, m)
	}
	// A post that fails may yet have arrived.
	e.doubt = e.doubt || err != nil && !errors.Is(err, errNoToken)
	if err == nil {
		posted.token, posted.alias = e.grip.voice, posted.id
	} else if posted.id, err = e.client.Send(ctx, posted.channel, e.key(fmt.Sprint(e.posting.Message, e.posting.Settled)), m); err != nil {
		e.doubt = true
		return err
	}
	if e.grip.board, e.posting.Message = posted, posted.id; e.doubt {
		e.sweep()
	}
	return nil
}

var errNoToken = errors.New("no token to post with")

func isAny(err error, kinds ...error) bool {
	for _, kind := range kinds {
		if errors.Is(err, kind) {
			return true
		}
	}
	return false
}
