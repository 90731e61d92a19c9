package coach

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/ai"
)

const (
	// worthTelling is the least cost that is reported, in moves. Smaller ones come
	// and go with the depth of the search.
	worthTelling = 0.5
	// asGood is how near to the best move another must be to earn praise.
	asGood = 0.1

	mostCostly = 3
	// A second, longer look goes to this many moves that seemed bad, and that seemed good.
	suspects, hopefuls = 7, 3

	defaultBudget = 2 * time.Second
)

// Report is a review of one seat's game.
type Report struct {
	// Race holds, for each seat, by about how many moves it led its average rival:
	// at the start, and then after each of the game's moves.
	Race [][]float64
	// Best is the seat's move that gained most over the next best, or nil if it never found the best.
	Best *Moment
	// Costly holds up to three of the seat's moves, the costliest first. It is empty
	// for a clean game, in which no move was found to lose as much as half a move.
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
	Moves    float64      // what Played cost beside Better, or gained over the next best move
}

// Review judges a seat's moves as expert would. The limits are for the whole review,
// which takes two seconds if they are zero. If ctx ends, it reports what it has found.
func Review(ctx context.Context, player *ai.Player, game *engine.Game, seat int, limits ai.Limits) Report {
	report := Report{Race: make([][]float64, game.Start().Rules().Players())}
	var moves []judged
	p := game.Start()
	for i, turn := range game.History() {
		report.addLeads(p)
		if turn.Seat == seat && p.Perft(1) > 1 {
			moves = append(moves, judged{Moment: Moment{Index: i, Round: turn.Round, Position: p, Played: turn.Route}})
		}
		p = after(p, turn.Route.Move())
	}
	report.addLeads(p)

	if limits.MoveTime <= 0 && limits.Nodes <= 0 {
		limits.MoveTime = defaultBudget
	}
	end := time.Now().Add(limits.MoveTime)
	moves = judgeAll(ctx, player, moves, ai.Limits{MoveTime: limits.MoveTime / 3, Nodes: (limits.Nodes + 2) / 3})
	report.Judged = len(moves)

	// The extremes of many quick looks are partly luck, so nothing is said on one look alone.
	moves = shortlist(moves)
	rest := ai.Limits{Nodes: (2*limits.Nodes + 2) / 3}
	if limits.MoveTime > 0 {
		rest.MoveTime = max(time.Until(end), 1)
	}
	judgeAll(ctx, player, moves, rest)
	report.addMoments(moves)
	return report
}

// addLeads adds a position to the race.
func (r *Report) addLeads(p engine.Position) {
	finish, sum := ai.Lead(p), 0.0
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

func (r *Report) addMoments(moves []judged) {
	slices.SortStableFunc(moves, byMargin)
	for _, j := range moves {
		if j.margin > -worthTelling || len(r.Costly) == mostCostly {
			break
		}
		// A chance that was missed turn after turn is one lesson.
		if !slices.ContainsFunc(r.Costly, func(m Moment) bool { return m.Better.Move() == j.rival }) {
			j.Better, j.Moves = shortest(j.Position, j.rival), -j.margin
			r.Costly = append(r.Costly, j.Moment)
		}
	}
	for _, j := range slices.Backward(moves) {
		if j.deservesPraise() {
			j.Moves = max(j.margin, 0)
			r.Best = &j.Moment
			return
		}
	}
}

// judged is a move beside the best of the others that could have been played.
type judged struct {
	Moment
	rival  engine.Move
	margin float64 // how much better than its rival the move is, in moves
}

func byMargin(a, b judged) int { return cmp.Compare(a.margin, b.margin) }

// deservesPraise passes over the move that ends the game, which always outscores the rest.
func (j judged) deservesPraise() bool {
	_, won := after(j.Position, j.Played.Move()).Winner()
	return j.margin > -asGood && !won
}

// judgeAll shares the limits among the moves, and returns those that it reached before ctx ended.
func judgeAll(ctx context.Context, player *ai.Player, moves []judged, limits ai.Limits) []judged {
	end, count := time.Now().Add(limits.MoveTime), int64(len(moves))
	for i := range moves {
		j, share := &moves[i], ai.Limits{Nodes: (limits.Nodes + count - 1) / count}
		if limits.MoveTime > 0 {
			share.MoveTime = max(time.Until(end)/time.Duration(len(moves)-i), 1)
		}
		ranked := player.Rank(ctx, j.Position, share)
		if ctx.Err() != nil {
			return moves[:i]
		}
		played := slices.IndexFunc(ranked, func(s ai.Scored) bool { return s.Move == j.Played.Move() })
		rival := ranked[0]
		if played == 0 {
			rival = ranked[1]
		}
		j.rival, j.margin = rival.Move, ranked[played].Score-rival.Score
	}
	return moves
}

// shortlist returns the moves that seem worst, one for each better move, and those that seem best.
func shortlist(moves []judged) []judged {
	slices.SortStableFunc(moves, byMargin)
	var bad, good []judged
	for _, j := range moves {
		if j.margin <= -asGood && len(bad) < suspects && !slices.ContainsFunc(bad, func(b judged) bool { return b.rival == j.rival }) {
			bad = append(bad, j)
		}
	}
	for _, j := range slices.Backward(moves) {
		if len(good) < hopefuls && j.deservesPraise() {
			good = append(good, j)
		}
	}
	return append(bad, good...)
}
