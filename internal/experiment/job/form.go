package job

import (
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
