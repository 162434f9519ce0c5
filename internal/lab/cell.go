package lab

import (
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/pattern"
)

// A Cell is a position anywhere on the plane. Its numbers are never changed.
type Cell struct{ X, Y *big.Int }

func cell(x, y int64) Cell { return Cell{big.NewInt(x), big.NewInt(y)} }

// String returns "(3, -4)".
func (c Cell) String() string { return "(" + notation.Short(c.X) + ", " + notation.Short(c.Y) + ")" }

func (c Cell) plus(d Cell) Cell { return Cell{new(big.Int).Add(c.X, d.X), new(big.Int).Add(c.Y, d.Y)} }

func (c Cell) minus(d Cell) Cell { return Cell{new(big.Int).Sub(c.X, d.X), new(big.Int).Sub(c.Y, d.Y)} }

func (c Cell) box() grid.Box {
	return grid.Box{X: c.X, Y: c.Y, Width: big.NewInt(1), Height: big.NewInt(1)}
}

func (c Cell) point() (grid.Point, bool) {
	return grid.Point{X: c.X.Int64(), Y: c.Y.Int64()}, c.X.IsInt64() && c.Y.IsInt64()
}

func (c Cell) isOn(g grid.Grid) bool {
	local, ok := c.minus(alongOpenSides(c, g)).point()
	return ok && g.Contains(local)
}

// alongOpenSides returns a move, towards a cell, that leaves a board as it is. It is
// even, as triangular cells need.
func alongOpenSides(c Cell, g grid.Grid) Cell {
	along := func(position *big.Int, side int64) *big.Int {
		if side > 0 {
			return new(big.Int)
		}
		return new(big.Int).AndNot(position, big.NewInt(1))
	}
	width, height := g.Size()
	return Cell{along(c.X, width), along(c.Y, height)}
}

func shiftedBack(cells pattern.Cells, by Cell) pattern.Cells {
	back := cell(0, 0).minus(by)
	return cells.Translate(back.X, back.Y)
}

func stateAt(cells pattern.Cells, at Cell) uint8 { return shiftedBack(cells, at).At(0, 0) }

func middle(box grid.Box) Cell {
	return Cell{box.X, box.Y}.plus(Cell{new(big.Int).Rsh(box.Width, 1), new(big.Int).Rsh(box.Height, 1)})
}

func grown(box grid.Box, by int64) grid.Box {
	corner, size := Cell{box.X, box.Y}.minus(cell(by, by)), Cell{box.Width, box.Height}.plus(cell(2*by, 2*by))
	return grid.Box{X: corner.X, Y: corner.Y, Width: size.X, Height: size.Y}
}

// turnsRound returns no move at all and, on a plain torus, the eight that go once round it.
func turnsRound(g grid.Grid) (turns []Cell) {
	if g.Edges() != grid.Torus || g.Shifted() {
		return []Cell{cell(0, 0)}
	}
	width, height := g.Size()
	for place := range int64(9) {
		turns = append(turns, cell((place%3-1)*width, (place/3-1)*height))
	}
	return turns
}
