package search

import (
	"fmt"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
)

// A box is a small rectangle of cells.
type box struct {
	corner        grid.Point // the top-left cell
	width, height int
}

func boxAround(cells geometry.Cells) box {
	first, last := cells.Corners()
	return box{first, int(last.X-first.X) + 1, int(last.Y-first.Y) + 1}
}

func (b box) String() string { return fmt.Sprintf("%dx%d", b.width, b.height) }

func (b box) asGridBox() grid.Box {
	return grid.NewBox(b.corner.X, b.corner.Y, int64(b.width), int64(b.height))
}

func (b box) area() int { return b.width * b.height }

func (b box) grown(by int) box {
	return box{geometry.Minus(b.corner, point(by, by)), b.width + 2*by, b.height + 2*by}
}

// cell returns the cell with a number, in reading order.
func (b box) cell(number int) grid.Point {
	return geometry.Plus(b.corner, point(number%b.width, number/b.width))
}

// corners returns the first cell and the last.
func (b box) corners() []grid.Point {
	return []grid.Point{b.corner, geometry.Plus(b.corner, point(b.width-1, b.height-1))}
}

// number is the inverse of cell.
func (b box) number(at grid.Point) int { return int(at.Y-b.corner.Y)*b.width + int(at.X-b.corner.X) }

func (b box) contains(at grid.Point) bool {
	x, y := at.X-b.corner.X, at.Y-b.corner.Y
	return x >= 0 && x < int64(b.width) && y >= 0 && y < int64(b.height)
}

// cells yields the cells in reading order.
func (b box) cells(yield func(grid.Point) bool) {
	for number := range b.area() {
		if !yield(b.cell(number)) {
			return
		}
	}
}

// isSymmetricUnder reports whether each of the given transforms maps the box onto itself.
func (b box) isSymmetricUnder(transforms ...geometry.Transform) bool {
	own := geometry.D4Axes
	if b.width == b.height {
		own = geometry.D8
	}
	return !slices.ContainsFunc(transforms, func(t geometry.Transform) bool { return !slices.Contains(own, t) })
}

// transformed returns where a transform about the box's centre takes a cell.
func (b box) transformed(at grid.Point, t geometry.Transform) grid.Point {
	twiceCentre := geometry.Plus(geometry.Times(b.corner, 2), point(b.width-1, b.height-1))
	twice := geometry.Plus(t.Apply(geometry.Minus(geometry.Times(at, 2), twiceCentre)), twiceCentre)
	return grid.Point{X: twice.X / 2, Y: twice.Y / 2}
}

// preserves reports whether each transform of a group maps the box, and the given cells, onto themselves.
func (b box) preserves(cells geometry.Cells, group []geometry.Transform) bool {
	return b.isSymmetricUnder(group...) && !slices.ContainsFunc(cells, func(cell grid.Point) bool {
		return slices.ContainsFunc(group[1:], func(t geometry.Transform) bool { return !cells.Has(b.transformed(cell, t)) })
	})
}

// holds reports whether all of the given cells are in the box.
func (b box) holds(cells geometry.Cells) bool {
	return !slices.ContainsFunc(cells, func(cell grid.Point) bool { return !b.contains(cell) })
}
