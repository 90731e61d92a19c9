package arena

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/ai"
)

// z is the normal deviate of a 95% interval.
const z = 1.96

// Tally sums up the games of a match.
type Tally struct {
	games, stalls int
	lead, squares float64 // the first entrant's, in moves, summed over games
	sides         [2]side
}

type side struct {
	score           float64 // first places; a shared one counts in part
	finishes, moves int     // games won by filling the targets, and own moves in them
	faults, chosen  int
	thinking        time.Duration
}

// Add counts a game.
func (t *Tally) Add(r Result) {
	t.games++
	p, places := r.Game.Position(), r.Game.Places()
	var firsts []int
	var lead float64
	for seat, moves := range ai.MovesToGo(p) {
		if places[seat] == 1 {
			firsts = append(firsts, seat)
		}
		if seat == r.Seat {
			lead -= moves
		} else {
			lead += moves / float64(len(places)-1)
		}
	}
	t.lead, t.squares = t.lead+lead, t.squares+lead*lead
	for _, seat := range firsts {
		t.sides[r.entrant(seat)].score += 1 / float64(len(firsts))
	}
	for i := range t.sides {
		t.sides[i].thinking += r.Thinking[i]
		t.sides[i].chosen += r.Chosen[i]
	}
	if winner, won := p.Winner(); won {
		s := &t.sides[r.entrant(winner)]
		s.finishes++
		for _, turn := range r.Game.History() {
			if turn.Seat == winner {
				s.moves++
			}
		}
		return
	}
	t.stalls++
	for i := range t.sides {
		if slices.ContainsFunc(culprits(p), func(seat int) bool { return r.entrant(seat) == i }) {
			t.sides[i].faults++
		}
	}
}

// culprits returns the seats to blame for a stalled game: those with a marble in
// a target that is not its own or, if nothing was in anyone's way, all of them.
func culprits(p engine.Position) []int {
	rules := p.Rules()
	var blockers, all []int
	for seat := range rules.Players() {
		all = append(all, seat)
		for _, colour := range rules.Colours(seat) {
			for _, hole := range rules.Target(colour) {
				if marble, ok := p.At(hole); ok && marble.Colour != colour && !slices.Contains(p.Blockers(colour), hole) {
					owner, _ := rules.Seat(marble.Colour)
					blockers = append(blockers, owner)
				}
			}
		}
	}
	if blockers == nil {
		return all
	}
	return blockers
}

// Report returns the tally as text. It needs at least one game.
func (t *Tally) Report(m Match) string {
	var text strings.Builder
	n, players := float64(t.games), m.Rules.Players()
	fmt.Fprintf(&text, "%s, seed %d, games played: %d\n\n", m.Rules, m.Seed, t.games)
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "player\tseats\twins\tscore\tmoves to finish\tstalls caused\tms a move")
	for i, s := range t.sides {
		moves := "-"
		if s.finishes > 0 {
			moves = fmt.Sprintf("%.1f", float64(s.moves)/float64(s.finishes))
		}
		fmt.Fprintf(table, "%s\t%d\t%.6g\t%.1f%%\t%s\t%d\t%.2f\n", m.Entrants[i].Name, 1+i*(players-2), s.score,
			100*s.score/n, moves, s.faults, s.thinking.Seconds()*1000/float64(max(s.chosen, 1)))
	}
	table.Flush()

	share, lead := t.sides[0].score/n, t.lead/n
	low, high := wilson(share, n)
	fmt.Fprintf(&text, "\nFor %s, with 95%% intervals:\n", m.Entrants[0].Name)
	fmt.Fprintf(&text, "score   %.1f%% (%.1f%% to %.1f%%), %.2f times a fair share\n", 100*share, 100*low, 100*high, share*float64(players))
	fmt.Fprintf(&text, "Elo     %+.0f (%+.0f to %+.0f)\n", elo(share, players), elo(low, players), elo(high, players))
	fmt.Fprintf(&text, "lead    %+.2f ± %.2f moves at the end\n", lead, z*math.Sqrt(max(t.squares/n-lead*lead, 0)/n))
	fmt.Fprintf(&text, "stalls  %d\n", t.stalls)
	return text.String()
}

// wilson returns Wilson's interval for a share of n games, which stays sound near 0 and 1.
func wilson(share, n float64) (low, high float64) {
	middle, half := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return max((middle-half)/(1+z*z/n), 0), min((middle+half)/(1+z*z/n), 1)
}

// elo returns the difference in rating at which one seat wins a share of the games
// against equal rivals in the others.
func elo(share float64, players int) float64 {
	share = math.Round(share*1e9) / 1e9 // so that a clean sweep is infinite, whatever the rounding
	return 400 * math.Log10(share*float64(players-1)/(1-share))
}
