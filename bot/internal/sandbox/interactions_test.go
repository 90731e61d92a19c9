package sandbox_test

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

func (r *rig) followUp(i *discordgo.Interaction, content string) error {
	return errOf(r.dg.FollowupMessageCreate(i, true, &discordgo.WebhookParams{Content: content}))
}

func TestTokenDeadlines(t *testing.T) {
	r := online(t, sandbox.Options{})
	prompt, first := r.play()
	late, second := r.play()
	r.refused("a follow-up before the callback", r.followUp(first, "x"), 10015)
	r.clock.Advance(3 * time.Second)
	r.refused("at three seconds", r.respond(first, 4, hello), 0)
	r.refused("a second callback", r.respond(first, 4, hello), 40060)
	r.clock.Advance(time.Millisecond)
	r.refused("after three seconds", r.respond(second, 4, hello), 10062)
	r.ok(prompt.Ack())
	equal(t, "the late one failed", errors.Is(late.Ack(), sandbox.ErrNoResponse), true)

	r.clock.Advance(14 * time.Minute)
	r.refused("within 15 minutes", r.followUp(first, "more"), 0)
	equal(t, "the follow-up", must(prompt.FollowUp(0)).Content, "more")
	equal(t, "counts against the global limit", last(r.Requests()).Global, false)
	r.clock.Advance(time.Minute)
	r.refused("after 15 minutes", r.followUp(first, "x"), 50027)
	r.play()
	r.refused("once forgotten", r.followUp(first, "x"), 50027)
}

func TestDeferringFixesPrivacyAndNotifiesNobody(t *testing.T) {
	r := online(t, sandbox.Options{})
	ix, i := r.play()
	r.refused("a flag that a deferral does not take", r.respond(i, 5, object{"flags": 1 << 12}), 50035)
	r.ok(r.respond(i, 5, nil))
	equal(t, "loading", last(r.general.Messages()).Loading(), true)
	must(r.dg.FollowupMessageCreate(i, true, &discordgo.WebhookParams{Content: r.bob.Mention(), Flags: 64}))
	equal(t, "private", must(ix.Reply()).Ephemeral(), false)
	equal(t, "messages", len(r.general.Messages()), 1)
	equal(t, "notified by filling in", len(r.bob.Notifications()), 0)
	r.ok(r.followUp(i, r.bob.Mention()+" @everyone"))
	equal(t, "notified by a true follow-up", [2]int{len(r.ada.Notifications()), len(r.bob.Notifications())}, [2]int{0, 1})
}

func TestPrivateRepliesAreReachedOnlyByToken(t *testing.T) {
	r := online(t, sandbox.Options{})
	ix, i := r.play()
	r.ok(r.respond(i, 4, with(oneRow(button("Go")), "flags", 64)))
	reply := must(ix.Reply())
	equal(t, "Ada sees", len(r.ada.In(r.general).Messages()), 1)
	equal(t, "Bob sees", len(r.bob.In(r.general).Messages()), 0)
	equal(t, "Bob can tap", r.bob.In(r.general).Tap(reply, "Go").Ack().Error(), "Bob cannot see that message here")
	r.refused("by the channel", errOf(r.dg.ChannelMessageEdit(r.general.ID, reply.ID, "x")), 10008)
	r.ok(r.dg.InteractionResponseDelete(i))
	equal(t, "Ada sees afterwards", len(r.ada.In(r.general).Messages()), 0)
}

