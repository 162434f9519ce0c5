package cli

import (
	"fmt"
	"math/big"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/render"
)

// The largest board that is printed.
const shownWidth, shownHeight = 80, 50

// A runReport is what "life run --json" prints.
type runReport struct {
	Rule        string   `json:"rule"`
	Engine      string   `json:"engine"`
	Generation  *big.Int `json:"generation"`
	Population  *big.Int `json:"population"`
	Bounds      *jsonBox `json:"bounds"`
	LoadSeconds float64  `json:"load_seconds"`
	StepSeconds float64  `json:"step_seconds"`
	Name        string   `json:"name,omitempty"`
	Density     *float64 `json:"density,omitempty"`
	Seed        *uint64  `json:"seed,omitempty"`
}

type jsonBox struct {
	X      *big.Int `json:"x"`
	Y      *big.Int `json:"y"`
	Width  *big.Int `json:"width"`
	Height *big.Int `json:"height"`
}

// printSummary prints the figures of the last generation, as JSON or as a table with the board below.
func (j *runJob) printSummary() error {
	u := j.universe
	box := u.Bounds()
	if j.json {
		report := runReport{
			Rule: u.Rule().String(), Engine: u.Engine(), Generation: u.Generation(), Population: u.Population(),
			LoadSeconds: j.loadTime.Seconds(), StepSeconds: j.record.StepTime.Seconds(), Name: j.name, Density: j.soup.density, Seed: j.soup.seed,
		}
		if !box.Empty() {
			report.Bounds = new(jsonBox(box))
		}
		return j.printJSON(report)
	}
	var lines []string
	add := func(label, format string, args ...any) {
		lines = append(lines, label+"\t"+fmt.Sprintf(format, args...))
	}
	if j.name != "" {
		add("pattern", "%.200s", strings.ReplaceAll(j.name, "\t", " "))
	}
	add("rule", "%s", nameAndRule(u.Rule().Name(), u.Rule().String()))
	if g := u.Rule().Grid(); g.Edges() != grid.Open {
		add("board", "%s", g.Describe())
	}
	add("generation", "%s", notation.Commas(u.Generation()))
	add("population", "%s", notation.Cells(u.Population()))
	if !box.Empty() {
		add("bounds", "%s x %s, from (%v, %v)", notation.Commas(box.Width), notation.Commas(box.Height), box.X, box.Y)
	}
	add("engine", "%s, %.3f s", u.Engine(), j.record.StepTime.Seconds())
	if j.outputPath == "-" || j.csvPath == "-" { // standard output is taken
		return printTable(j.errOut, lines)
	}
	return printTable(j.out, append(lines, j.drawing(box)...))
}

// drawing returns an empty line and then the board as text. If the board is too large it
// draws only the box of live cells, and if that is too, nothing.
func (j *runJob) drawing(box grid.Box) []string {
	r := j.universe.Rule()
	for _, shown := range []grid.Box{r.Grid().Box(), box} {
		if shown.Empty() || shown.Width.Cmp(big.NewInt(shownWidth)) > 0 || shown.Height.Cmp(big.NewInt(shownHeight)) > 0 {
			continue
		}
		if p, err := j.universe.Pattern(); err == nil { // without memory for the picture, the figures still stand
			return append([]string{""}, render.Text(p.Cells, shown, r.States())...)
		}
	}
	return nil
}
