package bot

import (
	"fmt"
	"testing"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
	"github.com/starhop-bot/starhop/engine/match"
)

func TestFromPlayToTheLeaderboard(t *testing.T) {
	s := newStory(t)
	ada := s.member("Ada")
	s.reply(ada.Type("/play level:easy"))
	for moves := 1; s.table(1).Phase == match.Playing; moves++ {
		s.reply(ada.Type("/move " + s.goodMove(s.table(1).Game)))
		_, err := ada.WaitMessage("the computer's answer", func(m sandbox.Message) bool {
			return holds(m, "wins") || holds(m, "Your move", fmt.Sprintf("Ada · **%d/10** · %d move", s.table(1).Game.Position().Arrived(0), moves))
		})
		s.must(err)
	}
	s.sees(ada, "Ada **wins**")
}
