package match_test

import (
	"testing"
	"time"

	"github.com/starhop-bot/starhop/engine/match"
)

func TestBetweenTwoAReminderComesAndThenTimeLoses(t *testing.T) {
	s := begin(t, "", "ada", "bo")
	s.show()
	deadline, _ := s.Deadline(s.now)
	s.want(deadline, noon.Time.Add(5*time.Minute))
	s.tickAfter(4 * time.Minute)
	s.want([]any{s.Reminded, s.Phase}, []any{true, match.Playing})
	s.wait(time.Hour) // before the reminder could be shown
	s.show()
	s.tickAfter(time.Minute)
	s.want([]any{s.Ending, s.Places}, []any{match.OutOfTime, []int{2, 1}})
}

func TestNobodyIsChargedForAnOutageOrAnUnseenBoard(t *testing.T) {
	s := begin(t, "", "ada", "bo")
	s.wait(time.Hour)
	s.do(match.Shown(s.FirstRevision, s.now)) // the invitation, not the board
	s.wait(time.Hour)
	s.show()
	s.wait(10 * time.Second)

	s.wait(time.Hour)
	s.now.Down += time.Hour
	s.wait(10 * time.Second)

	s.do(match.Hidden())
	s.wait(time.Hour)
	s.do(match.Hidden())
	s.refused(match.Tick(), "moved on")
	s.show()
	s.wait(10 * time.Second)

	deadline, _ := s.Deadline(s.now)
	s.want(deadline.Sub(s.now.Time), 270*time.Second)
	s.play(1)
	_, spent := s.Effort(0)
	s.want(spent, 30*time.Second)
}

func TestGamesWithNoClockRunningAreClosedUnrated(t *testing.T) {
	lone, unseen := begin(t, "", "ada"), begin(t, "", "ada", "bo")
	lone.show()
	_, timed := lone.Deadline(lone.now)
	lone.want(timed, false)
	for s, limit := range map[*story]time.Duration{lone: match.AsideLimit, unseen: match.WaitLimit} {
		s.tickAfter(limit)
		s.want([]any{s.Ending, s.Places == nil}, []any{match.Abandoned, true})
	}
}

func TestPaces(t *testing.T) {
	for name, want := range map[string]time.Duration{"live": 5 * time.Minute, "relaxed": 12 * time.Hour, "correspondence": 72 * time.Hour} {
		if pace, ok := match.ParsePace(name); !ok || pace.String() != name || pace.PerMove() != want {
			t.Errorf("%s is %v, with %v a move", name, pace, pace.PerMove())
		}
	}
	if _, ok := match.ParsePace("blitz"); ok {
		t.Error("an unknown pace was read")
	}
}
