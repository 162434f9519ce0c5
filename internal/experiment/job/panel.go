package job

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/figures"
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

// Text reads a field, without the spaces round it.
func (f Form) Text(label string) string { return strings.TrimSpace(f.Fields[strings.ToLower(label)]) }

// Seconds reads the field that limits a search's time.
func (f Form) Seconds() (int64, error) { return f.Count("Seconds", 1, int64(MaxFormTime.Seconds())) }

// Count reads a field that must hold a whole number from low to high.
func (f Form) Count(label string, low, high int64) (int64, error) {
	n, err := notation.Between(low, high)(f.Text(label))
	if err != nil {
		return 0, fmt.Errorf("%s: %w", label, err)
	}
	return n, nil
}

// PlaneRule returns the board's rule, on the unbounded plane.
func (f Form) PlaneRule() *rule.Rule { return f.Board.Rule.WithGrid(grid.Grid{}) }

// A Recipe is what it takes to repeat an experiment from a form.
type Recipe struct {
	Fields    map[string]string `json:"fields" ts:"Record<string, string>"` // the form's, with "rule", and any "seed" and "rulesum"
	Board     string            `json:"board"`                              // where it ran, as in "a torus of 64x64"
	HasEdges  bool              `json:"hasEdges,omitempty"`                 // it was about the lab's board, and that has edges
	Command   string            `json:"command"`
	UsesBoard bool              `json:"usesBoard,omitempty"` // it was about the lab's board, which the command names as board.rle
	File      string            `json:"file,omitempty"`      // that board, unless it is large
	RuleFile  string            `json:"ruleFile,omitempty"`  // the text of the rule, if it came from a file
}

// A Summary is the short form of a report, for a lab's panel. It is itself the simplest [Report].
type Summary struct {
	Lines  []string
	Cards  []Card
	Points []ChartPoint

	Figures   []figures.Row
	PeriodMap *figures.PeriodMap
}

// Summary returns s.
func (s Summary) Summary(bool) Summary { return s }

// A Card is a pattern that was found, under the rule of the experiment.
type Card struct {
	Title, Note string
	Cells       pattern.Cells
	Kind        string // such as "oscillator", or ""
	Period      int64  // or 0
}

// A ChartPoint is a sweep's result at one starting density. Its Rule, Density and Seed set up its first run.
type ChartPoint struct {
	Density float64 `json:"density"`
	Final   float64 `json:"final"` // the mean density at the end
	Error   float64 `json:"error"` // the standard error of that
	Runs    int64   `json:"runs"`  // with one, there is no standard error
	Note    string  `json:"note"`
	Rule    string  `json:"rule"`
	Seed    int64   `json:"seed,string" ts:"string"`
}

// MaxCards is the most cards in a summary.
const MaxCards = 1200

// AddObject adds a card for an object, if there is room. A code for something that grows has no cells, and gets none.
func (s *Summary) AddObject(r *rule.Rule, apgcode, name, note string) {
	if len(s.Cards) == MaxCards {
		return
	}
	if cells, ok := objects.CellsOf(apgcode, r); ok {
		kind, period := kindOf(apgcode)
		s.Cards = append(s.Cards, Card{cmp.Or(name, apgcode), note, cells, kind, period})
	}
}

// kindOf reads an apgcode's prefix, such as xp2.
func kindOf(apgcode string) (kind string, period int64) {
	var letter rune
	_, _ = fmt.Sscanf(apgcode, "x%c%d", &letter, &period) // any other code has no kind
	if letter == 's' {
		return "still life", 1
	}
	return map[rune]string{'p': "oscillator", 'q': "spaceship"}[letter], period
}
