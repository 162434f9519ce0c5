package job

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// MaxFormTime is how long an experiment from a form may run.
const MaxFormTime = 10 * time.Minute

// A Form is what was typed into a lab's panel for an experiment, and the board that it is about.
type Form struct {
	Fields map[string]string // by their names in lower case
	Board  *pattern.Pattern
	Rules  rule.Library
}

// Count reads a field that must hold a whole number from low to high.
func (f Form) Count(label string, low, high int64) (int64, error) {
	n, err := notation.Between(low, high)(strings.TrimSpace(f.Fields[strings.ToLower(label)]))
	if err != nil {
		return 0, fmt.Errorf("%s: %w", label, err)
	}
	return n, nil
}

// PlaneRule returns the board's rule, on the unbounded plane.
func (f Form) PlaneRule() *rule.Rule { return f.Board.Rule.WithGrid(grid.Grid{}) }

// A Summary is the short form of a report, for a lab's panel. It is itself the simplest [Report].
type Summary struct {
	Lines  []string
	Cards  []Card
	Points []ChartPoint
}

// Summary returns s.
func (s Summary) Summary(bool) Summary { return s }

// A Card is a pattern that was found, under the rule of the experiment.
type Card struct {
	Title, Note string
	Cells       pattern.Cells
}

// A ChartPoint is a sweep's result at one starting density. Its Rule, Density and Seed set up its first run.
type ChartPoint struct {
	Density float64 `json:"density"`
	Final   float64 `json:"final"` // the mean density at the end
	Error   float64 `json:"error"` // the standard error of that
	Note    string  `json:"note"`
	Rule    string  `json:"rule"`
	Seed    int64   `json:"seed,string" ts:"string"`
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
