package experiment

import (
	"context"
	"fmt"
	"io"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/check"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// CheckOutput judges what a student's program has printed, under the board's rule and the form's Edges and Size.
// It has no row in [Kinds], since the output is a file and not a field. The summary's cards are for the rule that it returns.
func CheckOutput(ctx context.Context, form job.Form, output io.Reader) (s job.Summary, recipe *job.Recipe, r *rule.Rule, err error) {
	r = form.PlaneRule()
	edges, err := notation.Edges(form.Text("Edges"))
	if err != nil {
		return s, nil, nil, fmt.Errorf("%s: %w", "Edges", err)
	}
	o := check.Options{Rule: r, Edges: &edges}
	command := "life check output.txt --rule {rule} --edges {edges}"
	if size := form.Text("Size"); size != "" {
		width, height, err := notation.Size(size)
		if err != nil {
			return s, nil, nil, fmt.Errorf("%s: %w", "Size", err)
		}
		o.Columns, o.Rows = int(width), int(height)
		command += " --size {size}"
	}
	result, err := check.Judge(ctx, output, o)
	if err != nil {
		return s, nil, nil, err
	}
	form.Fields = map[string]string{"rule": r.String(), "edges": form.Text("Edges"), "size": form.Text("Size")}
	recipe = &job.Recipe{Fields: form.Fields, Board: "edges: " + form.Text("Edges"), Command: fill(command, form, shellWord)}
	addRuleFile(recipe, r)
	s.Lines = []string{result.Sentence}
	if result.Fault != nil {
		s.Lines = append(s.Lines, "Rows and columns count from 0.")
	}
	if f := result.Fault; f != nil && f.Before != nil {
		g, err := grid.New(edges, int64(len(f.Before[0])), int64(len(f.Before)))
		note := fmt.Sprint("generation ", f.Generation)
		s.Cards = []job.Card{
			{Title: "Before", Note: fmt.Sprint("generation ", f.Generation-1), Cells: cellsOf(f.Before, g)},
			{Title: "Expected", Note: note, Cells: cellsOf(f.Expected, g)}, {Title: "Printed", Note: note, Cells: cellsOf(f.Printed, g)},
		}
		return s, recipe, r.WithGrid(g), err
	}
	return s, recipe, r, nil
}

func cellsOf(board check.Board, g grid.Grid) pattern.Cells {
	var cells pattern.Builder
	for y, row := range board {
		for x, state := range row {
			cells.Set(g.Corner().X+int64(x), g.Corner().Y+int64(y), state)
		}
	}
	return cells.Cells()
}
