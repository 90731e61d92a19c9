// Starhop is a Discord bot for Chinese checkers, with the tools around it:
// a local sandbox, an engine, an arena, a renderer and backups.
//
// Results go to standard output, logs and progress to standard error.
// The exit status is 0 when done, 1 on failure and 2 on wrong usage.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

func main() { os.Exit(execute()) }

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal asks for a clean stop; a second one kills as usual.
	context.AfterFunc(ctx, stop)

	root, began := newRootCommand()
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	fmt.Fprintln(os.Stderr, "starhop:", err)
	// Whatever cobra refuses before a command begins is a matter of usage.
	if !*began || errors.As(err, new(usageError)) {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailed
}

// usageError is a mistake in how the program was called.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usagef formats an error, as fmt.Errorf does, that exits with status 2.
func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}
