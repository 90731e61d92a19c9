package main

import "github.com/spf13/cobra"

// subcommands lists the program's commands in the order that help shows them.
func subcommands() []*cobra.Command {
	return []*cobra.Command{
		newRunCommand(),
		newSandboxCommand(),
		newRenderCommand(),
		newEngineCommand(),
		newArenaCommand(),
		newDoctorCommand(),
		newBackupCommand(),
		newRestoreCommand(),
		newVersionCommand(),
	}
}

// newRootCommand also returns a flag that is set once a subcommand's own work
// begins, which tells a failure from wrong usage.
func newRootCommand() (root *cobra.Command, began *bool) {
	began = new(bool)
	cobra.EnableCommandSorting = false
	root = &cobra.Command{
		Use:   "starhop",
		Short: "Chinese checkers for Discord",
		Long: `Starhop is Chinese checkers for Discord.

Try it without a Discord account:  starhop sandbox
Host it for your server:           STARHOP_TOKEN=... starhop run`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, cmd := range subcommands() {
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			*began = true
			return run(cmd, args)
		}
		root.AddCommand(cmd)
	}
	return root, began
}
