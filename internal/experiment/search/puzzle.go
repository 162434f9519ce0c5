package search

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A puzzle is one case of a search, as a formula. Its answer is generation 0.
type puzzle struct {
	sat.Formula
	grid  grid.Grid
	steps [2]*sat.Function     // from even and odd generations
	turns []geometry.Transform // those that the cells, the rule and the board all have, so that images have the same clauses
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

// stepsOf returns a rule's two steps.
func stepsOf(tables [2]*law.Table) [2]*sat.Function {
	steps := [2]*sat.Function{sat.NewFunction(tables[0][:]), sat.NewFunction(tables[1][:])}
	if tables[0] == tables[1] {
		steps[1] = steps[0]
	}
	return steps
}

// newLayer returns unknown cells that have a symmetry.
func (p *puzzle) newLayer(b box, group []geometry.Transform) layer {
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
		isCopy := slices.ContainsFunc(p.turns, func(t geometry.Transform) bool { return geometry.Compare(area.turned(cell, t), cell) < 0 })
		if ctx.Err() != nil {
			return
		} else if isCopy || !p.grid.Contains(cell) {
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
func (p *puzzle) exclude(cells geometry.Cells) {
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

func (p *puzzle) read(m sat.Model) (cells geometry.Cells) {
	for number, lit := range p.first.lits {
		if m.Holds(lit) {
			cells = append(cells, p.first.cell(number))
		}
	}
	return cells
}
