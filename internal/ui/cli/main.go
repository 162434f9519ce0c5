// Package cli is the life command: its flags, and the wiring from them to the
// library. Each command has a file of its name, but for the two games, in
// classroom.go, and "patterns" and "rules", in lists.go.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"lifelab.example/life"
	"lifelab.example/life/internal/base/atomicfile"
	"lifelab.example/life/internal/media/record"
	"lifelab.example/life/rule"
)

// The exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// grace is how long a command has to stop by itself after Ctrl-C. One that is
// waiting for a pipe cannot.
const grace = 700 * time.Millisecond

// Main runs the command that the process was started with, and returns the status to exit with.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	// A closed pipe is then an error like any other, and the terminal gets restored.
	signal.Ignore(syscall.SIGPIPE)
	context.AfterFunc(ctx, func() { // ends a command that is still there after the grace
		time.Sleep(grace)
		atomicfile.Abandon()
		fmt.Fprintln(os.Stderr, "life: interrupted")
		os.Exit(exitInterrupted)
	})

	a := &app{in: os.Stdin, out: os.Stdout, errOut: os.Stderr}
	command, err := rootCommand(a).ExecuteContextC(ctx)
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, syscall.EPIPE): // whoever was reading has what they wanted
		return exitFailed
	case errors.Is(err, context.Canceled):
		stopped, _ := errors.AsType[record.StepError](err)
		a.note("life: interrupted%s", stopped.Where)
		return exitInterrupted
	case isUsage || !a.started: // before the start, it is cobra that refused the command line
		a.note("life: %v\nSee '%s --help'.", err, command.CommandPath())
		return exitUsage
	}
	a.note("life: %v%s", err, flagHint(err))
	return exitFailed
}

// A usageError is a fault in the command line, and not in a file or a run.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// flagHint returns words to put after one of the library's errors, on the flag that can help; or "".
func flagHint(err error) string {
	switch {
	case errors.Is(err, life.ErrMemory):
		return "; --max-memory sets the limit"
	case errors.Is(err, rule.ErrUnknown):
		return "; 'life rules' lists the built-in ones, and --rules-dir adds a folder of .rule files"
	}
	return ""
}
