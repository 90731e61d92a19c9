package match_test

import (
	"testing"
	"time"

	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/match"
)

// nearWin is a position that red wins with winningMove.
func nearWin(t *testing.T, rules string) engine.Position {
	t.Helper()
	p, err := engine.ParsePosition(setup(t, rules, "ada").Start.Rules(),
		"r/rr/rrr/.rrr/....r......../............/.........../........../bbbbbbbbb/b........./.........../............/............./..../.../../. r")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func winningMove(t *testing.T) engine.Move {
	t.Helper()
	route, err := nearWin(t, "").ParseMove("E5-D1")
	if err != nil {
		t.Fatal(err)
	}
	return route.Move()
}

func TestOnlyTheMoverMovesAndOnlyOnce(t *testing.T) {
	s := begin(t, "players=3", "ada", "bo")
	s.refused(match.Move("bo", match.AnyTurn, "N1-M5"), "red is to move")
	s.refused(match.Move("di", match.AnyTurn, "N1-M5"), "not playing")
	s.refused(match.Move("ada", match.AnyTurn, "M5 L4"), "M5")
	s.refused(match.ComputerMoves(s.TurnRevision, s.Game.Position().Moves()[:1], 0), "moved on")
	first, turn := s.anyMove(), s.TurnRevision
	s.do(first)
	s.play(1)
	s.refused(match.Move("ada", match.AnyTurn, "N2-M6"), "computer is thinking")
	computer := s.anyMove()
	s.do(computer)
	s.refused(computer, "moved on")
	s.refused(first, "moved on")
	s.refused(match.InTurn(turn, match.Resign("ada")), "moved on")
	s.want(len(s.Plies), 3)
}

func TestComputersInARowShareTheirTimeAndStopAtAPerson(t *testing.T) {
	s := begin(t, "players=3", "ada")
	s.play(1)
	var moves []engine.Move
	for p := s.Game.Position(); len(moves) < 3; p, _ = p.Play(moves[len(moves)-1]) {
		moves = append(moves, p.Moves()[0])
	}
	s.do(match.ComputerMoves(s.TurnRevision, moves, 3*time.Second))
	s.want(s.Plies[1:], []match.Ply{{Spent: time.Second, Computer: true}, {Spent: time.Second, Computer: true}})
	s.refused(match.ComputerMoves(s.TurnRevision, moves[2:], time.Second), "moved on")
}

func TestAFilledTargetEndsTheGame(t *testing.T) {
	choice := setup(t, "", "ada")
	choice.Start = nearWin(t, "")
	s := open(t, choice)
	s.do(match.Move("ada", match.AnyTurn, "e5 d1"))
	s.want([]any{s.Ending, s.Places, s.Custom, s.Finished}, []any{match.ByRules, []int{1, 2}, true, noon.Time})
	s.want(s.Record().Players, []string{"ADA", "Computer (easy)"})
	s.refused(match.Resign("ada"), "is over")
}

func TestARestoredTableRepeatsNoRevision(t *testing.T) {
	s := begin(t, "", "ada", "bo")
	backup := s.Table
	s.play(4)
	lost := s.Revision
	s.Table = backup
	s.wait(time.Second)
	s.play(1)
	s.want(s.Revision > lost, true)
	before := s.Revision
	s.wait(-time.Hour)
	s.play(1)
	s.want(s.Revision > before, true)
}

func TestATakebackAmongPeopleNeedsThemAll(t *testing.T) {
	s := begin(t, "players=3", "ada", "bo", "cy")
	s.refused(match.Propose("ada", match.Takeback), "no move")
	s.refused(match.Propose("ada", match.NoProposal), "You can ask")
	stale := s.anyMove()
	s.play(2)
	s.do(match.Propose("ada", match.Takeback), match.Answer("bo", match.Takeback, 0, false))
	s.refused(match.Answer("cy", match.Takeback, 0, true), "already been settled")

	s.do(match.Propose("ada", match.Takeback), match.Answer("bo", match.Takeback, 0, true))
	s.refused(match.Propose("ada", match.Takeback), "already agreed")
	s.refused(match.Propose("bo", match.Takeback), "Another request")
	s.refused(match.Answer("di", match.Takeback, 0, true), "not playing")
	s.want(len(s.Plies), 2)
	s.do(match.Answer("cy", match.Takeback, 0, true))
	s.want([]any{len(s.Plies), s.Game.Position(), s.Assisted}, []any{0, s.Game.Start(), false})
	s.refused(stale, "moved on")

	s.play(1)
	s.do(match.Propose("ada", match.Takeback))
	s.play(1)
	s.want(s.Proposal, match.NoProposal)
}

func TestHelpAgainstComputersMarksTheGame(t *testing.T) {
	s := begin(t, "", "ada")
	s.play(1)
	s.refused(match.Hint("ada"), "not your turn")
	s.play(1)
	unaided := s.Table
	s.do(match.Hint("ada"))
	s.want([]any{s.Assisted, s.Revision}, []any{true, unaided.Revision})
	s.Table = unaided
	s.do(match.Propose("ada", match.Takeback))
	s.want([]any{s.Assisted, len(s.Plies)}, []any{true, 0})

	s = begin(t, "players=3", "ada", "bo")
	s.refused(match.Hint("ada"), "against computers only")
	s.play(3)
	s.do(match.Resign("bo"), match.Propose("ada", match.Takeback))
	s.want(s.Assisted, true)
}

func TestCallingOffNeedsConsentOnceAllHaveMoved(t *testing.T) {
	s := begin(t, "", "ada", "bo")
	s.play(1)
	early := s.Table
	s.do(match.Propose("ada", match.CallOff))
	s.want([]any{s.Ending, s.Places == nil}, []any{match.CalledOff, true})

	s.Table = early
	s.play(1)
	s.do(match.Propose("ada", match.CallOff))
	s.want(s.Phase, match.Playing)
	s.do(match.Propose("bo", match.CallOff))
	s.want(s.Ending, match.CalledOff)
}
