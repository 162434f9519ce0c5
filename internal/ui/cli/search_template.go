package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	inner "lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/search"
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
	return j.bind(c, " (default: the template's)", j.fillTemplate)
}

func (j *satJob) fillTemplate(ctx context.Context, args []string) (report searchReport, err error) {
	settings, err := j.templateSettings(args[0])
	if err != nil {
		return report, err
	}
	request, err := newSearch[inner.TemplateRequest](settings)
	if err != nil {
		return report, err
	}
	for _, warning := range request.Template.Warnings {
		j.warn("%s", warning)
	}
	filled, err := solve(ctx, j, request.SATOptions, func(ctx context.Context, o inner.SATOptions) (inner.Result[inner.TemplateFind], error) {
		return inner.Template(ctx, o, request.Template)
	})
	if err != nil {
		return report, err
	}
	result := inner.Result[inner.Find]{Complete: filled.Complete, Minimal: filled.Minimal}
	for _, f := range filled.Finds {
		result.Finds = append(result.Finds, f.Find)
	}
	bounds := "of the template"
	if g := request.Rule.Grid(); g.Bounded() {
		bounds += " on " + g.Describe()
	}
	outcome, sentence := j.describe(ctx, request.SATOptions, result, "solution", bounds)
	for i, f := range filled.Finds {
		outcome.Finds[i].filledJSON = filledJSON{&f.Corner.X, &f.Corner.Y, f.Filled.String()}
		outcome.filledJSON = outcome.Finds[0].filledJSON
		if f.Population() > 0 {
			outcome.Finds[i].Sentence += fmt.Sprintf(", from (%d, %d) in the template", f.Corner.X, f.Corner.Y)
		} else {
			outcome.Finds[i].Sentence = "The empty pattern, which --min-population 1 rules out"
		}
	}
	return j.reportFinds(outcome, sentence, request.Rule), nil
}

// templateSettings returns those of the flags, with the text of a file, or of standard input for "-".
func (j *satJob) templateSettings(path string) (s search.Template, err error) {
	s.Bounds = j.bounds
	if size := j.board.size; size != nil {
		s.Bounds.Width, s.Bounds.Height = int(size.width), int(size.height)
	}
	if s.Rule, err = j.board.chosenRule("."); err != nil {
		return s, err
	}
	if j.board.edges != nil && s.Rule.Grid().Edges() == grid.Open { // otherwise chosenRule saw that they agree
		s.Edges = *j.board.edges
	}
	if path == "-" {
		s.Name = "standard input"
		s.Text, err = j.readTemplate(s.Name, j.in)
		return s, err
	}
	file, err := os.Open(path)
	if err != nil {
		return s, err
	}
	defer file.Close()
	s.Name = path
	s.Text, err = j.readTemplate(path, file)
	return s, err
}

// readTemplate returns a template's text, unless it is too long to be parsed within the memory.
func (j *satJob) readTemplate(name string, in io.Reader) (string, error) {
	const bytesPerByte = 64 // of memory, for each of the file
	memory := budget.OrDefault(j.maxMemory)
	contents, err := text.Decode(in, int64(memory)/bytesPerByte+4)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return contents, memory.Check("reading "+name, bytesPerByte*float64(len(contents)))
}
