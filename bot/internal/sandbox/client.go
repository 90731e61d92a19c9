package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Client is a member's Discord app, open at one channel.
type Client struct {
	s       *Server
	member  *Member
	channel *Channel
}

// In opens the member's app at a channel.
func (m *Member) In(ch *Channel) *Client { return &Client{m.s, m, ch} }

// Messages lists what the member sees, private replies included, oldest first.
func (c *Client) Messages() []Message {
	return read(c.s, func() []Message {
		if !c.channel.visibleTo(c.member) {
			return nil
		}
		return c.channel.shownTo(c.member)
	})
}

// WaitMessage waits until the member sees a message that matches, and returns
// the newest. Only changes in this channel wake it.
func (c *Client) WaitMessage(what string, match func(Message) bool) (found Message, err error) {
	err = c.s.wait(&c.channel.changed, what, func() bool {
		for _, msg := range slices.Backward(read(c.s, func() []*Message { return slices.Clone(c.channel.messages) })) {
			if msg.shownTo(c.member) && match(*msg) {
				found = *msg
				return true
			}
		}
		return false
	})
	return found, err
}

// Say posts an ordinary message as the member.
func (c *Client) Say(text string) (err error) {
	c.s.update(func() {
		d := &draft{Content: optional[string]{true, text}}
		if err = c.checkAccess(); err != nil {
			return
		}
		if d.check(0) != nil || c.channel.post(c.channel.newMessage(c.member), d) != nil {
			err = errors.New("a message takes from 1 to 2000 characters")
		}
	})
	return err
}

// Dismiss removes one of the member's private replies.
func (c *Client) Dismiss(msg Message) {
	if msg.onlyFor == c.member {
		c.channel.DeleteMessage(msg.ID)
	}
}

// Tap presses the button with this label. The message may be an old snapshot,
// as on a screen that has not caught up.
func (c *Client) Tap(msg Message, label string) *Interaction {
	button, ok := msg.Button(label)
	if !ok {
		var labels []string
		for _, b := range msg.Buttons() {
			labels = append(labels, b.caption())
		}
		return c.fail(fmt.Errorf("no button %q among %q under %q", label, labels, msg.Text()))
	}
	return c.Press(msg, button)
}

// Press is Tap for one of msg.Buttons().
func (c *Client) Press(msg Message, button Component) *Interaction {
	i := slices.IndexFunc(msg.Buttons(), func(b Component) bool { return b.CustomID == button.CustomID })
	if i < 0 || button.CustomID == "" {
		return c.fail(fmt.Errorf("%q is a link, or no button of this message", button.caption()))
	}
	return c.use(msg, msg.Buttons()[i], nil)
}

// Select picks options, by label or value, from the first menu that has them.
// In a menu of users they are members' ids.
func (c *Client) Select(msg Message, options ...string) *Interaction {
	for _, menu := range msg.Menus() {
		if _, ok := menu.values(options); ok {
			return c.SelectIn(msg, menu, options...)
		}
	}
	return c.fail(fmt.Errorf("no menu takes %q under %q", options, msg.Text()))
}

// SelectIn is Select for one of msg.Menus().
func (c *Client) SelectIn(msg Message, menu Component, options ...string) *Interaction {
	for _, own := range msg.Menus() {
		if values, ok := own.values(options); ok && own.CustomID == menu.CustomID {
			return c.use(msg, own, values)
		}
	}
	return c.fail(fmt.Errorf("that menu does not take %q", options))
}

func (c Component) values(options []string) ([]string, bool) {
	values := append([]string{}, options...)
	for i, name := range options {
		j := slices.IndexFunc(c.Options, func(o MenuOption) bool { return o.Value == name || o.Label == name })
		if j >= 0 {
			values[i] = c.Options[j].Value
		} else if c.Type != componentUserMenu {
			return nil, false
		}
	}
	least, most := c.valueRange()
	return values, least <= len(values) && len(values) <= most
}

type componentData struct {
	CustomID string    `json:"custom_id"`
	Type     int       `json:"component_type"`
	Values   []string  `json:"values,omitzero"`
	Resolved *resolved `json:"resolved,omitempty"`
}

func (c *Client) use(msg Message, control Component, values []string) *Interaction {
	ix := &Interaction{kind: interactionComponent, origin: messageTypeReply, what: control.caption() + control.Placeholder}
	return c.send(ix, func() (any, error) {
		switch {
		case msg.ChannelID != c.channel.ID || !msg.shownTo(c.member):
			return nil, fmt.Errorf("%s cannot see that message here", c.member.user.GlobalName)
		case control.Disabled:
			return nil, fmt.Errorf("%q is disabled", ix.what)
		}
		if ix.source = c.channel.find(msg.ID); ix.source == nil {
			ix.source = &msg
		}
		data := componentData{CustomID: control.CustomID, Type: control.Type, Values: values}
		if control.Type == componentUserMenu {
			data.Resolved = &resolved{}
			for _, id := range values {
				if c.s.members[id] == nil {
					return nil, fmt.Errorf("no member has the id %q", id)
				}
				data.Resolved.addUser(c.s.members[id], c.channel.guild)
			}
		}
		return data, nil
	})
}

func (c *Client) fail(err error) *Interaction { return &Interaction{s: c.s, err: err} }

func (c *Client) checkAccess() error {
	switch ch := c.channel; {
	case !ch.visibleTo(c.member):
		return fmt.Errorf("%s cannot see #%s", c.member.user.GlobalName, ch.name)
	case ch.guild != nil && ch.guild.outage:
		return errors.New("the server is unavailable")
	case ch.locked:
		return errors.New("the thread is locked")
	}
	return nil
}

// send dispatches ix with the data that build makes under the lock.
func (c *Client) send(ix *Interaction, build func() (any, error)) *Interaction {
	s := c.s
	s.update(func() {
		ix.s, ix.ID, ix.member, ix.channel = s, s.newID(), c.member, c.channel
		if ix.err = c.checkAccess(); ix.err != nil {
			return
		}
		var data any
		if data, ix.err = build(); ix.err != nil {
			return
		}
		if ix.kind == interactionCommand {
			c.channel.setThreadState(false, false) // the app reopens a thread to write in it
		}
		ix.created, ix.sent = s.now(), time.Now()
		s.interactions.add(ix)
		if !s.deliver(ix, data) {
			ix.err = ErrOffline
		}
	})
	return ix
}
