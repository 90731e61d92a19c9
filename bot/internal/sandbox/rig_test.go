package sandbox_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/jonboulle/clockwork"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

type object = map[string]any

// rig is a stand-in with a real discordgo session, through which a test plays the bot.
type rig struct {
	*sandbox.Server
	t        testing.TB
	clock    *clockwork.FakeClock
	dg       *discordgo.Session
	general  *sandbox.Channel
	ada, bob *sandbox.Member
	received chan *discordgo.Interaction
}

// redirect sends discordgo's requests to the stand-in, and nowhere else.
type redirect struct {
	host string
	next http.RoundTripper
}

func (d redirect) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host, r.Host = "http", d.host, d.host
	return d.next.RoundTrip(r)
}

func newRig(t testing.TB, opts sandbox.Options) *rig {
	t.Helper()
	r := &rig{t: t, clock: clockwork.NewFakeClock(), received: make(chan *discordgo.Interaction, 16)}
	opts.Clock = r.clock
	r.Server = must(sandbox.Start(opts))
	t.Cleanup(r.Close)
	r.general, r.ada, r.bob = r.Channel("general"), r.Member("Ada"), r.Member("Bob")
	r.dg = must(discordgo.New("Bot " + r.Token()))
	r.dg.Client.Transport = redirect{strings.TrimPrefix(r.URL(), "http://"), &http.Transport{}}
	r.dg.MaxRestRetries, r.dg.ShouldRetryOnRateLimit, r.dg.ShouldReconnectOnError = 0, false, false
	r.dg.Identify.Intents, r.dg.LogLevel = discordgo.IntentsGuilds, -1
	return r
}

var toyCommands = []*discordgo.ApplicationCommand{
	{Name: "play", Description: "Play", Options: []*discordgo.ApplicationCommandOption{
		{Type: 4, Name: "players", Description: "Seats", MinValue: new(2.0), MaxValue: 6},
		{Type: 3, Name: "level", Description: "Level", Choices: []*discordgo.ApplicationCommandOptionChoice{
			{Name: "Easy going", Value: "easy"}, {Name: "Hard", Value: "hard"},
		}},
		{Type: 6, Name: "opponent", Description: "Who"},
		{Type: 5, Name: "thread", Description: "In a thread"},
		{Type: 11, Name: "record", Description: "A file"},
	}},
	{Name: "move", Description: "Move", Options: []*discordgo.ApplicationCommandOption{
		{Type: 3, Name: "move", Description: "The move", Required: true, Autocomplete: true},
		{Type: 4, Name: "game", Description: "The game"},
	}},
	{Name: "game", Description: "A game", Options: []*discordgo.ApplicationCommandOption{{Type: 1, Name: "resign", Description: "Resign"}}},
	{Name: "admin", Description: "Manage", DefaultMemberPermissions: new(sandbox.PermManageGuild), DMPermission: new(false)},
	{Name: "Challenge", Type: discordgo.UserApplicationCommand},
}

// online connects the session and registers the toy commands.
func online(t testing.TB, opts sandbox.Options) *rig {
	t.Helper()
	r := newRig(t, opts)
	r.dg.AddHandler(func(_ *discordgo.Session, e *discordgo.InteractionCreate) { r.received <- e.Interaction })
	r.ok(r.dg.Open())
	must(r.dg.ApplicationCommandBulkOverwrite(r.Bot().ID, "", toyCommands))
	r.ok(r.WaitReady())
	return r
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func errOf[T any](_ T, err error) error { return err }

func (r *rig) ok(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// refused checks the code with which a request failed; 0 stands for success.
func (r *rig) refused(what string, err error, code int) {
	r.t.Helper()
	got := 0
	if rest := (*discordgo.RESTError)(nil); errors.As(err, &rest) {
		got = cmp.Or(cmp.Or(rest.Message, &discordgo.APIErrorMessage{}).Code, rest.Response.StatusCode)
	} else if err != nil {
		got = -1
	}
	if got != code {
		r.t.Errorf("%s: got %v, want code %d", what, err, code)
	}
}

func (r *rig) next() *discordgo.Interaction {
	r.t.Helper()
	select {
	case i := <-r.received:
		return i
	case <-time.After(10 * time.Second):
		r.t.Fatal("the bot received no interaction")
		return nil
	}
}

// play has Ada run /play, and returns both ends of the interaction.
func (r *rig) play() (*sandbox.Interaction, *discordgo.Interaction) {
	r.t.Helper()
	return r.ada.In(r.general).Command("play"), r.next()
}

func (r *rig) respond(i *discordgo.Interaction, kind int, data object) error {
	return errOf(r.raw("POST", "interactions/"+i.ID+"/"+i.Token+"/callback", object{"type": kind, "data": data}))
}

// raw sends what discordgo's own types cannot say. The path may start with a version.
func (r *rig) raw(method, path string, body any, files ...*discordgo.File) ([]byte, error) {
	if !strings.HasPrefix(path, "v") {
		path = "v9/" + path
	}
	kind, data := "application/json", must(json.Marshal(body))
	if len(files) > 0 {
		kind, data, _ = discordgo.MultipartBodyWithJSON(body, files)
	}
	return r.dg.RequestWithLockedBucket(method, r.URL()+"/api/"+path, kind, data, discordgo.NewRatelimiter().LockBucket(""), 0)
}

func (r *rig) post(ch *sandbox.Channel, body object, files ...*discordgo.File) error {
	return errOf(r.raw("POST", "channels/"+ch.ID+"/messages", body, files...))
}

func last[T any](list []T) T { return list[len(list)-1] }

func row(controls ...object) object { return object{"type": 1, "components": controls} }

func button(label string) object {
	return object{"type": 2, "style": 1, "label": label, "custom_id": "id-" + label}
}

var hello = object{"content": "hello"}
