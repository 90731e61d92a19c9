package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/starhop-bot/starhop/cmd/starhop/internal/settings"
)

// withSettings gives cmd the flags of the given settings, or of all if none
// are given, and runs it once they are loaded.
func withSettings(cmd *cobra.Command, keys []string, run func(s settings.Settings, args []string) error) *cobra.Command {
	settings.AddFlags(cmd.Flags(), keys...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := settings.Load(cmd.Flags(), os.Getenv)
		if errors.Is(err, settings.ErrFlag) {
			return usageError{err}
		} else if err != nil {
			return err
		}
		return run(s, args)
	}
	return cmd
}
