package binarytest

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

func TestMain(m *testing.M) { os.Exit(Main(m)) }

// site is a host, the stand-in, and a member in one of its channels.
type site struct {
	*Host
	srv *sandbox.Server
	ada *sandbox.Client
}

func newSite(t *testing.T) *site {
	t.Parallel()
	srv, err := sandbox.Start(sandbox.Options{Patience: patience})
	check(t, err)
	t.Cleanup(func() { srv.Close() })
	s := &site{NewHost(t, srv.URL(), srv.Token()), srv, srv.Member("Ada").In(srv.Channel("general"))}
	s.Env = append(s.Env, "STARHOP_THINK_TIME=10ms", "STARHOP_LOG_LEVEL=debug")
	return s
}

func (s *site) run(args ...string) *Process {
	s.t.Helper()
	bot := s.Start(append([]string{"run"}, args...)...)
	bot.Await("connected to Discord")
	check(s.t, s.srv.WaitReady())
	return bot
}

func (s *site) stop(bot *Process) {
	s.t.Helper()
	bot.Signal(syscall.SIGTERM)
	bot.Expect(0)
	if strings.Contains(bot.Output(), s.srv.Token()) {
		s.t.Errorf("the token is in the log:\n%s", bot.Output())
	}
}

// startGame has Ada accept Bob's challenge, so that no computer moves.
func (s *site) startGame() (bob *sandbox.Client) {
	s.t.Helper()
	member := s.srv.Member("Bob")
	invitation, err := s.ada.Command("challenge", sandbox.Opt("opponent", member)).Reply()
	check(s.t, err)
	bob = member.In(s.srv.Channel("general"))
	_, err = bob.Tap(invitation, "Accept").Reply()
	check(s.t, err)
	return bob
}

func (s *site) move(member *sandbox.Client, move string) {
	s.t.Helper()
	_, err := member.Type("/move " + move).Reply()
	check(s.t, err)
}

