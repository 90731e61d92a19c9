package main

import (
	"github.com/spf13/cobra"

	"github.com/starhop-bot/starhop/bot"
	"github.com/starhop-bot/starhop/cmd/starhop/internal/settings"
)

func newSandboxCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sandbox",
		Short: "Try the bot in your browser, without Discord",
		Long: `Run the same bot against a local stand-in for Discord, and print the URL of its
chat page. It needs no token, and its games stay out of the real database.`,
		Args: cobra.NoArgs,
	}
	listen := cmd.Flags().String("listen", "127.0.0.1:0", "the loopback `address` of the chat page; port 0 is any free one")
	keys := []string{"think_time", "thinkers", "log_level", "log_format"}
	return withSettings(cmd, keys, func(s settings.Settings, _ []string) error {
		return bot.Sandbox(cmd.Context(), s.Config, *listen, s.Logger(cmd.ErrOrStderr()), cmd.OutOrStdout())
	})
}
