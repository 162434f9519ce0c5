package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/sat"
	inner "lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
	"lifelab.example/life/search"
)

const solverHelp = `

It is solved by SAT: with the embedded solver, or with any other that reads DIMACS.
"None" is a proof, within the bounds that it states.`

// A satJob is what the commands that search by SAT have in common.
type satJob struct {
	searchJob
	bounds  search.Bounds
	count   int
	solver  []string // nil is the embedded one
	backend jobFlags
}

// bind adds the flags for the solver and for the bounds on a find, and then calls [searchJob.bind].
func (j *satJob) bind(c *cobra.Command, sizeHelp string, find searchFunc) *cobra.Command {
	b := &j.bounds
	if c.Flags().Lookup("symmetry") == nil {
		addSymmetryFlag(c, parsed(&b.Symmetry, checkSymmetry))
	}
	c.Flags().Var(parsed(&b.MinPopulation, notation.Between(0, math.MaxInt32)), "min-population", "at least `N` cells, in the generation that is shown")
	c.Flags().Var(parsed(&b.MaxPopulation, notation.Between(1, math.MaxInt32)), "max-population", "at most `N` cells, in the generation that is shown")
	if !b.Minimise {
		c.Flags().BoolVar(&b.Minimise, "minimise", false, "find the fewest cells that will do, and prove it")
	}
	c.Flags().Var(parsed(&j.count, notation.Between(1, math.MaxInt32)), "count", "find up to `N` different ones (default 1)")
	c.Flags().Var(parsed(&j.solver, parseSolver), "solver", "use this `PROGRAM`, such as cadical or \"kissat -q\" (default embedded)")
	c.Flags().StringVar(&j.dimacsPath, "dimacs", "", "write the problem to `FILE` before solving it")
	j.backend.app = j.app
	defer j.backend.addBackendFlags(c) // they come last
	return j.searchJob.bind(c, sizeHelp, "no limit", find)
}

// checkSymmetry passes the name of a box's symmetry.
func checkSymmetry(text string) (string, error) {
	_, err := inner.ParseSymmetry(text)
	return text, err
}

// newSearch has the library check some settings, and returns its request, which the command runs with its own solver and backend.
func newSearch[R inner.Request](settings search.Settings) (request R, err error) {
	s, err := search.New(settings)
	if _, isInFile := errors.AsType[*pattern.Error](err); isInFile {
		return request, err
	} else if err != nil {
		return request, usageError{err}
	}
	return inner.Handle(*s).Request().(R), nil
}

// solve runs a search with the clock started, after it has added the count, the limits, the solver and the backend of the flags to its options.
func solve[R any](ctx context.Context, j *satJob, o inner.SATOptions, run func(context.Context, inner.SATOptions) (R, error)) (result R, err error) {
	j.bar.setLabel("solving")
	o.Count, o.Limits, o.Progress = j.count, inner.Limits(j.local()), j.showSolving
	o.Solver = sat.Solver{Command: j.solver, Serve: sat.ServeCommand}
	exported := false
	if j.dimacsPath != "" {
		o.Export = func(f *sat.Formula) error {
			exported = true
			return j.write(ctx, target{path: j.dimacsPath, gzipped: strings.HasSuffix(j.dimacsPath, ".gz")}, f.WriteDIMACS)
		}
	}
	err = j.backend.withSearchEnv(ctx, j.outputPath, inner.SATJob{}, func(env job.Env) (err error) {
		o.Store, o.Runner = env.Store, env.Runner
		result, err = run(j.timed(ctx), o)
		return err
	})
	if err == nil && j.dimacsPath != "" && !exported {
		j.warn("the search ended before the problem was built, so nothing was written to %s", j.dimacsPath)
	}
	return result, err
}

// showSolving puts a search's progress in the bar. Its share says little of the time left, so it is given in words.
func (j *satJob) showSolving(p inner.SATProgress) {
	label := "solving"
	if j.count > 1 {
		label = fmt.Sprintf("%d of %d found; solving", p.Finds, j.count)
	}
	if p.Least > 0 {
		label = notation.Counted(int64(p.Least), "cell") + " so far; solving"
	}
	if p.Conflicts > 0 {
		label += ": " + notation.Counted(p.Conflicts, "conflict")
	}
	if p.Share > 0 {
		label += fmt.Sprintf(", %.1f%% ruled out", 100*p.Share)
	}
	j.bar.setLabel(label)
}

// parseSolver reads a program, whose path may have spaces, or a program and its arguments.
func parseSolver(text string) ([]string, error) {
	switch _, err := exec.LookPath(text); {
	case text == "":
		return nil, fmt.Errorf("it must name a program, or be %q", "embedded")
	case strings.EqualFold(text, "embedded"):
		return nil, nil
	case err == nil:
		return []string{text}, nil
	}
	return strings.Fields(text), nil
}

// outcomeOf returns a result's finds.
func outcomeOf(result inner.Result[inner.Find]) outcomeJSON {
	outcome := outcomeJSON{Outcome: result.Outcome(), Complete: result.Complete}
	for _, f := range result.Finds {
		sentence := notation.Cells(f.Pattern.Cells.Population())
		if f.Generations > 0 {
			sentence = fmt.Sprintf("A still life of %s, which is alone and whole in generation %d", notation.Counted(int64(f.Population()), "cell"), f.Generations)
		}
		if f.Shift != (grid.Point{}) {
			sentence += fmt.Sprintf(", moving by (%d, %d)", f.Shift.X, f.Shift.Y)
		}
		if f.Apgcode != "" {
			sentence += ": " + nameAndRule(f.Name, f.Apgcode)
		}
		outcome.addFind(f.Pattern, sentence, f.Apgcode, f.Name)
		if f.Shift != (grid.Point{}) {
			last := &outcome.Finds[outcome.Count-1]
			last.DX, last.DY = &f.Shift.X, &f.Shift.Y
		}
	}
	return outcome
}

