package search

import (
	"fmt"
	"math"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/rule"
)

// A Question is what the searches by SAT have in common.
type Question struct {
	Limits
	// Rule is nil for Life. If it has a bounded grid, that is the box.
	Rule          *rule.Rule
	Width, Height int
	Symmetry      Symmetry
	// The population of the generation that is returned; a MaxPopulation of 0 is no limit.
	MinPopulation, MaxPopulation int
	Count                        int // how many different finds are wanted; 0 means 1

	Solver sat.Solver
	// Posed, if not nil, is given the whole problem before it is solved.
	Posed func(*sat.Formula) error
	// Progress, if not nil, is told how many finds there are after each.
	Progress func(finds int)
}

func (q Question) mostCells() int {
	if q.MaxPopulation == 0 {
		return math.MaxInt32
	}
	return q.MaxPopulation
}

// steps returns the rule's steps, if the question can be asked.
func (q Question) steps() (steps [2]*sat.Function, err error) {
	tables, err := tablesOf(q.Rule)
	switch g := q.Rule.Grid(); {
	case err != nil:
		return steps, err
	case g.Edges() != grid.Open && !g.Bounded():
		return steps, refuse("a search takes the open plane or a bounded board, and not %s", g.Describe())
	case q.MinPopulation > q.mostCells():
		return steps, refuse("no population is at least %d and at most %d", q.MinPopulation, q.MaxPopulation)
	}
	return stepsOf(tables), q.Solver.Check()
}

// board returns the box of a bounded grid.
func (q Question) board() (b box, bounded bool) {
	width, height := q.Rule.Grid().Size()
	return box{q.Rule.Grid().Corner(), int(width), int(height)}, q.Rule.Grid().Bounded()
}

// need returns the bytes for one puzzle. It refuses, before they are built, those that memory cannot hold.
func (q Question) need(steps [2]*sat.Function, b box, generations, cases int) (float64, error) {
	cells := (float64(b.width) + 2) * (float64(b.height) + 2)
	size := cells*float64(generations)*float64(max(steps[0].Size(), steps[1].Size())+16) + sat.BetweenSize(int(min(cells, math.MaxInt32)), q.MinPopulation, q.mostCells())
	atOnce := size
	if q.Posed != nil {
		atOnce *= float64(cases)
	}
	if err := q.memory().Check(fmt.Sprintf("the problem for a box of %v", b), sat.LitBytes*atOnce); err != nil {
		return 0, err
	} else if atOnce > math.MaxInt32 {
		return 0, refuse("a box of %v over %d generations is more than a solver can number", b, generations)
	}
	return sat.LitBytes * size, nil
}
