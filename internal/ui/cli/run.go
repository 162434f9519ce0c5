package cli

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lifelab.example/life"
	"lifelab.example/life/internal/base/notation"
)

// A runJob is one use of "life run".
type runJob struct {
	*app
	board       boardFlags
	soup        soupFlags
	save        saveFlags
	record      recordFlags
	generations *big.Int
	engine      string
	outputPath  string

	output             *target
	name               string
	universe           *life.Universe
	bar                *progress
	loadTime, stepTime time.Duration
}

func (a *app) runCommand() *cobra.Command {
	j := &runJob{app: a, generations: new(big.Int)}
	c := &cobra.Command{
		Use:   "run [PATTERN]",
		Short: "Advance a pattern or a random soup by some generations",
		Long: "Advance a pattern by some generations, and print a summary, with the board where\nit is small. Without a PATTERN, --size is filled with a random soup.\n\n" +
			patternHelp + "\n\n-o saves the result.\n" + formatHelp + "\nA .gif shows the whole run.",
		Example: `  life run acorn -g 5206
  life run gosper-glider-gun -g 10^30
  life run downloaded.rle -g 1000 -o later.rle
  life run r-pentomino -g 1103 --plot population.png
  life run --size 256 --density 35% --seed 1 --rule HighLife -g 500 -o soup.gif`,
		Args:              arguments(0, 1, "one PATTERN"),
		ValidArgsFunction: completePattern,
		RunE:              func(c *cobra.Command, args []string) error { return j.run(c.Context(), args) },
	}
	flags := c.Flags()
	flags.SortFlags = false
	flags.VarP(parsed(&j.generations, notation.Count), "generations", "g", "advance by `N` generations, such as 1000, 1e6 or 2^30 (default 0)")
	flags.StringVarP(&j.outputPath, "output", "o", "", "save the result in `FILE`")
	a.addJSONFlag(c)
	j.board.add(c, "", " (default: wrap, with --size)")
	j.soup.add(c)
	flags.Var(parsed(&j.engine, parseEngine), "engine", "force an `ENGINE`: "+strings.Join(life.Engines(), ", ")+" (default auto)")
	complete(c, "engine", life.Engines()...)
	j.record.add(c)
	j.save.add(c)
	return c
}

func parseEngine(text string) (string, error) {
	name := strings.Replace(strings.ToLower(text), "hashlife", "hash", 1)
	if name != "auto" && !slices.Contains(life.Engines(), name) {
		return "", errors.New("it must be one of auto, " + strings.Join(life.Engines(), ", "))
	}
	return name, nil
}

func (j *runJob) run(ctx context.Context, args []string) error {
	if err := j.checkFlags(); err != nil {
		return err
	}
	for _, path := range []string{j.record.csvPath, j.record.plotPath} {
		if len(args) > 0 && path != "" && path != "-" && canonicalPath(path) == canonicalPath(args[0]) {
			return usagef("%s is the pattern, and would be overwritten; name another file", path)
		}
	}
	if err := j.begin(ctx, args); err != nil {
		return err
	}
	var replay *life.Universe
	var err error
	if j.isFilming() {
		if replay, err = j.universe.Clone(); err != nil {
			return err
		}
	}
	var log runLog
	if j.stepTime, err = j.advance(ctx, j.universe, j.logInto(&log)); err != nil {
		return err
	}
	// The summary comes even if a file cannot be written: the run may have been long.
	saveErr := j.saveAll(ctx, &log, replay)
	if saveErr != nil && (j.json || errors.Is(saveErr, context.Canceled)) {
		return saveErr
	}
	return errors.Join(j.summarise(), saveErr)
}

func (j *runJob) checkFlags() error {
	if j.outputPath != "" {
		output, err := j.save.target(j.outputPath)
		if err != nil {
			return err
		}
		j.output = &output
	} else if j.save.format != "" {
		return usagef("--format goes with -o")
	}
	if err := j.record.check(j.generations, j.isFilming()); err != nil {
		return err
	}
	return j.checkOutputs("-o, --csv and --plot", j.outputPath, j.record.csvPath, j.record.plotPath)
}

func (j *runJob) isFilming() bool { return j.output != nil && j.output.format == "gif" }

// begin loads the pattern into a universe.
func (j *runJob) begin(ctx context.Context, args []string) error {
	began := time.Now()
	bar := j.showProgress("loading")
	defer bar.stop()
	p, err := j.startingPattern(ctx, args, &j.board, &j.soup)
	if err != nil {
		return err
	}
	start := new(big.Int)
	if p.Generation != nil {
		start = p.Generation
	}
	report := func(generation *big.Int) { j.bar.set(generation.Sub(generation, start), j.generations) }
	j.name = p.Name
	j.universe, err = life.NewContext(ctx, p,
		life.WithEngine(j.engine), life.WithThreads(j.threads), life.WithMaxMemory(j.maxMemory), life.WithProgress(report))
	j.loadTime = time.Since(began)
	bar.stop()
	j.warnAbout(p)
	return err
}

// advance runs a universe for the job's generations, and returns the time spent
// stepping. If the run is recorded it calls observe at the start, at the end, and
// at each sample between.
func (j *runJob) advance(ctx context.Context, u *life.Universe, observe func(*life.Universe) error) (stepping time.Duration, err error) {
	j.bar = j.showProgress("running")
	defer j.bar.stop()
	for left := new(big.Int).Set(j.generations); ; {
		step := left
		if every := j.record.every; every != nil {
			if err := observe(u); err != nil {
				return stepping, err
			}
			if every.Cmp(left) < 0 {
				step = every
			}
		}
		if left.Sign() == 0 {
			return stepping, nil
		}
		began := time.Now()
		if err := u.StepBig(ctx, step); err != nil {
			return stepping, stoppedError{err, u.Generation(), j.soup.seed}
		}
		stepping += time.Since(began)
		left.Sub(left, step)
	}
}

// A stoppedError says how far a run had got.
type stoppedError struct {
	error
	generation *big.Int
	seed       *uint64
}

func (e stoppedError) Error() string { return fmt.Sprintf("stopped%s: %v", stoppedAt(e), e.error) }
func (e stoppedError) Unwrap() error { return e.error }

func stoppedAt(err error) string {
	stopped, ok := errors.AsType[stoppedError](err)
	switch {
	case !ok:
		return ""
	case stopped.seed != nil:
		return fmt.Sprintf(" at generation %s of the soup with seed %d", notation.Commas(stopped.generation), *stopped.seed)
	}
	return " at generation " + notation.Commas(stopped.generation)
}
