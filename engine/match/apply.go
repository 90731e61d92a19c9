package match

import (
	"fmt"
	"slices"
)

// Refusal is an action's reason for changing nothing, in plain text for the
// person who tried it.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// ErrStale refuses a move that was chosen for an earlier turn.
const ErrStale = Refusal("The game has moved on since that message, so nothing was done. Use the newest board.")

func refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

// Action is something that a person, a computer or the clock does to a table.
type Action struct {
	do func(t *Table, now Moment) error
	// quiet actions change nothing that shows, and keep the revision.
	quiet bool
}

// Apply returns the table after an action, or the table as it was and a Refusal.
func (t *Table) Apply(a Action, now Moment) (*Table, error) {
	next := *t
	next.Seats, next.Plies, next.Game = slices.Clone(t.Seats), slices.Clip(t.Plies), t.Game.Clone()
	if !a.quiet {
		next.Revision = revisionAfter(t.Revision, now)
	}
	if err := a.do(&next, now); err != nil {
		return t, err
	}
	return &next, nil
}

// revisionAfter follows the clock, so that a table restored from a backup does
// not issue again the revisions that were lost with it.
func revisionAfter(revision uint64, now Moment) uint64 {
	return max(revision+1, uint64(max(now.Time.UnixMicro(), 0)))
}

// player returns the seat of a member of a game in progress.
func (t *Table) player(member string) (int, error) {
	seat, seated := t.SeatOf(member)
	switch {
	case t.Phase == Ended:
		return 0, t.refuseEnded()
	case !seated:
		return 0, refuse("You are not playing in game %d. Start your own with /play or /challenge.", t.Number)
	case t.Seats[seat].Invited:
		return 0, refuse("Game %d has not started: you have yet to accept its invitation. /board shows it.", t.Number)
	case t.Phase == Lobby:
		return 0, refuse("Game %d has not started: its seats are still being filled.", t.Number)
	case t.Seats[seat].Resigned:
		return 0, refuse("You resigned from game %d, and a computer has your seat.", t.Number)
	}
	return seat, nil
}

// present is like player, and also refuses a member who ran out of time.
func (t *Table) present(member string) (int, error) {
	seat, err := t.player(member)
	switch {
	case err != nil || t.Seats[seat].Present():
		return seat, err
	case t.CanReclaim(seat):
		return 0, refuse("Your time ran out in game %d. Tap \"Take my seat back\" under the board to play on.", t.Number)
	}
	return 0, refuse("Your time ran out in game %d, and a computer finishes it from your seat.", t.Number)
}

func (t *Table) refuseEnded() error {
	return refuse("Game %d is over. Start another with /play or /challenge.", t.Number)
}
