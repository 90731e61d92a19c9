package web

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

// table returns the table that a pass is for.
func (b *Board) table(p pass) (*match.Table, error) {
	t, err := b.host.Table(p.Ref)
	if err == nil && (t.FirstRevision != p.first || !b.serves(p.Scope)) {
		return nil, errGone
	}
	return t, err
}

// seated is table, for a pass that must hold a seat.
func (b *Board) seated(p pass) (*match.Table, error) {
	t, err := b.table(p)
	if err == nil && p.seatAt(t) == onlooker {
		return nil, errWatching
	}
	return t, err
}

func (b *Board) member(id string) (storage.Member, error) {
	return storage.Read(b.store, func(tx *storage.Tx) (storage.Member, error) { return tx.Member(id) })
}

// follow gives the game's state. A page that names the revision it has is kept
// waiting for the next, which unlike a stream asks nothing of a proxy.
func (b *Board) follow(r *http.Request, p pass) (any, error) {
	seen := r.URL.Query().Get("after")
	if seen != "" {
		if err := b.await(r, p, seen); err != nil {
			return nil, err
		}
	}
	t, err := b.table(p)
	if err != nil {
		return nil, err
	}
	m, err := b.member(p.member)
	if err != nil {
		return nil, err
	}
	s := stateOf(t, p.seatAt(t), b.host.Now())
	s.Page, s.Theme = b.page.version, m.Theme
	if seen == "" {
		s.Layout = layoutOf(t)
	}
	return s, nil
}

func (b *Board) await(r *http.Request, p pass, seen string) error {
	changed, leave, err := b.watchers.join(p)
	if err != nil {
		return err
	}
	defer leave()
	if t, err := b.table(p); err != nil || strconv.FormatUint(t.Revision, 10) != seen {
		return err
	}
	select {
	case <-changed:
	case <-time.After(longestWait):
	case <-r.Context().Done():
	}
	return nil
}

// move plays a move in one named turn, so sending it twice does no harm.
func (b *Board) move(r *http.Request, p pass) (any, error) {
	var body struct {
		Turn uint64 `json:"turn,string"`
		Move string `json:"move"`
	}
	if err := readBody(r, &body); err != nil {
		return nil, err
	}
	if _, err := b.seated(p); err != nil {
		return nil, err
	}
	if body.Turn == match.AnyTurn {
		return nil, errMalformed
	}
	if _, err := b.host.Apply(p.Ref, match.Move(p.member, body.Turn, body.Move)); err != nil {
		return nil, err
	}
	if err := b.notePlayed(p); err != nil {
		b.host.Log.Warn("cannot note a member's first move", "error", err)
	}
	return struct{}{}, nil
}

// notePlayed ends a newcomer's introduction on the boards in Discord.
func (b *Board) notePlayed(p pass) error {
	if m, err := b.member(p.member); err != nil || m.Played {
		return err
	}
	return b.store.Update(func(tx *storage.Tx) error {
		m, err := tx.Member(p.member)
		if err != nil {
			return err
		}
		m.Played = true
		return tx.PutMember(p.member, m)
	})
}

// newGame starts a lone player's next game where the last was played. Its link
// expires when theirs does, so that no link can renew itself for ever.
func (b *Board) newGame(r *http.Request, p pass) (any, error) {
	var body struct {
		CallOff bool `json:"callOff"`
	}
	if err := readBody(r, &body); err != nil {
		return nil, err
	}
	t, err := b.seated(p)
	if err != nil {
		return nil, err
	}
	seat, lone := t.Lone()
	switch {
	case !lone:
		return nil, match.Refusal("Only a game against computers can be started from here. For people, use Rematch or /challenge in Discord.")
	case t.Phase != match.Ended && !body.CallOff:
		return nil, match.Refusal("This game is still being played. Finish it or call it off first.")
	case !b.newGames.allow(p.member, b.host.Clock.Now()):
		return nil, errTooFast
	}
	place, err := b.placeAfter(t.Ref)
	if err != nil {
		return nil, err
	}
	if t.Phase != match.Ended {
		if _, err := b.host.Apply(t.Ref, match.Propose(p.member, match.CallOff)); err != nil {
			return nil, err
		}
	}
	next, err := b.host.Rematch(t.Ref, t.Seats[seat].Person, place, func(match.Ref) {})
	if err != nil {
		return nil, err
	}
	return map[string]string{"token": b.token(next, p.member, p.expires)}, nil
}

// placeAfter returns where a table's successor is shown, if games may still be played there.
func (b *Board) placeAfter(ref match.Ref) (storage.Posting, error) {
	return storage.Read(b.store, func(tx *storage.Tx) (storage.Posting, error) {
		old, postingErr := tx.Posting(ref)
		server, serverErr := tx.Server(ref.Scope)
		if err := cmp.Or(postingErr, serverErr); err != nil {
			return old, err
		}
		if !server.Allows(old.Channel, old.Parent) || old.Trouble != storage.NoTrouble || !server.Removed.IsZero() {
			return old, match.Refusal("Games can no longer be started in this one's channel. Use /play in Discord, where the server allows it.")
		}
		return storage.Posting{Channel: old.Channel, Parent: old.Parent, Private: old.Private, Settled: true}, nil
	})
}
