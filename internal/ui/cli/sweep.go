package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	inner "lifelab.example/life/internal/experiment/sweep"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
	"lifelab.example/life/sweep"
)

type sweepJob struct {
	jobFlags
	rules             []string
	rulesFile         string
	sizes             []*size
	edges             *grid.Edges
	densities         []float64
	syncs, noises     []float64
	seed              int64
	runs, generations int64
}

func sweepCommand(a *app) *cobra.Command {
	j := &sweepJob{jobFlags: jobFlags{app: a, unit: "runs"}, seed: rand.Int64N(math.MaxUint32), runs: inner.DefaultRuns, generations: inner.DefaultGenerations}
	c := &cobra.Command{
		Use:   "sweep",
		Short: "Measure what becomes of soups, across densities and rules",
		Long: `Run many random soups at each density, and measure what is left: the final density
with its standard error, how many died, froze, cycled or were still active, and how
long they took. With no flags it answers that for Life on a torus of 256x256.

With several values of --sync or --noise, the curves run along those. A sweep over
--sync at several sizes also estimates the critical point.`,
		Example: `  life sweep
  life sweep --density 0.05:0.95:0.05 --runs 100 -g 20000 --plot life.png
  life sweep --rule Life --rule B3/S23V --density 10%,30%,50% --csv -
  life sweep --size 64 --size 128 --size 256 --db sizes.db
  life sweep --sync 0.86:0.94:0.01 --size 32 --size 64 --size 128`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(c *cobra.Command, _ []string) error { return j.run(c.Context(), c.Flags().Changed) },
	}
	flags := c.Flags()
	flags.SortFlags = false
	flags.Var(repeated(&j.densities, parseDensities), "density", "the starting `DENSITIES`: FROM:TO:STEP, or a list; a sweep over chance starts from 0.35 (default 0.02,0.05:0.95:0.05)")
	flags.Var(repeated(&j.syncs, parseDensities), "sync", "the `PROBABILITIES` that a cell follows the rule, written likewise (default 1)")
	flags.Var(repeated(&j.noises, parseDensities), "noise", "the `PROBABILITIES` that a cell is then flipped, written likewise (default 0)")
	flags.Var(parsed(&j.runs, notation.Between[int64](1, job.MaxTrials)), "runs", "run `N` soups at each point (default 24)")
	flags.VarP(parsed(&j.generations, notation.Between[int64](1, inner.MaxGenerations)), "generations", "g", "count a run as active after `N` generations (default 15,000)")
	flags.Var(parsed(&j.seed, notation.Between[int64](0, inner.MaxSeed)), "seed", "run n has the seed `S` + n (default: drawn and printed)")
	flags.StringArrayVar(&j.rules, "rule", nil, "use this `RULE`; may be repeated (default Life)")
	flags.StringVar(&j.rulesFile, "rules-file", "", "use the rules in `FILE`, one on each line")
	flags.Var(repeated(&j.sizes, func(text string) ([]*size, error) {
		s, err := parseSize(text)
		return []*size{&s}, err
	}), "size", "the board's size, `N`, WxH or WxHxD; may be repeated; a cube starts from 40 (default 256)")
	flags.Var(optional(&j.edges, notation.Edges), "edges", "what is past the board's `EDGES`: dead, wrap or open (default wrap)")
	j.outputs.addPlot(c)
	j.addFlags(c)
	complete(c, "edges", "dead", "wrap", "open")
	return c
}

// parseDensities reads a list, each item of which is a density, another probability, or FROM:TO:STEP.
func parseDensities(list string) (densities []float64, err error) {
	for item := range strings.SplitSeq(list, ",") {
		var numbers []float64
		for part := range strings.SplitSeq(item, ":") {
			number, err := notation.Density(strings.TrimSpace(part))
			if err != nil {
				return nil, fmt.Errorf("%q: %w", part, err)
			}
			numbers = append(numbers, number)
		}
		switch {
		case len(numbers) == 1:
			densities = append(densities, numbers[0])
		case len(numbers) != 3 || numbers[0] > numbers[1] || numbers[2] == 0:
			return nil, errors.New("a range is FROM:TO:STEP, rising, as in 0.1:0.9:0.05")
		case (numbers[1]-numbers[0])/numbers[2] > inner.MaxPoints:
			return nil, fmt.Errorf("a sweep has at most %d points; take a larger step", inner.MaxPoints)
		default:
			densities = append(densities, inner.Range(numbers[0], numbers[1], numbers[2])...)
		}
	}
	return densities, nil
}

