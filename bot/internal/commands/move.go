package commands

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/bot/internal/view"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

// gamePrefix starts a suggested move when the member has several games to move in.
var gamePrefix = regexp.MustCompile(`^\s*#([0-9]{1,18})\s+`)

// moveText returns the move that was typed, without a game's number.
func (r *request) moveText() string {
	if r.Kind == discord.KindComponent {
		_, text, _ := strings.Cut(r.tap.Arg, "|")
		return text
	}
	return gamePrefix.ReplaceAllString(r.Text("move"), "")
}

func (r *request) moveByText(t *match.Table) error { return r.move(t, r.moveText()) }

func (r *request) moveByTap(t *match.Table) error { return r.move(t, r.tap.Arg) }

func (r *request) move(t *match.Table, text string) error {
	// A typed move has no tap, and so is for any turn.
	if err := r.act(t, match.Move(r.User.ID, r.tap.Revision, text)); err != nil {
		return r.redirect(t, err)
	}
	// The move is stored, so a failure here must not look like its own. The next move tries again.
	_, _ = r.changeMember(func(m *storage.Member) { m.Played = true })
	return nil
}

// redirect tells the tapper of an outdated message where the current board is.
func (r *request) redirect(t *match.Table, err error) error {
	if errors.Is(err, match.ErrStale) {
		return r.pointTo(t, err.Error())
	}
	return err
}

func (r *request) pick(t *match.Table) error {
	if err := t.CheckTurn(r.User.ID, r.tap.Revision); err != nil {
		return r.redirect(t, err)
	}
	from, known := t.Rules().Board().Hole(r.tap.Arg)
	if !known || len(t.Game.Position().Destinations(from)) == 0 {
		return match.ErrStale
	}
	showing, err := r.Courier.Showing(t)
	if err != nil {
		return err
	}
	if showing.Look, err = r.look(); err != nil {
		return err
	}
	m, err := r.View.Picked(t, from, showing)
	switch {
	case err != nil:
		return err
	case isLone(t, ""):
		r.claim(t.Ref)
		return r.Courier.Overlay(r.ctx, t, r.Responder, m)
	case !r.MessageEphemeral:
		r.claim(t.Ref)
		return r.Courier.OpenPicker(r.ctx, t.Ref, r.Responder, m)
	}
	return r.Private(r.ctx, m)
}

func (r *request) putBack(t *match.Table) error {
	if r.MessageEphemeral {
		r.claim(t.Ref)
		r.Courier.PutBack(t.Ref, r.Responder)
		return nil // a private message that is not replaced goes
	}
	if err := t.CheckTurn(r.User.ID, r.tap.Revision); err != nil {
		return r.redirect(t, err)
	}
	showing, err := r.Courier.Showing(t)
	if err != nil {
		return err
	}
	m, err := r.View.Table(t, showing)
	if err != nil {
		return err
	}
	r.claim(t.Ref)
	return r.Courier.Overlay(r.ctx, t, r.Responder, m)
}

// suggest completes a move, or a game's number.
func (r *request) suggest() error {
	if r.Focused != "move" {
		return r.suggestGames()
	}
	all, tables, err := r.myGames()
	if err != nil {
		return err
	}
	several := len(tables) > 1
	if number, named := r.namedGame(); named {
		tables, several = nil, r.Text("game") == ""
		for _, g := range all {
			if g.Number == number {
				tables = append(tables, g.Table)
			}
		}
	}
	tables = filter(tables, func(t *match.Table) bool { return t.TurnOf(r.User.ID) })
	var choices []discord.Choice
	for _, t := range tables {
		prefix := ""
		if several {
			prefix = fmt.Sprintf("#%d ", t.Number)
		}
		const most = 25
		choices = slices.Concat(choices, view.MoveChoices(t.Game.Position(), r.moveText(), prefix, max(most/len(tables), 1)))
	}
	return r.Suggest(r.ctx, choices)
}
