package identify

import (
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// This file has what differs in three dimensions. A move there is a [grid.Point3D], laid flat.

// cubeCells is how many cells of three dimensions, alive or not, cost one unit of work.
const cubeCells = 20

// stepWork3D returns the work of a generation. The engine steps only the strips of 64 columns that are near a live cell.
func stepWork3D(g grid.Grid, population int64) int64 {
	const stripsNearCell = 3
	box := g.Box3D()
	strips := (box.Width + 63) / 64 * box.Depth
	return 4*strips + min(strips, stripsNearCell*population)*64*box.Height/cubeCells
}

// shift3D is shift for frames of the same population.
func (s space) shift3D(before, after frame, generations int64) (shortest grid.Point, found bool) {
	_, isBusyBoxes := s.law.Kind.(law.BusyBoxes)
	if isBusyBoxes && generations%law.BusyBoxesCycle != 0 {
		return shortest, false
	}
	return s.shortestMove3D(before, after, func(move grid.Point3D) bool {
		isTooFar := max(move.X, -move.X, move.Y, -move.Y, move.Z, -move.Z) > generations
		changesTurns := isBusyBoxes && (move.X+move.Y+move.Z)%2 != 0
		return !isTooFar && !changesTurns
	})
}

// shortestMove3D returns the shortest move, of those allowed, that turns a frame into another of the same population.
func (s space) shortestMove3D(before, after frame, allows func(grid.Point3D) bool) (shortest grid.Point, found bool) {
	if before.equal(after) {
		return shortest, true
	}
	if busy, ok := s.law.Kind.(law.BusyBoxes); s.grid.Edges() != grid.Torus || ok && !busy.Wraps { // what moves will meet a face
		return shortest, false
	}
	length := func(flat grid.Point) int64 {
		p := flat.In3D()
		return max(p.X, -p.X) + max(p.Y, -p.Y) + max(p.Z, -p.Z)
	}
	for _, target := range after.cells {
		move, _ := s.grid.Wrap(geometry.Minus(target, before.cells[0]))
		if (!found || length(move) < length(shortest)) && allows(move.In3D()) && s.mapsOnto(before, after, move) {
			shortest, found = move, true
		}
	}
	return shortest, found
}

// shortestCycle returns the true period and move of a pattern that repeats from the start. Under BusyBoxes only
// a multiple of six generations proves that it repeats, but the cells may do so sooner: a lone one stands still.
func (a *analysis) shortestCycle(period int64, move grid.Point) (int64, grid.Point) {
	if _, isBusyBoxes := a.space.law.Kind.(law.BusyBoxes); !isBusyBoxes {
		return period, move
	}
	for _, parts := range []int64{6, 3, 2} {
		early, late := a.later(a.start, 0), a.later(a.start, period/parts)
		var part grid.Point
		holds := true
		for generation := int64(0); holds && generation < period; generation++ {
			before, after := a.frameOf(early), a.frameOf(late)
			if generation == 0 {
				part, holds = a.space.shortestMove3D(before, after, func(grid.Point3D) bool { return true })
			}
			holds = holds && a.space.mapsOnto(before, after, part)
			abortOn(early.Step(a.ctx, 1))
			abortOn(late.Step(a.ctx, 1))
		}
		if holds {
			return period / parts, part
		}
	}
	return period, move
}
