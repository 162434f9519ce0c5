package general

import (
	"bytes"
	"encoding/binary"
	"iter"
	"math/bits"

	"lifelab.example/life/grid"
)

// A rectangle of width 0 is empty.
type rectangle struct{ x, y, width, height int64 }

func (r rectangle) grown(by int64) rectangle {
	if r.width == 0 {
		return r
	}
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

func (r rectangle) intersection(other rectangle) rectangle {
	x, y := max(r.x, other.x), max(r.y, other.y)
	width, height := min(r.x+r.width, other.x+other.width)-x, min(r.y+r.height, other.y+other.height)-y
	if width <= 0 || height <= 0 {
		return rectangle{}
	}
	return rectangle{x, y, width, height}
}

// stretches yields the starts and ends of stretches that cover the rectangle, in a buffer whose rows are
// stride apart. They are its rows, or just one with the gaps between those, where that is quicker.
func (r rectangle) stretches(stride int64) iter.Seq2[int64, int64] {
	return func(yield func(from, to int64) bool) {
		const maxGap = 160
		first, rows, length := r.y*stride+r.x, r.height, r.width
		if rows > 0 && stride-r.width <= maxGap {
			rows, length = 1, (rows-1)*stride+r.width
		}
		for y := range rows {
			if !yield(first+y*stride, first+y*stride+length) {
				return
			}
		}
	}
}

func (r rectangle) moved(by grid.Point) rectangle {
	return rectangle{r.x + by.X, r.y + by.Y, r.width, r.height}
}

// forEachPiece cuts a rectangle, which may reach past the edges, into pieces that each lie
// in one block. It gives that block's corner, the piece within the block, and the
// piece's place within the rectangle. What lies past dead edges is left out.
func (w *world) forEachPiece(r rectangle, visit func(blockAt grid.Point, piece rectangle, at grid.Point)) {
	g := w.config.Grid
	width, height := g.Size()
	corner := g.Corner()
	twisted := g.Edges() > grid.Torus || g.Shifted()
	var rows, columns int64
	for y := r.y; y < r.y+r.height; y += rows {
		rows = w.pieceLength(y, r.y+r.height, height)
		for x := r.x; x < r.x+r.width; x += columns {
			columns = w.pieceLength(x, r.x+r.width, width)
			inside := (width == 0 || 0 <= x && x < width) && (height == 0 || 0 <= y && y < height)
			piece := func(x, y, columns, rows int64) {
				p, ok := grid.Point{X: x, Y: y}, true
				if !inside {
					p, ok = g.Wrap(grid.Point{X: x + corner.X, Y: y + corner.Y})
					p.X, p.Y = p.X-corner.X, p.Y-corner.Y
				}
				if ok {
					visit(grid.Point{X: p.X & -w.side, Y: p.Y & -w.side},
						rectangle{p.X & (w.side - 1), p.Y & (w.side - 1), columns, rows}, grid.Point{X: x - r.x, Y: y - r.y})
				}
			}
			if !twisted || inside {
				piece(x, y, columns, rows)
				continue
			}
			for i := range columns * rows { // past such an edge, neighbours need not stay neighbours
				piece(x+i%columns, y+i/columns, 1, 1)
			}
		}
	}
}

// pieceLength returns how many cells from a position, and before end, lie in one block
// and on one side of every edge. The length of an unbounded side is 0.
func (w *world) pieceLength(from, end, length int64) int64 {
	cells := end - from
	if length > 0 {
		from = (from%length + length) % length
		cells = min(cells, length-from)
	}
	return min(cells, w.side-from&(w.side-1))
}

// differingPart returns the part of a block in which two buffers differ, given a part
// outside which they are equal. It closes in from each side, so it reads little of a busy block.
func (w *world) differingPart(a, b []uint8, within rectangle) rectangle {
	left, right := within.x, within.x+within.width
	top, bottom := within.y, within.y+within.height
	sameRow := func(y int64) bool {
		return bytes.Equal(a[y*w.side+left:y*w.side+right], b[y*w.side+left:y*w.side+right])
	}
	for top < bottom && sameRow(top) {
		top++
	}
	if top == bottom {
		return rectangle{}
	}
	for sameRow(bottom - 1) {
		bottom--
	}
	// scan goes eight columns at a time to the first eight with a difference, and returns their x and XOR.
	scan := func(x, step int64) (int64, uint64) {
		for ; ; x += step {
			var differs uint64
			for i := top*w.side + x; i < bottom*w.side; i += w.side {
				differs |= binary.LittleEndian.Uint64(a[i:i+8]) ^ binary.LittleEndian.Uint64(b[i:i+8])
			}
			if differs != 0 {
				return x, differs
			}
		}
	}
	left, first := scan(left&^7, 8)
	right, last := scan((right-1)&^7, -8)
	left, right = left+int64(bits.TrailingZeros64(first)/8), right+int64(bits.Len64(last)+7)/8
	return rectangle{left, top, right - left, bottom - top}
}

func countDead(cells []uint8) int { return bytes.Count(cells, []byte{0}) }
