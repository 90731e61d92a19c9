package ai

import (
	"math"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/ai/internal/eval"
	"github.com/starhop-bot/starhop/engine/ai/internal/search"
	"github.com/starhop-bot/starhop/engine/internal/core"
)

// What a single move is worth, besides the cost that it saves.
const (
	stragglerRows  = 3              // behind its group's average
	stragglerBonus = eval.Move / 6  // for each row that a straggler gains
	gapBonus       = eval.Move / 20 // for each step nearer to an unfilled hole of the target
	jumpBonus      = eval.Move / 50 // for each jump of a chain that goes forward
	glanceWhim     = eval.Move / 25
	easyNotices    = 0.1 // the share of moves that easy sees
)

// glance returns the best single move or, for easy, the best of the few that it notices.
func (t *turn) glance(level Level) core.Move {
	var outlooks [core.Colours]outlook
	for _, colour := range t.course.Seats[t.state.Turn()] {
		outlooks[colour] = t.outlook(colour)
	}
	var best core.Move
	highest := int32(math.MinInt32)
	for _, c := range t.choices {
		merit := t.merit(c, &outlooks[c.Colour])
		if level == Easy && merit > 0 && t.random.Float64() < easyNotices {
			merit += 100 * eval.Move
		}
		if merit += t.random.Int32N(glanceWhim); merit > highest {
			best, highest = c.Move, merit
		}
	}
	return best
}

// outlook is what a colour's moves are measured against.
type outlook struct {
	ranks int        // summed over its marbles
	toGap [256]uint8 // steps to the nearest hole that it has yet to fill
}

func (t *turn) outlook(colour uint8) (o outlook) {
	own := t.state.Marbles(colour)
	for cell := range own.All() {
		o.ranks += int(t.course.Rank[colour][cell])
	}
	o.toGap = t.course.Grid.Steps(t.course.Target[colour].Without(own).Without(t.state.Blockers(colour)))
	return o
}

// merit weighs a move. The cost of a hole falls all the way to the tip, so a target fills from there.
func (t *turn) merit(choice search.Choice, o *outlook) int32 {
	c, colour, m := t.course, choice.Colour, choice.Move
	merit, gain := t.advance(choice), int32(c.Gain(colour, m))
	if c.Target[colour].Has(m.From) {
		return merit
	}
	merit += gapBonus * (int32(o.toGap[m.From]) - int32(o.toGap[m.To]))
	if (int(c.Rank[colour][m.From])-stragglerRows)*c.Marbles > o.ranks {
		merit += stragglerBonus * gain
	}
	if gain > 2 {
		if route, err := engine.Position(t.state).Route(t.public(m)); err == nil {
			merit += jumpBonus * int32(len(route)-1)
		}
	}
	return merit
}
