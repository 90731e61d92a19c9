package commands

import (
	"slices"
	"strings"

	"github.com/starhop-bot/starhop/bot/internal/discord"
	"github.com/starhop-bot/starhop/bot/internal/view"
	"github.com/starhop-bot/starhop/engine/match"
)

// command is a slash command or a subcommand, with its handlers.
type command struct {
	path, about  string
	options      []discord.Option
	run, suggest handler
	// personal commands work wherever the bot is, even where it does not play.
	personal bool
}

// challengeMenu is the entry in a member's right-click menu.
const challengeMenu = "Challenge"

var groups = map[string]discord.Command{
	"game":  {Name: "game", Description: "All else about your games"},
	"admin": {Name: "admin", Description: "Starhop's settings for this server", GuildOnly: true, Permissions: discord.ManageServer},
}

var commandTable = slices.Concat([]command{
	{path: "play", about: "Start a game against the computer", options: playOptions, run: (*request).play},
	{path: "challenge", about: "Invite members to a game, or open a table to anyone here", options: challengeOptions, run: (*request).challenge},
	{path: challengeMenu, run: (*request).challengeTarget},
}, gameCommandTable(), []command{
	{path: "game list", about: "Your games in play, and whose turn it is", run: (*request).listGames},
	{path: "game history", about: "Your finished games, with reviews and replays", run: (*request).history},
	{path: "stats", about: "A member's figures", options: statsOptions, run: (*request).stats},
	{path: "leaderboard", about: "The server's rankings", options: leaderboardOptions, run: (*request).leaderboard},
	{path: "puzzle", about: "Today's puzzle", run: (*request).puzzle},
	{path: "rules", about: "How to play, and the rules of your table", options: []discord.Option{gameOption}, run: (*request).rules, suggest: (*request).suggestGames},
	{path: "help", about: "What Starhop can do", run: (*request).help, personal: true},
	{path: "settings", about: "Your pings, theme, text board and data", run: (*request).settings, personal: true},
	{path: "admin show", about: "This server's settings", run: asAdmin((*request).adminShow)},
	{path: "admin channels", about: "Choose the channels in which games can be started", options: adminChannelOptions, run: asAdmin((*request).adminChannels)},
	{path: "admin defaults", about: "Set the default pace and rules, and when games get a thread", options: adminDefaultOptions, run: asAdmin((*request).adminDefaults)},
	{path: "admin end", about: "End a game, unrated", options: adminEndOptions, run: asAdmin((*request).adminEnd), suggest: asAdmin((*request).suggestWatched)},
	{path: "admin ranking", about: "Remove a member from the rankings, or put them back", options: adminRankingOptions, run: asAdmin((*request).adminRanking)},
})

var taps = map[view.Verb]handler{
	view.Join:     onTable((*request).join),
	view.Leave:    acting(match.Leave),
	view.Withdraw: acting(match.Withdraw),
	view.StartNow: acting(match.StartNow),

	view.Pick:    onTable((*request).pick),
	view.Move:    onTable((*request).moveByTap),
	view.PutBack: onTable((*request).putBack),

	view.Hint:     onTable((*request).hint),
	view.Takeback: onTable((*request).takeback),
	view.Agree:    onTable((*request).answer),
	view.Refuse:   onTable((*request).answer),
	view.Reclaim:  acting(match.Reclaim),
	view.Resign:   onTable((*request).resign),
	view.OpenWeb:  onTable((*request).openWeb),
	view.HowTo:    onTable((*request).teach),

	view.Rematch: onTable((*request).rematch),
	view.Review:  onTable((*request).review),
	view.Replay:  onTable((*request).replay),
	view.Export:  onTable((*request).export),

	view.Resume:  onTable((*request).board),
	view.Restart: onTable((*request).playAgain),
	view.Another: onTable((*request).playAgain),
	view.Chosen:  onTable((*request).chosen),

	view.Dismiss:     func(*request) error { return nil }, // a private message that is not replaced goes
	view.History:     (*request).history,
	view.Recall:      (*request).recall,
	view.Rank:        (*request).turnLeaderboard,
	view.Setting:     (*request).changeSetting,
	view.Download:    (*request).download,
	view.Forget:      (*request).forget,
	view.PuzzleTap:   (*request).puzzleTap,
	view.PuzzleShown: (*request).puzzleSolution,
}

var personalTaps = []view.Verb{view.Dismiss, view.Setting, view.Download, view.Forget}

func commandAt(path string) (command, bool) {
	i := slices.IndexFunc(commandTable, func(c command) bool { return c.path == path })
	if i < 0 {
		return command{}, false
	}
	return commandTable[i], true
}

// Definitions returns the commands to register with Discord.
func Definitions() []discord.Command {
	var all []discord.Command
	for _, c := range commandTable {
		name, sub, grouped := strings.Cut(c.path, " ")
		if !grouped {
			all = append(all, discord.Command{
				Name: name, Description: c.about, Options: c.options, UserMenu: name == challengeMenu, GuildOnly: strings.EqualFold(name, challengeMenu),
			})
			continue
		}
		i := slices.IndexFunc(all, func(d discord.Command) bool { return d.Name == name })
		if i < 0 {
			i, all = len(all), append(all, groups[name])
		}
		all[i].Subcommands = append(all[i].Subcommands, discord.Command{Name: sub, Description: c.about, Options: c.options})
	}
	return all
}
