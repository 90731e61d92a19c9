package view

import (
	"fmt"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/match"
)

func winners(t *match.Table) (seats []int) {
	for seat, place := range t.Places {
		if place == 1 {
			seats = append(seats, seat)
		}
	}
	return seats
}

// verdict says who won an ended game, and how.
func verdict(t *match.Table) string {
	first := winners(t)
	switch {
	case t.Ending == match.CalledOff:
		return "Called off, unrated."
	case t.Ending == match.Stopped:
		return "Ended by a moderator, unrated."
	case len(first) == 0:
		return "Closed unrated, because nobody came back to it."
	case len(first) > 1:
		return "🤝 First place is shared" + manner(t, first[0]) + "."
	}
	return fmt.Sprintf("🏆 %s **wins**%s!", who(t, first[0]), manner(t, first[0]))
}

func manner(t *match.Table, winner int) string {
	switch t.Ending {
	case match.Resignation:
		return " by resignation"
	case match.OutOfTime:
		return " on time"
	}
	switch filler, _ := t.Game.Position().Winner(); t.Game.Ending() {
	case engine.Blocked:
		return " on distance, as nobody can move"
	case engine.Stalled:
		return fmt.Sprintf(" on distance, after %d rounds without progress", engine.StallRounds)
	case engine.RoundLimit:
		return " on distance, at the limit of rounds"
	default:
		moves, _ := t.Effort(winner)
		if filler != winner {
			return " on distance, as the seat that finished had been left"
		}
		return " in " + count(moves, "move")
	}
}

func ratingChange(t *match.Table, seat int) string {
	if t.Ratings == nil || !t.Ratings[seat].Rated {
		return ""
	}
	c := t.Ratings[seat]
	return fmt.Sprintf("rating %d%s (%+d)", c.After, when(c.Provisional, "?"), c.After-c.Before)
}

// afterwards is the row of buttons under a result.
func (v View) afterwards(t *match.Table) discord.Row {
	r := row(tapOn(t, Rematch, "").button("Rematch", discord.Primary))
	if len(t.Plies) == 0 {
		return r
	}
	r.Buttons = append(r.Buttons, plainButton(t, Review, "Review"), plainButton(t, Replay, "Replay"), plainButton(t, Export, "Record"))
	if v.Web {
		r.Buttons = append(r.Buttons, plainButton(t, OpenWeb, "Open board"))
	}
	return r
}

// Recalled is an ended game's result, for one member to look at again.
func (v View) Recalled(t *match.Table, member string, look Look) (discord.Message, error) {
	scene := sceneOf(t)
	if seat, seated := t.SeatOf(member); seated {
		scene.Facing = seat
	}
	return withBoard(discord.Message{Content: caption(t, Showing{}, ""), Rows: []discord.Row{v.afterwards(t)}}, scene, look)
}

// Record attaches a game's record.
func Record(t *match.Table) discord.Message {
	return discord.Message{
		Content: fmt.Sprintf("The record of game %d, with %s.", t.Number, count(len(t.Plies), "move")),
		Files:   []discord.File{{Name: fmt.Sprintf("starhop-%d.txt", t.Number), Data: []byte(t.Record().String())}},
	}
}
