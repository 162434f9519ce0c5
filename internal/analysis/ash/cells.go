// Package ash finds the objects among the cells of a two-state rule of range 1: it
// parts them, proves that each repeats and that none will meet, and names them.
//
// Objects are small and what matters is which cell causes which, so this package,
// unlike the engines, works on sorted lists of cells.
package ash

import (
	"cmp"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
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
func List(cells pattern.Cells) (list Cells) {
	for at := range cells.All() {
		list = append(list, at)
	}
	return list
}

// Pattern returns the cells as the rest of the library holds them.
func (c Cells) Pattern() pattern.Cells {
	var b pattern.Builder
	for _, at := range c {
		b.Set(at.X, at.Y, 1)
	}
	return b.Cells()
}

// Has reports whether a cell is alive.
func (c Cells) Has(at grid.Point) bool {
	_, found := slices.BinarySearchFunc(c, at, Compare)
	return found
}

// Plus returns the sum of two points.
func Plus(a, b grid.Point) grid.Point { return grid.Point{X: a.X + b.X, Y: a.Y + b.Y} }

// Minus returns the way from b to a.
func Minus(a, b grid.Point) grid.Point { return grid.Point{X: a.X - b.X, Y: a.Y - b.Y} }

// Times returns a point n times as far from the origin.
func Times(a grid.Point, n int64) grid.Point { return grid.Point{X: a.X * n, Y: a.Y * n} }

// Moved returns a copy of the cells, moved.
func (c Cells) Moved(by grid.Point) Cells {
	moved := make(Cells, len(c))
	for i, at := range c {
		moved[i] = Plus(at, by)
	}
	return moved
}

// Corners returns the top-left and bottom-right cells of the bounding box of some cells.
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

// ShiftTo returns the move that turns some cells into others, if one does.
func (c Cells) ShiftTo(other Cells) (shift grid.Point, ok bool) {
	if len(c) != len(other) || len(c) == 0 {
		return shift, false
	}
	shift = Minus(other[0], c[0])
	return shift, slices.EqualFunc(c, other, func(a, b grid.Point) bool { return Plus(a, shift) == b })
}

// A view is what one place sees of a list of cells.
type view struct {
	at    grid.Point
	alive law.Set
	next  [3]int // for each row, the index after its last cell in view
}

// index returns where in the list the cell is that a bit of alive stands for.
func (v *view) index(bit int) int {
	row := 2 - bit/3
	toTheRight := v.alive >> (bit / 3 * 3) & (2<<(bit%3) - 1)
	return v.next[row] - bits.OnesCount16(uint16(toTheRight))
}

// sweep visits, in reading order, each place that has a live cell in its block.
func (c Cells) sweep(visit func(*view)) {
	var v view
	var ends [3]int
	for top := 0; top < len(c); v.at.Y++ {
		if top == 0 && ends[2] == 0 || c[top].Y > v.at.Y+1 {
			v.at.Y = c[top].Y - 1
		}
		end := top
		for row := range ends {
			for v.next[row] = end; end < len(c) && c[end].Y == v.at.Y+int64(row)-1; {
				end++
			}
			ends[row] = end
		}
		c.sweepRow(&v, ends, visit)
		top = ends[0]
	}
}

func (c Cells) sweepRow(v *view, ends [3]int, visit func(*view)) {
	const keep = 0b110_110_110
	for v.alive = 0; ; v.at.X++ {
		if v.alive = v.alive << 1 & keep; v.alive == 0 { // jump to the next cell
			found := false
			for row, i := range v.next {
				if i < ends[row] && (!found || c[i].X-1 < v.at.X) {
					v.at.X, found = c[i].X-1, true
				}
			}
			if !found {
				return
			}
		}
		for row, i := range v.next {
			if i < ends[row] && c[i].X == v.at.X+1 {
				v.alive |= 1 << (6 - 3*row)
				v.next[row]++
			}
		}
		visit(v)
	}
}
