// Package grid describes where cells live: points, boxes, and what lies past
// the edge of a board. X grows to the right and Y downwards.
package grid

import (
	"fmt"
	"math/big"
	"slices"
)

// A Point is the position of one cell.
type Point struct{ X, Y int64 }

// A Box is a rectangle of cells with its top-left corner at (X, Y). Its numbers
// are big because a long run carries a pattern past 64 bits. The zero Box, whose
// fields are nil, is empty.
type Box struct{ X, Y, Width, Height *big.Int }

// NewBox returns the box with the given corner and size.
func NewBox(x, y, width, height int64) Box {
	return Box{big.NewInt(x), big.NewInt(y), big.NewInt(width), big.NewInt(height)}
}

// Empty reports whether the box holds no cell.
func (b Box) Empty() bool {
	return b.Width == nil || b.Height == nil || b.Width.Sign() <= 0 || b.Height.Sign() <= 0
}

// Union returns the smallest box that holds both boxes.
func (b Box) Union(other Box) Box {
	if b.Empty() {
		return other
	} else if other.Empty() {
		return b
	}
	span := func(start, length, otherStart, otherLength *big.Int) (*big.Int, *big.Int) {
		first := slices.MinFunc([]*big.Int{start, otherStart}, (*big.Int).Cmp)
		end := slices.MaxFunc([]*big.Int{new(big.Int).Add(start, length), new(big.Int).Add(otherStart, otherLength)}, (*big.Int).Cmp)
		return new(big.Int).Set(first), end.Sub(end, first)
	}
	x, width := span(b.X, b.Width, other.X, other.Width)
	y, height := span(b.Y, b.Height, other.Y, other.Height)
	return Box{x, y, width, height}
}

// String returns the box as "3x2 at (-1, 5)", or "empty".
func (b Box) String() string {
	if b.Empty() {
		return "empty"
	}
	return fmt.Sprintf("%vx%v at (%v, %v)", b.Width, b.Height, b.X, b.Y)
}

// A Viewport is a window of Width by Height pixels whose top-left pixel starts
// at the cell (X, Y). Each pixel covers a square of 2^Scale cells a side.
type Viewport struct {
	X, Y          *big.Int
	Scale         uint
	Width, Height int
}
