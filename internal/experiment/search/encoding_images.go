package search

import (
	"cmp"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
)

// A problem that has a symmetry has its solutions in sets of images, and a solver would rule out each image
// separately. So a solution is compared with its images, cell by cell from the centre, and must be the greatest.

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
	for _, t := range e.search.symmetriesOf(b) {
		if onlyRenames(b, t, layers) {
			e.RequireOrder(pairs(b, t, layers[:1], layers[:1]))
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

// pairs returns the first literals in which some layers differ from others, if those are seen through a transform.
func pairs(b box, t geometry.Transform, layers, others []layer) (differing [][2]sat.Lit) {
	twiceDistance := func(cell grid.Point) int64 {
		return geometry.Distance(geometry.Minus(geometry.Times(geometry.Minus(cell, b.corner), 2), point(b.width-1, b.height-1)))
	}
	for _, cell := range slices.SortedStableFunc(b.cells, func(p, q grid.Point) int { return cmp.Compare(twiceDistance(p), twiceDistance(q)) }) {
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
