package commands

import (
	"cmp"
	"slices"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/bot/internal/view"
	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/engine/stats"
	"github.com/starhop-bot/starhop/storage"
)

func (r *request) stats() error {
	who, given := r.Member("member")
	if !given {
		who = r.User
	}
	if who.Bot {
		return match.Refusal("Bots keep no figures. Name a member, or leave `member` out for your own.")
	}
	f := view.Figures{Person: match.Person{ID: who.ID, Name: who.Name}, Own: who.ID == r.User.ID}
	if err := r.Store.View(func(tx *storage.Tx) error { return r.gather(tx, &f) }); err != nil {
		return err
	}
	m, err := r.View.Stats(f)
	if err != nil || len(m.Embeds) == 0 { // that there are no figures is no news for the channel
		return r.private(m, err)
	}
	_, err = r.Post(r.ctx, m)
	return err
}

func (r *request) gather(tx *storage.Tx, f *view.Figures) (err error) {
	const listed = 5
	if f.Player, err = tx.Player(r.scope, f.ID); err != nil {
		return err
	}
	played := slices.Concat(f.Player.Presets(stats.Star), f.Player.Presets(stats.Halma), engine.Presets())
	f.Preset = cmp.Or(r.Text("rules"), played[0])
	if f.Trend, err = tx.RatingHistory(r.scope, f.ID, stats.Family(f.Preset)); err != nil {
		return err
	}
	if f.Recent, _, err = tx.History(r.scope, f.ID, 0, listed); err != nil {
		return err
	}
	if f.Rivals, err = tx.Rivals(r.scope, f.ID, listed); err != nil || f.Own {
		return err
	}
	// Whoever asks about another sees how they stand against each other.
	mutual, err := tx.HeadToHead(r.scope, f.ID, r.User.ID)
	if mutual.Played() > 0 && !slices.ContainsFunc(f.Rivals, func(other stats.Rivalry) bool { return other.ID == r.User.ID }) {
		f.Rivals = append(f.Rivals, mutual)
	}
	return err
}

// ratedEnough is how many ranked ratings make the leaderboard open on them.
const ratedEnough = 3

func (r *request) leaderboard() error {
	server, err := r.server()
	if err != nil {
		return err
	}
	ranking := view.Ranking{
		Asker: r.User.ID, By: cmp.Or(r.Text("by"), "rating"), Month: r.Text("period") == "month",
		Preset: cmp.Or(r.Text("rules"), server.Rules, "standard"), Level: cmp.Or(r.Text("level"), defaultLevel),
	}
	if r.Text("by") == "" && r.Text("level") != "" {
		ranking.By = "shortest" // a level means nothing to the others
	}
	m, listed, err := r.page(ranking)
	if err == nil && r.Text("by") == "" && ranking.By == "rating" && listed < ratedEnough {
		ranking.By = "wins"
		m, _, err = r.page(ranking)
	}
	if err == nil {
		_, err = r.Post(r.ctx, m)
	}
	return err
}

// turnLeaderboard changes the asker's leaderboard in place, and gives anyone else one of their own.
func (r *request) turnLeaderboard() error {
	ranking, err := view.ParseRanking(r.tap.Arg)
	if err != nil {
		return err
	}
	answer := r.Update
	if ranking.Asker != r.User.ID {
		ranking.Asker, answer = r.User.ID, r.Private
	}
	ranking.Page = max(ranking.Page, 0)
	m, _, err := r.page(ranking)
	if err != nil {
		return err
	}
	return answer(r.ctx, m)
}

// page returns a page of a leaderboard, and how many members all its pages list.
func (r *request) page(ranking view.Ranking) (m discord.Message, listed int, err error) {
	err = r.Store.View(func(tx *storage.Tx) error {
		page, errPage := tx.Ranking(r.scope, ranking.Board(r.Host.Clock.Now()), r.User.ID, ranking.Page*view.PageSize, view.PageSize)
		unranked, errUnranked := tx.Unranked(r.scope)
		m, listed = r.View.Leaderboard(ranking, page, r.User.Name, slices.Contains(unranked, r.User.ID)), page.Total
		return cmp.Or(errPage, errUnranked)
	})
	return m, listed, err
}
