package bot

import (
	"fmt"
	"testing"
	"time"

	"github.com/starhop-bot/starhop/engine/match"
)

func TestAComputerTakesOverAndTheSeatIsReclaimedOnce(t *testing.T) {
	s := newStory(t)
	s.noThreads()
	ada := s.seat("", "Ada", "Bob", "Cy")[0]
	s.timeOut()
	board := s.board(1, "out of time, computer plays", s.discord.Member("Bob").Mention()+" to move")
	s.private(ada.Type("/move N2 M6"), "Take my seat back")
	s.private(s.member("Bob").Tap(board, "Take my seat back"), "still have your seat")
	s.do(ada.Tap(board, "Take my seat back"))
	s.turn(1)
	s.turn(1)
	s.board(1, s.discord.Member("Ada").Mention()+" to move")
	s.timeOut()
	s.private(ada.Tap(board, "Take my seat back"), "once")
	s.finish(1)
	s.board(1, "3rd 🔴 Ada")
}

func TestASeatCannotBeReclaimedAfterFiveRounds(t *testing.T) {
	s := newStory(t)
	ada := s.seat("players:3", "Ada", "Bob")[0]
	s.timeOut()
	board := s.board(1)
	s.skipAhead(1, func(t *match.Table) bool { return t.Game.Round() == 7 })
	s.private(ada.Tap(board, "Take my seat back"), "within 5 rounds")
}

func TestAGameThatEveryoneLeftWaitsAndThenCloses(t *testing.T) {
	s := newStory(t)
	bob := s.seat("players:4", "Ada", "Bob")[1]
	s.timeOut()
	s.timeOut()
	moves := len(s.table(1).Plies)
	s.pass(6 * 24 * time.Hour)
	s.equal("moves while it waits", len(s.table(1).Plies), moves)
	s.do(bob.Tap(s.board(1, "Everyone has gone idle"), "Take my seat back"))
	s.turn(1)
	s.timeOut()
	s.pass(match.WaitLimit)
	s.board(1, "Closed unrated")
	s.says(s.reply(bob.Type("/stats")), "finished no game")
}

func TestALonePlayerHasNoClock(t *testing.T) {
	s := newStory(t)
	s.do(s.member("Ada").Type("/play"))
	s.pass(60 * 24 * time.Hour)
	s.tapMove(1)
	s.board(1, "Your move", "1 move")
	s.equal("pings", s.pings("Ada"), 0)
}

func TestNobodyIsChargedWhileTheBotIsAway(t *testing.T) {
	for name, away := range map[string]func(*story) (back func()){
		"stopped": func(s *story) func() {
			s.stop()
			return s.start
		},
		"disconnected": func(s *story) func() {
			s.refusals = true
			s.discord.SetDown(true)
			s.until("the clocks stop", func() bool {
				before := s.app.host.Now().Down
				s.clock.Advance(time.Millisecond)
				return s.app.host.Now().Down > before
			})
			return func() { s.discord.SetDown(false) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.seat("pace:live", "Ada", "Bob")
			s.pass(time.Minute)
			back := away(s)
			s.clock.Advance(48 * time.Hour)
			back()
			s.until("the board shows the four minutes left", func() bool {
				deadline := s.clock.Now().Add(4 * time.Minute).Unix()
				board := s.channel.Messages()[0]
				return holds(board, fmt.Sprintf("<t:%d:R>", deadline)) || holds(board, fmt.Sprintf("<t:%d:R>", deadline-1))
			})
			s.turn(1)
			s.board(1, "1 move · 1m 00s")
		})
	}
}

func TestRemindersAndPingsFollowTheSettings(t *testing.T) {
	s := newStory(t)
	s.refusals = true
	ada, bob := s.member("Ada"), s.member("Bob")
	s.reply(ada.Select(s.private(ada.Type("/settings")), "pings=dm"))
	s.reply(bob.Select(s.private(bob.Type("/settings")), "pings=off"))
	s.seat("", "Ada", "Bob")
	s.pass(10 * time.Hour)
	dms := s.discord.Member("Ada").DM().Messages()
	if link, _ := s.says(dms[0], "your move in Game 1").Button("Go to the game"); len(dms) != 1 || link.URL == "" {
		t.Fatalf("want one reminder with a link, got %v", dms)
	}
	s.turn(1)
	s.pass(10 * time.Hour)
	s.equal("Bob's pings", s.pings("Bob"), 0)

	s.discord.Member("Ada").BlockDMs(true)
	s.turn(1)
	before := s.pings("Ada")
	s.pass(10 * time.Hour)
	s.equal("Ada's pings, with the channel standing in for her closed DMs", s.pings("Ada"), before+1)
}
