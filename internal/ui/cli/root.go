package cli

import (
	"io"
	"runtime/debug"
	"sync/atomic"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/notation"
)

// An app is the streams, and the flags that every command takes.
type app struct {
	in          io.Reader
	out, errOut io.Writer

	threads   int
	maxMemory int64
	json      bool
	started   bool        // the command line has been accepted
	hasBar    atomic.Bool // a progress bar is on the screen
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "life",
		Short: "A laboratory for Conway's Game of Life and other cellular automata",
		Example: `  life                  # on a terminal, the same as 'life play'
  life serve
  life identify acorn
  life run downloaded.rle -g 10^9 -o later.png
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
	root.SetIn(a.in)
	root.SetOut(a.out)
	root.SetErr(a.errOut)
	flags := root.PersistentFlags()
	flags.Var(parsed(&a.threads, parseThreads), "threads", "use at most `N` threads (default: every core)")
	flags.Var(parsed(&a.maxMemory, notation.Bytes), "max-memory", "keep within this `SIZE`, such as 512MB (default: half the machine's)")
	root.AddCommand(a.runCommand(), a.identifyCommand(), a.censusCommand(), a.sweepCommand(), a.reportCommand(), a.workerCommand(),
		a.convertCommand(), a.patternsCommand(), a.rulesCommand(), a.classicCommand(), a.seededCommand(),
		a.searchCommand(), a.playCommand(), a.serveCommand())
	refuseUnknownTopics(root)
	return root
}

// refuseUnknownTopics makes usage errors of what cobra's own commands would answer with help.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, c := range root.Commands() {
		switch c.Name() {
		case "help":
			c.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			c.Example = "  source <(life completion bash)"
			c.RunE = func(c *cobra.Command, _ []string) error { return c.Help() }
		}
	}
}

func (a *app) addJSONFlag(c *cobra.Command) {
	c.Flags().BoolVar(&a.json, "json", false, "print one JSON object and nothing else")
}

// leastHeap keeps the collector from running without pause under a tiny limit.
const leastHeap = 16 << 20

func (a *app) start() {
	a.started = true
	if a.maxMemory == 0 {
		a.maxMemory = defaultMemory()
	}
	debug.SetMemoryLimit(max(a.maxMemory, leastHeap))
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

// release is set by scripts/package.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(unknown)"
}

// arguments accepts from least to most arguments, and otherwise says what is wanted.
func arguments(least, most int, wanted string) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usagef("%s needs %s", c.Name(), wanted)
		case len(args) > most:
			return usagef("%s takes %s, so %q is one too many; put a name with spaces in quotes", c.Name(), wanted, args[most])
		}
		return nil
	}
}
