package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/experiment/search/template"
	"lifelab.example/life/internal/model/text"
)

// A filledJSON is the keys that a template's find has besides.
type filledJSON struct {
	X        *int64 `json:"x,omitempty"`
	Y        *int64 `json:"y,omitempty"`
	Template string `json:"template,omitempty"`
}

func templateCommand(a *app) *cobra.Command {
	j := satJob{searchJob: searchJob{app: a}}
	c := &cobra.Command{
		Use:   "template FILE",
		Short: "Fill in the unknown cells of some generations",
		Long: `Fill in a template in the format of Logic Life Search, and show its generation 0.

The file is rows of cells, parted by spaces or commas, with an empty line between
generations. Each generation must follow from the one before. To ask for a period,
repeat the names of generation 0 in the last.

  0 1   dead, alive
  *     unknown
  a -a  any name: the same state wherever it stands; and the opposite state
  a'    this cell need not follow from the generation before

Cells outside stay dead. With --edges, the template is a whole board.` + solverHelp,
		Example: `  life search template p3.txt
  life search template p3.txt --symmetry left-right --max-population 30 --count 5
  life search template old.txt --edges dead`,
		Args: arguments(1, 1, "one FILE"),
	}
	return j.bind(c, " (default: the template's)", j.inBatches(j.fillTemplate))
}

func (j *satJob) fillTemplate(ctx context.Context, args []string) (report searchReport, err error) {
	t, err := j.readTemplate(args[0])
	if err != nil {
		return report, err
	}
	own := size{width: int64(t.Width), height: int64(t.Height)}
	if j.board.size != nil && *j.board.size != own {
		return report, usagef("the template is %dx%d, and --size says otherwise; leave that out", t.Width, t.Height)
	}
	if j.options.Rule, err = j.board.ruleOnBoard(&own, grid.Open); err != nil {
		return report, err
	}
	filled, err := search.Template(j.timed(ctx), j.options, t)
	if err != nil {
		return report, err
	}
	result := search.Result[search.Find]{Complete: filled.Complete, Minimal: filled.Minimal}
	for _, f := range filled.Finds {
		result.Finds = append(result.Finds, f.Find)
	}
	bounds := "of the template"
	if g := j.options.Rule.Grid(); g.Bounded() {
		bounds += " on " + g.Describe()
	}
	outcome, sentence := j.describe(ctx, result, "solution", bounds)
	for i, f := range filled.Finds {
		outcome.Finds[i].filledJSON = filledJSON{&f.Corner.X, &f.Corner.Y, f.Filled.String()}
		outcome.filledJSON = outcome.Finds[0].filledJSON
		if f.Population() > 0 {
			outcome.Finds[i].Sentence += fmt.Sprintf(", from (%d, %d) in the template", f.Corner.X, f.Corner.Y)
		} else {
			outcome.Finds[i].Sentence = "The empty pattern, which --min-population 1 rules out"
		}
	}
	return j.reportFinds(outcome, sentence, j.options.Rule), nil
}

// readTemplate reads a file, or standard input for "-", and gives its warnings.
func (j *satJob) readTemplate(path string) (*template.Template, error) {
	const bytesPerByte = 64 // of memory, for each of the file
	name, in := "standard input", j.in
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		name, in = path, file
	}
	memory := budget.OrDefault(j.maxMemory)
	contents, err := text.Decode(in, int64(memory)/bytesPerByte+4)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := memory.Check("reading "+name, bytesPerByte*float64(len(contents))); err != nil {
		return nil, err
	}
	t, err := template.Parse(name, contents)
	if err != nil {
		return nil, err
	}
	for _, warning := range t.Warnings {
		j.warn("%s", warning)
	}
	return t, nil
}
