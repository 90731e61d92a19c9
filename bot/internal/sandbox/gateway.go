package sandbox

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	intentGuilds         = 1 << 0
	intentGuildMessages  = 1 << 9
	intentDirectMessages = 1 << 12
	privilegedIntents    = 1<<1 | 1<<8 | 1<<15
	knownIntents         = 1<<17 - 1 | 1<<20 | 1<<21 | 1<<24 | 1<<25

	dailyIdentifies = 1000
	identifyPause   = 5 * time.Second
	guildsPerShard  = 2500
	replayEvents    = 2048
)

// GatewayStats count what the bot has done at the gateway.
type GatewayStats struct {
	// Identifies and Resumes count attempts, refused ones too.
	Identifies, Resumes int
	// Connected counts the sessions that have a socket now.
	Connected int
}

type gateway struct {
	stats    GatewayStats
	sockets  []*socket
	sessions []*session
	logins   []time.Time // identifies in the last day
	silent   bool
}

// session is a shard's stream of events, which outlives its socket.
type session struct {
	id            string
	shard, shards int
	intents       int
	sequence      int
	recent        [][]byte // the events up to sequence, for replay
	socket        *socket
	ended         bool
}

// Gateway reports on the bot's connections.
func (s *Server) Gateway() GatewayStats {
	return read(s, func() GatewayStats {
		stats := s.gateway.stats
		for _, n := range s.gateway.sessions {
			if n.connected() {
				stats.Connected++
			}
		}
		return stats
	})
}

// DropSockets cuts every connection without a close frame.
func (s *Server) DropSockets() { s.eachSocket((*socket).drop) }

// CloseSockets closes every connection with this code.
func (s *Server) CloseSockets(code int) { s.eachSocket(func(k *socket) { k.close(code) }) }

// InvalidateSessions ends every session that has a socket, with opcode 9.
func (s *Server) InvalidateSessions() { s.eachSocket((*socket).invalidate) }

// SendOp sends any opcode on every connection.
func (s *Server) SendOp(op int, data any) {
	s.eachSocket(func(k *socket) {
		if op == opInvalidSession && data != true {
			k.invalidate()
		} else {
			k.send(op, data)
		}
	})
}

// SendEvent dispatches any event to shard 0.
func (s *Server) SendEvent(name string, data any) {
	s.update(func() { s.dispatch(nil, 0, name, data) })
}

// SetHeartbeatAcks stops or restarts the answers to heartbeats.
func (s *Server) SetHeartbeatAcks(answer bool) { s.update(func() { s.gateway.silent = !answer }) }

func (s *Server) eachSocket(do func(*socket)) {
	s.update(func() {
		for _, k := range s.gateway.sockets {
			do(k)
		}
	})
}

func (gw *gateway) forget(k *socket) {
	if k.session != nil {
		k.session.socket, k.session = nil, nil
	}
	gw.sockets = slices.DeleteFunc(gw.sockets, func(other *socket) bool { return other == k })
}

// complete reports whether every shard is connected.
func (gw *gateway) complete() bool {
	shards := map[[2]int]bool{}
	for _, n := range gw.sessions {
		if n.connected() {
			shards[[2]int{n.shard, n.shards}] = true
			if len(shards) >= n.shards {
				return true
			}
		}
	}
	return false
}

func (n *session) connected() bool { return !n.ended && n.socket != nil && !n.socket.closing }

// carries reports whether a guild's events, or with nil those of direct
// messages, go to this session.
func (n *session) carries(g *Guild) bool {
	if g == nil {
		return n.shard == 0
	}
	id, _ := strconv.ParseInt(g.ID, 10, 64)
	return id>>22%int64(n.shards) == int64(n.shard) && g.has(g.s.bot)
}

// dispatch sends an event to each session that asked for it, and reports
// whether there was one.
func (s *Server) dispatch(g *Guild, intent int, name string, data any) bool {
	var encoded []byte
	for _, n := range s.gateway.sessions {
		if !n.ended && n.intents&intent == intent && n.carries(g) {
			if encoded == nil {
				encoded = encode(data)
			}
			n.emit(name, encoded)
		}
	}
	return encoded != nil
}

func (n *session) emit(name string, data []byte) {
	n.sequence++
	payload := fmt.Appendf(make([]byte, 0, len(data)+64), `{"op":%d,"t":%q,"s":%d,"d":%s}`, opDispatch, name, n.sequence, data)
	if len(n.recent) == replayEvents {
		n.recent[0], n.recent = nil, n.recent[1:]
	}
	n.recent = append(n.recent, payload)
	if n.socket != nil {
		n.socket.queue(frame{payload: payload})
	}
}

