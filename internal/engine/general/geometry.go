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

// onBoard returns the cells of a block that are on the board.
func (w *world) onBoard(b *block) rectangle {
	part := rectangle{b.at.X, b.at.Y, w.side, w.side}
	width, height := w.config.Grid.Size()
	if width > 0 {
		part.width = min(w.side, width-part.x)
	}
	if height > 0 {
		part.height = min(w.side, height-part.y)
	}
	return part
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

// difference returns the part of a block in which two buffers differ. A nil buffer is all 0.
func (w *world) difference(a, b []uint8) (r rectangle) {
	left, right := w.side, int64(0)
	for y := range w.side {
		differs := false
		for x := int64(0); x < w.side; x += 8 {
			word := binary.LittleEndian.Uint64(a[y*w.side+x:])
			if b != nil {
				word ^= binary.LittleEndian.Uint64(b[y*w.side+x:])
			}
			if word != 0 {
				left, right, differs = min(left, x+int64(bits.TrailingZeros64(word)/8)), max(right, x+int64(bits.Len64(word)+7)/8), true
			}
		}
		if differs {
			r = r.union(rectangle{left, y, right - left, 1})
		}
	}
	return r
}

func countDead(cells []uint8) int { return bytes.Count(cells, []byte{0}) }
