package sandbox_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

func TestPermissions(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	equal(t, "the default set", sandbox.DefaultPermissions, 309237763072)
	r.ok(r.ada.In(r.general).Say("hi"))
	hers := last(r.general.Messages()).ID
	thread := r.general.StartThread("side")
	for name, c := range map[string]struct {
		without int64
		do      func() error
		code    int
	}{
		"view":           {sandbox.PermViewChannel, func() error { return errOf(r.dg.Channel(thread.ID)) }, 50001},
		"send":           {sandbox.PermSendMessages, func() error { return r.post(r.general, hello) }, 50013},
		"send in thread": {sandbox.PermSendMessagesInThreads, func() error { return r.post(thread, hello) }, 50013},
		"embed":          {sandbox.PermEmbedLinks, func() error { return r.post(r.general, embed(object{"title": "t"})) }, 50013},
		"attach":         {sandbox.PermAttachFiles, func() error { return r.post(r.general, hello, picture("a.png")) }, 50013},
		"create thread":  {sandbox.PermCreatePublicThreads, func() error { return errOf(r.dg.ThreadStart(r.general.ID, "t", 11, 60)) }, 50013},
		"reply": {sandbox.PermReadHistory, func() error {
			return r.post(r.general, with(hello, "message_reference", object{"message_id": hers}))
		}, 160002},
	} {
		r.general.SetPermissions(sandbox.DefaultPermissions &^ c.without)
		r.refused(name+" without the right", c.do(), c.code)
		r.general.SetPermissions(sandbox.DefaultPermissions)
		r.refused(name+" with it", c.do(), 0)
	}
	r.refused("editing another's", errOf(r.dg.ChannelMessageEdit(r.general.ID, hers, "x")), 50005)
	r.refused("deleting another's", r.dg.ChannelMessageDelete(r.general.ID, hers), 50013)
}

func TestThreads(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	start := must(r.dg.ChannelMessageSend(r.general.ID, "start"))
	made := must(r.dg.MessageThreadStart(r.general.ID, start.ID, "game", 60))
	thread := r.ChannelByID(made.ID)
	equal(t, "the thread's id", made.ID, start.ID)
	r.refused("a second", errOf(r.dg.MessageThreadStart(r.general.ID, start.ID, "again", 60)), 160004)
	r.refused("in a thread", errOf(r.dg.ThreadStart(made.ID, "t", 11, 60)), 50024)
	r.refused("a long name", errOf(r.dg.ThreadStart(r.general.ID, text(101), 11, 60)), 50035)
	r.refused("private, for want of a type", errOf(r.raw("POST", "channels/"+r.general.ID+"/threads", object{"name": "t"})), 50013)

	board := must(r.dg.ChannelMessageSend(made.ID, "board"))
	edit := func() error { return errOf(r.dg.ChannelMessageEdit(made.ID, board.ID, "moved")) }
	r.clock.Advance(61 * time.Minute)
	r.refused("editing after an idle hour", edit(), 50083)
	r.refused("adding a member", r.dg.ThreadMemberAdd(made.ID, r.ada.ID), 50083)
	r.ok(r.post(thread, hello))
	r.refused("editing once a message has reopened it", edit(), 0)
	r.refused("archiving its own", errOf(r.dg.ChannelEdit(made.ID, &discordgo.ChannelEdit{Archived: new(true)})), 0)
	equal(t, "archived", thread.Archived(), true)

	thread.Lock()
	r.refused("sending when locked", r.post(thread, hello), 160005)
	r.refused("reopening when locked", errOf(r.dg.ChannelEdit(made.ID, &discordgo.ChannelEdit{Archived: new(false)})), 160005)
	r.refused("deleting a message", r.dg.ChannelMessageDelete(made.ID, board.ID), 0)
	r.refused("deleting it again", r.dg.ChannelMessageDelete(made.ID, board.ID), 10008)
	r.general.Delete()
	r.refused("after its channel went", r.post(thread, hello), 10003)
}

