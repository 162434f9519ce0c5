package lab

import (
	"image"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// A position is that of a cell, or of a pixel, anywhere on the plane. Its numbers are never changed.
type position struct{ X, Y *big.Int }

func pos(x, y int64) position { return position{big.NewInt(x), big.NewInt(y)} }

// String returns "(3, -4)".
func (p position) String() string {
	return "(" + notation.Short(p.X) + ", " + notation.Short(p.Y) + ")"
}

func (p position) plus(q position) position {
	return position{new(big.Int).Add(p.X, q.X), new(big.Int).Add(p.Y, q.Y)}
}

func (p position) minus(q position) position {
	return position{new(big.Int).Sub(p.X, q.X), new(big.Int).Sub(p.Y, q.Y)}
}

func (p position) plusPixels(by image.Point) position { return p.plus(pos(int64(by.X), int64(by.Y))) }

// box returns the box of one cell.
func (p position) box() grid.Box { return boxAt(p, pos(1, 1)) }

// point returns the position in machine integers, and whether it fits in them.
func (p position) point() (grid.Point, bool) {
	return grid.Point{X: p.X.Int64(), Y: p.Y.Int64()}, p.X.IsInt64() && p.Y.IsInt64()
}

func (p position) isOn(g grid.Grid) bool {
	local, ok := p.minus(p.localOrigin(g)).point()
	return ok && faceOf(g).Contains(local)
}

// localOrigin is [geometry.LocalOrigin].
func (p position) localOrigin(g grid.Grid) (origin position) {
	origin.X, origin.Y = geometry.LocalOrigin(p.X, p.Y, g)
	return origin
}

// relativeTo moves cells so that the one at origin is at (0, 0).
func relativeTo(cells pattern.Cells, origin position) pattern.Cells {
	return cells.Translate(new(big.Int).Neg(origin.X), new(big.Int).Neg(origin.Y))
}

// centred moves cells so that the middle of their box is at (0, 0).
func centred(cells pattern.Cells) pattern.Cells { return relativeTo(cells, middleOf(cells.Bounds())) }

func middleOf(box grid.Box) position {
	return topLeft(box).plus(position{new(big.Int).Rsh(box.Width, 1), new(big.Int).Rsh(box.Height, 1)})
}

func stateAt(cells pattern.Cells, at position) uint8 { return relativeTo(cells, at).At(0, 0) }

func boxAt(corner, size position) grid.Box {
	return grid.Box{X: corner.X, Y: corner.Y, Width: size.X, Height: size.Y}
}

func topLeft(box grid.Box) position { return position{box.X, box.Y} }

func sizeOf(box grid.Box) position { return position{box.Width, box.Height} }

func bottomRight(box grid.Box) position { return topLeft(box).plus(sizeOf(box)).minus(pos(1, 1)) }

func withMargin(box grid.Box, margin int64) grid.Box {
	return boxAt(topLeft(box).minus(pos(margin, margin)), sizeOf(box).plus(pos(2*margin, 2*margin)))
}

// fitsInt64 reports whether the positions in a box, and sums of them, fit in an int64.
func fitsInt64(box grid.Box) bool {
	return box.Empty() || max(box.X.BitLen(), box.Y.BitLen(), box.Width.BitLen(), box.Height.BitLen()) < 48
}
