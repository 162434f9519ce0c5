package experiment

import (
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/pattern"
)

// Prepare returns the experiment of a kind that a form asks for, and what it takes to repeat it. It completes
// the form: it draws a seed if none is given, and a field "rule" stands in for the board's rule.
func Prepare(kind string, form *job.Form) (job.Experiment, *job.Recipe, error) {
	k, err := kindNamed(kind)
	if err != nil {
		return nil, nil, err
	}
	fields := map[string]string{}
	maps.Copy(fields, form.Fields)
	form.Fields = fields
	if name := form.Text("Rule"); name != "" && name != form.PlaneRule().String() {
		r, err := form.Rules.Parse(name)
		if err != nil {
			return nil, nil, err
		}
		form.Board = &pattern.Pattern{Rule: r}
	}
	fields["rule"] = form.PlaneRule().String()
	if k.drawSeed != nil && form.Text("Seed") == "" {
		fields["seed"] = k.drawSeed()
	}
	run, err := k.FromForm(*form)
	if err != nil {
		return nil, nil, err
	}
	recipe := &job.Recipe{Fields: fields, Board: "the open plane", Command: fill(k.command, *form, shellWord)}
	if k.board != "" {
		recipe.Board = fill(k.board, *form, strings.TrimSpace)
	}
	if strings.Contains(k.command, boardFile) {
		board := *form.Board
		if kind == "parent" {
			board.Rule = form.PlaneRule()
		}
		if g := board.Rule.Grid(); g.Edges() != grid.Open {
			recipe.Board, recipe.HasEdges = g.Describe(), true
		}
		recipe.File = smallRLE(&board)
	}
	return run, recipe, nil
}

// boardFile stands, in a command, for the board that the experiment was about.
const boardFile = "board.rle"

var placeholder = regexp.MustCompile(`\{\w+\}`)

// fill puts a form's fields in place of those named in a text, as in "--size {size}".
func fill(text string, form job.Form, spell func(string) string) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string { return spell(form.Text(strings.Trim(name, "{}"))) })
}

var plainWord = regexp.MustCompile(`^\w[\w/.,:+-]*$`)

// shellWord quotes a text, unless a shell would take it as it is.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return fmt.Sprintf("'%s'", strings.ReplaceAll(text, "'", `'\''`))
}

// smallRLE returns a board's file, or "" if that is too large to go with every outcome.
func smallRLE(board *pattern.Pattern) string {
	const maxCells = 50_000
	var file strings.Builder
	if board.Cells.Population().Cmp(big.NewInt(maxCells)) > 0 || pattern.Write(&file, board, pattern.RLE) != nil {
		return ""
	}
	return file.String()
}
