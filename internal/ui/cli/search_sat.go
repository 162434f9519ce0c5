package cli

import (
	"context"
	"fmt"
	"math"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/model/geometry"
)

const solverHelp = `

It is solved by SAT: with the embedded solver, or with any other that reads DIMACS.
"None" is a proof, within the bounds that it states.`

// A satJob is what the commands that search by SAT have in common.
type satJob struct {
	searchJob
	options search.SATOptions
	backend jobFlags
}

// bind adds the flags for the solver and for the bounds on a find, and then calls [searchJob.bind].
func (j *satJob) bind(c *cobra.Command, sizeHelp string, find searchFunc) *cobra.Command {
	o := &j.options
	o.Solver.Serve = sat.ServeCommand
	o.Progress = j.showSolving
	if c.Flags().Lookup("symmetry") == nil {
		addSymmetryFlag(c, &o.Symmetry)
	}
	c.Flags().Var(parsed(&o.MinPopulation, notation.Between(0, math.MaxInt32)), "min-population", "at least `N` cells, in the generation that is shown")
	c.Flags().Var(parsed(&o.MaxPopulation, notation.Between(1, math.MaxInt32)), "max-population", "at most `N` cells, in the generation that is shown")
	if !o.Minimise {
		c.Flags().BoolVar(&o.Minimise, "minimise", false, "find the fewest cells that will do, and prove it")
	}
	c.Flags().Var(parsed(&o.Count, notation.Between(1, math.MaxInt32)), "count", "find up to `N` different ones (default 1)")
	c.Flags().Var(parsed(&o.Solver.Command, parseSolver), "solver", "use this `PROGRAM`, such as cadical or \"kissat -q\" (default embedded)")
	c.Flags().StringVar(&j.dimacsPath, "dimacs", "", "write the problem to `FILE` before solving it")
	j.backend.app = j.app
	defer j.backend.addBackendFlags(c) // they come last
	return j.searchJob.bind(c, sizeHelp, "no limit", func(ctx context.Context, args []string) (searchReport, error) {
		j.bar.setLabel("solving")
		o.Limits = search.Limits(j.local())
		exported := false
		if j.dimacsPath != "" {
			o.Export = func(f *sat.Formula) error {
				exported = true
				return j.write(ctx, target{path: j.dimacsPath, gzipped: strings.HasSuffix(j.dimacsPath, ".gz")}, f.WriteDIMACS)
			}
		}
		report, err := find(ctx, args)
		if err == nil && j.dimacsPath != "" && !exported {
			j.warn("the search ended before the problem was built, so nothing was written to %s", j.dimacsPath)
		}
		return report, err
	})
}

// inBatches returns a search that heeds --db, --cluster and --listen.
func (j *satJob) inBatches(find searchFunc) searchFunc {
	return func(ctx context.Context, args []string) (report searchReport, err error) {
		err = j.backend.withSearchEnv(ctx, j.outputPath, search.SATJob{}, func(env job.Env) (err error) {
			j.options.Store, j.options.Runner = env.Store, env.Runner
			report, err = find(ctx, args)
			return err
		})
		return report, err
	}
}

// showSolving puts a search's progress in the bar. Its share says little of the time left, so it is given in words.
func (j *satJob) showSolving(p search.SATProgress) {
	label := "solving"
	if j.options.Count > 1 {
		label = fmt.Sprintf("%d of %d found; solving", p.Finds, j.options.Count)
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
func outcomeOf(result search.Result[search.Find]) outcomeJSON {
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
func (j *satJob) describe(ctx context.Context, result search.Result[search.Find], noun, bounds string) (outcomeJSON, string) {
	outcome := outcomeOf(result)
	o := j.options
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
	case outcome.Outcome == search.None:
		sentence = fmt.Sprintf("None: it is proved that there is no %s %s.", noun, bounds)
	case outcome.Outcome == search.Timeout:
		sentence = fmt.Sprintf("%s, with no %s found %s. There may still be one.", j.whyStopped(ctx), noun, bounds)
	case result.Complete:
		sentence += " There are no others."
	case outcome.Count < o.Count:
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
	return j.bind(c, " (required)", j.inBatches(func(ctx context.Context, _ []string) (searchReport, error) {
		if period == 0 {
			return searchReport{}, usagef("give the period with --period, such as --period 3")
		}
		return j.findPeriodic(ctx, geometry.Velocity{Period: period})
	}))
}

// findPeriodic searches for spaceships, or for oscillators if the velocity has only a period.
func (j *satJob) findPeriodic(ctx context.Context, v geometry.Velocity) (report searchReport, err error) {
	o := &j.options
	if o.Rule, o.Width, o.Height, err = j.ruleAndBox(); err != nil {
		return report, err
	}
	result, err := search.Periodic(j.timed(ctx), *o, v)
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
	outcome, sentence := j.describe(ctx, result, noun, bounds)
	if twice, _ := v.Over(2 * v.Period); outcome.Outcome == search.None && v.Far > 0 {
		sentence += fmt.Sprintf(" The box holds the travel too, and the same speed with a longer period, such as %v, is another search.", twice)
	}
	return j.reportFinds(outcome, sentence, o.Rule), nil
}
