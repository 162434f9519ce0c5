package check

import (
	"image"
	"slices"

	"lifelab.example/life/internal/model/law"
)

// A Board is an array of cells, as Board[row][column]. 1 is alive, and 0 is dead.
type Board [][]uint8

// NewBoard returns a board of dead cells.
func NewBoard(columns, rows int) Board {
	cells := make([]uint8, columns*rows)
	b := make(Board, rows)
	for y := range b {
		b[y] = cells[y*columns : (y+1)*columns : (y+1)*columns]
	}
	return b
}

func (b Board) size() image.Point { return image.Pt(len(b[0]), len(b)) }

func (b Board) holds(x, y int) bool { return 0 <= y && y < len(b) && 0 <= x && x < len(b[y]) }

// cut returns a copy of a part of the board, which may reach past its edges. The rows may be ragged.
func (b Board) cut(part image.Rectangle) Board {
	c := NewBoard(part.Dx(), part.Dy())
	for y := max(part.Min.Y, 0); y < min(part.Max.Y, len(b)); y++ {
		if left := max(part.Min.X, 0); left < len(b[y]) {
			copy(c[y-part.Min.Y][left-part.Min.X:], b[y][left:])
		}
	}
	return c
}

func (b Board) transposed() Board {
	t := NewBoard(len(b), len(b[0]))
	for y, cells := range b {
		for x, cell := range cells {
			t[x][y] = cell
		}
	}
	return t
}

// live returns the box round the live cells.
func (b Board) live() (box image.Rectangle) {
	for y, cells := range b {
		if left := slices.Index(cells, 1); left >= 0 {
			right := len(cells)
			for cells[right-1] == 0 {
				right--
			}
			box = box.Union(image.Rect(left, y, right, y+1))
		}
	}
	return box
}

func (b Board) equal(other Board) bool { return slices.EqualFunc(b, other, slices.Equal) }

// differences returns the cells in which two boards of one size differ, in reading order.
func (b Board) differences(other Board) (cells []image.Point) {
	for y := range b {
		for x := range b[y] {
			if b[y][x] != other[y][x] {
				cells = append(cells, image.Pt(x, y))
			}
		}
	}
	return cells
}

// edges is what a program finds when it looks past the edge of its array.
type edges int

const (
	deadEdges     edges = iota
	openEdges           // the array grows, so that the plane has no edges
	torus               // the opposite edge
	negativeWraps       // the opposite edge, but only past the top and the left, as Python's index -1 gives
	sidesWrap           // the opposite edge, but only past the left and the right
	flatArray           // the end of the row before, or the start of the next
	flatRing            // the same, and the last row runs into the first
)

// at returns the state that is found at a place, which may be one cell past an edge.
func (e edges) at(b Board, x, y int) uint8 {
	width, height := len(b[0]), len(b)
	switch e {
	case torus:
		x, y = (x+width)%width, (y+height)%height
	case negativeWraps:
		if x < width && y < height {
			x, y = (x+width)%width, (y+height)%height
		}
	case sidesWrap:
		x = (x + width) % width
	case flatArray, flatRing:
		i := y*width + x
		if e == flatRing {
			i = (i + 2*width*height) % (width * height)
		}
		x, y = i%width, i/width
	}
	if !b.holds(x, y) {
		return 0
	}
	return b[y][x]
}

// block returns the live places among a cell and the eight round it.
func (e edges) block(b Board, x, y int) (alive law.Set) {
	if 0 < y && y < len(b)-1 && 0 < x && x < len(b[y])-1 {
		for _, cells := range b[y-1 : y+2] {
			alive = alive<<3 | law.Set(cells[x-1]<<2|cells[x]<<1|cells[x+1])
		}
		return alive
	}
	for place := range 9 {
		alive = alive<<1 | law.Set(e.at(b, x+place%3-1, y+place/3-1))
	}
	return alive
}
