package match_test

import (
	"strings"
	"testing"
	"time"

	"github.com/starhop-bot/starhop/engine/match"
)

func TestAChallengeStartsWhenAllAccept(t *testing.T) {
	s := open(t, setup(t, "players=6", "ada", "bo", "cy"))
	s.want(s.seating(), "ada easy bo? easy cy? easy")
	s.refused(match.Join(person("di")), "for someone else")
	s.refused(match.Move("ada", match.AnyTurn, "N1-M5"), "has not started")
	s.do(match.Join(person("bo")))
	s.refused(match.Join(person("bo")), "already have a seat")
	s.want(s.Started(), false)
	s.do(match.Join(person("cy")))
	s.want(s.TurnOf("ada"), true)
	s.refused(match.Leave("bo"), "already started")
}

func TestADeclineFreesTheSeatAndComputersCanFillIt(t *testing.T) {
	s := open(t, setup(t, "players=4", "ada", "bo", "cy", "di"))
	s.do(match.Leave("bo"), match.Join(person("ed")), match.Join(person("cy")), match.Leave("cy"))
	s.want(s.seating(), "ada ed - di?")
	s.want(s.Declined, 1)
	s.refused(match.Leave("bo"), "no seat")
	s.refused(match.StartNow("ed"), "Only the member who opened")
	s.do(match.StartNow("ada"))
	s.want(s.seating(), "ada ed easy easy")
	s.want(s.Phase, match.Playing)
}

func TestALobbyClosesWithNoResult(t *testing.T) {
	for _, c := range []struct {
		close func(*story)
		want  match.Ending
	}{
		{func(s *story) { s.do(match.Withdraw("ada")) }, match.Withdrawn},
		{func(s *story) { s.do(match.Depart("ada")) }, match.Withdrawn},
		{func(s *story) { s.do(match.Stop()) }, match.Withdrawn},
		{func(s *story) { s.tickAfter(30 * time.Minute) }, match.Expired},
	} {
		s := open(t, setup(t, "", "ada", "bo"))
		s.refused(match.Withdraw("bo"), "Only the member who opened")
		c.close(s)
		s.want([]any{s.Ending, s.Started(), s.Places == nil}, []any{c.want, false, true})
		s.refused(match.Join(person("bo")), "has closed")
		s.refused(match.Stop(), "already over")
	}
}

func TestTablesThatCannotBeOpened(t *testing.T) {
	noSeat, over := setup(t, "", "ada"), setup(t, "", "ada")
	noSeat.Seat = 2
	over.Start, _ = nearWin(t, "").Play(winningMove(t))
	for saying, s := range map[string]match.Setup{
		"do not fit": setup(t, "", "ada", "bo", "cy"), "two seats": setup(t, "", "ada", "ada"), "one of its seats": noSeat, "already over": over,
	} {
		if _, err := match.New(match.Ref{}, s, noon); err == nil || !strings.Contains(err.Error(), saying) {
			t.Errorf("got %v, want %q", err, saying)
		}
	}
}

func TestWhoMovesFirst(t *testing.T) {
	for first, want := range map[match.First]int{match.ChallengerFirst: 3, match.OpponentFirst: 0, match.RandomFirst: 2, match.AsPosition: 1} {
		choice := setup(t, "players=4", "ada")
		choice.Seat, choice.First, choice.Seed, choice.Start = 3, first, 6, choice.Start.WithTurn(1)
		s := open(t, choice)
		s.want([]any{s.Game.Position().Turn(), s.Thinking(), s.Custom}, []any{want, want != 3, false})
	}
}

func TestARematchRotatesWhoStarts(t *testing.T) {
	s := begin(t, "players=4", "ada", "bo", "cy")
	_, err := s.Again(8, "bo", 0, s.now)
	s.want(err, match.Refusal("Game 7 is not over yet."))
	s.do(match.Stop(), match.Erase("cy", "x"))
	_, err = s.Again(8, "di", 0, s.now)
	s.want(err != nil, true)
	s.Table, err = s.Again(8, "bo", 0, s.now)
	s.want(err, nil)
	s.want([]any{s.seating(), s.Challenger, s.Number, s.Game.Position().Turn()}, []any{"ada? bo - easy", "bo", uint64(8), 1})

	s = begin(t, "", "ada")
	s.do(match.Resign("ada"))
	s.Table, _ = s.Again(8, "ada", 0, s.now)
	s.want(s.Thinking(), true)
}
