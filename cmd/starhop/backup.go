package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/starhop-bot/starhop/bot"
	"github.com/starhop-bot/starhop/cmd/starhop/internal/settings"
)

func newBackupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the database, also while the bot runs",
		Args:  oneFile,
	}
	force := cmd.Flags().Bool("force", false, "replace FILE if it exists")
	return withSettings(cmd, []string{"database"}, func(s settings.Settings, args []string) error {
		file := args[0]
		if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() {
			return usagef("%s is not an ordinary file; give the backup a file's name, such as backup.db", file)
		} else if err == nil && !*force {
			return fmt.Errorf("%s exists already; choose another name, or replace it with --force", file)
		}
		if err := bot.Backup(cmd.Context(), s.Config, file); err != nil {
			return err
		}
		_, err := fmt.Fprintf(cmd.OutOrStdout(), "Backed up %s to %s, and checked the copy.\n", s.Database, file)
		return err
	})
}

// oneFile checks the arguments of a command that takes a file's name.
func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 || args[0] == "" {
		return usagef("name one file, as in: %s backup.db", cmd.CommandPath())
	}
	return nil
}
