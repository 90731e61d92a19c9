package commands

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/engine"
	"github.com/starhop-bot/starhop/engine/ai"
	"github.com/starhop-bot/starhop/engine/match"
	"github.com/starhop-bot/starhop/storage"
)

// setup reads the options that /play and /challenge share.
func (r *request) setup(start engine.Position, member storage.Member, first match.First) (match.Setup, error) {
	s := match.Setup{Challenger: r.person(), Start: start, Seat: start.Turn(), First: first, Level: cmp.Or(r.Text("level"), member.LastLevel, defaultLevel)}
	if _, err := ai.ParseLevel(s.Level); err != nil {
		return s, match.Explain(err)
	}
	if choice, given := map[string]match.First{
		"me": match.ChallengerFirst, "opponent": match.OpponentFirst, "random": match.RandomFirst,
	}[r.Text("first")]; given {
		s.First = choice
	}
	rules := start.Rules()
	if r.Text("colour") == "random" {
		s.Seat = rand.IntN(rules.Players())
	} else if colour, given := engine.ParseColour(r.Text("colour")); given {
		var seated bool
		if s.Seat, seated = rules.Seat(colour); !seated {
			var names []string
			for seat := range rules.Players() {
				names = append(names, rules.Colour(seat).String())
			}
			return s, refuse("%s does not play at a table of %d. Choose one of %s, or another size with `players`.", colour.Title(), rules.Players(), strings.Join(names, ", "))
		}
	}
	return s, nil
}

// givenRules returns the rules that the command itself names, as a rules text.
func (r *request) givenRules() string {
	words := []string{r.Text("rules")}
	for _, option := range append(houseOptions[:len(houseOptions):len(houseOptions)], playersOption) {
		if value := r.Text(option.Name); value != "" {
			words = append(words, option.Name+"="+value)
		}
	}
	return strings.Join(words, " ")
}

// firstPlayable puts the command's own choices on top of each base in turn, so that
// a remembered or default choice gives way rather than get the command refused.
func (r *request) firstPlayable(bases ...string) (rules engine.Rules, err error) {
	for _, base := range bases {
		if rules, err = engine.ParseRules(base + " " + r.givenRules()); err == nil {
			break
		}
	}
	if err != nil {
		// The engine writes name=value, and a command takes name:value.
		err = errors.New(strings.NewReplacer("board=", "rules:", "=", ":").Replace(err.Error()))
	}
	return rules, match.Explain(err)
}

// playRules keeps as much of the member's last choice as the command leaves open.
// Until they have chosen rules, each server's default applies.
func (r *request) playRules(member storage.Member, serverDefault string) (engine.Rules, error) {
	last, errLast := engine.ParseRules(member.LastRules)
	usual, errUsual := engine.ParseRules(serverDefault)
	if err := cmp.Or(errLast, errUsual); err != nil {
		return engine.Rules{}, err
	}
	var wishes []string
	switch {
	case r.Text("rules") != "": // a preset starts afresh
	case member.ChoseRules:
		wishes = last.Changes()
	default:
		wishes = usual.Changes()
	}
	kept := ""
	for _, wish := range append(wishes, fmt.Sprint("players=", last.Players())) {
		if _, err := r.firstPlayable(kept + wish); err == nil {
			kept += wish + " "
		}
	}
	return r.firstPlayable(kept)
}

// choosesRules reports whether the command names a preset or a house rule.
func (r *request) choosesRules() bool {
	return r.Text("rules") != "" || slices.ContainsFunc(houseOptions, func(o discord.Option) bool { return r.Text(o.Name) != "" })
}

// challengeRules seats so many at the smallest table that holds them.
func (r *request) challengeRules(people int, serverDefault string) (engine.Rules, error) {
	presets := []string{serverDefault, ""}
	if r.Text("rules") != "" {
		presets = presets[1:]
	}
	var bases []string
	for _, preset := range presets {
		for _, size := range playersOption.Choices {
			if size.Value.(int) >= people {
				bases = append(bases, fmt.Sprint(preset, " players=", size.Value))
			}
		}
	}
	rules, err := r.firstPlayable(bases...)
	if err != nil { // the reason that the smallest table gives is the one to tell
		rules, err = r.firstPlayable(bases[len(bases)-len(bases)/len(presets)])
	}
	if err == nil && rules.Players() < people {
		err = refuse("%d players do not fit at a table of %d. Choose a larger table, or invite fewer.", people, rules.Players())
	}
	return rules, err
}

// givenPosition reads a position under the command's rules, and works out from it
// whatever they leave open: the table's size, the board, the number of marbles.
func (r *request) givenPosition(text string) (engine.Position, error) {
	var first error
	for _, base := range []string{"", "players=3", "players=4", "players=6", "marbles=15", "halma", "halma players=4"} {
		rules, err := r.firstPlayable(base)
		if err == nil {
			var p engine.Position
			if p, err = engine.ParsePosition(rules, text); err == nil {
				return p, nil
			}
			err = match.Explain(err)
		}
		first = cmp.Or(first, err)
	}
	return engine.Position{}, first
}
