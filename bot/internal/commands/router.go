// Package commands holds the table of slash commands and components, and their handlers.
package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/starhop-bot/starhop/bot/internal/delivery"
	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/bot/internal/host"
	"github.com/starhop-bot/starhop/bot/internal/view"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

const (
	// grace is how long a handler may take before its interaction is acknowledged
	// for it, leaving the rest of Discord's three seconds to the network.
	grace = 1500 * time.Millisecond
	// limit is how long a handler may take in all.
	limit = 2 * time.Minute
)

// Router answers interactions.
type Router struct {
	Host    *host.Host
	Store   *storage.Store
	Client  *discord.Client
	Courier *delivery.Courier
	View    view.View
	// BotID is the bot's own user id.
	BotID string
	// Servers, unless empty, lists the only servers to play in.
	Servers []string
	// WebLink returns a member's link to a table's web board, if there is one.
	WebLink func(t *match.Table, member string) string
	// Grace, unless zero, takes the place of the usual grace.
	Grace time.Duration

	pondering sync.Map // of the members who have a hint, review or replay in hand
	starting  sync.Map // of the members who are answering whether to resume
}

// request is one interaction being answered.
type request struct {
	*Router
	*discord.Responder
	ctx      context.Context
	scope    string
	name     string   // of its handler
	tap      view.Tap // of a component
	releases []func()
}

// handler answers a request. A match.Refusal is told to the member; any other
// error is logged, and they get an apology.
type handler func(*request) error

// Handle answers one interaction. Whatever happens, it is acknowledged in time.
// It returns the command's path or the component's verb, if that is one of ours.
func (router *Router) Handle(ctx context.Context, in *discord.Interaction) (name string) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	r := &request{Router: router, Responder: router.Client.Respond(in), ctx: ctx, scope: delivery.Scope(in)}
	late := time.AfterFunc(cmp.Or(router.Grace, grace), func() {
		// Not r.report, which reads what the handler may be writing.
		if err := r.Acknowledge(ctx); err != nil {
			router.Host.Log.Warn("cannot acknowledge a slow answer", "error", err)
		}
	})
	defer late.Stop()
	err := r.dispatch()
	for _, release := range r.releases {
		release()
	}
	if err != nil {
		r.report(r.apologise(err))
	}
	r.report(r.Finish(ctx))
	return cmp.Or(r.name, "unknown")
}

func (r *request) dispatch() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	var run handler
	var personal bool
	if r.Kind == discord.KindComponent {
		var known bool
		if r.tap, known = view.ParseTap(r.CustomID, r.Values); known {
			run, personal = taps[r.tap.Verb], slices.Contains(personalTaps, r.tap.Verb)
		}
	} else if c, known := commandAt(r.Command); known {
		run, personal = c.run, c.personal
		if r.Kind == discord.KindAutocomplete {
			run = c.suggest
		}
	}
	if run == nil {
		return match.Refusal("I do not know that command or button. It may be from another version of Starhop: /help lists what there is.")
	}
	if r.name = cmp.Or(r.Command, "tap "+string(r.tap.Verb)); r.Kind == discord.KindAutocomplete {
		r.name = "autocomplete"
	}
	if !personal {
		if err := r.checkServer(); err != nil {
			return err
		}
	}
	return run(r)
}

// checkServer keeps a restricted bot to its servers, and to the direct messages of
// those who have played in one.
func (r *request) checkServer() error {
	if len(r.Servers) == 0 || slices.Contains(r.Servers, r.GuildID) {
		return nil
	}
	if r.GuildID == "" {
		scopes, err := storage.Read(r.Store, func(tx *storage.Tx) ([]string, error) { return tx.ScopesOf(r.User.ID) })
		if err != nil || slices.ContainsFunc(scopes, func(scope string) bool { return slices.Contains(r.Servers, scope) }) {
			return err
		}
	}
	return match.Refusal("This Starhop plays only in the servers that its host has listed, and with those who have played there. Ask its host to add this one.")
}

func (r *request) apologise(err error) error {
	text := "Sorry, something went wrong on my side. Your games are safe: try again in a moment."
	if refusal, told := errors.AsType[match.Refusal](err); told {
		text = string(refusal)
	} else if _, fromDiscord := errors.AsType[*discord.Error](err); fromDiscord {
		r.report(err)
	} else {
		r.Host.Log.Error("a command failed", "handler", r.name, "error", err)
	}
	if errors.Is(err, storage.ErrDiskFull) {
		text = "The disk of Starhop's host is full, so that was not saved. Your games are safe, and no time counts against you. Tell the host, and try again later."
	}
	if r.Kind == discord.KindAutocomplete {
		return nil
	}
	return r.say(text)
}

// report logs a failure to answer, which nothing more can mend.
func (r *request) report(err error) {
	if err != nil {
		r.Host.Log.Warn("cannot answer a member", "handler", r.name, "error", err)
	}
}

func refuse(format string, args ...any) error { return match.Refusal(fmt.Sprintf(format, args...)) }

// say answers privately, in words.
func (r *request) say(text string) error { return r.Private(r.ctx, r.View.Notice(text)) }

// private answers privately with a message that may have failed to build.
func (r *request) private(m discord.Message, err error) error {
	if err != nil {
		return err
	}
	return r.Private(r.ctx, m)
}

func (r *request) person() match.Person { return match.Person{ID: r.User.ID, Name: r.User.Name} }

func (r *request) member() (storage.Member, error) {
	return storage.Read(r.Store, func(tx *storage.Tx) (storage.Member, error) { return tx.Member(r.User.ID) })
}

// changeMember changes the member's record, writing only if that makes a difference.
func (r *request) changeMember(change func(*storage.Member)) (m storage.Member, err error) {
	if m, err = r.member(); err != nil {
		return m, err
	}
	before := m
	if change(&m); m == before {
		return m, nil
	}
	err = r.Store.Update(func(tx *storage.Tx) (err error) {
		if m, err = tx.Member(r.User.ID); err != nil {
			return err
		}
		change(&m)
		return tx.PutMember(r.User.ID, m)
	})
	return m, err
}

func (r *request) look() (view.Look, error) {
	m, err := r.member()
	return view.LookOf(m), err
}

func (r *request) server() (storage.Server, error) {
	return storage.Read(r.Store, func(tx *storage.Tx) (storage.Server, error) { return tx.Server(r.scope) })
}