func TestButtonsAndMenus(t *testing.T) {
	r := online(t, sandbox.Options{})
	ada := r.ada.In(r.general)
	_, i := r.play()
	r.refused("updating after a command", r.respond(i, 7, hello), 50035)
	r.ok(r.post(r.general, object{"content": "board", "components": []object{
		row(button("Go"), with(button("Off"), "disabled", true)), row(menuOf(object{"label": "Wood", "value": "w"})),
	}}))
	old := last(ada.Messages())
	equal(t, "a disabled button", ada.Tap(old, "Off").Ack().Error(), `"Off" is disabled`)

	picked, i := ada.Select(old, "Wood"), r.next()
	equal(t, "the value", i.MessageComponentData().Values[0], "w")
	r.ok(r.dg.InteractionRespond(i, &discordgo.InteractionResponse{Type: 7, Data: &discordgo.InteractionResponseData{Content: "new"}}))
	equal(t, "buttons after discordgo's nulls", len(must(picked.Reply()).Buttons()), 0)

	stale, i := ada.Tap(old, "Go"), r.next()
	equal(t, "a stale button's id and message", i.MessageComponentData().CustomID+" "+i.Message.Content, "id-Go new")
	r.ok(r.respond(i, 6, nil))
	must(r.dg.InteractionResponseEdit(i, &discordgo.WebhookEdit{Content: new("newer")}))
	equal(t, "@original", must(stale.Reply()).ID+must(stale.Reply()).Content, old.ID+"newer")

	r.general.DeleteMessage(old.ID)
	ada.Tap(old, "Go")
	r.refused("updating what was deleted", r.respond(r.next(), 7, hello), 10008)
}

func TestWithResponseAndModals(t *testing.T) {
	r := online(t, sandbox.Options{})
	ix, i := r.play()
	var result struct {
		Resource struct{ Message discordgo.Message }
	}
	answer := must(r.raw("POST", "interactions/"+i.ID+"/"+i.Token+"/callback?with_response=true", object{"type": 4, "data": hello}))
	r.ok(json.Unmarshal(answer, &result))
	equal(t, "the message", result.Resource.Message.ID, must(ix.Reply()).ID)

	_, i = r.play()
	modal := with(oneRow(object{"type": 4, "style": 1, "custom_id": "in", "label": "Move"}), "custom_id", "m")
	r.refused("a long title", r.respond(i, 9, with(modal, "title", text(46))), 50035)
	r.refused("a modal", r.respond(i, 9, with(modal, "title", text(45))), 0)
}

func TestAutocomplete(t *testing.T) {
	r := online(t, sandbox.Options{})
	ix, i := r.ada.In(r.general).Autocomplete("move", "move", ""), r.next()
	option := i.ApplicationCommandData().Options[0]
	equal(t, "focused and empty", option.Focused && option.Value == "", true)
	r.refused("deferring", r.respond(i, 5, nil), 50035)
	r.refused("no list", r.respond(i, 8, object{}), 50035)
	r.refused("26 choices", r.respond(i, 8, object{"choices": many(26, choice)}), 50035)
	r.refused("a number for a string", r.respond(i, 8, object{"choices": []object{{"name": "a", "value": 1}}}), 50035)
	r.ok(r.respond(i, 8, object{"choices": many(25, choice)}))
	equal(t, "choices", len(must(ix.Choices())), 25)
}

func TestWhatTheBotIsTold(t *testing.T) {
	r := online(t, sandbox.Options{})
	ada := r.ada.In(r.general)
	r.general.SetPermissions(sandbox.DefaultPermissions &^ sandbox.PermSendMessages)
	ada.Type("/Play 3  level:easy going opponent:@bob thread:false")
	i := r.next()
	data := i.ApplicationCommandData()
	var values []any
	for _, o := range data.Options {
		values = append(values, o.Value)
	}
	equal(t, "values", string(must(json.Marshal(values))), `[3,"easy","`+r.bob.ID+`",false]`)
	equal(t, "resolved", data.Resolved.Users[r.bob.ID].GlobalName, "Bob")
	equal(t, "a resolved member's user", data.Resolved.Members[r.bob.ID].User, nil)
	equal(t, "in a guild", i.User == nil && i.Member.User.ID == r.ada.ID, true)
	equal(t, "attaching without sending", i.AppPermissions&sandbox.PermAttachFiles, 0)

	r.ada.In(r.ada.DM()).Type("/move N1 M5 game:2")
	i = r.next()
	equal(t, "in a DM", i.Member == nil && i.GuildID == "" && i.User.ID == r.ada.ID, true)
	equal(t, "the move", i.ApplicationCommandData().Options[0].StringValue(), "N1 M5")

	ada.Command("game resign")
	equal(t, "the subcommand", r.next().ApplicationCommandData().Options[0].Name, "resign")
	ada.UserCommand("Challenge", r.bob)
	equal(t, "the target", r.next().ApplicationCommandData().TargetID, r.bob.ID)

	ada.Command("play", sandbox.Opt("record", sandbox.File{Name: "my game.txt", Data: []byte("1. N1-M5")}))
	data = r.next().ApplicationCommandData()
	file := must(http.Get(data.Resolved.Attachments[data.Options[0].Value.(string)].URL))
	defer file.Body.Close()
	equal(t, "the file", string(must(io.ReadAll(file.Body))), "1. N1-M5")
}