// login is the body of an Identify or a Resume.
type login struct {
	Token     string `json:"token"`
	Intents   *int   `json:"intents"`
	Shard     []int  `json:"shard"`
	SessionID string `json:"session_id"`
	Sequence  int    `json:"seq"`
}

func (s *Server) logIn(k *socket, op int, data []byte) int {
	start, count := s.resume, &s.gateway.stats.Resumes
	if op == opIdentify {
		start, count = s.identify, &s.gateway.stats.Identifies
	}
	*count++
	var l login
	switch {
	case json.Unmarshal(data, &l) != nil:
		return closeDecodeError
	case k.session != nil:
		return closeAlreadyAuthenticated
	case s.tokenReset || strings.TrimPrefix(l.Token, "Bot ") != s.token:
		return closeAuthenticationFailed
	}
	return start(k, l)
}

func (s *Server) identify(k *socket, l login) int {
	if l.Shard == nil {
		l.Shard = []int{0, 1}
	}
	gw, now := &s.gateway, s.now()
	gw.logins = since(gw.logins, now.Add(-24*time.Hour))
	switch {
	case l.Intents == nil || *l.Intents&^knownIntents != 0:
		return closeInvalidIntents
	case *l.Intents&privilegedIntents != 0:
		return closeDisallowedIntents
	case len(l.Shard) != 2 || l.Shard[0] < 0 || l.Shard[0] >= l.Shard[1]:
		return closeInvalidShard
	case len(gw.logins) >= dailyIdentifies:
		s.tokenReset = true
		return closeAuthenticationFailed
	case s.opts.RateLimits && len(since(gw.logins, now.Add(-identifyPause))) > 0:
		k.invalidate()
		return 0
	}
	gw.logins = append(gw.logins, now)
	n := &session{id: rand.Text(), shard: l.Shard[0], shards: l.Shard[1], intents: *l.Intents, socket: k}
	guilds := slices.DeleteFunc(slices.Clone(s.guilds), func(g *Guild) bool { return !n.carries(g) })
	if len(guilds) > guildsPerShard {
		return closeShardingRequired
	}
	// A shard that starts afresh will not come back for what it left.
	gw.sessions = slices.DeleteFunc(gw.sessions, func(old *session) bool {
		return old.ended || old.shard == n.shard && !old.connected()
	})
	gw.sessions, k.session = append(gw.sessions, n), n
	s.greet(n, guilds)
	return 0
}

func (s *Server) greet(n *session, guilds []*Guild) {
	stubs := []object{}
	for _, g := range guilds {
		stubs = append(stubs, g.stub())
	}
	n.emit("READY", encode(object{
		"v": json.Number(n.socket.version), "user": s.bot.user, "guilds": stubs, "session_id": n.id,
		"resume_gateway_url": s.gatewayURL(), "shard": []int{n.shard, n.shards},
		"application": object{"id": s.bot.ID, "flags": 0},
	}))
	for _, g := range guilds {
		if !g.outage && n.intents&intentGuilds != 0 {
			n.emit("GUILD_CREATE", encode(g.wire()))
		}
	}
}

func (s *Server) resume(k *socket, l login) int {
	i := slices.IndexFunc(s.gateway.sessions, func(n *session) bool { return n.id == l.SessionID && !n.ended })
	if i < 0 {
		k.invalidate()
		return 0
	}
	n := s.gateway.sessions[i]
	if old := n.socket; old != nil {
		old.session = nil
		old.close(closeUnknownError)
	}
	n.socket, k.session = k, n
	switch missed := n.sequence - l.Sequence; {
	case missed < 0:
		return closeInvalidSequence
	case missed > len(n.recent):
		k.invalidate()
	default:
		for _, payload := range n.recent[len(n.recent)-missed:] {
			k.queue(frame{payload: payload})
		}
		n.emit("RESUMED", []byte("{}"))
	}
	return 0
}

func (s *Server) gatewayURL() string { return "ws" + strings.TrimPrefix(s.url, "http") + "/gateway" }

func (s *Server) getGateway(*call) (any, *Error) { return object{"url": s.gatewayURL()}, nil }

func (s *Server) getGatewayBot(*call) (any, *Error) {
	const day = 24 * time.Hour
	logins, resetAfter := since(s.gateway.logins, s.now().Add(-day)), day
	if len(logins) > 0 {
		resetAfter -= s.now().Sub(logins[0])
	}
	return object{"url": s.gatewayURL(), "shards": s.opts.Shards, "session_start_limit": object{
		"total": dailyIdentifies, "remaining": dailyIdentifies - len(logins),
		"reset_after": resetAfter.Milliseconds(), "max_concurrency": 1,
	}}, nil
}