func (j *sweepJob) run(ctx context.Context, isGiven func(flag string) bool) error {
	s, err := j.settings(ctx)
	if err != nil {
		return err
	}
	return j.runJob(ctx, j.runs, func(saved job.Job) (job.Job, error) {
		if held, ok := saved.(inner.Sweep); ok {
			hasBoards := slices.ContainsFunc([]string{"rule", "rules-file", "size", "edges"}, isGiven)
			differs := hasBoards && !s.HasBoardsOf(held)
			inherit(&s.Boards, held.Boards, differs)
			inherit(&s.RuleFiles, held.RuleFiles, differs)
			inherit(&s.Densities, held.Densities, isGiven("density"))
			inherit(&s.Syncs, held.Syncs, isGiven("sync"))
			inherit(&s.Noises, held.Noises, isGiven("noise"))
			inherit(&s.Generations, held.Generations, isGiven("generations"))
			inherit(&s.Seed, held.Seed, isGiven("seed"))
		}
		return s, nil
	})
}

// settings returns the sweep that the flags ask for: each rule on each size of board.
func (j *sweepJob) settings(ctx context.Context) (s inner.Sweep, err error) {
	settings := sweep.Settings{Densities: j.densities, Syncs: j.syncs, Noises: j.noises, Seed: j.seed, Generations: j.generations}
	if settings.Library, err = j.library("."); err != nil {
		return s, err
	}
	rules, err := j.ruleTexts(ctx)
	if err != nil {
		return s, err
	}
	if j.sizes == nil {
		j.sizes = []*size{nil} // one board, of the size that addBoard chooses
	}
	for _, text := range rules {
		for _, given := range j.sizes {
			if err := j.addBoard(&settings, boardFlags{ruleFlags: j.ruleFlags, takes3D: true, rule: &text, size: given, edges: j.edges}); err != nil {
				return s, err
			}
		}
	}
	checked, err := sweep.New(settings)
	if err != nil {
		return s, usageError{err}
	}
	return job.Handle(*checked).Job().(inner.Sweep), nil
}

// addBoard adds one rule on one board. Without --size, that is the rule's own or the default.
func (j *sweepJob) addBoard(s *sweep.Settings, flags boardFlags) error {
	r, err := flags.chosenRule(".")
	if err != nil {
		return err
	}
	if law.Of(r).Is3D() && r.Grid().Edges() == grid.Open {
		flags.size = cmp.Or(flags.size, sideOf(inner.DefaultSide3D))
	}
	if flags.size == nil {
		width, height := law.Of(r).Room(r.Grid()).Size()
		flags.size = &size{width: cmp.Or(width, inner.DefaultSide), height: cmp.Or(height, inner.DefaultSide)}
	}
	g, err := flags.boardFor(r, grid.Torus)
	if err != nil {
		return err
	}
	row, _ := grid.New(grid.Dead, 0, flags.size.height) // the soup's height counts, even on the plane
	if doubt := wolframDoubt(r.WithGrid(row)); doubt != "" {
		return usagef("%s", doubt)
	} else if err := law.Of(r).CheckGrid(g); err != nil {
		return usageError{err}
	}
	s.Boards = append(s.Boards, sweep.Board{Rule: r.WithGrid(g), Width: flags.size.width, Height: flags.size.height})
	return nil
}

// ruleTexts returns the rules of --rule and of --rules-file.
func (j *sweepJob) ruleTexts(ctx context.Context) ([]string, error) {
	if j.rulesFile == "" && j.rules == nil {
		return []string{rule.Life().String()}, nil
	} else if j.rulesFile == "" {
		return j.rules, nil
	}
	f, err := os.Open(j.rulesFile)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	rules := j.rules
	lines := text.NewScanner(ctx, f, budget.Bytes(j.maxMemory))
	for lines.Scan() && len(rules) <= inner.MaxPoints {
		// A rule may hold "#", as a neighbourhood, but not after a space.
		line, _, _ := strings.Cut(string(lines.Line().Trimmed().Text), " #")
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if _, err := j.parseRule(line, "."); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", j.rulesFile, lines.Line().Number, err)
		}
		rules = append(rules, line)
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w", j.rulesFile, err)
	} else if len(rules) == len(j.rules) {
		return nil, fmt.Errorf("%s holds no rule; write one on each line, such as B36/S23", j.rulesFile)
	}
	return rules, nil
}
