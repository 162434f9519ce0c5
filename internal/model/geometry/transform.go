package geometry

import (
	"slices"

	"lifelab.example/life/grid"
)

// A Transform is a rotation or reflection about the cell (0, 0), as a matrix.
type Transform struct{ XX, XY, YX, YY int64 }

// The named transforms. Y grows downwards.
var (
	Identity     = Transform{1, 0, 0, 1}
	Clockwise    = Transform{0, -1, 1, 0}
	HalfTurn     = Transform{-1, 0, 0, -1}
	LeftRight    = Transform{-1, 0, 0, 1}
	TopBottom    = Transform{1, 0, 0, -1}
	Diagonal     = Transform{0, 1, 1, 0} // keeps the line from top left to bottom right
	Antidiagonal = Transform{0, -1, -1, 0}
	SixthTurn    = Transform{1, -1, 1, 0} // of the hexagonal grid, which is stored as a skewed square one
)

// The symmetry groups: Cn has n rotations, and Dn has n rotations and reflections in all.
// They are shared, so clone one before changing it.
var (
	C1             = Group()
	C2             = Group(HalfTurn)
	C4             = Group(Clockwise)
	D2LeftRight    = Group(LeftRight)
	D2TopBottom    = Group(TopBottom)
	D2Diagonal     = Group(Diagonal)
	D2Antidiagonal = Group(Antidiagonal)
	D4Axes         = Group(LeftRight, TopBottom)
	D4Diagonals    = Group(Diagonal, Antidiagonal)
	D8             = Group(Clockwise, Diagonal) // all the symmetries of the square
	D12            = Group(SixthTurn, Diagonal) // all those of the hexagon
)

// Apply returns where a point goes.
func (t Transform) Apply(p grid.Point) grid.Point {
	return grid.Point{X: t.XX*p.X + t.XY*p.Y, Y: t.YX*p.X + t.YY*p.Y}
}

// Then returns one transform followed by another.
func (t Transform) Then(next Transform) Transform {
	x, y := next.Apply(grid.Point{X: t.XX, Y: t.YX}), next.Apply(grid.Point{X: t.XY, Y: t.YY})
	return Transform{x.X, y.X, x.Y, y.Y}
}

// Group returns the group that the given transforms generate, Identity first.
func Group(generators ...Transform) []Transform {
	group := []Transform{Identity}
	for i := 0; i < len(group); i++ {
		for _, generator := range generators {
			if t := group[i].Then(generator); !slices.Contains(group, t) {
				group = append(group, t)
			}
		}
	}
	return group
}

// Transformed returns a copy of the cells, transformed.
func (c Cells) Transformed(t Transform) Cells {
	transformed := make(Cells, len(c))
	for i, at := range c {
		transformed[i] = t.Apply(at)
	}
	return Sorted(transformed)
}
