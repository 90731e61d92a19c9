package coach

import (
	"context"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/ai"
)

// Report is a review of one seat's game.
type Report struct {
	// Race holds, for each seat, by about how many moves it led its average rival:
	// at the start, and then after each of the game's moves.
	Race [][]float64
	// Best is the move that stood out most among those that could not be bettered, or nil.
	Best *Moment
	// Costly holds up to three of the seat's moves, the costliest first. It is empty
	// for a clean game, in which no move was found to lose the better part of a move.
	Costly []Moment
	// Judged counts the moves looked at: all in which the seat had a choice, unless time ran out.
	Judged int
}

// Moment is one of the reviewed seat's moves.
type Moment struct {
	Index    int // in the game's history
	Round    int
	Position engine.Position // before the move
	Played   engine.Route
	Better   engine.Route // nil for the best move
	Moves    float64      // what Played cost beside Better, or gained over the next best moves
}

// Review judges a seat's moves as expert would. The limits are for the whole review,
// which takes two seconds if they are zero. If ctx ends, it reports what it has found.
func Review(ctx context.Context, player *ai.Player, game *engine.Game, seat int, limits ai.Limits) Report {
	j := newJudge(ctx, player, game, limits)
	report := Report{Race: make([][]float64, game.Start().Rules().Players())}
	var moves []Moment
	p := game.Start()
	for i, turn := range game.History() {
		report.addLeads(p)
		if turn.Seat == seat && p.Perft(1) > 1 {
			moves = append(moves, Moment{Index: i, Round: turn.Round, Position: p, Played: turn.Route})
		}
		p = after(p, turn.Route.Move())
	}
	report.addLeads(p)

	// The extremes of many quick looks are partly luck, so they only choose what to study.
	looks := j.skim(moves)
	report.Judged = len(looks)
	report.Costly = j.costliest(looks)
	report.Best = j.best(looks)
	return report
}

// addLeads adds a position to the race.
func (r *Report) addLeads(p engine.Position) {
	finish, sum := ai.MovesToGo(p), 0.0
	players := len(finish)
	for seat := range finish {
		// Waiting for the turn takes time too; without this the lines would be saw teeth.
		finish[seat] += float64((seat-p.Turn()+players)%players) / float64(players)
		sum += finish[seat]
	}
	for seat, own := range finish {
		r.Race[seat] = append(r.Race[seat], (sum-own)/float64(players-1)-own)
	}
}
