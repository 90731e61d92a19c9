package web

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/match"
)

// rulesName names whatever makes a table other than the standard game.
func rulesName(r engine.Rules) string {
	if len(r.Changes()) == 0 {
		return ""
	}
	return cmp.Or(r.Preset(), strings.Join(r.Changes(), ", "))
}

// headline says whose turn it is, or who won. It uses colours, which are short,
// and leaves the names to the seats.
func headline(t *match.Table, you int) string {
	mover := t.Game.Position().Turn()
	switch colour := t.Rules().Colour(mover).Title(); {
	case t.Phase == match.Ended:
		return result(t, you)
	case t.Phase != match.Playing:
		return "Waiting for the players"
	case t.Thinking():
		return colour + " is thinking…"
	case mover == you:
		return "Your move"
	default:
		return colour + " to move"
	}
}

func result(t *match.Table, you int) string {
	var first []int
	for seat, place := range t.Places {
		if place == 1 {
			first = append(first, seat)
		}
	}
	switch {
	case len(first) == 0:
		return "No result"
	case len(first) > 1:
		return "First place is shared"
	case first[0] == you:
		return "You win!"
	}
	return t.Rules().Colour(first[0]).Title() + " wins"
}

var (
	tableEndings = map[match.Ending]string{
		match.Resignation: "The game ended by resignation.",
		match.OutOfTime:   "The game ended on time.",
		match.CalledOff:   "The game was called off.",
		match.Abandoned:   "The game was closed, as nobody came back to it.",
		match.Stopped:     "A moderator ended the game.",
	}
	gameEndings = map[engine.Ending]string{
		engine.Blocked:    "Decided by distance, as nobody can move.",
		engine.Stalled:    fmt.Sprintf("Decided by distance, after %d rounds without progress.", engine.StallRounds),
		engine.RoundLimit: "Decided by distance, at the limit of rounds.",
	}
)

// note is the one thing beyond the headline that the holder most needs to know.
func note(t *match.Table, you int) string {
	seated, stallsIn := you != onlooker, engine.StallRounds-t.Game.Quiet()
	switch winner, filled := t.Game.Position().Winner(); {
	case filled && t.Places[winner] != 1:
		return "Decided by distance, as the seat that finished had been left."
	case filled:
		moves, _ := t.Effort(winner)
		return fmt.Sprintf("Finished on move %d.", moves)
	case t.Phase == match.Ended:
		return cmp.Or(tableEndings[t.Ending], gameEndings[t.Game.Ending()])
	case seated && t.CanReclaim(you):
		return `Your time ran out. Tap "Take my seat back" in Discord.`
	case seated && !t.Seats[you].Present():
		return "A computer finishes the game from your seat."
	case seated && t.Proposal != match.NoProposal && !t.Seats[you].Agrees:
		wish := "to take back a move"
		if t.Proposal == match.CallOff {
			wish = "to call the game off"
		}
		return fmt.Sprintf("%s asks %s. Answer in Discord.", t.Rules().Colour(t.Proposer).Title(), wish)
	case stallsIn <= 10:
		return fmt.Sprintf("Nobody is getting closer. Rounds until distance decides: %d.", stallsIn)
	}
	return ""
}

// aside is what became of a seat: that it was left, and its change of rating.
func aside(t *match.Table, seat int) string {
	var parts []string
	if s := t.Seats[seat]; s.Resigned {
		parts = append(parts, "resigned")
	} else if s.Left > 0 {
		parts = append(parts, "out of time")
	}
	if t.Ratings != nil && t.Ratings[seat].Rated {
		c := t.Ratings[seat]
		parts = append(parts, fmt.Sprintf("rating %+d", c.After-c.Before))
	}
	return strings.Join(parts, ", ")
}
