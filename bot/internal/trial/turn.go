package trial

import (
	"slices"
	"strings"
	"time"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
	"github.com/starhop-bot/starhop/bot/internal/view"
)

// turn is a member looking at a board on which they are to move.
type turn struct {
	*party
	client *sandbox.Client
	member string
	board  sandbox.Message
	caption
}

func (t turn) move() { t.answered(t.send()...) }

// send makes the best move that autocomplete offers, in one of the ways that a
// member can, or in several at once.
func (t turn) send() (sent []*sandbox.Interaction) {
	asked := t.client.Autocomplete("move", "move", "", t.option())
	if !t.answered(asked) {
		return nil
	}
	choices, _ := asked.Choices()
	if len(choices) == 0 {
		return nil
	}
	best, _ := choices[0].Value.(string)
	rival, _ := choices[min(1, len(choices)-1)].Value.(string)
	way := t.random.IntN(10)
	if way < 4 {
		t.dawdle()
		return append(sent, t.typed(best))
	}
	picker, found := t.pick(best)
	if !found {
		return nil
	}
	t.dawdle()
	sent = append(sent, t.tap(picker, best))
	switch way {
	case 4:
		sent = append(sent, t.tap(picker, best))
	case 5:
		sent = append(sent, t.typed(rival))
	case 6:
		marble, _, _ := button(picker, view.Pick, "")
		sent = append(sent, t.client.Press(picker, marble))
	case 7:
		sent = append(sent, t.client.Command("board", t.option()))
	}
	return sent
}

func (t turn) typed(move string) *sandbox.Interaction {
	t.Ledger.send(t.party.game, attempt{t.member, move, t.caption.plies, true})
	return t.client.Command("move", sandbox.Opt("move", move), t.option())
}

// pick taps a move's marble, and returns the message with its destinations.
func (t turn) pick(move string) (picker sandbox.Message, found bool) {
	from, _, _ := strings.Cut(move, "-")
	if marble, _, offered := button(t.board, view.Pick, from); offered {
		t.answered(t.client.Press(t.board, marble))
	}
	return t.find(view.Move, move)
}

// find waits a little for a message of this turn that has a button.
func (t turn) find(verb view.Verb, arg string) (m sandbox.Message, found bool) {
	t.await(lull, func() bool {
		for _, m = range slices.Backward(t.client.Messages()) {
			if _, tap, offered := button(m, verb, arg); offered && tap.Game == t.party.game && tap.Revision == turnOf(t.board) {
				found = true
				break
			}
		}
		return found
	})
	return m, found
}

func (t turn) tap(picker sandbox.Message, move string) *sandbox.Interaction {
	t.Ledger.send(t.party.game, attempt{t.member, move, t.caption.plies, false})
	destination, _, _ := button(picker, view.Move, move)
	return t.client.Press(picker, destination)
}

// dawdle now and then waits until the turn is about to run out, or just has.
func (t turn) dawdle() {
	if t.Clock == nil || t.deadline.IsZero() || t.Clock.Until(t.deadline) > time.Hour || t.random.IntN(20) > 0 {
		return
	}
	moment := t.deadline.Add(time.Duration(t.random.IntN(8)-5) * time.Second)
	t.await(stuck/2, func() bool { return t.Clock.Now().After(moment) })
}

// leave resigns, with a double tap, or walks away just after sending a last move.
func (t turn) leave() (done bool) {
	if t.random.IntN(2) == 0 {
		t.send()
		return true
	}
	t.answered(t.client.Command("game resign", t.option()))
	if question, found := t.find(view.Resign, ""); found {
		t.answered(t.client.Tap(question, "Resign"), t.client.Tap(question, "Resign"))
	}
	return false
}
