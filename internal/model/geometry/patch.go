package geometry

import (
	"math/bits"

	"lifelab.example/life/grid"
)

// PatchSide is the most rows and columns in a [Patch].
const PatchSide = 16

// A Patch is a few cells that lie close together. Its first row and its first column each have one.
type Patch struct {
	Corner grid.Point
	Shape  Shape
}

// A Patchwork is cells in parts, of which no two reach into one neighbourhood of 3x3.
type Patchwork struct {
	Patches []Patch
	Rest    Cells // those that would need a larger patch
}

// A Shape is the rows of a patch, with the leftmost cell of each as bit 0.
type Shape [PatchSide]uint16

// AppendCells adds the shape's cells, from (0, 0), to a list.
func (s *Shape) AppendCells(cells Cells) Cells {
	for y, row := range s {
		for ; row != 0; row &= row - 1 {
			cells = append(cells, grid.Point{X: int64(bits.TrailingZeros16(row)), Y: int64(y)})
		}
	}
	return cells
}
