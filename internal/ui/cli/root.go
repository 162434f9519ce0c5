package cli

import (
	"cmp"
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

func rootCommand(a *app) *cobra.Command {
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
	root.AddCommand(runCommand(a), identifyCommand(a), censusCommand(a), sweepCommand(a), reportCommand(a), workerCommand(a),
		convertCommand(a), patternsCommand(a), rulesCommand(a), classicCommand(a), seededCommand(a),
		searchCommand(a), playCommand(a), serveCommand(a))
	refuseUnknownTopics(root)
	return root
}

// refuseUnknownTopics makes usage errors of "life help X" and "life completion X" for an
// unknown X, which cobra would answer with its help and a status of 0.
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

// start is called once the command line has been accepted. It puts the memory limit into force.
func (a *app) start() {
	const minHeap = 16 << 20 // keeps the collector from running without pause under a tiny limit
	a.started = true
	if a.maxMemory == 0 {
		a.maxMemory = defaultMemory()
	}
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
