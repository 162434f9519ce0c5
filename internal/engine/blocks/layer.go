package blocks

import (
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/quad"
)

const (
	side      = quad.LeafSide
	tileBytes = quad.PlaneBytes + 96 // with its other fields, and its entries in a layer
)

// A tile is a square of cells. Bit x of row y is the cell (x, y).
type tile struct {
	at   grid.Point // its top-left cell
	rows quad.Plane
	// These have a bit for each row and each column that may have a live cell, so that a sparse tile costs little.
	usedRows, usedColumns uint64
}

// findUsed drops the empty rows from usedRows, and sets usedColumns.
func (t *tile) findUsed() { t.keep(^uint64(0), ^uint64(0)) }

// keep kills the cells that are not in one of the given columns and one of the given rows.
func (t *tile) keep(columns, rows uint64) {
	t.usedColumns = 0
	for left := t.usedRows; left != 0; left &= left - 1 {
		y := bits.TrailingZeros64(left) % side
		t.rows[y] &= columns * (rows >> y & 1)
		t.usedColumns |= t.rows[y]
		if t.rows[y] == 0 {
			t.usedRows &^= 1 << y
		}
	}
}

// lowBits returns a word with its lowest n bits set, for any n.
func lowBits(n int64) uint64 { return 1<<max(n, 0) - 1 }

// A layer is the tiles of one generation.
type layer struct {
	torus   grid.Grid // the board if its edges are joined, and else the plane
	tiles   []*tile   // beyond their length, in their capacity, are tiles to use again
	byPlace map[grid.Point]*tile
}

func newLayer(g grid.Grid) *layer {
	if g.Edges() != grid.Torus {
		g = grid.Grid{}
	}
	return &layer{torus: g, byPlace: map[grid.Point]*tile{}}
}

func (l *layer) reset() {
	l.tiles = l.tiles[:0]
	clear(l.byPlace)
}

// tileAt returns the tile that holds a cell, which it adds if there is none.
func (l *layer) tileAt(cell grid.Point) *tile {
	at := grid.Point{X: cell.X &^ (side - 1), Y: cell.Y &^ (side - 1)}
	t := l.byPlace[at]
	if t != nil {
		return t
	}
	if count := len(l.tiles); count < cap(l.tiles) {
		t = l.tiles[:count+1][count]
	}
	if t == nil {
		t = new(tile)
	}
	*t = tile{at: at}
	l.tiles = append(l.tiles, t)
	l.byPlace[at] = t
	return t
}

// add brings to life the cells of a tile, with its top-left cell at (left, top).
func (l *layer) add(from *tile, left, top int64) {
	l.addPart(from, from.usedColumns, from.usedRows, left, top)
}

// addPart is add for some of the tile's columns and rows. It copies the piece at their top left
// that lands in one tile, and on one side of every edge, and then calls itself for the rest.
func (l *layer) addPart(from *tile, columns, rows uint64, left, top int64) {
	for columns != 0 && rows != 0 {
		x, y := int64(bits.TrailingZeros64(columns)), int64(bits.TrailingZeros64(rows))
		to := l.wrap(left+x, top+y)
		width, height := l.torus.Size()
		pieceColumns := columns & lowBits(x+min(roomInTile(to.X), roomOnBoard(to.X, width), roomOnBoard(left+x, width)))
		pieceRows := rows & lowBits(y+min(roomInTile(to.Y), roomOnBoard(to.Y, height), roomOnBoard(top+y, height)))
		l.copyPiece(from, pieceColumns, pieceRows, to)
		l.addPart(from, columns&^pieceColumns, pieceRows, left, top)
		rows &^= pieceRows
	}
}

// wrap returns the cell that a position stands for. Both count from the board's corner.
func (l *layer) wrap(x, y int64) grid.Point {
	corner := l.torus.Corner()
	p, _ := l.torus.Wrap(grid.Point{X: x + corner.X, Y: y + corner.Y})
	return grid.Point{X: p.X - corner.X, Y: p.Y - corner.Y}
}

// roomInTile returns how many cells there are from a coordinate to the end of its tile.
func roomInTile(from int64) int64 { return side - from&(side-1) }

// roomOnBoard returns how many cells there are from a coordinate to the next edge, or else a tile's side.
func roomOnBoard(from, length int64) int64 {
	switch {
	case from < 0 && length > 0:
		return -from
	case from < length:
		return length - from
	}
	return side
}

// copyPiece copies some columns and rows of a tile, so that the first of each lands on a given cell. They must fit in that cell's tile.
func (l *layer) copyPiece(from *tile, columns, rows uint64, to grid.Point) {
	dx, dy := int(to.X&(side-1))-bits.TrailingZeros64(columns), int(to.Y&(side-1))-bits.TrailingZeros64(rows)
	for rows != 0 && from.rows[bits.TrailingZeros64(rows)%side]&columns == 0 {
		rows &= rows - 1
	}
	if rows == 0 {
		return
	}
	t := l.tileAt(to)
	t.usedColumns |= bits.RotateLeft64(columns, dx)
	t.usedRows |= bits.RotateLeft64(rows, dy)
	for ; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows)
		t.rows[(y+dy)&(side-1)] |= bits.RotateLeft64(from.rows[y&(side-1)]&columns, dx)
	}
}
