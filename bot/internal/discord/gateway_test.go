package discord

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

func TestALostConnectionIsResumedOrReplaced(t *testing.T) {
	for name, tt := range map[string]struct {
		heartbeat time.Duration
		fault     func(*sandbox.Server)
		want      sandbox.GatewayStats
	}{
		"dropped":       {0, (*sandbox.Server).DropSockets, sandbox.GatewayStats{Identifies: 1, Resumes: 1}},
		"op 7":          {0, func(s *sandbox.Server) { s.SendOp(7, nil) }, sandbox.GatewayStats{Identifies: 1, Resumes: 1}},
		"code 4000":     {0, func(s *sandbox.Server) { s.CloseSockets(4000) }, sandbox.GatewayStats{Identifies: 1, Resumes: 1}},
		"silent":        {time.Second, func(s *sandbox.Server) { s.SetHeartbeatAcks(false) }, sandbox.GatewayStats{Identifies: 1, Resumes: 1}},
		"code 4009":     {0, func(s *sandbox.Server) { s.CloseSockets(4009) }, sandbox.GatewayStats{Identifies: 2}},
		"session ended": {0, (*sandbox.Server).InvalidateSessions, sandbox.GatewayStats{Identifies: 2}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, sandbox.Options{Heartbeat: tt.heartbeat}, Events{})
			tt.fault(s.srv)
			equal(t, receive(t, s.up), false)
			s.srv.SetHeartbeatAcks(true)
			if tt.want.Resumes > 0 {
				s.run("/play") // sent into the gap, and replayed
			}
			equal(t, receive(t, s.up), true)
			s.run("/play")
			tt.want.Connected = 1
			equal(t, s.srv.Gateway(), tt.want)
		})
	}
}

func TestFatalCloseCodesStopWithAdvice(t *testing.T) {
	for code, want := range map[int]error{4004: ErrBadToken, 4010: ErrRejected, 4011: ErrRejected, 4014: ErrRejected} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			s := newStage(t, sandbox.Options{}, Events{})
			s.srv.CloseSockets(code)
			equal(t, errors.Is(receive(t, s.stopped), want), true)
			equal(t, s.srv.Gateway().Identifies+s.srv.Gateway().Resumes, 1)
		})
	}
}

func TestShardsAndGuildEvents(t *testing.T) {
	heard := make(chan string, 100)
	s := newStage(t, sandbox.Options{Shards: 3}, Events{
		Ready: func(shard Shard, ids []string) {
			for _, id := range ids {
				heard <- fmt.Sprint("ready ", id, shard.Holds(id))
			}
		},
		GuildJoined:    func(id string) { heard <- "joined " + id },
		GuildRemoved:   func(id string) { heard <- "removed " + id },
		ChannelDeleted: func(_, id string) { heard <- "deleted " + id },
	})
	equal(t, s.srv.Gateway(), sandbox.GatewayStats{Identifies: 3, Connected: 3})
	home := s.srv.Home()
	equal(t, receive(t, heard), "ready "+home.ID+"true")

	home.SetOutage(true)
	home.SetOutage(false)
	s.srv.SendEvent("GUILD_CREATE", nil)
	s.srv.SendEvent("SOMETHING_NEW", []int{1})
	thread := s.channel.StartThread("game")
	thread.Delete()
	home.RemoveBot()
	home.AddBot()
	for _, want := range []string{"deleted " + thread.ID, "removed " + home.ID, "joined " + home.ID} {
		equal(t, receive(t, heard), want)
	}
}

func TestHandlersSurvivePanicsSeeNoRepeatsAndAreWaitedFor(t *testing.T) {
	var calls, finished atomic.Int32
	began, release := make(chan struct{}, 10), make(chan struct{})
	s := newStage(t, sandbox.Options{}, Events{Interaction: func(in *Interaction) {
		calls.Add(1)
		if in.Command == "play" {
			panic("a fault in one handler")
		}
		began <- struct{}{}
		<-release
		finished.Add(1)
	}})
	s.srv.Inject(sandbox.DuplicateInteraction)
	s.ada.In(s.channel).Type("/play")
	s.ada.In(s.channel).Type("/game move move:N1")
	receive(t, began)

	s.stop()
	check(t, s.srv.WaitFor("the goodbye", func() bool { return s.srv.Gateway().Connected == 0 }))
	equal(t, len(s.stopped), 0)
	close(release)
	check(t, receive(t, s.stopped))
	equal(t, []int32{calls.Load(), finished.Load()}, []int32{2, 1})
}

