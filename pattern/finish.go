package pattern

import (
	"math/big"
	"strings"

	"lifelab.example/life/grid"
)

// ownBoard returns the board that the file gives, whatever replaces it.
func (r *reader) ownBoard() (grid.Grid, error) {
	_, suffix, _ := strings.Cut(r.ruleText, ":")
	return grid.Parse(suffix)
}

// placed moves cells from where they were read to where they belong on the board.
func (r *reader) placed(cells Cells, board grid.Grid, isOwn bool) Cells {
	if r.position != nil {
		cells = cells.Translate(r.position[0], r.position[1])
	}
	if board.Edges() == grid.Open || cells.Empty() {
		return cells
	}
	if r.position == nil && r.size != nil {
		// As in Golly: centred by the declared size if that fits, else in the corner.
		width, height := board.Size()
		if x, y := r.size[0], r.size[1]; x > 0 && y > 0 && (width == 0 || x <= width) && (height == 0 || y <= height) {
			width, height = x, y
		}
		cells = cells.centred(width, height)
	}
	switch {
	case r.centreBox || r.position == nil && r.size == nil:
		return cells.centredOnBounds()
	case isOwn || cells.Clip(board).Population().Cmp(cells.Population()) == 0:
		return cells
	case r.position != nil:
		r.warn(place{}, "at its own position the pattern is not all on the new board, so it has been centred")
	}
	return cells.centredOnBounds()
}

// centred moves a box of the given size, with its corner at (0, 0), to the middle of a board.
func (c Cells) centred(width, height int64) Cells {
	return c.Translate(big.NewInt(-(width / 2)), big.NewInt(-(height / 2)))
}

func (c Cells) centredOnBounds() Cells {
	toCentre := func(start, length *big.Int) *big.Int {
		middle := new(big.Int).Rsh(length, 1)
		return middle.Neg(middle.Add(middle, start))
	}
	box := c.Bounds()
	return c.Translate(toCentre(box.X, box.Width), toCentre(box.Y, box.Height))
}

// placeAtOrigin is for formats whose coordinates are the true ones.
func (r *reader) placeAtOrigin() { r.position = &[2]*big.Int{new(big.Int), new(big.Int)} }
