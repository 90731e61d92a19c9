package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/starhop-bot/starhop/bot"
	"github.com/starhop-bot/starhop/cmd/starhop/internal/settings"
)

func newRestoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Put a backup in the database's place",
		Long: `Put a backup in the database's place, while the bot is stopped. The backup is
checked first, and the database that it replaces is kept beside it.`,
		Args: oneFile,
	}
	return withSettings(cmd, []string{"database"}, func(s settings.Settings, args []string) error {
		kept, err := bot.Restore(cmd.Context(), s.Config, args[0])
		if kept != "" {
			fmt.Fprintf(cmd.OutOrStdout(), "Kept the previous database as %s.\n", kept)
		}
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Restored %s from %s.\n", s.Database, args[0])
		}
		return err
	})
}
