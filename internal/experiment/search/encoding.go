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

// An encoding is a subproblem as a formula, with a literal for each cell in each generation.
type encoding struct {
	sat.Formula
	search *satSearch
	first  layer   // generation 0, which is the solution
	later  []layer // the generations after it, if they do not simply follow from it
	// breakSymmetry, if not nil, adds clauses that rule out solutions which are images of others.
	breakSymmetry func()
	// The cells, the rule and the board all have these symmetries, so a cell's images need no clauses of their own.
	symmetries []geometry.Transform
}

// functionOf returns a rule's table as a function, with those of its symmetries that turn or mirror a block.
func functionOf(table *law.Table) *sat.Function {
	fn := &sat.Function{Table: table[:]}
	for _, t := range geometry.D8[1:] {
		var order [9]int
		for place, offset := range geometry.BlockOffsets {
			order[law.SE-place] = law.SE - slices.Index(geometry.BlockOffsets[:], t.Apply(offset))
		}
		image := law.NewTable(func(alive law.Set) bool {
			var moved law.Set
			for bit, from := range order {
				moved |= alive >> from & 1 << bit
			}
			return table[moved]
		})
		if *image == *table {
			fn.Symmetries = append(fn.Symmetries, order)
		}
	}
	return fn
}

// A layer is one generation: a literal for each cell of a box, outside which all cells are dead.
type layer struct {
	box
	lits []sat.Lit
}

func (l layer) at(cell grid.Point) sat.Lit {
	if l.contains(cell) {
		return l.lits[l.number(cell)]
	}
	return sat.False
}

// newLayer returns a layer of new variables, in which a cell shares one with its images under a group.
func (e *encoding) newLayer(b box, group []geometry.Transform) layer {
	l := layer{b, make([]sat.Lit, b.area())}
	for number, lit := range l.lits {
		if lit != 0 {
			continue
		}
		lit = e.NewVar()
		for _, t := range group {
			l.lits[b.number(b.transformed(b.cell(number), t))] = lit
		}
	}
	return l
}

// setFirst makes a layer generation 0, requires its population to be within
// the search's bounds, and lists its variables in the formula's comments.
func (e *encoding) setFirst(first layer, title string) {
	e.first = first
	if !e.search.mayBeEmpty {
		e.Add(first.lits...)
	}
	e.Between(first.lits, e.search.MinPopulation, e.search.MaxPopulation)
	e.Comments = []string{fmt.Sprintf("%s under %v. Each row of its cells, as variables, with 0 for dead:", title, e.search.Rule)}
	constants := strings.NewReplacer(fmt.Sprint(sat.False), "0", fmt.Sprint(sat.True), "alive")
	for row := range slices.Chunk(first.lits, first.width) {
		e.Comments = append(e.Comments, constants.Replace(strings.Trim(fmt.Sprint(row), "[]")))
	}
}

// unconstrained is no literal.
const unconstrained sat.Lit = 0

// requireStep requires each cell of an area, after a generation, to be what the rule makes of the layer before.
// It passes over the cells for which after gives unconstrained.
func (e *encoding) requireStep(ctx context.Context, generation int, before layer, after func(grid.Point) sat.Lit, area box) {
	g := e.search.Rule.Grid()
	for cell := range area.cells {
		hasEarlierImage := slices.ContainsFunc(e.symmetries, func(t geometry.Transform) bool { return geometry.Compare(area.transformed(cell, t), cell) < 0 })
		if ctx.Err() != nil {
			return
		} else if hasEarlierImage || !g.Contains(cell) || after(cell) == unconstrained {
			continue
		}
		var inputs [9]sat.Lit
		for place, offset := range geometry.BlockOffsets {
			inputs[law.SE-place] = sat.False
			if neighbour, exists := g.Wrap(geometry.Plus(cell, offset)); exists {
				inputs[law.SE-place] = before.at(neighbour)
			}
		}
		e.Require(e.search.transitions[generation%2], inputs[:], after(cell))
	}
}

// exclude adds a blocking clause, which forbids generation 0 to be exactly these cells.
func (e *encoding) exclude(cells geometry.Cells) {
	clause := slices.Clone(e.first.lits)
	for _, cell := range cells {
		if !e.first.contains(cell) {
			return
		}
		clause[e.first.number(cell)] *= -1
	}
	e.Add(clause...)
}

// decoded returns the layers that make up a solution.
func (e *encoding) decoded() []layer { return append([]layer{e.first}, e.later...) }

// decode returns the live cells of each of those in a model.
func (e *encoding) decode(m sat.Model) (phases []geometry.Cells) {
	for _, l := range e.decoded() {
		phases = append(phases, slices.DeleteFunc(slices.Collect(l.cells), func(cell grid.Point) bool { return !m.Holds(l.at(cell)) }))
	}
	return phases
}

// constantLayer returns the layer in which the given cells, and no others, are alive.
func constantLayer(b box, cells geometry.Cells) layer {
	l := layer{b, slices.Repeat([]sat.Lit{sat.False}, b.area())}
	for _, cell := range cells {
		l.lits[b.number(cell)] = sat.True
	}
	return l
}