func TestTheDriverSendsOnlyWhatAClientCould(t *testing.T) {
	r := online(t, sandbox.Options{})
	for typed, want := range map[string]string{
		"/dance":                    "no command /dance",
		"/game":                     "no command /game",
		"/admin":                    "no command /admin",
		"/play-on":                  "no command /play-on",
		"/move":                     "needs its move option",
		"/game resign now":          `does not understand "now"`,
		"/play players:7":           "players takes at most 6",
		"/play players:2.5":         "players takes a whole number",
		"/play players:NaN":         "players takes a whole number",
		"/play level:silly":         "level takes one of easy, hard",
		"/play opponent:@nobody":    "opponent takes a member",
		"/play players:2 players:3": "players is given twice",
	} {
		if err := r.ada.In(r.general).Type(typed).Ack(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", typed, err, want)
		}
	}
	r.Home().SetManager(r.ada, true)
	equal(t, "commands in a DM", len(r.ada.In(r.ada.DM()).Commands()), len(toyCommands)-1)
	r.ada.In(r.general).Type("/admin")
	equal(t, "the first that the bot gets", r.next().ApplicationCommandData().Name, "admin")
}

func TestAWaitFailsWithTheLastRefusal(t *testing.T) {
	r := newRig(t, sandbox.Options{Patience: time.Millisecond})
	r.refused("empty", r.post(r.general, object{}), 50006)
	_, err := r.ada.In(r.general).WaitMessage("a board", func(sandbox.Message) bool { return true })
	if !errors.Is(err, sandbox.ErrTimeout) || !strings.Contains(err.Error(), "50006") {
		t.Errorf("got %v", err)
	}
}

func TestSuggestions(t *testing.T) {
	r := online(t, sandbox.Options{})
	r.dg.AddHandler(func(_ *discordgo.Session, e *discordgo.InteractionCreate) {
		_ = r.respond(e.Interaction, 8, object{"choices": []object{{"name": "N1 to M5", "value": "N1-M5"}}})
	})
	for typed, want := range map[string]string{
		"/":                  "/play |/move |/game resign ",
		"/res":               "/game resign ",
		"/play pl":           "/play players:",
		"/play 3 ":           "/play 3 level:|/play 3 opponent:|/play 3 thread:|/play 3 record:",
		"/play players:3 L":  "/play players:3 level:",
		"/play level:":       "/play level:easy |/play level:hard ",
		"/play level: go":    "/play level:easy ",
		"/play opponent:@b":  "/play opponent:@Bob ",
		"/move ":             "/move N1-M5 ",
		"/move n1 ":          "/move N1-M5 ",
		"/move N1-M5 ":       "/move N1-M5 game:",
		"/move game:1 move:": "/move game:1 move:N1-M5 ",
		"/game resign ":      "",
	} {
		var lines []string
		for _, item := range r.ada.In(r.general).Suggest(typed).Items {
			lines = append(lines, item.Text)
		}
		equal(t, typed, strings.Join(lines, "|"), want)
	}
}
