// Package cli is the life command: its flags, and the wiring from them to the
// library. Each command has a file of its name, but for the two games, in classroom.go.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"time"

	"charm.land/lipgloss/v2"
	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/atomicfile"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/record"
	"lifelab.example/life/pattern"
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
func Main() int { return execute(rootCommand) }

func execute(newCommand func(*app) *cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	// A closed pipe is then an error like any other, and the terminal gets restored.
	signal.Ignore(syscall.SIGPIPE)
	a := &app{in: os.Stdin, out: os.Stdout, errOut: os.Stderr}
	cancelExit := context.AfterFunc(ctx, func() { // ends a command that has not stopped in time
		time.Sleep(grace)
		if finish := a.beforeExit.Load(); finish != nil {
			(*finish)()
		}
		atomicfile.Abandon()
		fmt.Fprintln(os.Stderr, "life: interrupted")
		os.Exit(exitInterrupted)
	})
	defer cancelExit() // or stop would set it off

	lipgloss.EnableLegacyWindowsANSI(os.Stdout) // the games clear the screen
	lipgloss.EnableLegacyWindowsANSI(os.Stderr) // the progress bar wipes its line

	command, err := newCommand(a).ExecuteContextC(ctx)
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
		a.note("life: %s\nSee '%s --help'.", inFlags(err), command.CommandPath())
		return exitUsage
	}
	a.note("life: %s%s", inFlags(err), flagHint(err))
	return exitFailed
}

// A usageError is a fault in the command line, and not in a file or a run.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// An app is the streams, and the flags that every command takes.
type app struct {
	in          io.Reader
	out, errOut io.Writer

	threads   int
	maxMemory int64
	json      bool
	reading   pattern.Reading
	started   bool        // the command line has been accepted
	hasBar    atomic.Bool // a progress bar is on the screen
	// beforeExit, if not nil, is run to its end before an interrupted command is cut short.
	beforeExit atomic.Pointer[func()]
}

func rootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "life",
		Short: "A laboratory for Conway's Game of Life and other cellular automata",
		Example: `  life                  # on a terminal, the same as 'life play'
  life serve
  life identify acorn
  life run downloaded.rle -g 1e9 -o later.png
  life search oscillator --period 3 --size 7
  life classic`,
		Version:          version(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { a.start() },
		RunE: func(c *cobra.Command, _ []string) error {
			if terminalWidth(a.in) == 0 || terminalWidth(a.out) == 0 {
				return c.Help()
			}
			return a.play(c.Context(), nil, &labFlags{})
		},
	}
	flags := root.PersistentFlags()
	flags.Var(parsed(&a.threads, parseThreads), "threads", "use at most `N` threads (default: every core)")
	flags.Var(parsed(&a.maxMemory, notation.Bytes), "max-memory", "keep within this `SIZE`, such as 512MB (default: half the machine's)")
	root.AddCommand(runCommand(a), identifyCommand(a), censusCommand(a), sweepCommand(a), reportCommand(a), workerCommand(a),
		convertCommand(a), editCommand(a), patternsCommand(a), rulesCommand(a), classicCommand(a), seededCommand(a), sheetCommand(a), checkCommand(a),
		searchCommand(a), playCommand(a), serveCommand(a))
	refuseUnknownTopics(root)
	root.SetFlagErrorFunc(explainChanceFlag)
	return root
}

// refuseUnknownTopics makes usage errors of "life help X" and "life completion X" for an
// unknown X, which cobra would answer with its help and a status of 0.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Args = func(_ *cobra.Command, args []string) error {
		_, _, err := root.Find(args)
		return err
	}
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(life completion bash)"
	completion.RunE = func(c *cobra.Command, _ []string) error { return c.Help() }
}

func (a *app) addJSONFlag(c *cobra.Command) {
	c.Flags().BoolVar(&a.json, "json", false, "print one JSON object and nothing else")
}

// start is called once the command line has been accepted. It puts the memory limit into force.
func (a *app) start() {
	const minHeap = 16 << 20 // keeps the collector from running without pause under a tiny limit
	a.started = true
	a.maxMemory = cmp.Or(a.maxMemory, defaultMemory())
	debug.SetMemoryLimit(max(a.maxMemory, minHeap))
}

// defaultMemory is half of what the machine has, or its container if that is less.
func defaultMemory() int64 {
	total, err := memlimit.FromSystem()
	if err != nil {
		return int64(budget.Default)
	}
	if contained, err := memlimit.FromCgroup(); err == nil && contained > 0 {
		total = min(total, contained)
	}
	return int64(total / 2)
}

// release is the version, in a build by scripts/package.
var release string

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(release, info.Main.Version, "(unknown)")
	}
	return cmp.Or(release, "(unknown)")
}

// arguments accepts from minCount to maxCount arguments, and otherwise says what is wanted.
func arguments(minCount, maxCount int, wanted string) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		switch {
		case len(args) < minCount:
			return usagef("%s needs %s", c.Name(), wanted)
		case len(args) > maxCount:
			return usagef("%s takes %s, so %q is one too many; put a name with spaces in quotes", c.Name(), wanted, args[maxCount])
		}
		return nil
	}
}
