package view

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/stats"
	"github.com/starhop-bot/starhop/storage"
)

// Ranking names a page of a leaderboard, and who asked for it.
type Ranking struct {
	Asker, By, Preset, Level string
	Month                    bool
	Page                     int
}

// rankKinds maps each value of Ranking.By to its leaderboard.
var rankKinds = map[string]stats.Kind{
	"rating": stats.Rating, "wins": stats.Wins, "streak": stats.Streak, "fastest": stats.Fastest, "shortest": stats.Shortest,
}

// arg is the ranking as a Tap carries it.
func (r Ranking) arg() string {
	return fmt.Sprintf("%s %s %s %s %t %d", r.Asker, r.By, r.Preset, r.Level, r.Month, r.Page)
}

// ParseRanking reads a Tap's Arg.
func ParseRanking(arg string) (r Ranking, err error) {
	_, err = fmt.Sscan(arg, &r.Asker, &r.By, &r.Preset, &r.Level, &r.Month, &r.Page)
	return r, err
}

// Board returns the leaderboard that the ranking shows at a time.
func (r Ranking) Board(now time.Time) stats.Board {
	return stats.Board{Kind: rankKinds[r.By], Preset: r.Preset, Level: r.Level, Month: when(r.Month, stats.MonthOf(now))}.Canonical()
}

func (r Ranking) title() string {
	switch r.By {
	case "rating":
		return "Highest rating"
	case "wins":
		return "Most wins"
	case "streak":
		return "Longest winning streak"
	}
	return capital(r.By) + " win against " + r.Level
}

func (r Ranking) value(v int64) string {
	switch r.By {
	case "rating":
		return fmt.Sprint(v)
	case "fastest":
		return span(time.Duration(v))
	case "shortest":
		return count(int(v), "move")
	}
	return count(int(v), "win")
}

// howToEnter says what it takes to be listed.
func (r Ranking) howToEnter() string {
	switch r.By {
	case "rating":
		return fmt.Sprintf("A rating is ranked after %d full games against at least %d people: /challenge someone.", stats.ProvenGames, stats.ProvenOpponents)
	case "wins", "streak":
		return "Win a game to be listed: /play starts one."
	}
	return fmt.Sprintf("Beat one %s computer by %s rules, with no hint or takeback, to be listed: /play.", r.Level, r.Preset)
}

// Leaderboard shows a page of a ranking, and always the asker's own row, or why
// they have none. An asker who was removed from the rankings is unranked.
func (v View) Leaderboard(r Ranking, page storage.Page, askerName string, unranked bool) discord.Message {
	line := func(row storage.Row) string {
		rank := fmt.Sprintf("`%2d.`", row.Rank)
		if row.Rank <= 3 {
			rank = [...]string{"🥇", "🥈", "🥉"}[row.Rank-1]
		}
		return fmt.Sprintf("%s **%s** · %s", rank, r.value(row.Value), name(row.Name)) + when(row.Member == r.Asker, " ◀ you")
	}
	var text []string
	for _, row := range page.Rows {
		text = append(text, line(row))
	}
	switch {
	case page.Own == nil:
		text = append(text, cmp.Or(when(page.Total == 0, "Nobody is listed yet."), "⋯"), "**Not listed** · "+name(askerName)+" ◀ you",
			cmp.Or(when(unranked, "This server's managers have left you out of its rankings."), v.link(r.howToEnter())))
	case !slices.ContainsFunc(page.Rows, func(row storage.Row) bool { return row.Member == r.Asker }):
		text = append(text, "⋯", line(*page.Own))
	}
	period, other, scope := "all time", "This month", "Chinese checkers"
	if r.Month {
		period, other = "this month", "All time"
	}
	if rankKinds[r.By].LowestFirst() || r.Preset == "halma" {
		scope = capital(r.Preset) + " rules"
	}
	flipped := r
	flipped.Month, flipped.Page = !r.Month, 0
	buttons := pager(r.Page, page.Total, func(page int) Tap {
		turned := r
		turned.Page = page
		return Tap{Verb: Rank, Arg: turned.arg()}
	})
	return discord.Message{
		Embeds: []discord.Embed{{Title: r.title() + ", " + period, Description: lines(text...), Footer: dotted(scope, pageOf(r.Page, page.Total)), Colour: accent}},
		Rows:   append(r.menus(), row(append(buttons, Tap{Verb: Rank, Arg: flipped.arg()}.button(other, discord.Secondary))...)),
	}
}

// menus choose what is ranked, and under which rules.
func (r Ranking) menus() []discord.Row {
	r.Page = 0
	item := func(label string, to Ranking) discord.MenuItem {
		return discord.MenuItem{Label: label, Value: to.arg(), Selected: to == r}
	}
	kinds := &discord.Menu{ID: Tap{Verb: Rank, Arg: "by"}.String()}
	for _, by := range []string{"rating", "wins", "streak", "fastest", "shortest"} {
		to, against := r, []string{r.Level}
		if to.By = by; rankKinds[by].LowestFirst() {
			against = levels()
		}
		for _, to.Level = range against {
			kinds.Items = append(kinds.Items, item(to.title(), to))
		}
	}
	presets := &discord.Menu{ID: Tap{Verb: Rank, Arg: "rules"}.String()}
	for _, preset := range engine.Presets() {
		to, label := r, capital(preset)+" rules"
		if to.Preset = preset; !rankKinds[r.By].LowestFirst() && preset != "halma" {
			if preset != r.Preset && (preset != "standard" || r.Preset != "halma") {
				continue // these rankings take in every game on the star
			}
			label = "Chinese checkers, any rules"
		}
		presets.Items = append(presets.Items, item(label, to))
	}
	return []discord.Row{{Menu: kinds}, {Menu: presets}}
}
