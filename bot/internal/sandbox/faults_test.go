package sandbox_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

func TestRequestFaults(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	for fault, c := range map[sandbox.Fault]struct {
		fails   bool
		created int
	}{
		sandbox.RouteLimit: {true, 0}, sandbox.GlobalLimit: {true, 0}, sandbox.SharedLimit: {true, 0},
		sandbox.ServerError: {true, 0}, sandbox.LostReply: {true, 1}, sandbox.SlowReply: {false, 1},
		sandbox.LostPermissions: {true, 0}, sandbox.DeletedChannel: {true, 0},
	} {
		ch := r.Channel(string(fault))
		r.Inject(fault)
		equal(t, string(fault)+" fails", r.post(ch, hello) != nil, c.fails)
		equal(t, string(fault)+" creates", len(ch.Messages()), c.created)
		equal(t, "logged as", last(r.Requests()).Fault, fault)
	}
	r.SetFaults(0, nil)
	r.refused("once faults are off", r.post(r.Channel(string(sandbox.LostPermissions)), hello), 0)

	board := must(r.dg.ChannelMessageSend(r.general.StartThread("game").ID, "board"))
	r.Inject(sandbox.ArchivedThread)
	r.refused("archived", errOf(r.dg.ChannelMessageEdit(board.ChannelID, board.ID, "x")), 50083)
	r.Inject(sandbox.DeletedMessage)
	r.refused("deleted", errOf(r.dg.ChannelMessageEdit(board.ChannelID, board.ID, "x")), 10008)
	r.Intercept(func(sandbox.Request) *sandbox.Error { return &sandbox.Error{Status: 400, Code: 200000} })
	r.refused("intercepted", r.post(r.general, hello), 200000)
	equal(t, "refusals blamed on the bot", len(r.Refused()), 0)
}

func TestGatewayFaults(t *testing.T) {
	const created = "INTERACTION_CREATE"
	for fault, want := range map[sandbox.Fault][]string{
		sandbox.DuplicateInteraction: {created, created},
		sandbox.LateInteraction:      {created},
		sandbox.UnknownEvent:         {"SOMETHING_NEW_CREATE", created},
		sandbox.UnknownComponent:     {created},
		sandbox.InvalidSession:       {created, "op 9"},
		sandbox.Reconnect:            {created, "op 7"},
		sandbox.DroppedSocket:        {created, "RESUMED"},
	} {
		t.Run(string(fault), func(t *testing.T) {
			r := newRig(t, sandbox.Options{})
			l := r.identify()
			r.ok(r.post(r.general, oneRow(button("Go"))))
			r.Inject(fault)
			r.ada.In(r.general).Tap(last(r.general.Messages()), "Go")
			if fault == sandbox.DroppedSocket {
				equal(t, "connected", r.Gateway().Connected, 0)
				l = l.resume()
			}
			l.expect(want...)
			equal(t, "strikes", r.FaultCounts()[fault], 1)
			if fault == sandbox.UnknownComponent {
				equal(t, "its type", l.data["message"].(object)["components"].([]any)[0].(object)["type"], any(99.0))
			}
		})
	}
}

func TestMissedHeartbeatsAndExpiredTokens(t *testing.T) {
	r := online(t, sandbox.Options{})
	_, i := r.play()
	r.ok(r.respond(i, 5, nil))
	r.Inject(sandbox.ExpiredToken)
	for range 2 {
		r.refused("expired", errOf(r.dg.InteractionResponseEdit(i, &discordgo.WebhookEdit{Content: new("x")})), 50027)
	}
	r.SetFaults(1, sandbox.Faults{sandbox.MissedHeartbeat: 1})
	l := r.dial()
	l.send(1, nil)
	l.send(2, r.identity())
	l.expect("READY")
}

func TestTheSeedDecidesTheFaults(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	faults := sandbox.AllFaults(0.1)
	delete(faults, sandbox.SlowReply)
	run := func(seed uint64) (met []string) {
		r.SetFaults(seed, faults)
		for range 40 {
			_ = r.post(r.general, hello)
			met = append(met, string(last(r.Requests()).Fault))
		}
		return met
	}
	first := run(7)
	if !slices.Equal(first, run(7)) || slices.Equal(first, run(8)) || strings.Join(first, "") == "" {
		t.Errorf("seed 7 gave %q, which must repeat, and differ from seed 8's", first)
	}
}
