package geometry

import (
	"math/big"
	"slices"

	"lifelab.example/life/grid"
)

// BlockOffsets lead from a cell to the 3x3 block around it, in reading order, which is that of law's places.
var BlockOffsets = [9]grid.Point{
	{X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1},
	{X: -1}, {}, {X: 1},
	{X: -1, Y: 1}, {Y: 1}, {X: 1, Y: 1},
}

// IsPlainTorus reports whether a grid's opposite edges are joined with no twist and no shift.
func IsPlainTorus(g grid.Grid) bool { return g.Edges() == grid.Torus && !g.Shifted() }

// TorusShifts returns the zero shift and, on a plain torus, the shifts to the copies
// of the board that surround it when it is unrolled.
func TorusShifts(g grid.Grid) (shifts []grid.Point) {
	if !IsPlainTorus(g) {
		return []grid.Point{{}}
	}
	width, height := g.Size()
	for _, offset := range BlockOffsets {
		for _, z := range [...]int64{0, -g.Depth(), g.Depth()} {
			if shift := (grid.Point3D{X: offset.X * width, Y: offset.Y * height, Z: z}).Flat(); !slices.Contains(shifts, shift) {
				shifts = append(shifts, shift)
			}
		}
	}
	return shifts
}

// LocalOrigin returns a cell near (x, y) from which a grid looks just as it does from (0, 0), so that
// far positions can be made small. It is 0 on a bounded axis, and even, as triangular cells need.
func LocalOrigin(x, y *big.Int, g grid.Grid) (originX, originY *big.Int) {
	along := func(position *big.Int, side int64) *big.Int {
		if side > 0 {
			return new(big.Int)
		}
		return new(big.Int).AndNot(position, big.NewInt(1))
	}
	width, height := g.Size()
	return along(x, width), along(y, height)
}
