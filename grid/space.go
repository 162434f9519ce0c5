package grid

import (
	"errors"
	"fmt"
	"strings"
)

// MaxSide3D is the longest side of a board of three dimensions.
const MaxSide3D = 8192

// slicePitch is how far down the plane one slice lies from the one before. It leaves room
// for a pattern to overhang the largest board, and still be in its own slices.
const slicePitch = 8 * MaxSide3D

// A Point3D is the position of a cell in three dimensions. Z grows away from the viewer.
//
// Such cells are kept on the plane, as slices of equal Z that lie far apart, one below the other.
// The slice at Z = 0 is where it would be in two dimensions. So all that takes a [Point] or
// an x and a y serves three dimensions too, through [Point3D.Flat].
type Point3D struct{ X, Y, Z int64 }

// Flat returns the point of the plane at which the cell is kept. It is linear, so it
// also turns a move in space into a move on the plane. Y must be from -32768 to 32767.
func (p Point3D) Flat() Point { return Point{p.X, p.Y + p.Z*slicePitch} }

// In3D is the inverse of [Point3D.Flat].
func (p Point) In3D() Point3D {
	y := modulo(p.Y+slicePitch/2, slicePitch) - slicePitch/2
	return Point3D{p.X, y, (p.Y - y) / slicePitch}
}

// A Box3D is a block of cells with its lowest corner at (X, Y, Z). The zero Box3D is empty.
type Box3D struct{ X, Y, Z, Width, Height, Depth int64 }

// Face returns the box's extent along X and Y, which is its place in the slice at Z = 0.
func (b Box3D) Face() Box { return NewBox(b.X, b.Y, b.Width, b.Height) }

// New3D returns a board of three dimensions, whose faces are Dead or, for Torus, wrap.
func New3D(edges Edges, width, height, depth int64) (Grid, error) {
	switch {
	case edges != Dead && edges != Torus:
		return Grid{}, errors.New("a board of three dimensions is a box, whose faces wrap or are dead")
	case min(width, height, depth) < 1 || max(width, height, depth) > MaxSide3D:
		return Grid{}, fmt.Errorf("in three dimensions a board's sides must be 1 to %d cells", MaxSide3D)
	}
	return Grid{edges: edges, width: width, height: height, depth: depth}, nil
}

// Depth returns the number of slices in a board of three dimensions, and 0 for any other grid.
// [Grid.Size], [Grid.Corner] and [Grid.Box] describe the slice at Z = 0.
func (g Grid) Depth() int64 { return g.depth }

// Box3D returns the cells of a board of three dimensions. For any other grid it is empty.
func (g Grid) Box3D() Box3D {
	if g.depth == 0 {
		return Box3D{}
	}
	return Box3D{-(g.width / 2), -(g.height / 2), -(g.depth / 2), g.width, g.height, g.depth}
}

func (g Grid) contains3D(p Point3D) bool {
	b := g.Box3D()
	return within(p.X, b.X, b.Width) && within(p.Y, b.Y, b.Height) && within(p.Z, b.Z, b.Depth)
}

func (g Grid) wrap3D(p Point3D) Point3D {
	b := g.Box3D()
	return Point3D{modulo(p.X-b.X, b.Width) + b.X, modulo(p.Y-b.Y, b.Height) + b.Y, modulo(p.Z-b.Z, b.Depth) + b.Z}
}

// parse3D reads the three sides that follow a suffix's letter.
func parse3D(edges Edges, text string) (Grid, error) {
	var sides [3]int64
	for i, part := range strings.SplitN(text, ",", len(sides)) {
		side, err := parseDimension(part)
		if err != nil || side != (dimension{length: side.length}) {
			return Grid{}, fmt.Errorf("%q is not the length of a side; write three dimensions as in T40,30,20", part)
		}
		sides[i] = side.length
	}
	return New3D(edges, sides[0], sides[1], sides[2])
}

func (g Grid) describe3D() string {
	name := "torus"
	if g.edges == Dead {
		name = "box with dead faces"
	}
	return fmt.Sprintf("a %s of %dx%dx%d", name, g.width, g.height, g.depth)
}
