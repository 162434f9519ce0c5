package search

import (
	"cmp"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
)

// A problem that has a symmetry has its solutions in sets of images, and a solver would rule out each image
// separately. So a solution is compared with its images, cell by cell, and must be the greatest.

// maxCompared is how many pairs of cells are compared. Later ones are rarely reached.
const maxCompared = 24

// symmetriesOf returns the transforms about a box's centre that change neither the rule, the box nor how the board's edges are joined.
func (s *satSearch) symmetriesOf(b box) []geometry.Transform {
	g := s.Rule.Grid()
	if g.Edges() != grid.Open && g.Edges() != grid.Dead && !geometry.IsPlainTorus(g) {
		return geometry.C1
	}
	return slices.DeleteFunc(slices.Clone(s.ruleSymmetries), func(t geometry.Transform) bool { return !b.isSymmetricUnder(t) || !s.board.isSymmetricUnder(t) })
}

// preferGreatest keeps one of each set of solutions that are images, unless several finds are wanted. The layers must be the whole problem.
func (e *encoding) preferGreatest(layers ...layer) {
	if e.search.Count > 1 {
		return
	}
	b := e.first.box
	order := comparisonOrder(b, grid.Point{})
	for _, t := range e.search.symmetriesOf(b) {
		if onlyRenames(b, t, layers) {
			e.RequireOrder(pairs(b, order, t, layers[:1], layers[:1]))
		}
	}
}

// onlyRenames reports whether a transform about a box's centre leaves the layers as they are, but for the names of their variables.
func onlyRenames(b box, t geometry.Transform, layers []layer) bool {
	names := map[sat.Lit]sat.Lit{sat.True: sat.True, sat.False: sat.False}
	for _, l := range layers {
		for cell := range l.cells {
			lit, image := l.at(cell), l.at(b.transformed(cell, t))
			isConstant := image == sat.True || image == sat.False
			if known, ok := names[lit]; ok && known != image || !ok && isConstant {
				return false
			}
			names[lit], names[-lit] = image, -image
		}
	}
	return true
}

// comparisonOrder returns a box's cells with those first that the solver will try first: from the front of a pattern that moves, and from the centre.
func comparisonOrder(b box, shift grid.Point) []grid.Point {
	fromCentre := func(cell grid.Point) grid.Point { // in half cells
		return geometry.Minus(geometry.Times(geometry.Minus(cell, b.corner), 2), point(b.width-1, b.height-1))
	}
	dot := func(p, q grid.Point) int64 { return p.X*q.X + p.Y*q.Y }
	return slices.SortedStableFunc(b.cells, func(p, q grid.Point) int {
		p, q = fromCentre(p), fromCentre(q)
		return cmp.Or(cmp.Compare(dot(q, shift), dot(p, shift)), cmp.Compare(dot(p, p), dot(q, q)))
	})
}

// pairs returns the first literals in which some layers differ from others, if those are seen through a transform about a box's centre.
func pairs(b box, order []grid.Point, t geometry.Transform, layers, others []layer) (differing [][2]sat.Lit) {
	for _, cell := range order {
		for i, l := range layers {
			pair := [2]sat.Lit{l.at(cell), others[i].at(b.transformed(cell, t))}
			isImplied := pair[0] == pair[1] || slices.Contains(differing, pair) || slices.Contains(differing, [2]sat.Lit{pair[1], pair[0]})
			if !isImplied {
				differing = append(differing, pair)
			}
			if len(differing) == maxCompared {
				return differing
			}
		}
	}
	return differing
}
