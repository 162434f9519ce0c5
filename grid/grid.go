package grid

import (
	"cmp"
	"errors"
	"fmt"
)

// Edges says what lies past the edge of a board.
type Edges int

// The kinds of edges.
const (
	Open         Edges = iota // no edges: the unbounded plane
	Dead                      // cells outside are never alive
	Torus                     // opposite edges are joined
	Klein                     // as a torus, but one pair is joined with a twist
	CrossSurface              // both pairs are joined with a twist
	Sphere                    // top is joined to left, and bottom to right
)

// MaxSide is the longest side of a board. It is Golly's limit, so that every
// board can be saved for it.
const MaxSide = 2_000_000_000

// A Grid is a board and its edges. The zero Grid is the unbounded plane. Grids
// are comparable with ==.
type Grid struct {
	edges          Edges
	width, height  int64 // 0 where unbounded
	depth          int64 // 0 unless the board has three dimensions
	shiftX, shiftY int64 // the slide between top and bottom, and between left and right
	twistX         bool  // a Klein bottle's twist joins top to bottom, not left to right
}

// New returns a board of the given size. With Dead or Torus edges a side may be
// 0, which makes a strip that is unbounded in that direction. With Open edges
// the size is ignored.
func New(edges Edges, width, height int64) (Grid, error) {
	switch {
	case edges == Open:
		return Grid{}, nil
	case edges < Open || edges > Sphere:
		return Grid{}, fmt.Errorf("%d is not a kind of edges", edges)
	case width < 0 || height < 0 || width > MaxSide || height > MaxSide:
		return Grid{}, fmt.Errorf("a board's side can be at most %d cells, and not negative; for more room, use the unbounded plane", MaxSide)
	case edges > Torus && (width == 0 || height == 0):
		return Grid{}, errors.New("only a plane or a torus can have a side of 0, which means unbounded")
	case edges == Sphere && width != height:
		return Grid{}, errors.New("a sphere must be square")
	case width == 0 && height == 0:
		return Grid{}, nil
	}
	return Grid{edges: edges, width: width, height: height}, nil
}

// Edges returns the kind of edges.
func (g Grid) Edges() Edges { return g.edges }

// Size returns the width and height. A side is 0 where the grid is unbounded.
func (g Grid) Size() (width, height int64) { return g.width, g.height }

// Bounded reports whether the grid has a finite number of cells.
func (g Grid) Bounded() bool { return g.width > 0 && g.height > 0 }

// Shifted reports whether a pair of edges slides before it is joined.
func (g Grid) Shifted() bool { return g.shiftX != 0 || g.shiftY != 0 }

// Corner returns the top-left cell. Boards are centred on (0, 0).
func (g Grid) Corner() Point { return Point{-(g.width / 2), -(g.height / 2)} }

// Box returns the cells of a bounded grid. For any other it is empty.
func (g Grid) Box() Box { return NewBox(g.Corner().X, g.Corner().Y, g.width, g.height) }

// Contains reports whether p is a cell of the grid.
func (g Grid) Contains(p Point) bool {
	if g.depth > 0 {
		return g.contains3D(p.In3D())
	}
	corner := g.Corner()
	return within(p.X, corner.X, g.width) && within(p.Y, corner.Y, g.height)
}

// within reports whether v is in a range, of which a length of 0 means unbounded.
func within(v, start, length int64) bool { return length == 0 || start <= v && v < start+length }

// Wrap returns the cell of the grid that a position past an edge stands for, or
// false where there is none. Only dead edges and an unshifted torus define
// positions more than one cell outside.
func (g Grid) Wrap(p Point) (Point, bool) {
	if g.Contains(p) {
		return p, true
	}
	if g.edges == Dead {
		return Point{}, false
	}
	if g.depth > 0 {
		return g.wrap3D(p.In3D()).Flat(), true
	}
	corner := g.Corner()
	x, y := g.join(p.X-corner.X, p.Y-corner.Y)
	return Point{modulo(x, g.width) + corner.X, modulo(y, g.height) + corner.Y}, true
}

// join carries a position, counted from the corner, across the edges that it is
// past. The result is still to be reduced modulo the size.
func (g Grid) join(x, y int64) (int64, int64) {
	w, h := g.width, g.height
	pastX, pastY := pastEdge(x, w), pastEdge(y, h)
	switch {
	case g.edges == Torus:
		return x + pastY*g.shiftX, y + pastX*g.shiftY
	case g.edges != Klein && pastX != 0 && pastY != 0:
		return x - pastX, y - pastY // a corner is its own diagonal neighbour
	case g.edges == Sphere:
		return y - pastY, x - pastX
	case pastY != 0 && (g.edges == CrossSurface || g.twistX):
		return w - 1 - g.shiftX - x, y
	case pastX != 0 && !g.twistX:
		return x, h - 1 - g.shiftY - y
	}
	return x, y
}

// pastEdge is -1 before the range 0..length-1, +1 after it and 0 within it.
func pastEdge(v, length int64) int64 {
	if within(v, 0, length) {
		return 0
	}
	return int64(cmp.Compare(v, 0))
}

// modulo reduces v to the range 0..length-1, or leaves it if the length is 0.
func modulo(v, length int64) int64 {
	if length == 0 {
		return v
	}
	return (v%length + length) % length
}
