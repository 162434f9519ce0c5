package render

import (
	"cmp"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// A cubePainter is given a solid's cubes, each by where its lowest corner is in the picture.
type cubePainter interface {
	// paint is also given the index of the cube's first shade.
	paint(corner spot, shade uint8)
	// hides reports whether nothing would show of the cubes on the line from one corner to another.
	hides(first, last spot) bool
}

// A cubeWalk goes through a solid's live cells, so that a cube comes before all those that it hides.
type cubeWalk struct {
	*Solid
	cubePainter
	nearest     float64 // how far along the line of sight the haze begins
	hazePerCell float64

	// These are of the present row.
	corner     spot
	distance   float64 // past nearest
	firstShade int
}

func (s *Solid) eachCube(cells pattern.Cells, painter cubePainter) {
	const minHazeDepth = 8 // in cells, so that the far side of a small pattern is still clear
	bounds := cells.Bounds3D()
	sides := vectorOf(bounds.Width, bounds.Height, bounds.Depth)
	depth := extent(sides, s.away)
	w := cubeWalk{Solid: s, cubePainter: painter, hazePerCell: hazeLevels / max(depth, minHazeDepth)}
	w.nearest = s.away.dot(vectorOf(bounds.X, bounds.Y, bounds.Z)) + (s.away.dot(sides)-depth)/2
	for i := range bounds.Depth {
		z := bounds.Z + s.nthNearest(2, i, bounds.Depth)
		w.firstShade = firstShadeIndex
		if s.Slice != nil && *s.Slice == z {
			w.firstShade += hazeLevels * shades
		}
		w.slice(quad.Tree(cells.Slice(z)), z)
		parallel.Yield()
	}
}

// nthNearest returns which of so many places along an axis is the nth from the eye. Both count from 0.
func (s *Solid) nthNearest(axis int, n, places int64) int64 {
	if s.away[axis] < 0 {
		return places - 1 - n
	}
	return n
}

func (w *cubeWalk) slice(cells quad.Tree, z int64) {
	type placedLeaf struct {
		grid.Point
		*quad.Node
	}
	var leaves []placedLeaf
	for corner, leaf := range cells.NearLeaves() {
		leaves = append(leaves, placedLeaf{corner, leaf})
	}
	nearFirst := func(axis int, a, b int64) int { return cmp.Compare(w.nthNearest(axis, a, 0), w.nthNearest(axis, b, 0)) }
	slices.SortFunc(leaves, func(a, b placedLeaf) int { return cmp.Or(nearFirst(1, a.Y, b.Y), nearFirst(0, a.X, b.X)) })
	for _, leaf := range leaves {
		start := vectorOf(leaf.X, leaf.Y, z)
		corner, distance := w.project(start), w.away.dot(start)-w.nearest
		for i := range int64(quad.LeafSide) {
			y := w.nthNearest(1, i, quad.LeafSide)
			w.corner, w.distance = w.along(1, corner, int(y)), distance+float64(y)*w.away[1]
			w.row(leaf.Live(int(y)))
		}
	}
}

// along returns the spot that is so many cells along an axis from another.
func (s *Solid) along(axis int, from spot, cells int) spot {
	return spot{from.x + float64(cells)*s.scale*s.right[axis], from.y + float64(cells)*s.scale*s.down[axis]}
}

// row goes through some cells of the present row by halves, so that those deep in a crowd are passed over together.
func (w *cubeWalk) row(cells uint64) {
	first, last := bits.TrailingZeros64(cells), bits.Len64(cells)-1
	if cells == 0 || w.hides(w.along(0, w.corner, first), w.along(0, w.corner, last)) {
		return
	}
	if first == last {
		haze := max(0, min(int((w.distance+float64(first)*w.away[0])*w.hazePerCell), hazeLevels-1))
		w.paint(w.along(0, w.corner, first), uint8(w.firstShade+haze*shades))
		return
	}
	nearHalf := uint64(2)<<((first+last)/2) - 1
	if w.away[0] < 0 {
		nearHalf = ^nearHalf
	}
	w.row(cells & nearHalf)
	w.row(cells &^ nearHalf)
}
