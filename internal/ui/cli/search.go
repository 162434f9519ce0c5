package cli

import (
	"cmp"
	"context"
	"errors"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/rule"
)

func searchCommand(a *app) *cobra.Command {
	var names []string // of the searches
	c := &cobra.Command{
		Use:   "search",
		Short: "Find patterns to order: still lifes, oscillators, spaceships, parents and guns",
		Long: `Find patterns to order, in any rule with two states and range 1. Nothing is looked
up, and each find is run before it is shown. Ctrl-C shows the best so far.`,
		Example: `  life search densest --size 20
  life search still-lifes --cells 10 -o all.png
  life search oscillator --period 3 --size 7
  life search spaceship --velocity 2c/4 --size 7x5
  life search parent glider
  life search template p3.txt
  life search stator queen-bee-shuttle
  life search eater glider --size 4
  life search collide queen-bee queen-bee --want gun`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("there is no search %q%s", args[0], didYouMean(args[0], names))
			}
			return usagef("say what to search for: %s", strings.Join(names, ", "))
		},
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true}, // they may be those of a misspelt search
	}
	c.AddCommand(densestCommand(a), stillLifesCommand(a), oscillatorCommand(a), spaceshipCommand(a), parentCommand(a), collideCommand(a))
	c.AddCommand(templateCommand(a), statorCommand(a), eaterCommand(a))
	c.AddCommand(synthesisCommand(a), ruleSpaceCommand(a))
	for _, sub := range c.Commands() {
		names = append(names, sub.Name())
	}
	c.AddCommand(&cobra.Command{
		Use: sat.ServeCommand[1], Hidden: true, DisableFlagParsing: true,
		Run: func(_ *cobra.Command, args []string) { os.Exit(sat.Serve(args)) },
	})
	return c
}

// A searchJob is the flags and state that all the search commands have.
type searchJob struct {
	*app
	board      boardFlags
	saving     saveFlags
	limit      time.Duration // 0 is none
	outputPath string
	dimacsPath string

	bar       *progress
	began     time.Time
	stopTimer context.CancelFunc // set by timed
}

// A searchFunc does one command's search, given its arguments.
type searchFunc func(ctx context.Context, args []string) (searchReport, error)

// bind adds the shared flags after a command's own, makes find its action, and returns the command.
// An empty sizeHelp says that the search works only on the open plane.
func (j *searchJob) bind(c *cobra.Command, sizeHelp, timeDefault string, find searchFunc) *cobra.Command {
	flags := c.Flags()
	flags.SortFlags = false
	j.board.add(c, sizeHelp, " (default open)")
	if sizeHelp == "" {
		flags.Lookup("size").Hidden, flags.Lookup("edges").Hidden = true, true
	}
	flags.Var(parsed(&j.limit, parseTimeLimit), "time", "stop after this `TIME`, such as 90s or 2h (default: "+timeDefault+")")
	flags.StringVarP(&j.outputPath, "output", "o", "", "save what is found in `FILE`: "+anyExtension)
	j.addJSONFlag(c)
	j.saving.add(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		if sizeHelp == "" && (j.board.size != nil || j.board.edges != nil && *j.board.edges != grid.Open) {
			return usagef("%s works on the open plane, so it takes no --size or --edges", c.Name())
		}
		return j.run(c.Context(), find, args)
	}
	return c
}

func parseTimeLimit(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit <= 0 {
		return 0, errors.New("it must be more than 0, written as in 90s, 5m or 2h")
	}
	return limit, nil
}

// run checks the output paths, searches, and prints and saves the result.
func (j *searchJob) run(ctx context.Context, find searchFunc, args []string) (err error) {
	var output target
	if j.outputPath != "" {
		if output, err = j.saving.checkedTarget(j.outputPath); err != nil {
			return err
		}
	}
	if err := j.checkOutputs("-o and --dimacs", j.outputPath, j.dimacsPath); err != nil {
		return err
	}
	j.began = time.Now()
	j.bar = j.showProgress("searching")
	defer j.bar.stop()
	j.stopTimer = func() {}
	report, err := find(ctx, args)
	j.stopTimer()
	j.bar.stop()
	if _, invalid := errors.AsType[search.OptionsError](err); invalid {
		return usageError{err}
	} else if err != nil {
		return err
	}
	// Printing and saving are both tried, so that a failure of one does not lose the find.
	printErr := j.print(report)
	if j.outputPath != "" && report.saved == nil {
		j.warn("nothing was found, so nothing was written to %s", j.outputPath)
	} else if j.outputPath != "" {
		saving, cancel := afterInterrupt(ctx)
		defer cancel()
		output.path = j.partialPath(ctx, output.path)
		err = j.save(saving, output, &j.saving, report.saved)
	}
	return cmp.Or(err, printErr, ctx.Err())
}

// timed starts the clock, and returns the context for the search itself, which ends when its time is up.
func (j *searchJob) timed(ctx context.Context) context.Context {
	ctx, j.stopTimer = context.WithTimeout(ctx, cmp.Or(j.limit, math.MaxInt64)) // no limit is one of centuries
	return ctx
}

// ruleAndBox returns the rule on its board. On the open plane it also returns --size, which is then required.
func (j *searchJob) ruleAndBox() (r *rule.Rule, width, height int, err error) {
	if r, err = j.board.chosenRule("."); err != nil {
		return nil, 0, 0, err
	}
	g, err := j.board.board(r.Grid(), grid.Open)
	if err != nil || g.Edges() != grid.Open {
		return r.WithGrid(g), 0, 0, err
	} else if j.board.size == nil {
		return nil, 0, 0, usagef("give the box to search with --size, such as --size 10 or --size 17x6")
	}
	return r.WithGrid(g), int(j.board.size.width), int(j.board.size.height), nil
}

func addSymmetryFlag(c *cobra.Command, symmetry pflag.Value) {
	c.Flags().Var(symmetry, "symmetry", "only patterns with this `SYMMETRY` about the box's centre, such as C2, C4, D2, left-right, D4+ or D8")
	complete(c, "symmetry", search.SymmetryNames()...)
}
