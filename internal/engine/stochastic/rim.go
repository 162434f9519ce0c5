package stochastic

import "lifelab.example/life/grid"

// A rimCell is a cell just past an edge, and the cell of the board that it copies before each generation.
type rimCell struct {
	to, from       int // indices in a plane
	toBit, fromBit uint8
}

const rimCellBytes = 24

// findRim pairs the cells round the board with those that the grid's edges join them to. Past a dead edge there is nothing to copy.
func (l layout) findRim(g grid.Grid) (rim []rimCell) {
	join := func(x, y int) {
		outside := grid.Point{X: l.corner.X + int64(x), Y: l.corner.Y + int64(y)}
		if inside, ok := g.Wrap(outside); ok {
			rim = append(rim, rimCell{l.index(outside), l.index(inside), uint8(outside.X & 63), uint8(inside.X & 63)})
		}
	}
	for x := range l.width {
		join(x, -1)
		join(x, l.height)
	}
	for y := -1; y <= l.height; y++ {
		join(-1, y)
		join(l.width, y)
	}
	return rim
}

func fillRim(plane []uint64, rim []rimCell) {
	for _, c := range rim {
		state := plane[c.from] >> (c.fromBit & 63) & 1
		plane[c.to] = plane[c.to]&^(1<<(c.toBit&63)) | state<<(c.toBit&63)
	}
}
