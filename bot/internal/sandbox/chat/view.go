package chat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/starhop-bot/starhop/bot/internal/sandbox"
)

// view is all that the page shows. types.js describes the same shape.
type view struct {
	Me           string            `json:"me"`
	Channel      string            `json:"channel"`
	Members      []memberView      `json:"members"`
	Channels     []channelView     `json:"channels"`
	Messages     []sandbox.Message `json:"messages"`
	UserCommands []string          `json:"userCommands"`
	Online       bool              `json:"online"`
	Fast         bool              `json:"fast"`
	Demo         bool              `json:"demo"`
	Failure      *string           `json:"failure"`
}

type memberView struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Bot     bool   `json:"bot"`
	Manager bool   `json:"manager"`
	Auto    bool   `json:"auto"`
	Pings   int    `json:"pings"`
}

type channelView struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Kind  string `json:"kind"`
	Pings int    `json:"pings"`
}

// streamView sends the view as a server-sent event whenever it differs.
func (p *Page) streamView(w http.ResponseWriter, r *http.Request) {
	const frame = 40 * time.Millisecond // changes within one are sent together
	w.Header().Set("Content-Type", "text/event-stream")
	var sent []byte
	for {
		changed := p.srv.Changed()
		data, err := json.Marshal(p.view(p.locate(r.FormValue("member"), r.FormValue("channel"))))
		if err == nil && !bytes.Equal(data, sent) {
			_, _ = fmt.Fprintf(w, "retry: 1000\ndata: %s\n\n", data)
			sent, err = data, http.NewResponseController(w).Flush()
		}
		select {
		case <-changed:
		case <-r.Context().Done():
			return
		}
		if err != nil || !p.pause(frame) {
			return
		}
	}
}

// pause waits, and reports whether the page is still open.
func (p *Page) pause(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-p.ctx.Done():
		return false
	}
}

func (p *Page) view(me *person, ch *sandbox.Channel) view {
	v := view{
		Me: me.ID, Channel: ch.ID, Messages: messagesFor(me, ch), UserCommands: []string{},
		Online: p.srv.Gateway().Connected > 0, Fast: p.fast.Load(), Demo: p.demo.Load(), Failure: p.failure.Load(),
	}
	me.read.Store(ch.ID, len(me.Notifications()))
	pings := p.unread(me)
	for _, at := range p.places(me) {
		v.Channels = append(v.Channels, channelView{at.ID, at.Name(), at.kind, pings[at.ID]})
	}
	for _, who := range p.people {
		m := memberView{ID: who.ID, Name: who.Name(), Manager: who.manager, Auto: who.auto.Load()}
		for _, n := range p.unread(who) {
			m.Pings += n
		}
		v.Members = append(v.Members, m)
	}
	for _, m := range p.srv.Home().Members() {
		if m.User().Bot {
			v.Members = append(v.Members, memberView{ID: m.ID, Name: m.Name(), Bot: true})
		}
	}
	for _, cmd := range me.In(ch).Commands() {
		if cmd.Type == sandbox.UserCommand {
			v.UserCommands = append(v.UserCommands, cmd.Name)
		}
	}
	return v
}

func messagesFor(me *person, ch *sandbox.Channel) []sandbox.Message {
	const scrollback = 100
	exporting := me.exporting.Load()
	messages := append([]sandbox.Message{}, me.In(ch).Messages()...)
	if exporting || me.exporting.Load() {
		// The record that autoplay reads would flash past.
		messages = slices.DeleteFunc(messages, func(m sandbox.Message) bool {
			return m.Interaction != nil && m.Interaction.Name == exportCommand && time.Since(m.Timestamp) < time.Second
		})
	}
	return messages[max(0, len(messages)-scrollback):]
}

// unread counts, by channel, the pings not yet seen whose messages still exist.
func (p *Page) unread(who *person) map[string]int {
	pings := map[string]int{}
	for i, msg := range who.Notifications() {
		mark, _ := who.read.Load(msg.ChannelID)
		if read, _ := mark.(int); i < read {
			continue
		}
		if ch := p.srv.ChannelByID(msg.ChannelID); ch != nil {
			if _, exists := ch.Message(msg.ID); exists {
				pings[ch.ID]++
			}
		}
	}
	return pings
}
