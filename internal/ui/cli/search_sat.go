package cli

import (
	"context"
	"fmt"
	"math"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/experiment/search"
)

const solverHelp = `

It is solved by SAT: with the embedded solver, or with any other that reads DIMACS.
"None" is a proof, within the bounds that it states.`

// A satJob is a search by SAT.
type satJob struct {
	searchJob
	question search.Question
	posed    bool // the file of --dimacs has been written
}

func (j *satJob) addFlags(c *cobra.Command, sizeHelp string, find func(context.Context, []string) (searchReport, error)) {
	q, flags := &j.question, c.Flags()
	q.Solver.Serve = solverCommand
	addSymmetryFlag(c, &q.Symmetry)
	flags.Var(parsed(&q.MinPopulation, notation.Between(0, math.MaxInt32)), "min-population", "at least `N` cells, in the generation that is shown")
	flags.Var(parsed(&q.MaxPopulation, notation.Between(1, math.MaxInt32)), "max-population", "at most `N` cells, in the generation that is shown")
	flags.Var(parsed(&q.Count, notation.Between(1, math.MaxInt32)), "count", "find up to `N` different ones (default 1)")
	flags.Var(parsed(&q.Solver.Command, parseSolver), "solver", "use this `PROGRAM`, such as cadical or \"kissat -q\" (default embedded)")
	flags.StringVar(&j.dimacsPath, "dimacs", "", "write the problem to `FILE` before solving it")
	j.searchJob.addFlags(c, sizeHelp, "no limit", func(ctx context.Context, args []string) (searchReport, error) {
		j.bar.setLabel("solving")
		q.Limits, q.Progress = j.limits(), func(finds int) { j.bar.setLabel(fmt.Sprintf("%d of %d found; solving", finds, max(q.Count, 1))) }
		if j.dimacsPath != "" {
			q.Posed = func(f *sat.Formula) error {
				j.posed = true
				return j.write(ctx, target{path: j.dimacsPath, gzipped: strings.HasSuffix(j.dimacsPath, ".gz")}, f.WriteDIMACS)
			}
		}
		report, err := find(ctx, args)
		if err == nil && j.dimacsPath != "" && !j.posed {
			j.warn("the search ended before the problem was built, so nothing was written to %s", j.dimacsPath)
		}
		return report, err
	})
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

// outcome sums up the search for some noun within some bounds.
func (j *satJob) outcome(ctx context.Context, a search.Answer, finds []findJSON, noun, bounds string) outcomeJSON {
	q := j.question
	bounds += " " + under(q.Rule) + withSymmetry(q.Symmetry)
	switch {
	case q.MinPopulation > 0 && q.MaxPopulation > 0:
		bounds += fmt.Sprintf(", with %d to %s", q.MinPopulation, notation.Counted(int64(q.MaxPopulation), "cell"))
	case q.MinPopulation > 0:
		bounds += ", with at least " + notation.Counted(int64(q.MinPopulation), "cell")
	case q.MaxPopulation > 0:
		bounds += ", with at most " + notation.Counted(int64(q.MaxPopulation), "cell")
	}
	o := outcomeJSON{Outcome: a.Outcome(), Finds: finds, Complete: a.Complete}
	switch o.Sentence = fmt.Sprintf("Found %s %s.", notation.Counted(int64(len(finds)), noun), bounds); {
	case o.Outcome == search.None:
		o.Sentence = fmt.Sprintf("None: it is proved that there is no %s %s.", noun, bounds)
	case o.Outcome == search.Timeout:
		o.Sentence = fmt.Sprintf("%s, with no %s found %s. There may still be one.", j.cutShort(ctx), noun, bounds)
	case a.Complete:
		o.Sentence += " There are no others."
	case len(finds) < q.Count:
		o.Sentence += " " + j.cutShort(ctx) + "."
	}
	return o
}
