package host

import (
	"fmt"
	"math/rand/v2"
	"time"

	"golang.org/x/time/rate"

	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

// Limits, each well above what real use needs.
const (
	MaxGamesPerMember    = 50 // open, in one scope
	MaxGamesPerScope     = 5000
	InvitationsPerMinute = 12 // by one member
)

// Open stores a new table, to be shown at a place. The claim is told of it before
// any listener is.
func (h *Host) Open(scope string, setup match.Setup, place storage.Posting, claim func(match.Ref)) (*match.Table, error) {
	setup.Seed = rand.Uint64()
	if setup.Open || len(setup.Invited) > 0 {
		if err := h.allowInvitation(setup.Challenger.ID); err != nil {
			return nil, err
		}
	}
	var t *match.Table
	err := h.write(func(tx *storage.Tx) (err error) {
		t, err = h.create(tx, scope, setup.Challenger.ID, place, func(number uint64) (*match.Table, error) {
			return match.New(match.Ref{Scope: scope, Number: number}, setup, h.Now())
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	claim(t.Ref)
	h.announce(t, true)
	return t, nil
}

// Rematch opens the table that follows an ended one, as Open does. If another
// player already has, it joins that one.
func (h *Host) Rematch(ref match.Ref, who match.Person, place storage.Posting, claim func(match.Ref)) (t *match.Table, err error) {
	var joined bool
	if t, err = h.Table(ref); err == nil && t.Humans() > 1 {
		err = h.allowInvitation(who.ID)
	}
	if err != nil {
		return nil, err
	}
	seed := rand.Uint64()
	ended, err := h.change(ref, func(tx *storage.Tx, old *match.Table, now match.Moment) (*match.Table, error) {
		if earlier, err := tx.Table(match.Ref{Scope: ref.Scope, Number: old.Rematch}); err == nil && earlier.Phase != match.Ended {
			t, joined = earlier, true
			return old, nil
		}
		joined = false
		if t, err = h.create(tx, ref.Scope, who.ID, place, func(number uint64) (*match.Table, error) {
			return old.Again(number, who.ID, seed, now)
		}); err != nil {
			return nil, err
		}
		return old.Apply(match.Followed(t.Number), now)
	})
	if err != nil {
		return nil, err
	}
	claim(t.Ref)
	switch {
	case !joined:
		h.announce(t, true)
	case t.Phase == match.Lobby:
		t, err = h.Join(t.Ref, who)
	default:
		err = match.Refusal(fmt.Sprintf("The rematch is already being played, as game %d. /board shows it.", ended.Rematch))
	}
	return t, err
}

func (h *Host) create(tx *storage.Tx, scope, member string, place storage.Posting, build func(number uint64) (*match.Table, error)) (*match.Table, error) {
	open, err := tx.CountOpen(scope)
	if err != nil {
		return nil, err
	}
	if open >= MaxGamesPerScope {
		return nil, match.Refusal(fmt.Sprintf("This server has %d games open, which is the limit. Try again when one has ended.", open))
	}
	if err := checkRoom(tx, scope, member); err != nil {
		return nil, err
	}
	number, err := tx.NextNumber(scope)
	if err != nil {
		return nil, err
	}
	t, err := build(number)
	if err != nil {
		return nil, err
	}
	if err := tx.PutTable(t); err != nil {
		return nil, err
	}
	return t, tx.PutPosting(t.Ref, place)
}

// Join seats a person at a table in its lobby, if they have room for another game.
func (h *Host) Join(ref match.Ref, who match.Person) (*match.Table, error) {
	return h.change(ref, func(tx *storage.Tx, t *match.Table, now match.Moment) (*match.Table, error) {
		if err := checkRoom(tx, ref.Scope, who.ID); err != nil {
			return nil, err
		}
		return t.Apply(match.Join(who), now)
	})
}

// checkRoom counts only seats that the member took, so that nobody can lock
// another out by inviting them.
func checkRoom(tx *storage.Tx, scope, member string) error {
	tables, err := tx.OpenTables(scope, member)
	if err != nil {
		return err
	}
	taken := 0
	for _, t := range tables {
		if seat, _ := t.SeatOf(member); t.Seats[seat].Present() && !t.Seats[seat].Invited {
			taken++
		}
	}
	if taken >= MaxGamesPerMember {
		return match.Refusal(fmt.Sprintf("You have %d games open here, which is the limit. Finish or resign one first: /game list shows them.", taken))
	}
	return nil
}

func (h *Host) allowInvitation(member string) error {
	limiter, ok := h.invitations.Get(member)
	if !ok {
		limiter = rate.NewLimiter(rate.Every(time.Minute/InvitationsPerMinute), InvitationsPerMinute)
		h.invitations.Add(member, limiter)
	}
	if !limiter.AllowN(h.Clock.Now(), 1) {
		return match.Refusal(fmt.Sprintf("You can send %d invitations a minute. Wait a few seconds and try again.", InvitationsPerMinute))
	}
	return nil
}
