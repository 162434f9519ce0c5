// Package window steps a small pattern of two states with a machine word for each row. It is for
// searches that run millions of patterns for a few generations each, where setting up an engine would cost more than the run.
package window

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// MaxSide is the longest side of a window, which leaves a word room for a cell's growth at each end.
const MaxSide = 62

// A Window is live cells in their bounding box. The zero Window is empty.
type Window struct {
	Corner                    grid.Point
	Width, Height, Population int
	// Bit x of row y is the cell at (x, y) from the corner. The rows from Height on mean nothing.
	rows [MaxSide + 2]uint64
}

// AtOrigin returns cells as a window whose corner is (0, 0). Its error is the rest of a sentence about them.
func AtOrigin(cells pattern.Cells) (Window, error) {
	if box, limit := cells.Bounds(), big.NewInt(MaxSide); box.Width.Cmp(limit) > 0 || box.Height.Cmp(limit) > 0 {
		return Window{}, fmt.Errorf("can be at most %d cells a side, and this one is %vx%v", MaxSide, box.Width, box.Height)
	}
	w, _ := Of(geometry.List(pattern.Cells(quad.Tree(cells).AtOrigin())))
	return w, nil
}

// Of returns cells as a window, if they fit in one.
func Of(cells geometry.Cells) (w Window, fits bool) {
	if len(cells) == 0 {
		return w, true
	}
	first, last := cells.Corners()
	size := geometry.Minus(last, first)
	if geometry.Distance(size) >= MaxSide {
		return w, false
	}
	w = Window{Corner: first, Width: int(size.X) + 1, Height: int(size.Y) + 1, Population: len(cells)}
	for _, at := range cells {
		w.rows[at.Y-first.Y] |= 1 << (at.X - first.X)
	}
	return w, true
}

// Cells lists the live cells.
func (w *Window) Cells() geometry.Cells {
	cells := make(geometry.Cells, 0, w.Population)
	for y, row := range w.Rows() {
		for ; row != 0; row &= row - 1 {
			cells = append(cells, grid.Point{X: w.Corner.X + int64(bits.TrailingZeros64(row)), Y: w.Corner.Y + int64(y)})
		}
	}
	return cells
}

// Rows returns a word for each row, whose lowest bit is at the left of the box.
func (w *Window) Rows() []uint64 { return w.rows[:w.Height] }

// SameShape reports whether two windows hold the same cells, wherever their corners are.
func (w *Window) SameShape(other *Window) bool {
	return w.Population == other.Population && slices.Equal(w.Rows(), other.Rows())
}

// Hash returns a number that depends only on the shape.
func (w *Window) Hash() (hash uint64) {
	const odd = 0x9e3779b97f4a7c15
	for _, row := range w.Rows() {
		hash = bits.RotateLeft64(hash+row+1, 29) * odd
	}
	return hash
}

// Set makes w a copy of another window. It is faster than an assignment.
func (w *Window) Set(other *Window) {
	w.Corner, w.Width, w.Height, w.Population = other.Corner, other.Width, other.Height, other.Population
	copy(w.rows[:], other.Rows())
}

// Join makes w the cells of a together with those of b, moved by a shift. It reports whether they fit.
func (w *Window) Join(a, b *Window, shift grid.Point) bool {
	corner := geometry.Plus(b.Corner, shift)
	switch {
	case b.Height == 0:
		w.Set(a)
		return true
	case a.Height == 0:
		w.Set(b)
		w.Corner = corner
		return true
	}
	w.Corner = grid.Point{X: min(a.Corner.X, corner.X), Y: min(a.Corner.Y, corner.Y)}
	atA, atB := geometry.Minus(a.Corner, w.Corner), geometry.Minus(corner, w.Corner)
	w.Width = max(int(atA.X)+a.Width, int(atB.X)+b.Width)
	w.Height = max(int(atA.Y)+a.Height, int(atB.Y)+b.Height)
	if max(w.Width, w.Height) > MaxSide {
		return false
	}
	clear(w.Rows())
	for y, row := range a.Rows() {
		w.rows[int(atA.Y)+y] = row << atA.X
	}
	w.Population = a.Population
	for y, row := range b.Rows() {
		into := &w.rows[int(atB.Y)+y]
		w.Population += bits.OnesCount64(row << atB.X &^ *into)
		*into |= row << atB.X
	}
	return true
}

// Near reports whether some cell has in its 3x3 block both a cell of a, and one of b moved by a shift.
// Only then can they affect each other in the next step.
func Near(a, b *Window, shift grid.Point) bool {
	const reach = 2
	at := geometry.Minus(geometry.Plus(b.Corner, shift), a.Corner)
	dx, dy := int(at.X), int(at.Y)
	if dx >= a.Width+reach || dx+b.Width+reach <= 0 {
		return false
	}
	for y := max(0, -dy-reach); y < min(b.Height, a.Height-dy+reach); y++ {
		var around uint64 // the rows of a that are in reach of this one
		for _, row := range a.rows[max(0, y+dy-reach):min(a.Height, y+dy+reach+1)] {
			around |= row
		}
		row := b.rows[y]
		for offset := dx - reach; offset <= dx+reach; offset++ {
			if offset >= 0 && around>>offset&row != 0 || offset < 0 && row>>-offset&around != 0 {
				return true
			}
		}
	}
	return false
}
