package commands

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

// asAdmin checks the member's permission, since a server can show a command to anyone.
func asAdmin(run handler) handler {
	return func(r *request) error {
		if r.GuildID == "" || !r.Permissions.Has(discord.ManageServer) {
			return match.Refusal("That is for members with the **Manage Server** permission. Ask one of them.")
		}
		return run(r)
	}
}

func (r *request) adminShow() error { return r.showServer("") }

func (r *request) showServer(done string) error {
	return r.private(storage.Read(r.Store, func(tx *storage.Tx) (discord.Message, error) {
		server, errServer := tx.Server(r.scope)
		unranked, errUnranked := tx.Unranked(r.scope)
		open, errOpen := tx.CountOpen(r.scope)
		return r.View.Admin(done, server, unranked, open), cmp.Or(errServer, errUnranked, errOpen)
	}))
}

func (r *request) changeServer(change func(*storage.Server) error) error {
	if err := r.Store.Update(func(tx *storage.Tx) error {
		server, err := tx.Server(r.scope)
		if err == nil {
			err = change(&server)
		}
		if err != nil {
			return err
		}
		return tx.PutServer(r.scope, server)
	}); err != nil {
		return err
	}
	return r.showServer("Saved. Games already in play are not changed.")
}

func (r *request) adminChannels() error {
	channel := cmp.Or(r.Text("channel"), r.Channel.ParentID, r.Channel.ID)
	return r.changeServer(func(s *storage.Server) error {
		listed := slices.Contains(s.Channels, channel)
		switch change := r.Text("change"); {
		case change == "all":
			s.Channels = nil
		case change == "add" && !listed:
			s.Channels = append(s.Channels, channel)
		case change == "remove" && !listed:
			return refuse("%s is not on the list. To keep games to some channels, add those.", discord.ChannelMention(channel))
		case change == "remove":
			s.Channels = filter(s.Channels, func(id string) bool { return id != channel })
		}
		return nil
	})
}

func (r *request) adminDefaults() error {
	if _, err := engine.ParseRules(r.Text("rules")); err != nil {
		return match.Explain(err)
	}
	if len(r.Options) == 0 {
		return r.showServer("Give `pace`, `rules` or `threads` to change it.")
	}
	return r.changeServer(func(s *storage.Server) error {
		if pace, given := match.ParsePace(r.Text("pace")); given {
			s.Pace = pace
		}
		s.Rules = cmp.Or(r.Text("rules"), s.Rules)
		if use, given := map[string]storage.Threads{"auto": storage.ThreadsAuto, "always": storage.ThreadsAlways, "never": storage.ThreadsNever}[r.Text("threads")]; given {
			s.Threads = use
		}
		return nil
	})
}

func (r *request) adminEnd() error {
	number, _ := r.namedGame()
	t, err := r.Host.Apply(match.Ref{Scope: r.scope, Number: number}, match.Stop())
	if err != nil {
		return err
	}
	return r.say(fmt.Sprintf("Game %d has been ended, unrated.", t.Number))
}

func (r *request) suggestWatched() error { return r.suggestAmong(r.watched()) }

func (r *request) adminRanking() error {
	member, ranked := r.Text("member"), r.Text("change") == "restore"
	if err := r.Store.Update(func(tx *storage.Tx) error { return tx.SetRanked(r.scope, member, ranked) }); err != nil {
		return err
	}
	if ranked {
		return r.showServer(discord.Mention(member) + " is in the rankings again.")
	}
	return r.showServer(discord.Mention(member) + " is out of the rankings. They can still play, and keep their figures.")
}
