package tile

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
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
}

// AppendPatches adds all the live cells to a list, as patches of which no two reach into one neighbourhood.
// That is several times quicker than to list the cells and group them. It fails if they are far apart, or need a larger patch.
func (b *BatchStepper) AppendPatches(patches []geometry.Patch) (_ []geometry.Patch, ok bool) {
	tiles := b.occupiedTiles()
	if len(tiles) == 0 {
		return patches, true
	}
	first, last := b.positions[tiles[0]], b.positions[tiles[0]]
	for _, tile := range tiles {
		first, last = widened(first, last, b.positions[tile])
	}
	across, down := last.x-first.x+1, last.y-first.y+1
	if across > maxBitmapTiles/down {
		return patches, false
	}
	m := &b.bitmap
	m.cover(first, int(across), int(down))
	for _, tile := range tiles {
		left, top := m.cornerOf(b.positions[tile])
		cells := &b.current[tile]
		for y := range side {
			m.flip(left, top+y, uint64(cells.Row(y)))
		}
	}
	for _, tile := range tiles {
		left, top := m.cornerOf(b.positions[tile])
		for rows := b.current[tile].Rows(); rows != 0; {
			y := top + bits.TrailingZeros32(rows)
			row := m.row(left, y) & (1<<side - 1)
			if row == 0 {
				rows &= rows - 1
				continue
			}
			patches = append(patches, geometry.Patch{})
			if !m.takePatch(&patches[len(patches)-1], left+bits.TrailingZeros64(row), y) {
				clear(m.bytes)
				return patches, false
			}
		}
	}
	return patches, true
}

// cover makes room for some tiles across and down from the first.
func (m *bitmap) cover(first position, across, down int) {
	m.origin = grid.Point{X: first.x*side - bitmapMargin, Y: first.y*side - bitmapMargin}
	m.stride = (across*side + 2*bitmapMargin + 7) / 8
	size := m.stride * (down*side + 2*bitmapMargin)
	m.bytes = slices.Grow(m.bytes[:0], size)[:size]
}

// cornerOf returns the column and row of a tile's first cell.
func (m *bitmap) cornerOf(at position) (x, y int) {
	return int(at.x*side - m.origin.X), int(at.y*side - m.origin.Y)
}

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

// takePatch grows a box around a live cell until no other is near it, and moves the cells in it to an empty patch, if they fit.
func (m *bitmap) takePatch(patch *geometry.Patch, x, y int) bool {
	const toLeft = geometry.PatchSide + near // how many columns are read before x
	x -= toLeft
	top, bottom, columns := y, y, uint64(1)<<toLeft
	for grown := true; grown; {
		grown = false
		for y := top - near; y <= bottom+near; y++ {
			cells := m.row(x, y) & (columns | columns<<1 | columns<<near | columns>>1 | columns>>near)
			if cells == 0 {
				continue
			}
			grown = grown || cells&^columns != 0 || y < top
			top, bottom, columns = min(top, y), max(bottom, y), columns|cells
			if bottom-top >= geometry.PatchSide || columns>>bits.TrailingZeros64(columns) >= 1<<geometry.PatchSide {
				return false
			}
		}
	}
	x += bits.TrailingZeros64(columns)
	columns >>= bits.TrailingZeros64(columns)
	patch.Corner = geometry.Plus(m.origin, grid.Point{X: int64(x), Y: int64(top)})
	for y := top; y <= bottom; y++ {
		cells := m.row(x, y) & columns
		patch.Shape[y-top] = uint16(cells)
		m.flip(x, y, cells)
	}
	return true
}