func (s *site) expectRecord(has, lacks string) {
	s.t.Helper()
	reply, err := s.ada.Command("game export").Reply()
	check(s.t, err)
	if len(reply.Attachments) != 1 {
		s.t.Fatalf("no record in %q", reply.Text())
	}
	if record := string(reply.Attachments[0].Data); !strings.Contains(record, has) || strings.Contains(record, lacks) {
		s.t.Errorf("want %s and not %s in:\n%s", has, lacks, record)
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestATokenIsAllThatHostingTakes(t *testing.T) {
	s := newSite(t)
	bot := s.run()
	bot.Await("client_id=" + s.srv.Bot().ID + "&scope=bot+applications.commands&permissions=309237763072")
	bot.Await(string(filepath.Separator) + "starhop.db")
	check(t, s.ada.Type("/play").Ack())
	_, err := s.ada.WaitMessage("a board", func(m sandbox.Message) bool { return len(m.Attachments) > 0 })
	check(t, err)

	s.Start("run").Expect(1, "another process is using the database")
	s.stop(bot)
	if left, _ := os.ReadDir(s.Dir); len(left) != 1 {
		t.Errorf("the folder holds %v, want the database alone", left)
	}
}

func TestBackupWhileRunningAndRestore(t *testing.T) {
	s := newSite(t)
	bot := s.run()
	bob := s.startGame()
	s.move(s.ada, "N1-M5")
	s.Start("backup", "early.db").Expect(0)
	s.move(bob, "D1-E6")
	s.expectRecord("D1-E6", "P1")
	s.Start("restore", "early.db").Expect(1, "stop the bot")
	bot.Kill()

	restore := s.Start("restore", "early.db")
	restore.Expect(0, "starhop.db.replaced-")
	bot = s.run()
	s.expectRecord("N1-M5", "D1-E6")
	s.stop(bot)

	s.Start("restore", regexp.MustCompile(`starhop.db.replaced-[\d-]+`).FindString(restore.Output())).Expect(0)
	s.run()
	s.expectRecord("D1-E6", "P1")
}

func TestSIGTERMFinishesTheWorkInHand(t *testing.T) {
	s := newSite(t)
	bot := s.run()
	s.startGame()

	// The answer to a move is held up, and then fails, until the bot has left the gateway.
	arrived := make(chan struct{})
	var once sync.Once
	s.srv.Intercept(func(r sandbox.Request) (refusal *sandbox.Error) {
		if strings.HasSuffix(r.Route, "/callback") {
			once.Do(func() {
				close(arrived)
				_ = s.srv.WaitFor("the goodbye", func() bool { return s.srv.Gateway().Connected == 0 })
				refusal = &sandbox.Error{Status: http.StatusBadGateway}
			})
		}
		return refusal
	})
	move := s.ada.Type("/move N1-M5")
	<-arrived
	s.stop(bot)
	_, err := move.Reply()
	check(t, err)

	s.run()
	s.expectRecord("N1-M5", "D1")
}

func TestAWrongTokenStopsTheBot(t *testing.T) {
	s := newSite(t)
	good := s.srv.Token()
	for token, advice := range map[string]string{
		"":                        "starhop sandbox",
		"Bot " + good:             `the word "Bot"`,
		`"` + good + `"`:          "quotes",
		strings.Repeat("aB3_", 8): "client secret",
		good + "x":                "Reset Token",
	} {
		s.Env = append(s.Env, "STARHOP_TOKEN="+token)
		for _, command := range []string{"run", "doctor"} {
			p := s.Start(command)
			if p.Expect(1, advice); strings.Contains(p.Output(), good) {
				t.Errorf("the token is in the output:\n%s", p.Output())
			}
		}
	}
	if logins := s.srv.Gateway().Identifies; logins != 0 {
		t.Errorf("%d logins were tried", logins)
	}

	s.Env = append(s.Env, "STARHOP_TOKEN="+good)
	bot := s.run()
	s.srv.ResetToken()
	bot.Expect(1, "Reset Token")
}

func TestDiscordBeingDownAtStartIsWaitedOut(t *testing.T) {
	s := newSite(t)
	s.srv.SetDown(true)
	stopped := s.Start("run", "--database", "other.db")
	bot := s.Start("run", "--monitor-listen", ":0")
	s.Start("doctor", "--database", "none.db").Expect(1, "cannot be reached")
	bot.Await("will keep trying")
	stopped.Await("will keep trying")
	s.stop(stopped)

	address := regexp.MustCompile(`/metrics" address=(\S+)`).FindStringSubmatch(bot.Output())[1]
	expect := func(path, want string) {
		t.Helper()
		resp, err := http.Get("http://" + address + path)
		check(t, err)
		defer resp.Body.Close()
		if body, _ := io.ReadAll(resp.Body); !strings.Contains(string(body), want) {
			t.Errorf("%s: want %q in %s", path, want, body)
		}
	}
	expect("/healthz", "not connected")

	s.srv.SetDown(false)
	check(t, s.srv.WaitReady())
	check(t, s.ada.Type("/help").Ack())
	expect("/healthz", "ok")
	expect("/metrics", `status="503"`)
}

func TestDoctor(t *testing.T) {
	s := newSite(t)
	s.Env = append(s.Env, "STARHOP_BACKUP_DIR=copies")
	s.Start("doctor").Expect(0, "will be created", "every permission")

	bot := s.run()
	bot.Await("made a scheduled backup")
	s.Start("doctor", "--allowed-servers", "1234").Expect(0,
		"the bot is running on it", "the latest in copies", "lists 1234", "oauth2/authorize")
	s.Start("doctor", "--rebuild").Expect(1, "another process")
	s.stop(bot)
	s.Start("doctor", "--rebuild").Expect(0, "is sound")

	check(t, os.Truncate(filepath.Join(s.Dir, "starhop.db"), 3*int64(os.Getpagesize())))
	s.Start("doctor").Expect(1, "starhop restore")
	s.Start("run").Expect(1, "starhop restore")
	if logins := s.srv.Gateway().Identifies; logins != 1 {
		t.Errorf("%d logins, want the bot's one", logins)
	}
}

func TestTheSandboxLeavesARealBotsSettingsAlone(t *testing.T) {
	s := newSite(t)
	s.Env = append(s.Env, "STARHOP_DATABASE=real.db", "STARHOP_BACKUP_DIR=copies")
	p := s.Start("sandbox")
	p.Await("\nhttp://127.0.0.1:")
	p.Signal(os.Interrupt)
	p.Expect(0)
	if left, _ := os.ReadDir(s.Dir); len(left) > 0 || len(s.srv.Requests()) > 0 {
		t.Errorf("it left %v, and sent %v", left, s.srv.Requests())
	}
}
