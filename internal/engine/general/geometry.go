package general

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"lifelab.example/life/grid"
)

// A rectangle of width 0 is empty.
type rectangle struct{ x, y, width, height int64 }

func (r rectangle) grown(by int64) rectangle {
	return rectangle{r.x - by, r.y - by, r.width + 2*by, r.height + 2*by}
}

func (r rectangle) union(other rectangle) rectangle {
	if r.width == 0 {
		return other
	} else if other.width == 0 {
		return r
	}
	x, y := min(r.x, other.x), min(r.y, other.y)
	return rectangle{x, y, max(r.x+r.width, other.x+other.width) - x, max(r.y+r.height, other.y+other.height) - y}
}

func (r rectangle) moved(by grid.Point) rectangle {
	return rectangle{r.x + by.X, r.y + by.Y, r.width, r.height}
}

// cover cuts a rectangle, which may reach past the edges, into pieces that each lie
// in one block. It gives that block's corner, the piece within the block, and the
// piece's place within the rectangle. What lies past dead edges is left out.
func (w *world) cover(r rectangle, visit func(blockAt grid.Point, piece rectangle, at grid.Point)) {
	g := w.config.Grid
	width, height := g.Size()
	corner := g.Corner()
	twisted := g.Edges() > grid.Torus || g.Shifted()
	for y, rows := r.y, int64(0); y < r.y+r.height; y += rows {
		rows = w.stretch(y, r.y+r.height, height)
		for x, columns := r.x, int64(0); x < r.x+r.width; x += columns {
			columns = w.stretch(x, r.x+r.width, width)
			piece := func(x, y, columns, rows int64) {
				if p, ok := g.Wrap(grid.Point{X: x + corner.X, Y: y + corner.Y}); ok {
					p.X, p.Y = p.X-corner.X, p.Y-corner.Y
					visit(grid.Point{X: p.X & -w.side, Y: p.Y & -w.side},
						rectangle{p.X & (w.side - 1), p.Y & (w.side - 1), columns, rows}, grid.Point{X: x - r.x, Y: y - r.y})
				}
			}
			if !twisted || g.Contains(grid.Point{X: x + corner.X, Y: y + corner.Y}) {
				piece(x, y, columns, rows)
				continue
			}
			for i := range columns * rows { // past such an edge, neighbours need not stay neighbours
				piece(x+i%columns, y+i/columns, 1, 1)
			}
		}
	}
}

// stretch returns how many cells from a position, and before end, lie in one block
// and on one side of every edge. The length of an unbounded side is 0.
func (w *world) stretch(from, end, length int64) int64 {
	cells := end - from
	if length > 0 {
		from = (from%length + length) % length
		cells = min(cells, length-from)
	}
	return min(cells, w.side-from&(w.side-1))
}

// difference returns the part of a block in which two buffers differ, given a part
// outside which they are equal. A nil buffer is all 0.
func (w *world) difference(a, b []uint8, within rectangle) (r rectangle) {
	for x := within.x &^ 7; x < within.x+within.width; x += 8 {
		var columns uint64
		top, bottom := w.side, int64(0)
		for y := within.y; y < within.y+within.height; y++ {
			word := binary.LittleEndian.Uint64(a[y*w.side+x:])
			if b != nil {
				word ^= binary.LittleEndian.Uint64(b[y*w.side+x:])
			}
			if columns |= word; word != 0 {
				top, bottom = min(top, y), y+1
			}
		}
		if left, right := int64(bits.TrailingZeros64(columns)/8), int64(bits.Len64(columns)+7)/8; columns != 0 {
			r = r.union(rectangle{x + left, top, right - left, bottom - top})
		}
	}
	return r
}

func countDead(cells []uint8) int { return bytes.Count(cells, []byte{0}) }
