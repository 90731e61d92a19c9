package commands

import (
	"fmt"
	"slices"
	"strings"

	"github.com/starhop-bot/starhop/bot/internal/discord"
)

// pick is a string option with choices, each written "value" or "value: what it means".
func pick(name, about string, choices ...string) discord.Option {
	o := discord.Option{Type: discord.StringOption, Name: name, Description: about}
	for _, c := range choices {
		value, _, _ := strings.Cut(c, ":")
		o.Choices = append(o.Choices, discord.Choice{Name: c, Value: value})
	}
	return o
}

func number(name, about string, values ...int) discord.Option {
	o := discord.Option{Type: discord.IntOption, Name: name, Description: about}
	for _, v := range values {
		o.Choices = append(o.Choices, discord.Choice{Name: fmt.Sprint(v), Value: v})
	}
	return o
}

func user(name, about string) discord.Option {
	return discord.Option{Type: discord.UserOption, Name: name, Description: about}
}

func required(o discord.Option) discord.Option {
	o.Required = true
	return o
}

func levelOption(about string) discord.Option {
	return pick("level", about, "easy", "normal", "hard", "expert")
}

func presetOption(about string) discord.Option {
	return pick("rules", about, "standard", "classic: no stopping in side points, swap with a blocker",
		"super: long jumps", "halma: on a square board")
}

func paceOption(about string) discord.Option {
	return pick("pace", about, "live: 5 minutes a move", "relaxed: 12 hours a move", "correspondence: 3 days a move")
}

var (
	gameOption = discord.Option{Type: discord.IntOption, Name: "game", Description: "The game's number, if you have several", Autocomplete: true, Min: 1}
	moveOption = discord.Option{
		Type: discord.StringOption, Name: "move", Description: "From and to, such as N1 M5", Required: true, Autocomplete: true, Max: 400,
	}

	playersOption = number("players", "Seats at the table", 2, 3, 4, 6)
	seatOptions   = []discord.Option{
		pick("colour", "Your colour", "red", "yellow", "green", "blue", "orange", "purple", "random"),
		pick("first", "Who moves first", "me", "opponent", "random"),
	}
	// houseOptions bear the names of the rules that they set.
	houseOptions = []discord.Option{
		number("sets", "House rule: colours for each player", 1, 2, 3),
		number("marbles", "House rule: marbles for each of two players", 10, 15),
		pick("jumps", "House rule: what a jump may cross", "adjacent: a neighbouring marble", "super: a distant marble too"),
		pick("corners", "House rule: the side points", "open: a move may end there", "pass: a move may only pass through"),
		pick("target", "House rule: leaving your target", "open: a marble may leave", "lock: a marble stays in"),
		pick("blockers", "House rule: others' marbles in your target", "unmoved: count if they never left home",
			"any: always count", "swap: can be swapped out at the end", "strict: never count"),
	}
	opponentOptions = []discord.Option{
		user("opponent", "Whom to invite; with nobody, anyone here can join"),
		user("opponent2", "Another to invite"), user("opponent3", "Another to invite"),
		user("opponent4", "Another to invite"), user("opponent5", "Another to invite"),
	}

	playOptions = slices.Concat(
		[]discord.Option{playersOption, levelOption("How well the computers play"), presetOption("A ready-made set of rules")},
		seatOptions, houseOptions,
		[]discord.Option{{Type: discord.StringOption, Name: "position", Description: "Start an unrated game from a position's text", Max: 400}},
	)
	challengeOptions = slices.Concat(
		opponentOptions,
		[]discord.Option{playersOption, presetOption("A ready-made set of rules"), paceOption("Time for each move")},
		seatOptions,
		[]discord.Option{levelOption("How well computers in the other seats play"), {Type: discord.BoolOption, Name: "thread", Description: "Play in a thread of its own; usual for three or more people"}},
		houseOptions,
	)

	statsOptions       = []discord.Option{user("member", "Whose figures; yours by default"), presetOption("Show the figures for these rules")}
	leaderboardOptions = []discord.Option{
		pick("by", "What to rank by", "rating", "wins", "streak", "fastest: least time in a win", "shortest: fewest moves in a win"),
		pick("period", "Which games count", "all: all time", "month: this month"),
		levelOption("The computer's level, for fastest and shortest"),
		presetOption("Rank the games played by these rules"),
	}

	adminChannelOptions = []discord.Option{
		required(pick("change", "What to do", "add: allow this channel, and no unlisted one", "remove: take this channel off the list", "all: allow every channel")),
		{Type: discord.ChannelOption, Name: "channel", Description: "The channel; this one by default"},
	}
	adminDefaultOptions = []discord.Option{
		paceOption("The pace of a challenge that names none"), presetOption("The rules of a game that names none"),
		pick("threads", "When a game gets a thread", "auto: for three or more people, or on request", "always", "never"),
	}
	adminEndOptions     = []discord.Option{{Type: discord.IntOption, Name: "game", Description: "The game's number; those in this channel are listed", Required: true, Autocomplete: true, Min: 1}}
	adminRankingOptions = []discord.Option{
		required(user("member", "The member")),
		required(pick("change", "What to do", "remove: leave them out of the rankings", "restore: put them back")),
	}
)