func TestDirectMessages(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	equal(t, "the channel", must(r.dg.UserChannelCreate(r.ada.ID)).ID, r.ada.DM().ID)
	r.ok(r.post(r.ada.DM(), hello))
	equal(t, "notifications", len(r.ada.Notifications()), 1)
	equal(t, "what Bob sees of it", len(r.bob.In(r.ada.DM()).Messages()), 0)
	r.ada.BlockDMs(true)
	r.refused("blocked", r.post(r.ada.DM(), hello), 50007)
	r.Home().Leave(r.bob)
	r.refused("no shared guild", r.post(r.bob.DM(), hello), 50278)
}

func TestLookUps(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	second := r.AddGuild("Second")
	second.SetNick(r.ada, "Countess")
	equal(t, "the bot", must(r.dg.User("@me")).ID, r.Bot().ID)
	equal(t, "the application", must(r.dg.Application("@me")).ID, r.Bot().ID)
	equal(t, "a nick", must(r.dg.GuildMember(second.ID, r.ada.ID)).Nick, "Countess")
	r.refused("a stranger", errOf(r.dg.GuildMember(second.ID, r.bob.ID)), 10007)
	equal(t, "the second page of guilds", must(r.dg.UserGuilds(1, "", r.Home().ID, false))[0].Name, "Second")
	second.RemoveBot()
	equal(t, "guilds left", len(must(r.dg.UserGuilds(200, "", "", false))), 1)
	r.refused("a guild that it has left", errOf(r.dg.Guild(second.ID)), 10004)
	r.refused("an old version", errOf(r.raw("GET", "v6/users/@me", nil)), 50041)
	r.refused("no such route", errOf(r.raw("GET", "nothing", nil)), 404)
	r.dg.Token = "Bot wrong"
	r.refused("a wrong token", errOf(r.dg.User("@me")), 401)
}

func TestRateLimits(t *testing.T) {
	r := newRig(t, sandbox.Options{RateLimits: true})
	limited := func(err error) time.Duration {
		if limit := (*discordgo.RateLimitError)(nil); errors.As(err, &limit) {
			return limit.RetryAfter
		}
		r.ok(err)
		return 0
	}
	for range 5 {
		equal(t, "within the bucket", limited(r.post(r.general, hello)), 0)
	}
	r.clock.Advance(2 * time.Second)
	equal(t, "the sixth", limited(r.post(r.general, hello)), 3*time.Second)
	r.clock.Advance(3 * time.Second)
	for i := range 50 {
		equal(t, "within the global limit", limited(r.post(r.Channel(text(i+1)), hello)), 0)
	}
	equal(t, "the 51st", limited(r.post(r.general, hello)), time.Second)
	equal(t, "its scope", last(r.Refused()).Detail, "rate limited: global")

	r.clock.Advance(time.Second)
	header := r.get("/api/v10/users/@me", func(*http.Request) {}).Header
	equal(t, "remaining", header.Get("X-RateLimit-Remaining"), "4")
	equal(t, "reset after", header.Get("X-RateLimit-Reset-After"), "5.000")
}

func (r *rig) get(path string, change func(*http.Request)) http.Response {
	req := must(http.NewRequestWithContext(r.t.Context(), http.MethodGet, r.URL()+path, nil))
	req.Header.Set("Authorization", "Bot "+r.Token())
	req.Header.Set("User-Agent", r.dg.UserAgent)
	change(req)
	answer := must(http.DefaultClient.Do(req))
	r.ok(answer.Body.Close())
	return *answer
}

func TestOnlyItsOwnAddressIsAnswered(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	status := func(change func(*http.Request)) int { return r.get("/api/v10/users/@me", change).StatusCode }
	equal(t, "its own origin", status(func(q *http.Request) { q.Header.Set("Origin", r.URL()) }), 200)
	equal(t, "another origin", status(func(q *http.Request) { q.Header.Set("Origin", "http://elsewhere.invalid") }), 403)
	equal(t, "another host", status(func(q *http.Request) { q.Host = "elsewhere.invalid" }), 403)
	equal(t, "no user agent", status(func(q *http.Request) { q.Header.Del("User-Agent") }), 403)
	if _, err := sandbox.Start(sandbox.Options{Listen: "0.0.0.0:0"}); err == nil || !strings.Contains(err.Error(), "loopback only") {
		t.Errorf("listening everywhere: got %v", err)
	}
}
