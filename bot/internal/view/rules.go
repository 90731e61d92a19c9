package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/render"
)

// meanings explains each option that is not the default.
var meanings = map[string]string{
	"board=halma":     "16 × 16 squares, with steps and jumps in eight directions",
	"sets=2":          "each player races two colours, and both must finish",
	"sets=3":          "each player races three colours, and all must finish",
	"marbles=15":      "fifteen marbles each, with homes and targets one row deeper",
	"jumps=super":     "a jump may cross a distant marble in a clear straight line, and lands as far beyond it",
	"corners=pass":    "a move may pass through a side point, but not end in one",
	"target=lock":     "a marble that is in its target stays in it",
	"blockers=any":    "any marble in your target counts as filling its hole",
	"blockers=swap":   "only your own marbles fill your target; with all but one in, you may swap with a neighbouring opponent inside it",
	"blockers=strict": "only your own marbles fill your target",
}

func presetName(r engine.Rules) string { return capital(cmp.Or(r.Preset(), "house")) }

// rulesName names the rules in a line, or not at all if they are the standard ones.
func rulesName(r engine.Rules) string {
	return when(len(r.Changes()) > 0, presetName(r)+" rules: "+strings.Join(r.Changes(), ", "))
}

// houseRules explains, a line each, the options that are not the default.
func houseRules(r engine.Rules) string {
	var text []string
	for _, change := range r.Changes() {
		text = append(text, "- `"+change+"`: "+meanings[change])
	}
	return lines(text...)
}

const advice = `- **Build ladders.** Leave marbles one hole apart along your way, so that those behind can chain over them.
- **Keep the back marbles moving.** One left alone has nothing to jump, and must walk.
- **Use others' marbles.** Any colour can be jumped, so look at their ladders, and mind what yours give them.
- **Fill the tip first.** A marble that stops at the mouth of the target shuts out the rest.
- **Empty your home.** A marble left there has furthest to go, and as a rule it blocks nobody.`

// Rules teaches the game, by the rules of the first of the tables that the member is at.
func (v View) Rules(tables []*match.Table) (discord.Message, error) {
	var rules engine.Rules
	table := "These are the standard rules. /play and /challenge offer `classic`, `super`, `halma` and single house rules."
	if len(tables) > 0 {
		t := tables[0]
		rules = t.Rules()
		table = lines(fmt.Sprintf("**Game %d** · %s rules · %s · %s", t.Number, presetName(rules), count(rules.Players(), "player"), clock(t)), houseRules(rules),
			small(when(len(tables) > 1, "For another game here, give its number in the `game` option.")))
	}
	m := discord.Message{Content: v.link(lines(
		"## How to play",
		"Race your marbles from your **home** to your **target**, the corner opposite. The first to fill their target wins. "+
			"Each turn you move one marble, by one step or by jumps. Nothing is ever captured.",
		"**To move,** tap the button with the marble's hole on it, then the button of where it goes. Or type both in /move.",
		table,
	))}
	type lesson struct {
		picture render.LessonKind
		text    string
		applies bool
	}
	for i, l := range []lesson{
		{render.Step, "**A step** goes to an empty neighbouring hole, in any direction.", true},
		{render.Jump, "**A jump** goes over one neighbouring marble of any colour, to the empty hole straight beyond it.", true},
		{render.Chain, "**A chain** is one marble jumping on, for as long as you like. Name only where it ends: the route is found for you.", true},
		{render.LongJump, "**A long jump:** " + meanings["jumps=super"] + ".", rules.Option("jumps") == "super"},
		{render.Swap, "**A swap:** move onto the opponent's marble, and the two change places.", rules.Option("blockers") == "swap"},
	} {
		if !l.applies {
			continue
		}
		png, err := render.Lesson(l.picture)
		if err != nil {
			return m, err
		}
		file := discord.File{Name: fmt.Sprintf("lesson-%d.png", i+1), Alt: l.picture.Alt(), Data: png}
		m.Files = append(m.Files, file)
		m.Embeds = append(m.Embeds, discord.Embed{Description: l.text, Image: file.Name, Colour: accent})
	}
	m.Embeds = append(m.Embeds,
		discord.Embed{Title: "The end", Description: ending(rules), Colour: accent},
		discord.Embed{Title: "Playing well", Description: advice, Colour: accent})
	return m, nil
}

func clock(t *match.Table) string {
	if _, lone := t.Lone(); lone && t.Started() {
		return "no clock"
	}
	return period(t.Pace.PerMove()) + " a move"
}

func ending(rules engine.Rules) string {
	blockers := "A marble that never left its home counts as a filled hole in your target, so staying put blocks nobody."
	if meaning, changed := meanings["blockers="+rules.Option("blockers")]; changed {
		blockers = "Here " + meaning + "."
	}
	return fmt.Sprintf("%s You cannot win until half your marbles have left home. After a win the others are placed by the steps they still need. "+
		"If for %d rounds nobody gets closer than before, those steps decide the game.", blockers, engine.StallRounds)
}

// Help lists the commands.
func (v View) Help() discord.Message {
	return discord.Message{Embeds: []discord.Embed{{
		Title: "Starhop: Chinese checkers", Colour: accent,
		Description: v.link("New here? /play starts a game against the computer, and /rules teaches it in a minute."),
		Fields: []discord.Field{
			{Name: "Start", Value: v.link(lines(
				"/play against computers, at once",
				"/challenge friends, or anyone here",
				"/puzzle today's puzzle"))},
			{Name: "Move", Value: v.link(lines(
				"Tap a marble under the board, then a hole. Or:",
				"/move type its two ends, such as `N1 M5`",
				"/board bring the board to the bottom"))},
			{Name: "Your games", Value: v.link(lines(
				"/game list links, and whose turn it is",
				"/game history finished ones, to review",
				"/game hint the best move, against computers",
				"/game takeback undo your last move",
				"/game call-off end it unrated, if all agree",
				"/game resign give it up",
				"/game export its record, as a file"))},
			{Name: "More", Value: v.link(lines(
				"/stats and /leaderboard",
				"/settings pings, theme, text board, data",
				"/admin show for the server's managers"))},
		},
	}}}
}
