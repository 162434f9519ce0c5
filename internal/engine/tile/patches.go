package tile

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/geometry"
)

const (
	// maxBitmapTiles limits the area that a bitmap covers, to some 200 kilobytes.
	maxBitmapTiles = 2048
	// bitmapMargin is the empty cells around a bitmap, so that a word can be read near any live one.
	bitmapMargin = 48
	// near is how far apart, each way, two cells of one neighbourhood can be.
	near = 2
)

// A bitmap is a copy of the tiles without their borders. It is empty between uses.
type bitmap struct {
	bytes  []byte
	stride int        // the bytes in a row
	origin grid.Point // where its first cell lies
	rows   []tileRow  // those that may have cells
}

// A tileRow is where in a bitmap one row of a tile lies.
type tileRow struct{ left, y int }

// Divide fills a patchwork with the live cells. That is several times quicker than to
// list the cells and group them. It returns false if they are too far apart for a bitmap.
func (b *BatchStepper) Divide(into *geometry.Patchwork) (ok bool) {
	into.Patches, into.Rest = into.Patches[:0], into.Rest[:0]
	tiles := b.occupiedTiles()
	if len(tiles) == 0 {
		return true
	}
	first, last := b.positions[tiles[0]], b.positions[tiles[0]]
	for _, tile := range tiles {
		first, last = widened(first, last, b.positions[tile])
	}
	across, down := last.x-first.x+1, last.y-first.y+1
	if across > maxBitmapTiles/down {
		return false
	}
	m := &b.bitmap
	m.cover(first, int(across), int(down))
	for _, tile := range tiles {
		m.add(b.positions[tile], &b.current[tile])
	}
	m.takePatches(into)
	m.takeRest(into)
	return true
}

// add copies a tile.
func (m *bitmap) add(at position, cells *kernel.Tile) {
	left, top := int(at.x*side-m.origin.X), int(at.y*side-m.origin.Y)
	for rows := cells.Rows(); rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros32(rows)
		m.flip(left, top+y, uint64(cells.Row(y)))
		m.rows = append(m.rows, tileRow{left, top + y})
	}
}

// takePatches moves into patches the cells that fit, and keeps only the rows that may have others.
func (m *bitmap) takePatches(into *geometry.Patchwork) {
	kept := m.rows[:0]
	for _, r := range m.rows {
		for cells := m.cellsOf(r); cells != 0; cells = m.cellsOf(r) {
			if !m.takePatch(into, r.left+bits.TrailingZeros64(cells), r.y) {
				kept = append(kept, r)
				break
			}
		}
	}
	m.rows = kept
}

// takeRest moves all the cells that are left to the list.
func (m *bitmap) takeRest(into *geometry.Patchwork) {
	for _, r := range m.rows {
		cells := m.cellsOf(r)
		m.flip(r.left, r.y, cells)
		for ; cells != 0; cells &= cells - 1 {
			into.Rest = append(into.Rest, m.place(r.left+bits.TrailingZeros64(cells), r.y))
		}
	}
	m.rows = m.rows[:0]
	into.Rest = geometry.Sorted(into.Rest)
}

// cover makes room for some tiles across and down from the first.
func (m *bitmap) cover(first position, across, down int) {
	m.origin = grid.Point{X: first.x*side - bitmapMargin, Y: first.y*side - bitmapMargin}
	m.stride = (across*side + 2*bitmapMargin + 7) / 8
	size := m.stride * (down*side + 2*bitmapMargin)
	m.bytes = slices.Grow(m.bytes[:0], size)[:size]
}

// place returns where on the plane a column and row lie.
func (m *bitmap) place(x, y int) grid.Point {
	return geometry.Plus(m.origin, grid.Point{X: int64(x), Y: int64(y)})
}

func (m *bitmap) cellsOf(r tileRow) uint64 { return m.row(r.left, r.y) & (1<<side - 1) }

// row returns at least 56 cells of a row, with the one in column x as bit 0.
func (m *bitmap) row(x, y int) uint64 {
	return binary.LittleEndian.Uint64(m.word(x, y)) >> (x & 7)
}

// word returns the eight bytes from the one that holds a cell.
func (m *bitmap) word(x, y int) []byte {
	at := y*m.stride + x>>3
	return m.bytes[at : at+8 : at+8]
}

// flip changes the cells of a row that are given as [bitmap.row] returns them.
func (m *bitmap) flip(x, y int, cells uint64) {
	word := m.word(x, y)
	binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)^cells<<(x&7))
}

// takePatch grows a box around a live cell until no other is near it, and moves the cells in it to a new patch, if they fit.
func (m *bitmap) takePatch(into *geometry.Patchwork, x, y int) bool {
	const reach = geometry.PatchSide + near // how many columns are read to each side of the cell, and rows
	x, y = x-reach, y-reach
	rows, columns := uint64(1)<<reach, uint64(1)<<reach
	for isClosed := false; !isClosed; {
		top := bits.TrailingZeros64(rows)
		var passed uint64 // the columns of the cells that were not near when they were read
		for i := top - near; i <= 2*reach && rows<<near>>(i&63) != 0; i++ {
			row := m.row(x, y+i)
			cells := row & withNear(columns)
			passed |= row ^ cells
			columns |= cells
			rows |= -cells >> 63 << (i & 63) // adds row i if it has cells; a branch could not be predicted
		}
		if max(span(rows), span(columns)) > geometry.PatchSide {
			return false
		}
		isClosed = bits.TrailingZeros64(rows) == top && passed&withNear(columns) == 0
	}
	x, y = x+bits.TrailingZeros64(columns), y+bits.TrailingZeros64(rows)
	columns >>= bits.TrailingZeros64(columns)
	into.Patches = append(into.Patches, geometry.Patch{})
	patch := &into.Patches[len(into.Patches)-1]
	patch.Corner = m.place(x, y)
	for i := range span(rows) {
		cells := m.row(x, y+i) & columns
		patch.Shape[i] = uint16(cells)
		m.flip(x, y+i, cells)
	}
	return true
}

// withNear adds the columns that are near the given ones.
func withNear(columns uint64) uint64 {
	columns |= columns<<1 | columns>>1
	return columns | columns<<1 | columns>>1
}
