package sandbox_test

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

// link is a bare gateway connection, for what discordgo would never send or hides.
type link struct {
	*rig
	conn    *websocket.Conn
	seq     int
	session string
	data    object
}

func (r *rig) dial() *link {
	r.t.Helper()
	conn, answer, err := websocket.DefaultDialer.Dial("ws"+r.URL()[len("http"):]+"/gateway?v=10&encoding=json", nil)
	r.ok(err)
	r.ok(answer.Body.Close())
	r.t.Cleanup(func() { _ = conn.Close() })
	l := &link{rig: r, conn: conn}
	l.expect("op 10")
	return l
}

func (l *link) send(op int, data any) { l.ok(l.conn.WriteJSON(object{"op": op, "d": data})) }

func (r *rig) identity() object { return object{"token": r.Token(), "intents": 1} }

func (r *rig) identify() *link {
	r.t.Helper()
	l := r.dial()
	l.send(2, r.identity())
	l.expect("READY", "GUILD_CREATE")
	return l
}

func (l *link) resume() *link {
	l.t.Helper()
	next := l.dial()
	next.session = l.session
	next.send(6, object{"token": l.Token(), "session_id": l.session, "seq": l.seq})
	return next
}

// expect reads events by name, other payloads as "op N", and closes as "close N".
func (l *link) expect(want ...string) {
	l.t.Helper()
	for _, name := range want {
		var p struct {
			Op, S int
			T     string
			D     any
		}
		l.ok(l.conn.SetReadDeadline(time.Now().Add(10 * time.Second)))
		err := l.conn.ReadJSON(&p)
		if closed := (*websocket.CloseError)(nil); errors.As(err, &closed) {
			p.T = "close " + strconv.Itoa(closed.Code)
		} else if l.ok(err); p.Op != 0 {
			p.T = "op " + strconv.Itoa(p.Op)
		}
		l.seq = max(l.seq, p.S)
		if l.data, _ = p.D.(object); p.T == "READY" {
			l.session = l.data["session_id"].(string)
		}
		equal(l.t, "the gateway sent", p.T, name)
	}
}

func TestCloseCodes(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	for _, c := range []struct {
		op   int
		data any
		want string
	}{
		{99, nil, "close 4001"},
		{2, with(r.identity(), "padding", text(2048)), "close 4002"},
		{3, nil, "close 4003"},
		{2, with(r.identity(), "token", "wrong"), "close 4004"},
		{2, with(r.identity(), "shard", []int{2, 2}), "close 4010"},
		{2, with(r.identity(), "intents", 1<<30), "close 4013"},
		{2, with(r.identity(), "intents", 1<<15), "close 4014"},
		{1, nil, "op 11"},
	} {
		l := r.dial()
		l.send(c.op, c.data)
		l.expect(c.want)
	}
	l := r.identify()
	l.send(2, r.identity())
	l.expect("close 4005")
	l.seq += 10
	l.resume().expect("close 4007")
}

func TestResumeReplaysUnlessTheClientClosedCleanly(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	l := r.identify()
	r.DropSockets()
	r.Channel("new").Delete()
	l = l.resume()
	l.expect("CHANNEL_CREATE", "CHANNEL_DELETE", "RESUMED")

	r.ok(l.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(1000, "")))
	r.ok(r.WaitFor("the close", func() bool { return r.Gateway().Connected == 0 }))
	l = l.resume()
	l.expect("op 9")
	l.send(2, r.identity())
	l.expect("READY")
	equal(t, "counts", r.Gateway(), sandbox.GatewayStats{Identifies: 2, Resumes: 2, Connected: 1})
}

func TestAnOutageIsNotARemoval(t *testing.T) {
	r := newRig(t, sandbox.Options{})
	l := r.identify()
	r.Home().SetOutage(true)
	l.expect("GUILD_DELETE")
	equal(t, "unavailable", l.data["unavailable"], any(true))
	r.Home().SetOutage(false)
	r.Home().RemoveBot()
	l.expect("GUILD_CREATE", "GUILD_DELETE")
	equal(t, "unavailable", l.data["unavailable"], nil)
}

func TestEachShardGetsItsOwnGuilds(t *testing.T) {
	r := newRig(t, sandbox.Options{Shards: 2})
	r.AddGuild("Second")
	r.ok(r.register(slash("play")))
	equal(t, "shards advised", must(r.dg.GatewayBot()).Shards, 2)
	equal(t, "with no session", r.ada.In(r.general).Command("play").Ack(), sandbox.ErrOffline)
	for shard := range 2 {
		l := r.dial()
		l.send(2, with(r.identity(), "shard", []int{shard, 2}))
		l.expect("READY", "GUILD_CREATE")
		equal(t, "the guild's shard", must(strconv.Atoi(l.data["id"].(string)))>>22%2, shard)
		l.send(1, l.seq)
		l.expect("op 11")
	}
	r.ok(r.WaitReady())
}

func TestIdentifiesArePacedAndCapped(t *testing.T) {
	r := newRig(t, sandbox.Options{RateLimits: true})
	l := r.identify()
	r.InvalidateSessions()
	l.send(2, r.identity())
	l.expect("op 9", "op 9")
	for range 999 {
		r.clock.Advance(5 * time.Second)
		l.send(2, r.identity())
		l.expect("READY", "GUILD_CREATE")
		r.InvalidateSessions()
		l.expect("op 9")
	}
	equal(t, "starts left", must(r.dg.GatewayBot()).SessionStartLimit.Remaining, 0)
	l.send(2, r.identity())
	l.expect("close 4004")
	r.refused("the token afterwards", errOf(r.dg.User("@me")), 401)
}
