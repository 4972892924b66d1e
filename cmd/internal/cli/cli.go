// Package cli holds what heatprint's programs share: flags for output and
// cores, progress, interruption and exit statuses.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/internal/version"
)

// Exit statuses besides 0.
const (
	statusFailure     = 1
	statusUsage       = 2
	statusInterrupted = 130
)

type usageError struct{ error }

// Usage marks err, if it is not nil, as a mistake in the command line.
func Usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// Usagef returns a mistake in the command line.
func Usagef(format string, args ...any) error { return Usage(fmt.Errorf(format, args...)) }

// Main runs a program's commands and exits.
func Main(commands func(*Console) *cobra.Command) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once

	console := newConsole(os.Stdout, os.Stderr)
	root := commands(console)
	root.Version, root.SilenceErrors, root.SilenceUsage = version.String(), true, true
	flags := root.PersistentFlags()
	flags.BoolVarP(&console.quiet, "quiet", "q", false, "show no progress and no notices")
	jobs := flags.IntP("jobs", "j", 0, "use at most `N` cores (default: all)")

	// Whatever fails before a command runs is bad usage.
	running := false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		if err := command.ValidateRequiredFlags(); err != nil {
			return err
		}
		if err := command.ValidateFlagGroups(); err != nil {
			return err
		}
		if *jobs < 0 {
			return fmt.Errorf("--jobs must be at least 1, not %d", *jobs)
		}
		if *jobs > 0 {
			runtime.GOMAXPROCS(min(*jobs, runtime.NumCPU()))
		}
		running = true
		return nil
	}

	command, err := root.ExecuteContextC(ctx)
	console.clearProgress()
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		os.Exit(0)
	case ctx.Err() != nil:
		fmt.Fprintf(os.Stderr, "%s: interrupted\n", root.Name())
		os.Exit(statusInterrupted)
	case misused || !running:
		fmt.Fprintf(os.Stderr, "%s: %v\nSee '%s --help'.\n", root.Name(), err, command.CommandPath())
		os.Exit(statusUsage)
	}
	fmt.Fprintf(os.Stderr, "%s: %v\n", root.Name(), err)
	os.Exit(statusFailure)
}

// Arguments accepts exactly the named arguments, and says which is missing.
func Arguments(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s is missing", names[len(args)])
		case len(args) > len(names):
			return fmt.Errorf("unexpected argument %q", args[len(names)])
		}
		return nil
	}
}
