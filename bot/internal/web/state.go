package web

import (
	"slices"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/match"
)

// nobody is the seat to move when none is.
const nobody = -1

// state is a game as the holder of one link sees it. Times are in milliseconds.
type state struct {
	Page   string  `json:"page"`
	Theme  string  `json:"theme"`
	Layout *layout `json:"layout,omitempty"`

	Number   uint64 `json:"number"`
	Rules    string `json:"rules"`
	Revision uint64 `json:"revision,string"`
	Turn     uint64 `json:"turn,string"`
	You      int    `json:"you"`
	Lone     bool   `json:"lone"`
	Mover    int    `json:"mover"`
	Over     bool   `json:"over"`
	Headline string `json:"headline"`
	Note     string `json:"note"`
	// Elapsed is the time that this turn has taken, and Left what its clock still allows.
	Elapsed int64  `json:"elapsed"`
	Left    *int64 `json:"left,omitempty"`

	Seats []seat  `json:"seats"`
	Start score   `json:"start"`
	Plies []ply   `json:"plies"`
	Legal [][]int `json:"legal"` // the holder's routes, furthest first
}

type seat struct {
	Name  string `json:"name"`
	Aside string `json:"aside,omitempty"`
	Place int    `json:"place,omitempty"`
}

// score is what the rules make of a position.
type score struct {
	Arrived []int `json:"arrived"`           // by seat
	Counted []int `json:"counted,omitempty"` // blockers that count as filled
}

// ply is a move, with the score after it.
type ply struct {
	Seat  int   `json:"seat"`
	Route []int `json:"route"`
	Spent int64 `json:"spent"`
	score
}

func stateOf(t *match.Table, you int, now match.Moment) *state {
	_, lone := t.Lone()
	s := &state{
		Number: t.Number, Rules: rulesName(t.Rules()), Revision: t.Revision, Turn: t.TurnRevision,
		You: you, Lone: lone && you != onlooker, Mover: nobody, Over: t.Phase == match.Ended,
		Headline: headline(t, you), Note: note(t, you),
		Start: scoreOf(t.Game.Start(), you), Plies: pliesOf(t, you), Legal: [][]int{},
	}
	for i, sitter := range t.Seats {
		s.Seats = append(s.Seats, seat{Name: sitter.Label(), Aside: aside(t, i)})
		if t.Places != nil {
			s.Seats[i].Place = t.Places[i]
		}
	}
	if t.Phase != match.Playing {
		return s
	}
	s.Mover, s.Elapsed = t.Game.Position().Turn(), t.Elapsed(now).Milliseconds()
	if deadline, timed := t.Deadline(now); timed {
		s.Left = new(deadline.Sub(now.Time).Milliseconds())
	}
	if s.Mover == you && !t.Thinking() {
		s.Legal = routesOf(t.Game.Position())
	}
	return s
}

func pliesOf(t *match.Table, you int) []ply {
	plies, p := make([]ply, 0, len(t.Plies)), t.Game.Start()
	for i, turn := range t.Game.History() {
		p, _ = p.Play(turn.Route.Move()) // it was legal when it was played
		plies = append(plies, ply{turn.Seat, numbers(turn.Route), t.Plies[i].Spent.Milliseconds(), scoreOf(p, you)})
	}
	return plies
}

func scoreOf(p engine.Position, you int) (s score) {
	rules := p.Rules()
	for seat := range rules.Players() {
		arrived := p.Arrived(seat)
		s.Arrived = append(s.Arrived, arrived)
		// Blockers are clutter until the holder reaches their target, or a rival is half way.
		if arrived == 0 || seat != you && 2*arrived < rules.Marbles()*rules.Sets() {
			continue
		}
		for _, c := range rules.Colours(seat) {
			s.Counted = append(s.Counted, numbers(p.Blockers(c))...)
		}
	}
	return s
}

func routesOf(p engine.Position) [][]int {
	moves := p.Moves()
	slices.SortStableFunc(moves, func(a, b engine.Move) int { return p.Gain(b) - p.Gain(a) })
	routes := make([][]int, len(moves))
	for i, m := range moves {
		route, _ := p.Route(m) // Moves gives only legal ones
		routes[i] = numbers(route)
	}
	return routes
}