// describe returns a result's finds, and a sentence on the search for the noun, such as "parent", within the bounds.
func (j *satJob) describe(ctx context.Context, o inner.SATOptions, result inner.Result[inner.Find], noun, bounds string) (outcomeJSON, string) {
	outcome := outcomeOf(result)
	bounds += " " + rulePhrase(o.Rule, o.Symmetry)
	switch {
	case o.MinPopulation > 0 && o.MaxPopulation > 0:
		bounds += fmt.Sprintf(", with %d to %s", o.MinPopulation, notation.Counted(int64(o.MaxPopulation), "cell"))
	case o.MinPopulation > 0:
		bounds += ", with at least " + notation.Counted(int64(o.MinPopulation), "cell")
	case o.MaxPopulation > 0:
		bounds += ", with at most " + notation.Counted(int64(o.MaxPopulation), "cell")
	}
	sentence := fmt.Sprintf("Found %s %s.", notation.Counted(int64(outcome.Count), noun), bounds)
	if o.Minimise {
		outcome.Proved = &result.Minimal
	}
	if o.Minimise && outcome.Count > 0 {
		outcome.Population = new(result.Finds[0].Population())
		least := notation.Counted(int64(*outcome.Population), "cell")
		if !result.Minimal {
			return outcome, fmt.Sprintf("%s %s: there may be one with fewer than its %s.", sentence, j.whyStopped(ctx), least)
		}
		sentence += fmt.Sprintf(" It is proved that none there has fewer than %s.", least)
	}
	switch {
	case outcome.Outcome == inner.None:
		sentence = fmt.Sprintf("None: it is proved that there is no %s %s.", noun, bounds)
	case outcome.Outcome == inner.Timeout:
		sentence = fmt.Sprintf("%s, with no %s found %s. There may still be one.", j.whyStopped(ctx), noun, bounds)
	case result.Complete:
		sentence += " There are no others."
	case outcome.Count < j.count:
		sentence += " " + j.whyStopped(ctx) + "."
	}
	return outcome, sentence
}

var parseSearchPeriod = notation.Between(1, 1_000_000)

func oscillatorCommand(a *app) *cobra.Command {
	j := satJob{searchJob: searchJob{app: a}}
	var period int
	c := &cobra.Command{
		Use:   "oscillator --period P --size WxH",
		Short: "Find an oscillator with a given period",
		Long:  "Find a pattern that first recurs after P generations, and whose every phase fits\nin the box." + solverHelp,
		Example: `  life search oscillator --period 3 --size 7
  life search oscillator --period 2 --size 6 --count 5 --max-population 12
  life search oscillator --period 4 --size 9 --symmetry D4 --solver cadical`,
		Args: arguments(0, 0, "only flags"),
	}
	c.Flags().Var(parsed(&period, parseSearchPeriod), "period", "the period, `P` (required)")
	return j.bind(c, " (required)", func(ctx context.Context, _ []string) (searchReport, error) {
		if period == 0 {
			return searchReport{}, usagef("give the period with --period, such as --period 3")
		}
		r, err := j.ruleAndBounds()
		if err != nil {
			return searchReport{}, err
		}
		return j.findPeriodic(ctx, search.Oscillator{Rule: r, Period: period, Bounds: j.bounds})
	})
}

// ruleAndBounds returns the rule on its board, and gives the bounds any box of --size.
func (j *satJob) ruleAndBounds() (r *rule.Rule, err error) {
	r, j.bounds.Width, j.bounds.Height, err = j.ruleAndBox()
	return r, err
}

// findPeriodic searches for oscillators, or for spaceships in a box.
func (j *satJob) findPeriodic(ctx context.Context, settings search.Settings) (report searchReport, err error) {
	request, err := newSearch[inner.PeriodicRequest](settings)
	if err != nil {
		return report, err
	}
	o, v := request.SATOptions, request.Velocity
	result, err := solve(ctx, j, o, func(ctx context.Context, o inner.SATOptions) (inner.Result[inner.Find], error) {
		return inner.Periodic(ctx, o, v)
	})
	if err != nil {
		return report, err
	}
	noun := "oscillator"
	bounds := fmt.Sprintf("with period %d %s", v.Period, boxPhrase(o.Rule, int64(o.Width), int64(o.Height)))
	if v.Far > 0 {
		noun = "spaceship"
		bounds = fmt.Sprintf("at %v %s", v, bounds)
	} else if v.Period == 1 {
		noun = "still life"
	}
	outcome, sentence := j.describe(ctx, o, result, noun, bounds)
	if twice, _ := v.Over(2 * v.Period); outcome.Outcome == inner.None && v.Far > 0 {
		sentence += fmt.Sprintf(" The box holds the travel too, and the same speed with a longer period, such as %v, is another search.", twice)
	}
	return j.reportFinds(outcome, sentence, o.Rule), nil
}
