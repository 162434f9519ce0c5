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

// A Shape is the rows of a patch, with the leftmost cell of each as bit 0.
type Shape [PatchSide]uint16

// Cells lists the shape's cells, from (0, 0).
func (s *Shape) Cells() (cells Cells) {
	for y, row := range s {
		for ; row != 0; row &= row - 1 {
			cells = append(cells, grid.Point{X: int64(bits.TrailingZeros16(row)), Y: int64(y)})
		}
	}
	return cells
}
