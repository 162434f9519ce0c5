package quad

import (
	"iter"
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
)

// This file reads a tree as the slices of a pattern of three dimensions, which lie as [grid.Point3D] says.

// NearLeaves yields the leaves of [Tree.Near] in reading order, each with its top-left cell.
func (t Tree) NearLeaves() iter.Seq2[grid.Point, *Node] {
	return func(yield func(grid.Point, *Node) bool) {
		near := t.Near()
		left, top := near.Origin()
		for bandTop, band := range near.Bands() {
			for _, leaf := range band {
				if !yield(grid.Point{X: left.Int64() + leaf.X, Y: top.Int64() + bandTop}, leaf.Node) {
					return
				}
			}
		}
	}
}

// Words3D yields the live cells, up to 64 of a row at a time: bit i is the cell that is i to the right of the point.
func (t Tree) Words3D() iter.Seq2[grid.Point3D, uint64] {
	return func(yield func(grid.Point3D, uint64) bool) {
		for corner, leaf := range t.NearLeaves() {
			for y := range LeafSide {
				word := leaf.Live(y)
				if word != 0 && !yield(grid.Point{X: corner.X, Y: corner.Y + int64(y)}.In3D(), word) {
					return
				}
			}
		}
	}
}

// Bounds3D returns the smallest box that holds every live cell.
func (t Tree) Bounds3D() grid.Box3D {
	var e Extent3D
	for at, word := range t.Words3D() {
		e.Add(at, word)
	}
	return e.Box()
}

// An Extent3D finds the smallest box that holds some cells. The zero Extent3D has none.
type Extent3D struct {
	low, high grid.Point3D
	hasCells  bool
}

// Add takes in the cell that is i to the right of a point, for each bit i of a word that is not 0.
func (e *Extent3D) Add(at grid.Point3D, word uint64) {
	first, last := at.X+int64(bits.TrailingZeros64(word)), at.X+int64(bits.Len64(word))-1
	if !e.hasCells {
		at.X = first
		*e = Extent3D{at, at, true}
	}
	e.low = grid.Point3D{X: min(e.low.X, first), Y: min(e.low.Y, at.Y), Z: min(e.low.Z, at.Z)}
	e.high = grid.Point3D{X: max(e.high.X, last), Y: max(e.high.Y, at.Y), Z: max(e.high.Z, at.Z)}
}

// Box returns the box.
func (e *Extent3D) Box() grid.Box3D {
	low, high := e.low, e.high
	if !e.hasCells {
		return grid.Box3D{}
	}
	return grid.Box3D{X: low.X, Y: low.Y, Z: low.Z, Width: high.X - low.X + 1, Height: high.Y - low.Y + 1, Depth: high.Z - low.Z + 1}
}

// Moved3D returns the cells moved through space.
func (t Tree) Moved3D(by grid.Point3D) Tree {
	return t.Translate(big.NewInt(by.Flat().X), big.NewInt(by.Flat().Y))
}

// Slice3D returns the cells at one z, moved to z = 0. Those far outside any board are dropped.
func (t Tree) Slice3D(z int64) Tree {
	const side = 2 * grid.MaxSide3D
	return t.Moved3D(grid.Point3D{Z: -z}).Crop(grid.NewBox(-side, -side, 2*side, 2*side))
}

// crop3D returns the cells that are in a box. It keeps states above 1 only if there are no cells between its slices.
func (t Tree) crop3D(b grid.Box3D) Tree {
	top, bottom := grid.Point3D{Y: b.Y, Z: b.Z}.Flat().Y, grid.Point3D{Y: b.Y + b.Height, Z: b.Z + b.Depth - 1}.Flat().Y
	t = t.Crop(grid.NewBox(b.X, top, b.Width, bottom-top))
	if own := t.Bounds3D(); t.Empty() || own.Y >= b.Y && own.Y+own.Height <= b.Y+b.Height {
		return t
	}
	var kept Builder
	for at, word := range t.Words3D() {
		if b.Y <= at.Y && at.Y < b.Y+b.Height {
			kept.Add(at.X, at.Flat().Y, word, 1)
		}
	}
	return kept.Tree()
}

// Centred3D returns the cells with their bounding box in the middle of a board.
func (t Tree) Centred3D() Tree {
	b := t.Bounds3D()
	return t.Moved3D(grid.Point3D{X: -b.X - b.Width/2, Y: -b.Y - b.Height/2, Z: -b.Z - b.Depth/2})
}
