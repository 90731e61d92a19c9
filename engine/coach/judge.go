package coach

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/ai"
)

// Differences between moves, in moves.
const (
	worthTelling = 0.75 // smaller costs come and go with the depth of the search
	asGood       = 0.25 // so near to the best, a move can earn praise
)

const (
	mostCostly = 3
	suspects   = 7 // moves that are studied because they seem bad
	hopefuls   = 3 // and because they seem good
	runnersUp  = 4 // the next best moves, which a good one is measured against
	// nearlyDone is the distance within which good moves are plain to see, and earn no praise.
	nearlyDone = 8

	defaultBudget = 2 * time.Second
	// The budget is cut into parts: two searches for each suspect, one for each hopeful, and the skim.
	skimParts = 7
	allParts  = 2*suspects + hopefuls + skimParts
)

// judge spends a review's budget.
type judge struct {
	ctx    context.Context
	player *ai.Player
	game   *engine.Game
	limits ai.Limits
}

func newJudge(ctx context.Context, player *ai.Player, game *engine.Game, limits ai.Limits) *judge {
	if limits.MoveTime <= 0 && limits.Nodes <= 0 {
		limits.MoveTime = defaultBudget
	}
	return &judge{ctx, player, game, limits}
}

// share returns some parts of the budget, divided among searches. A limit never becomes zero, which means none.
func (j *judge) share(parts, searches int) (l ai.Limits) {
	if j.limits.MoveTime > 0 {
		l.MoveTime = max(j.limits.MoveTime/time.Duration(allParts*searches)*time.Duration(parts), 1)
	}
	if j.limits.Nodes > 0 {
		l.Nodes = max(j.limits.Nodes/int64(allParts*searches)*int64(parts), 1)
	}
	l.Seed = 1
	return l
}

// look is a move that was played, among all that could have been.
type look struct {
	Moment
	ranked []ai.Scored
}

func (j *judge) look(m Moment, limits ai.Limits) (look, bool) {
	return look{m, j.player.Rank(j.ctx, m.Position, limits)}, j.ctx.Err() == nil
}

// over returns how much better a move is than the one played.
func (l look) over(m engine.Move) float64 {
	score := func(m engine.Move) float64 {
		return l.ranked[slices.IndexFunc(l.ranked, func(s ai.Scored) bool { return s.Move == m })].Score
	}
	return score(m) - score(l.Played.Move())
}

func (l look) cost() float64 { return l.over(l.ranked[0].Move) }

// gain returns how much better the move played is than the average of the next best.
func (l look) gain() float64 {
	sum, n := 0.0, 0
	for _, other := range l.ranked {
		if other.Move != l.Played.Move() && n < runnersUp {
			sum, n = sum-l.over(other.Move), n+1
		}
	}
	return sum / float64(n)
}

func (l look) deservesPraise() bool {
	return l.cost() <= asGood && l.gain() > 0 && l.Position.Distance(l.Position.Turn()) > nearlyDone
}

// skim takes a quick look at each move, until ctx ends. On a busy machine or in a very
// long game even that can overrun its share: it then takes time from the study, up to a point.
func (j *judge) skim(moves []Moment) (looks []look) {
	start, whole := time.Now(), j.limits.MoveTime
	for i, m := range moves {
		share := j.share(skimParts, len(moves))
		if spent := time.Since(start); whole > 0 {
			if spent > whole*2/3 {
				break
			}
			share.MoveTime = max((whole/allParts*skimParts-spent)/time.Duration(len(moves)-i), 1)
		}
		l, ok := j.look(m, share)
		if !ok {
			break
		}
		looks = append(looks, l)
	}
	if whole > 0 {
		j.limits.MoveTime = max((whole-time.Since(start))/(allParts-skimParts)*allParts, 1)
	}
	return looks
}

// costliest studies the moves that seem worst. The better move is the one that expert
// would play, as in a hint, and a second search must agree on what it is worth.
func (j *judge) costliest(looks []look) (costly []Moment) {
	slices.SortStableFunc(looks, func(a, b look) int { return cmp.Compare(b.cost(), a.cost()) })
	// A chance that was missed turn after turn is one lesson.
	var taught []engine.Move
	studied := 0
	for _, quick := range looks {
		if quick.cost() <= asGood || studied == suspects {
			break
		}
		if slices.Contains(taught, quick.ranked[0].Move) {
			continue
		}
		studied++
		better, _ := j.player.Choose(j.ctx, j.game.Rewind(quick.Index), ai.Expert, j.share(1, 1))
		l, ok := j.look(quick.Moment, j.share(1, 1))
		if !ok {
			break
		}
		if l.over(better) >= worthTelling && !slices.Contains(taught, better) {
			taught = append(taught, better, quick.ranked[0].Move)
			l.Better, l.Moves = shortest(l.Position, better), l.over(better)
			costly = append(costly, l.Moment)
		}
	}
	slices.SortStableFunc(costly, func(a, b Moment) int { return cmp.Compare(b.Moves, a.Moves) })
	return costly[:min(len(costly), mostCostly)]
}

// best studies the moves that seem to stand out most.
func (j *judge) best(looks []look) (best *Moment) {
	looks = slices.DeleteFunc(slices.Clone(looks), func(l look) bool { return !l.deservesPraise() })
	slices.SortStableFunc(looks, func(a, b look) int { return cmp.Compare(b.gain(), a.gain()) })
	for _, quick := range looks[:min(len(looks), hopefuls)] {
		if l, ok := j.look(quick.Moment, j.share(1, 1)); ok && l.deservesPraise() && (best == nil || l.gain() > best.Moves) {
			l.Moves = l.gain()
			best = &l.Moment
		}
	}
	return best
}
