package experiment

import (
	"fmt"
	"hash/crc32"
	"maps"
	"math/big"
	"regexp"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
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
	if err := useNamedRule(form); err != nil {
		return nil, nil, err
	}
	if law.Of(form.Board.Rule).Is3D() && !k.takes3D {
		return nil, nil, fmt.Errorf("this experiment works in two dimensions, and the rule %v has three; Identify and Sweep take it", form.PlaneRule())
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
	if kind == "sweep" && law.Of(form.Board.Rule).Is3D() {
		recipe.Board += "x" + form.Text("Size")
	}
	if strings.Contains(k.command, boardFile) {
		recipe.UsesBoard = true
		board := *form.Board
		if kind == "parent" || kind == "rules" {
			board.Rule = form.PlaneRule()
		}
		if g := board.Rule.Grid(); g.Edges() != grid.Open {
			recipe.Board, recipe.HasEdges = g.Describe(), true
		}
		recipe.File = smallRLE(&board)
	}
	addRuleFile(recipe, form.PlaneRule())
	return run, recipe, nil
}

// useNamedRule gives a form the rule in its field "rule", if it has one. The field "rulesum" tells apart the rules of one name.
func useNamedRule(form *job.Form) error {
	name, sum := form.Text("Rule"), form.Text("Rulesum")
	if name == "" || name == form.PlaneRule().String() && sum == ruleSum(form.PlaneRule()) {
		return nil
	}
	r, err := form.Rules.Parse(name)
	switch {
	case sum != "" && (err != nil || sum != ruleSum(r)):
		return fmt.Errorf("this ran under a rule %s that the lab no longer has; save the rule's file from the result, and drop it on the page", name)
	case err != nil:
		return err
	case sum != ruleSum(r):
		return fmt.Errorf("this ran under the built-in rule %s, and a file now has that name", name)
	}
	form.Board = &pattern.Pattern{Rule: r}
	return nil
}

// addRuleFile puts in a recipe the file that a rule came from, if any, and has the command find it in the present folder.
func addRuleFile(recipe *job.Recipe, r *rule.Rule) {
	recipe.RuleFile = ruleFile(r)
	if recipe.RuleFile == "" {
		return
	}
	recipe.Fields["rulesum"] = ruleSum(r)
	if !recipe.UsesBoard { // whose file holds the rule
		recipe.Command += " --rules-dir ."
	}
}

// ruleFile returns the text of the file that a rule came from, or "".
func ruleFile(r *rule.Rule) string {
	lines := law.Of(r).Source
	if lines == nil {
		lines = law.Of(r).File
	}
	if lines == nil {
		return ""
	}
	return strings.TrimSpace(strings.Join(lines, "\n")) + "\n"
}

// ruleSum returns a checksum of the file that a rule came from, or "".
func ruleSum(r *rule.Rule) string {
	file := ruleFile(r)
	if file == "" {
		return ""
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(file)))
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
