package auto

import (
	"lifelab.example/life/internal/engine/dense"
	"lifelab.example/life/internal/engine/general"
	"lifelab.example/life/internal/model/quad"
)

// generalCost is about how many times as long the general engine takes for a leaf as the others do.
const generalCost = 8

// suitsHashLife reports whether cells look better for HashLife, before anything is measured.
// They do if they are many and mostly copies of their own parts, or fill little of a large board that would all be stepped.
func (r *Runner) suitsHashLife(cells quad.Tree) bool {
	const minLeaves, minCopies, minRoom = 4096, 2, 4
	if board := r.boardLeaves(cells); board > minLeaves && board > minRoom*float64(cells.LeafCount()) && r.stepsWholeBoard(cells) {
		return true
	}
	weight := uint64(1)
	if r.kinds[0].Name == general.Kind.Name {
		weight = generalCost
	}
	if cells.LeafCount() <= minLeaves/weight || r.rule.Grid().Bounded() {
		return false
	}
	return cells.Variety() < 1.0/minCopies || cells.LeafCount()/minCopies > uint64(cells.Bytes()/quad.PlaneBytes)
}

// isVaried reports whether cells are many, and hardly repeat themselves.
func isVaried(cells quad.Tree) bool {
	const minLeaves, minVariety = 200, 0.85
	return cells.LeafCount() > minLeaves && cells.Variety() > minVariety
}

// boardLeaves returns the area of the board in leaves. That of a strip is as long as the cells, and the plane has none.
func (r *Runner) boardLeaves(cells quad.Tree) float64 {
	width, height := r.rule.Grid().Size()
	if width == 0 && height == 0 {
		return 0
	}
	_, level := cells.Root()
	span := func(side int64) float64 {
		if side == 0 {
			return float64(int64(1) << min(level-quad.LeafLevel, 62))
		}
		return float64(side) / quad.LeafSide
	}
	return span(width) * span(height)
}

// stepsWholeBoard reports whether the direct engine for some cells steps the empty space too.
func (r *Runner) stepsWholeBoard(cells quad.Tree) bool {
	return r.kinds[0].Name == dense.Kind.Name && !r.isRoomy(cells)
}

// directLeaves returns about what cells cost a direct engine, in leaves. An empty part of a board costs much less than a leaf.
func (r *Runner) directLeaves(cells quad.Tree) float64 {
	if !r.stepsWholeBoard(cells) {
		return float64(cells.LeafCount())
	}
	return float64(cells.LeafCount()) + r.boardLeaves(cells)/8
}
