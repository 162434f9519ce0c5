package dense

import (
	"context"
	"math/big"

	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/quad"
)

// A bitRow is a row of the board in plain order, with a spare word at the end.
type bitRow []uint64

func (b *board) newBitRow() bitRow { return make(bitRow, b.layout.Columns+2) }

// word returns the 64 cells from x on.
func (r bitRow) word(x int) uint64 { return r[x/64]>>(x%64) | r[x/64+1]<<(64-x%64) }

// add brings to life cells among the 64 from x on. Those left of 0 must be dead.
func (r bitRow) add(x int, cells uint64) {
	if x < 0 {
		cells >>= -x
		x = 0
	}
	r[x/64] |= cells << (x % 64)
	r[x/64+1] |= cells >> (64 - x%64)
}

// A chunk is up to 64 columns of a row: a word for each lane or, transposed, for each column.
type chunk [64]uint64

// transpose swaps ever smaller blocks across the diagonal.
func (c *chunk) transpose() {
	mask := uint64(1<<32 - 1)
	for side := 32; side > 0; side /= 2 {
		for i := 0; i < len(c); i = (i + side + 1) &^ side {
			swapped := (c[i&63]>>(side&63) ^ c[(i+side)&63]) & mask
			c[i&63] ^= swapped << (side & 63)
			c[(i+side)&63] ^= swapped
		}
		mask ^= mask << (side / 2)
	}
}

// laneInChunk returns the x of a lane's cell in a column, and a bit for each of the lane's cells from there on, up to 64.
func (b *board) laneInChunk(lane, column int) (x int, mask uint64) {
	start, length := b.layout.Lane(lane)
	if length <= column {
		return 0, 0
	}
	return start + column, 1<<(length-column) - 1
}

// fill puts the cells on the empty board.
func (b *board) fill(ctx context.Context, cells quad.Tree) error {
	x, y := cells.Origin()
	left, top := int(x.Int64()-b.corner.X), int(y.Int64()-b.corner.Y)
	row := b.newBitRow()
	for plane := range b.planes {
		for bandTop, band := range cells.Bands() {
			if err := parallel.Poll(ctx); err != nil {
				return err
			}
			for y := range quad.LeafSide {
				var seen uint64
				for _, leaf := range band {
					if word := leafRow(leaf.Node, plane-b.firstStatePlane(), y); word != 0 {
						row.add(left+int(leaf.X), word)
						seen |= word
					}
				}
				if seen != 0 {
					b.storeRow(plane, top+int(bandTop)+y, row)
					clear(row)
				}
			}
		}
		b.updateSeams(plane)
	}
	return nil
}

// leafRow returns one bit of the states in a row, or for bit -1 the cells in state 1.
func leafRow(leaf *quad.Node, bit, y int) uint64 {
	switch {
	case bit >= len(leaf.Planes):
		return 0
	case bit >= 0:
		return leaf.Planes[bit][y]
	}
	alive := leaf.Planes[0][y]
	for p := 1; p < len(leaf.Planes); p++ {
		alive &^= leaf.Planes[p][y]
	}
	return alive
}

// storeRow writes a row in plain order to the board, in the kernel's layout.
func (b *board) storeRow(plane, y int, row bitRow) {
	words, band := b.row(plane, y)
	for column := 0; column < b.layout.Columns; column += len(chunk{}) {
		var c chunk
		for lane := range c {
			x, mask := b.laneInChunk(lane, column)
			c[lane] = row.word(x) & mask
		}
		c.transpose()
		for i, cells := range c[:min(len(c), b.layout.Columns-column)] {
			words[b.layout.Index(column+i, band)] = cells
		}
	}
}

// loadRow adds the cells of the board's row y to a row in plain order.
func (b *board) loadRow(plane, y int, row bitRow) {
	words, band := b.row(plane, y)
	for column := 0; column < b.layout.Columns; column += len(chunk{}) {
		var c chunk
		var seen uint64
		for i := range min(len(c), b.layout.Columns-column) {
			c[i] = words[b.layout.Index(column+i, band)]
			seen |= c[i]
		}
		if seen == 0 {
			continue
		}
		c.transpose()
		for lane, cells := range c {
			x, mask := b.laneInChunk(lane, column)
			row.add(x, cells&mask)
		}
	}
}

func (b *board) tree() quad.Tree {
	b.clearRim()
	var cells quad.Builder
	row := b.newBitRow()
	for y := range b.height {
		for plane := b.firstStatePlane(); plane < b.planes; plane++ {
			b.loadRow(plane, y, row)
			for i, word := range row {
				cells.Add(64*int64(i), int64(y), word, 1<<(plane-b.firstStatePlane()))
			}
			clear(row)
		}
	}
	return cells.Tree().Translate(big.NewInt(b.corner.X), big.NewInt(b.corner.Y))
}
