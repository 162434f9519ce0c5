package job

import (
	"cmp"
	"context"
	"io"

	"lifelab.example/life/internal/media/chart"
	"lifelab.example/life/pattern"
)

// A Report is what an experiment has found.
type Report interface {
	// Summary is told whether the experiment has run to its end.
	Summary(finished bool) Summary
}

// A FullReport is a job's report, which the command line prints. It marshals as JSON.
type FullReport interface {
	Report
	// Text returns lines in which tabs part the columns, and closing sentences that may be wrapped.
	Text() (lines, sentences []string)
	// Table returns a header and rows, for a spreadsheet.
	Table() [][]string
}

// What a report may offer besides.
type (
	// A Charter can be drawn as a chart.
	Charter interface{ Chart() *chart.Chart }
	// A Pager can be written as a web page.
	Pager interface{ WriteHTML(io.Writer) error }
	// A Refiner has approximate figures, and makes them exact for as long as the context allows.
	Refiner interface{ Refine(context.Context, Local) }
)

// A Summary is the short form of a report, for a lab's panel. It is itself the simplest [Report].
type Summary struct {
	Lines  []string
	Cards  []Card
	Points []Point
}

// Summary returns s.
func (s Summary) Summary(bool) Summary { return s }

// A Card is a pattern that was found, under the rule of the experiment.
type Card struct {
	Title, Note string
	Cells       pattern.Cells
}

// A Point of a density chart has what it takes to set up its first run.
type Point struct {
	Density, Final, Error float64
	Note, Rule            string
	Seed                  int64
}

// MaxCards is the most cards in a summary.
const MaxCards = 120

// AddObject adds a card for an object, if there is room. A code for something that grows has no cells, and gets none.
func (s *Summary) AddObject(apgcode, name, note string) {
	if len(s.Cards) == MaxCards {
		return
	}
	if p, err := pattern.Parse(apgcode); err == nil {
		s.Cards = append(s.Cards, Card{cmp.Or(name, apgcode), note, p.Cells})
	}
}
