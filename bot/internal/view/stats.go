package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/engine/ai"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/engine/stats"
	"github.com/starhop-bot/starhop/render"
)

// Figures is all that /stats shows of one member.
type Figures struct {
	match.Person
	Own    bool // they asked for their own
	Preset string
	Player stats.Player
	Rivals []stats.Rivalry
	Recent []*match.Table
	Trend  []stats.RatingPoint
}

// Stats shows a member's figures: the totals of the preset's family, then the preset's own.
func (v View) Stats(f Figures) (discord.Message, error) {
	family := stats.Family(f.Preset)
	total := f.Player.Total(family)
	game := when(family == stats.Halma, " of Halma")
	if total.Played == 0 && f.Own {
		return v.Notice("You have finished no game" + game + " here yet. /play starts one."), nil
	} else if total.Played == 0 {
		return discord.Message{Content: name(f.Name) + " has finished no game" + game + " here yet."}, nil
	}
	card := discord.Embed{Colour: accent, Description: lines(
		"### "+name(f.Name)+when(family == stats.Halma, " · Halma"),
		rating(f.Player.Rating(family)),
		fmt.Sprintf("Played **%d** · Won **%d** · Win rate **%.0f%%**", total.Played, total.Won, 100*total.WinRate()),
		fmt.Sprintf("Streak **%d** · Best streak **%d** · Longest chain **%s**", total.Streak, total.BestStreak, count(total.LongestChain, "jump")),
	)}
	add := func(title, text string) {
		if text != "" {
			card.Fields = append(card.Fields, discord.Field{Name: title, Value: text})
		}
	}
	var presets, sizes, opponents []string
	for _, preset := range f.Player.Presets(family) {
		presets = append(presets, figuresLine(capital(preset), f.Player.Lines[stats.Category{Family: family, Preset: preset}]))
	}
	for players := 2; players <= 6; players++ {
		sizes = append(sizes, figuresLine(count(players, "player"), f.Player.Lines[stats.Category{Family: family, Preset: f.Preset, Players: players}]))
	}
	for _, against := range append([]string{stats.People}, levels()...) {
		opponents = append(opponents, figuresLine(capital(against), f.Player.Lines[stats.Category{Family: family, Preset: f.Preset, Against: against}]))
	}
	add("By rules", lines(presets...))
	add("By table size, "+f.Preset+" rules", cmp.Or(lines(sizes...), "No game by these rules yet."))
	add("By opponent, "+f.Preset+" rules", lines(opponents...))
	add("Head to head", rivals(f.Rivals))
	add("Recent games", pastGames(f.Recent, f.ID))
	others := slices.DeleteFunc(slices.Concat(f.Player.Presets(stats.Star), f.Player.Presets(stats.Halma)), func(preset string) bool { return preset == f.Preset })
	card.Footer = when(len(others) > 0, "The rules option shows the figures for "+strings.Join(others, ", ")+".")
	return withTrend(card, f)
}

func levels() (names []string) {
	for level := ai.Easy; level <= ai.Expert; level++ {
		names = append(names, level.String())
	}
	return names
}

func rating(s stats.Skill) string {
	if !s.Rated() {
		return ""
	}
	return fmt.Sprintf("Rating **%d** ± %d", s.Shown(), s.Uncertainty()) + when(s.Provisional(),
		fmt.Sprintf(", provisional until %d full games against at least %d people", stats.ProvenGames, stats.ProvenOpponents))
}

func figuresLine(label string, l stats.Line) string {
	if l.Played == 0 {
		return ""
	}
	return dotted(
		fmt.Sprintf("**%s:** won %d of %d (%.0f%%)", label, l.Won, l.Played, 100*l.WinRate()),
		when(l.BestStreak > 0, fmt.Sprintf("streak %d, best %d", l.Streak, l.BestStreak)),
		when(l.FewestMoves > 0, fmt.Sprintf("best time %s · fewest moves %d", span(l.BestTime), l.FewestMoves)),
	)
}

func rivals(list []stats.Rivalry) string {
	var text []string
	for _, r := range list {
		text = append(text, fmt.Sprintf("v %s: won %d, lost %d", name(r.Name), r.Won, r.Lost)+when(r.Drawn > 0, fmt.Sprintf(", drew %d", r.Drawn)))
	}
	return lines(text...)
}

// withTrend adds the chart of the rating, once there is one.
func withTrend(card discord.Embed, f Figures) (discord.Message, error) {
	if len(f.Trend) == 0 {
		return discord.Message{Embeds: []discord.Embed{card}}, nil
	}
	points := make([]render.RatingPoint, len(f.Trend))
	for i, p := range f.Trend {
		points[i] = render.RatingPoint{Time: p.Time, Rating: float64(p.Rating), Margin: float64(p.Uncertainty)}
	}
	png, err := render.RatingChart(points, Look{}.Theme)
	first, last := f.Trend[0], f.Trend[len(f.Trend)-1]
	alt := fmt.Sprintf("A chart of the rating over %s, from %d on %s to %d on %s.",
		count(len(f.Trend), "game"), first.Rating, first.Time.Format(time.DateOnly), last.Rating, last.Time.Format(time.DateOnly))
	card.Image = "rating.png"
	return discord.Message{Embeds: []discord.Embed{card}, Files: []discord.File{{Name: card.Image, Alt: alt, Data: png}}}, err
}