// scripted is a gateway that answers every Identify or Resume with a script.
type scripted struct {
	down      atomic.Int32 // REST calls still to fail
	remaining atomic.Int32
	greetings chan string // "op at path"
	script    func(n int) []string
	count     atomic.Int32
}

const readyEvent = `{"op":0,"s":1,"t":"READY","d":{"session_id":"s","resume_gateway_url":"wss://HOST/resume","guilds":[]}}`

func (g *scripted) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.HasPrefix(r.URL.Path, apiPath) {
		if g.down.Add(-1) >= 0 {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		// Each look finds a login more, so a spent allowance comes back.
		fmt.Fprintf(w, `{"url":"wss://%s/first","session_start_limit":{"total":1000,"remaining":%d,"reset_after":1}}`,
			r.Host, g.remaining.Add(1))
		return
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer conn.Close()
	_ = conn.WriteMessage(websocket.TextMessage, []byte(`{"op":10,"d":{"heartbeat_interval":40000}}`))
	for {
		var msg struct{ Op int }
		if conn.ReadJSON(&msg) != nil {
			return
		}
		if msg.Op == 1 {
			continue
		}
		g.greetings <- fmt.Sprint(msg.Op, " at ", r.URL.Path)
		for _, line := range g.script(int(g.count.Add(1))) {
			_ = conn.WriteMessage(websocket.TextMessage, []byte(strings.ReplaceAll(line, "HOST", r.Host)))
		}
	}
}

func (g *scripted) listen(t *testing.T, events Events) {
	g.greetings = make(chan string, 1000)
	// Like Discord it has TLS and HTTP/2, which a WebSocket must do without.
	srv := httptest.NewUnstartedServer(g)
	srv.EnableHTTP2 = true
	srv.StartTLS()
	c := New(Config{Token: testToken, URL: srv.URL, Second: time.Millisecond})
	c.transport.TLSClientConfig = &tls.Config{RootCAs: srv.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs}
	t.Cleanup(srv.Close)
	t.Cleanup(c.Close)
	stopped := make(chan error)
	go func() { stopped <- c.Listen(t.Context(), events) }()
	t.Cleanup(func() { check(t, receive(t, stopped)) })
}

func TestMessagesThatDeadlockOrStormDiscordgo(t *testing.T) {
	t.Parallel()
	long := `{"op":0,"s":2,"t":"GUILD_CREATE","d":{"id":"7","name":"` + strings.Repeat("x", 70000) + `"}}`
	scripts := [][]string{
		{`{"op":7}`},
		{`{"op":9,"d":false}`},
		{`{"op":11}`, `null`, readyEvent, `{"op":7}`},
		{`{"op":9,"d":false}`},
		{readyEvent, long},
	}
	g := &scripted{script: func(n int) []string { return scripts[n-1] }}
	g.remaining.Store(900)
	joined := make(chan string, 1)
	g.listen(t, Events{GuildJoined: func(id string) { joined <- id }})
	for _, want := range []string{"2 at /first", "2 at /first", "2 at /first", "6 at /resume", "2 at /first"} {
		equal(t, receive(t, g.greetings), want)
	}
	equal(t, receive(t, joined), "7")
}

func TestAnOutageAndSpentLoginsAreWaitedOut(t *testing.T) {
	t.Parallel()
	g := &scripted{script: func(int) []string { return []string{readyEvent} }}
	g.down.Store(3 * maxAttempts)
	g.listen(t, Events{})
	receive(t, g.greetings)
	equal(t, g.remaining.Load() > loginReserve, true)
}

func TestLoginsAreCappedAndPaced(t *testing.T) {
	s := newShard(&gateway{client: New(Config{})}, Shard{0, 1}, make(lane, 1))
	logins, began := 0, time.Now()
	for second := range 24 * 60 * 60 {
		if s.logins.AllowN(began.Add(time.Duration(second)*time.Second), 1) {
			logins++
		}
	}
	equal(t, logins > 500 && logins <= 510, true)

	// With the allowance spent, a login gives up before it sends anything.
	s.lane <- time.Time{}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	s.client = serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") })
	s.client.cfg.Second = time.Second
	equal(t, s.login(ctx) != nil, true)
	equal(t, (<-s.lane).Sub(began) >= loginSpacing*time.Second, true)
}
