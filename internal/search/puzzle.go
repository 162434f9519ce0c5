package search

import (
	"context"
	"fmt"
	"math"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/ash"
	"lifelab.example/life/internal/law"
	"lifelab.example/life/internal/sat"
	"lifelab.example/life/rule"
)

// A puzzle is one case of a search, as a formula. Its answer is generation 0.
type puzzle struct {
	sat.Formula
	grid  grid.Grid
	steps [2]*sat.Function // from even and odd generations
	first layer
}

// A layer is a generation: a literal for each cell of a box, in a dead plane.
type layer struct {
	box
	lits []sat.Lit
}

func (l layer) at(cell grid.Point) sat.Lit {
	if number, inside := l.number(cell); inside {
		return l.lits[number]
	}
	return sat.False
}

// stepsOf returns a rule's two steps. They are for one goroutine.
func stepsOf(tables [2]*law.Table) [2]*sat.Function {
	steps := [2]*sat.Function{sat.NewFunction(tables[0][:]), sat.NewFunction(tables[1][:])}
	if tables[0] == tables[1] {
		steps[1] = steps[0]
	}
	return steps
}

// newLayer returns unknown cells that have a symmetry.
func (p *puzzle) newLayer(b box, group []ash.Turn) layer {
	l := layer{b, make([]sat.Lit, b.area())}
	for number, lit := range l.lits {
		if lit != 0 {
			continue
		}
		lit = p.NewVar()
		for _, t := range group {
			image, _ := b.number(b.turned(b.cell(number), t))
			l.lits[image] = lit
		}
	}
	return l
}

// begin sets generation 0, which is not empty, and tells a reader of the formula how to find it.
func (p *puzzle) begin(first layer, q Question, what string) {
	p.first = first
	p.Add(first.lits...)
	p.Between(first.lits, q.MinPopulation, q.mostCells())
	p.Comments = []string{fmt.Sprintf("%s under %v. Each row of its cells, as variables, with 0 for dead:", what, q.Rule)}
	for y := range first.height {
		row := fmt.Sprint(first.lits[y*first.width:][:first.width])
		p.Comments = append(p.Comments, strings.ReplaceAll(strings.Trim(row, "[]"), fmt.Sprint(sat.False), "0"))
	}
}

// step requires each cell of an area to be what the rule makes of the generation before.
func (p *puzzle) step(ctx context.Context, generation int, before layer, after func(grid.Point) sat.Lit, area box) {
	for cell := range area.cells {
		if ctx.Err() != nil {
			return
		} else if !p.grid.Contains(cell) {
			continue
		}
		var inputs [9]sat.Lit
		for place, neighbour := range blockAround(cell) {
			inputs[law.SE-place] = sat.False
			if neighbour, exists := p.grid.Wrap(neighbour); exists {
				inputs[law.SE-place] = before.at(neighbour)
			}
		}
		p.Require(p.steps[generation%2], inputs[:], after(cell))
	}
}

// exclude forbids generation 0 to be just some cells.
func (p *puzzle) exclude(cells ash.Cells) {
	clause := append([]sat.Lit(nil), p.first.lits...)
	for _, cell := range cells {
		number, inside := p.first.number(cell)
		if !inside {
			return
		}
		clause[number] = -clause[number]
	}
	p.Add(clause...)
}

func (p *puzzle) read(m sat.Model) (cells ash.Cells) {
	for number, lit := range p.first.lits {
		if m.Holds(lit) {
			cells = append(cells, p.first.cell(number))
		}
	}
	return cells
}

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

// check returns the rule's steps, if the question can be asked.
func (q Question) check() (steps [2]*sat.Function, err error) {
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

// fits refuses puzzles that memory cannot hold, before they are built.
func (q Question) fits(steps [2]*sat.Function, b box, generations, puzzles int) error {
	cells := (float64(b.width) + 2) * (float64(b.height) + 2)
	size := cells*float64(generations)*float64(max(steps[0].Size(), steps[1].Size())+16) + sat.BetweenSize(int(min(cells, math.MaxInt32)), q.MinPopulation, q.mostCells())
	if size*float64(puzzles) > math.MaxInt32 && sat.LitBytes*size*float64(puzzles) <= float64(q.memory()) {
		return refuse("a box of %v over %d generations is more than a solver can number", b, generations)
	}
	return q.memory().Check(fmt.Sprintf("the problem for a box of %v", b), sat.LitBytes*size*float64(puzzles))
}
