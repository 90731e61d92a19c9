package sandbox

import (
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
)

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opVoiceState     = 4
	opResume         = 6
	opReconnect      = 7
	opGuildMembers   = 8
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11
)

const (
	closeUnknownError         = 4000
	closeUnknownOpcode        = 4001
	closeDecodeError          = 4002
	closeNotAuthenticated     = 4003
	closeAuthenticationFailed = 4004
	closeAlreadyAuthenticated = 4005
	closeInvalidSequence      = 4007
	closeRateLimited          = 4008
	closeSessionTimedOut      = 4009
	closeInvalidShard         = 4010
	closeShardingRequired     = 4011
	closeInvalidVersion       = 4012
	closeInvalidIntents       = 4013
	closeDisallowedIntents    = 4014
)

// socket is one connection to the gateway.
type socket struct {
	conn    *websocket.Conn
	out     chan frame
	version string

	// The server's lock guards these.
	session *session
	sends   window
	closing bool
	silent  bool // a fault has stopped its heartbeat acknowledgements
}

// frame is a payload to send, or else a close code.
type frame struct {
	payload []byte
	code    int
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	if read(s, func() bool { return s.down }) {
		http.Error(w, errDown.Message, errDown.Status)
		return
	}
	conn, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	k := &socket{conn: conn, out: make(chan frame, 2*replayEvents), version: r.URL.Query().Get("v")}
	s.update(func() {
		if s.isClosed() {
			k.drop()
			return
		}
		s.gateway.sockets = append(s.gateway.sockets, k)
		s.workers.Go(k.write)
		s.workers.Go(func() { s.listen(k) })
		if k.version != "9" && k.version != "10" {
			k.close(closeInvalidVersion)
		}
		k.send(opHello, object{"heartbeat_interval": s.opts.Heartbeat.Milliseconds()})
	})
}

func (k *socket) write() {
	const grace = time.Second // for the client to answer a close
	for f := range k.out {
		if f.code != 0 {
			_ = k.conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(f.code, ""))
			time.AfterFunc(grace, func() { _ = k.conn.Close() })
		} else if k.conn.WriteMessage(websocket.TextMessage, f.payload) != nil {
			_ = k.conn.Close()
		}
	}
	_ = k.conn.Close()
}

func (s *Server) listen(k *socket) {
	const slack = 5 * time.Second // for a busy machine
	k.conn.SetReadLimit(1 << 20)
	for {
		_ = k.conn.SetReadDeadline(time.Now().Add(s.opts.Heartbeat*3/2 + slack))
		_, payload, err := k.conn.ReadMessage()
		if err != nil {
			s.update(func() { s.hangUp(k, err) })
			return
		}
		s.update(func() {
			if code := s.receive(k, payload); code != 0 {
				k.close(code)
			}
		})
	}
}

func (s *Server) hangUp(k *socket, cause error) {
	if timeout := net.Error(nil); errors.As(cause, &timeout) && timeout.Timeout() {
		k.close(closeSessionTimedOut)
	}
	if k.session != nil && websocket.IsCloseError(cause, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
		k.session.ended = true
	}
	k.closing = true
	s.gateway.forget(k)
	close(k.out)
}

// receive handles a payload from the client, and returns a close code if it is at fault.
func (s *Server) receive(k *socket, payload []byte) int {
	var p struct {
		Op   *int            `json:"op"`
		Data json.RawMessage `json:"d"`
	}
	switch {
	case k.closing:
		return 0
	case len(payload) > 4096 || json.Unmarshal(payload, &p) != nil || p.Op == nil:
		return closeDecodeError
	case s.opts.RateLimits && !k.sends.take(s.now(), 120, time.Minute):
		return closeRateLimited
	}
	switch *p.Op {
	case opHeartbeat:
		k.silent = k.silent || s.faults.strikes(MissedHeartbeat)
		if !k.silent && !s.gateway.silent {
			k.send(opHeartbeatAck, nil)
		}
	case opIdentify, opResume:
		return s.logIn(k, *p.Op, p.Data)
	case opPresence, opVoiceState, opGuildMembers:
		if k.session == nil {
			return closeNotAuthenticated
		}
	default:
		return closeUnknownOpcode
	}
	return 0
}

func (k *socket) send(op int, data any) {
	k.queue(frame{payload: encode(object{"op": op, "d": data, "s": nil, "t": nil})})
}

func (k *socket) queue(f frame) {
	if k.closing {
		return
	}
	select {
	case k.out <- f:
	default: // a client this far behind is cut off
		k.drop()
	}
}

// close sends a close code. After most codes the session cannot be resumed.
func (k *socket) close(code int) {
	k.queue(frame{code: code})
	k.closing = true
	resumable := code < closeAuthenticationFailed || code == closeAlreadyAuthenticated || code == closeRateLimited
	if k.session != nil && !resumable {
		k.session.ended = true
	}
}

// drop cuts the connection without a word.
func (k *socket) drop() {
	k.closing = true
	_ = k.conn.Close()
}

// invalidate ends the socket's session, and lets the client identify again.
func (k *socket) invalidate() {
	if k.session != nil {
		k.session.ended, k.session.socket, k.session = true, nil, nil
	}
	k.send(opInvalidSession, false)
}

func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // only a caller's own data can fail
	}
	return data
}
