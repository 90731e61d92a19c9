package commands

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/starhop-bot/starhop/bot/internal/delivery"
	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/bot/internal/host"
	"github.com/starhop-bot/starhop/bot/internal/view"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

// tableHandler answers a request about one table.
type tableHandler func(*request, *match.Table) error

// gameCommand is a command about one game, which it finds or asks for.
type gameCommand struct {
	path, about string
	options     []discord.Option // before the game option
	run         tableHandler
	// fits, if set, narrows down several of the member's games.
	fits func(t *match.Table, member string) bool
	// otherwise, if set, finds games when the member is playing none here.
	otherwise func(*request) ([]*match.Table, error)
}

var gameCommands = []gameCommand{
	{path: "move", about: "Move a marble", options: []discord.Option{moveOption}, run: (*request).moveByText, fits: (*match.Table).TurnOf},
	{path: "board", about: "Bring the board to the bottom of the channel", run: (*request).board, otherwise: (*request).anyBoard},
	{path: "game hint", about: "See the best move, in a game against computers", run: (*request).hint, fits: isLone},
	{path: "game takeback", about: "Take back your last move", run: (*request).takeback},
	{path: "game call-off", about: "End a game unrated: at its start, or if all agree", run: (*request).callOff},
	{path: "game resign", about: "Give up a game", run: (*request).askResign},
	{path: "game export", about: "Get the record of your game here, or of your last one", run: (*request).export, otherwise: (*request).lastGame},
}

func isLone(t *match.Table, _ string) bool {
	_, lone := t.Lone()
	return lone
}

func gameCommandTable() (table []command) {
	for _, c := range gameCommands {
		table = append(table, command{
			path: c.path, about: c.about, options: append(slices.Clip(c.options), gameOption), run: c.handle, suggest: (*request).suggest,
		})
	}
	return table
}

func (c gameCommand) handle(r *request) error {
	if number, named := r.namedGame(); named {
		t, err := r.visibleTable(number)
		if err != nil {
			return err
		}
		return c.run(r, t)
	}
	tables, err := r.gamesHere()
	if err == nil && len(tables) == 0 && c.otherwise != nil {
		tables, err = c.otherwise(r)
	}
	if err != nil {
		return err
	}
	if len(tables) > 1 && c.fits != nil {
		fitting := filter(tables, func(t *match.Table) bool { return c.fits(t, r.User.ID) })
		if len(fitting) == 0 {
			return c.run(r, tables[0]) // which refuses, and says why
		}
		tables = fitting
	}
	switch len(tables) {
	case 0:
		return r.refuseNoGame()
	case 1:
		return c.run(r, tables[0])
	}
	m, ok := view.WhichGame(tables, c.path, r.moveText())
	if !ok {
		return match.Refusal("You have several games here. Say which with the `game` option.")
	}
	return r.Private(r.ctx, m)
}

// chosen carries on with a command once the member has said which game it is for.
func (r *request) chosen(t *match.Table) error {
	path, _, _ := strings.Cut(r.tap.Arg, "|")
	for _, c := range gameCommands {
		if c.path == path {
			return c.run(r, t)
		}
	}
	return match.ErrStale
}

// namedGame returns the number in the game option, or in front of a move.
func (r *request) namedGame() (uint64, bool) {
	text := r.Text("game")
	if prefix := gamePrefix.FindStringSubmatch(r.Text("move")); prefix != nil {
		text = prefix[1]
	}
	number, err := strconv.ParseUint(text, 10, 64)
	return number, err == nil
}

// visibleTable returns a table that the member sits at or that is played here, so
// that a number is no window into a channel that they cannot see.
func (r *request) visibleTable(number uint64) (*match.Table, error) {
	t, err := r.Host.Table(match.Ref{Scope: r.scope, Number: number})
	if err != nil {
		return nil, err
	}
	p, err := r.posting(t)
	if _, seated := t.SeatOf(r.User.ID); err == nil && !seated && !r.holds(p) {
		return nil, host.ErrNoTable
	}
	return t, err
}

// onTable finds the table that a component names.
func onTable(run tableHandler) handler {
	return func(r *request) error {
		t, err := r.Host.Table(match.Ref{Scope: r.scope, Number: r.tap.Game})
		if err != nil {
			return err
		}
		if r.tap.Revision < t.FirstRevision {
			return host.ErrNoTable // a game of that number was lost to a restore, or deleted
		}
		return run(r, t)
	}
}

func (r *request) posting(t *match.Table) (storage.Posting, error) {
	return storage.Read(r.Store, func(tx *storage.Tx) (storage.Posting, error) { return tx.Posting(t.Ref) })
}

// holds reports whether a table is in this channel, or in one of its threads.
func (r *request) holds(p storage.Posting) bool {
	return p.Channel == r.Channel.ID || p.Parent == r.Channel.ID
}

// myGames returns the member's open tables in this scope, newest first, and those of them that are here.
func (r *request) myGames() (all []view.Listed, here []*match.Table, err error) {
	err = r.Store.View(func(tx *storage.Tx) error {
		tables, err := tx.OpenTables(r.scope, r.User.ID)
		for _, t := range tables {
			if seat, _ := t.SeatOf(r.User.ID); t.Seats[seat].Resigned {
				continue
			}
			p, err := tx.Posting(t.Ref)
			if err != nil {
				return err
			}
			all = append(all, view.Listed{Table: t, Link: delivery.Link(t.Ref, p)})
			if r.holds(p) {
				here = append(here, t)
			}
		}
		return err
	})
	return all, here, err
}

// gamesHere returns the member's games in this channel, or if none has started, their lobbies.
func (r *request) gamesHere() ([]*match.Table, error) {
	_, here, err := r.myGames()
	if started := filter(here, (*match.Table).Started); len(started) > 0 {
		return started, err
	}
	return here, err
}

func (r *request) refuseNoGame() error {
	all, _, err := r.myGames()
	if err == nil && len(all) > 0 {
		return match.Refusal("You have no game in this channel. /game list has links to those you play elsewhere, or name one with the `game` option.")
	}
	return cmp.Or(err, error(match.Refusal("You have no game here. Start one with /play, or /challenge someone.")))
}

// suggestGames completes the game option.
func (r *request) suggestGames() error {
	all, _, err := r.myGames()
	if err != nil {
		return err
	}
	var choices []discord.Choice
	typed := strings.ToLower(strings.TrimLeft(r.Text("game"), "# "))
	for _, g := range all {
		if title := view.Title(g.Table); strings.Contains(strings.ToLower(title), typed) {
			choices = append(choices, discord.Choice{Name: title, Value: int(g.Number)})
		}
	}
	return r.Suggest(r.ctx, choices)
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
