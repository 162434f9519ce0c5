// Package geometry holds small sets of cells as sorted lists, the rotations and
// reflections that move them, the shifts that leave a board as it is, and the velocities of spaceships.
package geometry

import (
	"cmp"
	"iter"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/quad"
)

// Cells are live cells in reading order.
type Cells []grid.Point

// Compare puts points in reading order.
func Compare(a, b grid.Point) int {
	if a.Y != b.Y {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

// Sorted puts points in reading order, in place.
func Sorted(points []grid.Point) Cells {
	slices.SortFunc(points, Compare)
	return points
}

// List returns the cells of a pattern that are not in state 0.
func List(cells interface {
	All() iter.Seq2[grid.Point, uint8]
}) (list Cells) {
	for at := range cells.All() {
		list = append(list, at)
	}
	return list
}

// Tree returns the cells as a quadtree, which converts to a pattern.Cells.
func (c Cells) Tree() quad.Tree {
	var b quad.Builder
	for _, at := range c {
		b.Set(at.X, at.Y, 1)
	}
	return b.Tree()
}

// Has reports whether a cell is alive.
func (c Cells) Has(at grid.Point) bool {
	_, found := slices.BinarySearchFunc(c, at, Compare)
	return found
}

// Plus returns the sum of two points.
func Plus(a, b grid.Point) grid.Point { return grid.Point{X: a.X + b.X, Y: a.Y + b.Y} }

// Minus returns a - b, the shift from b to a.
func Minus(a, b grid.Point) grid.Point { return grid.Point{X: a.X - b.X, Y: a.Y - b.Y} }

// Times returns a point n times as far from the origin.
func Times(a grid.Point, n int64) grid.Point { return grid.Point{X: a.X * n, Y: a.Y * n} }

// Distance returns how many king's moves a point is from the origin.
func Distance(p grid.Point) int64 { return max(p.X, -p.X, p.Y, -p.Y) }

// Moved returns a copy of the cells, moved.
func (c Cells) Moved(by grid.Point) Cells {
	moved := make(Cells, len(c))
	for i, at := range c {
		moved[i] = Plus(at, by)
	}
	return moved
}

// Corners returns the top-left and bottom-right cells of the bounding box of the given cells.
func (c Cells) Corners() (first, last grid.Point) {
	first, last = c[0], c[len(c)-1]
	for _, at := range c {
		first.X, last.X = min(first.X, at.X), max(last.X, at.X)
	}
	return first, last
}

// AtOrigin returns a copy whose bounding box starts at (0, 0).
func (c Cells) AtOrigin() Cells {
	if len(c) == 0 {
		return nil
	}
	first, _ := c.Corners()
	return c.Moved(Times(first, -1))
}

// ShiftTo returns the shift that moves the cells onto others, if there is one.
func (c Cells) ShiftTo(other Cells) (shift grid.Point, ok bool) {
	if len(c) != len(other) || len(c) == 0 {
		return shift, false
	}
	shift = Minus(other[0], c[0])
	return shift, slices.EqualFunc(c, other, func(a, b grid.Point) bool { return Plus(a, shift) == b })
}
