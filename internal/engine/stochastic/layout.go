package stochastic

import (
	"context"
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/quad"
)

// planes has a plane for each bit of a state, the lowest first.
type planes [][]uint64

// A layout says where in a plane each cell is. There is a spare column on either
// side of the board, and a spare word above and below each column, for the rim.
// In three dimensions, a column runs through all the slices in turn.
type layout struct {
	corner        grid.Point
	width, height int
	slices        int // 1 in two dimensions
	firstSlice    int64
	firstColumn   int64 // the corner's x, divided by 64 and rounded down
	columns       int   // that hold cells
	stride        int   // the words from one column to the next
	depth         int   // the number of planes
}

func newLayout(g grid.Grid, states int) layout {
	width, height := g.Size()
	l := layout{corner: g.Corner(), width: int(width), height: int(height), depth: bits.Len(uint(states - 1))}
	l.slices, l.firstSlice = max(int(g.Depth()), 1), g.Box3D().Z
	l.stride = l.slices * (l.height + 2)
	l.firstColumn = l.corner.X >> 6
	l.columns = int((l.corner.X+width-1)>>6-l.firstColumn) + 1
	return l
}

// bytes returns the memory for two generations, the rim, and the tree that the board comes from or is turned into.
func (l layout) bytes() float64 {
	const wordBytes = 8
	words := float64(l.columns+2) * float64(l.stride)
	leaves := float64(l.columns) * float64(l.slices) * float64(l.height/quad.LeafSide+1)
	return float64(l.depth)*(2*words*wordBytes+leaves*quad.DraftBytes) + 2*float64(l.width+l.height)*rimCellBytes
}

func (l layout) newPlanes() (all planes) {
	for range l.depth {
		all = append(all, make([]uint64, (l.columns+2)*l.stride))
	}
	return all
}

// index returns the place of the word that holds a cell of the board or of its rim. The cell is its bit x mod 64.
func (l layout) index(p grid.Point) int {
	row := int(p.Y - l.corner.Y)
	if l.slices > 1 {
		inSpace := p.In3D()
		row = int(inSpace.Z-l.firstSlice)*(l.height+2) + int(inSpace.Y-l.corner.Y)
	}
	return int(p.X>>6-l.firstColumn+1)*l.stride + row + 1
}

// pieces returns how many pieces the board has, and how many of them make a column of one slice.
func (l layout) pieces() (count, perColumn int) {
	perColumn = (l.height + maxRows - 1) / maxRows
	return l.columns * l.slices * perColumn, perColumn
}

// piece returns the piece with a number. They are numbered in the order in which they lie in a plane.
func (l layout) piece(number int) piece {
	_, perColumn := l.pieces()
	column, slice, row := number/perColumn/l.slices, number/perColumn%l.slices, number%perColumn*maxRows
	top := grid.Point3D{Y: l.corner.Y + int64(row), Z: l.firstSlice + int64(slice)}.Flat().Y
	p := piece{column: l.firstColumn + int64(column), top: top}
	left := 64 * p.column
	p.start = l.index(grid.Point{X: left, Y: p.top})
	p.end = p.start + min(maxRows, l.height-row)
	p.onBoard = 1<<(l.corner.X+int64(l.width)-left) - 1<<max(0, l.corner.X-left)
	return p
}

// fill replaces what the planes hold by cells that lie on the board.
func (l layout) fill(ctx context.Context, into planes, cells quad.Tree) error {
	for _, plane := range into {
		clear(plane)
	}
	left, top := cells.Origin()
	for bandTop, band := range cells.Bands() {
		if err := parallel.Poll(ctx); err != nil {
			return err
		}
		for _, leaf := range band {
			at := grid.Point{X: left.Int64() + leaf.X, Y: top.Int64() + bandTop}
			start, shift := l.index(at), at.X&63
			for plane := range min(len(leaf.Node.Planes), l.depth) {
				for y, word := range leaf.Node.Planes[plane] {
					if word != 0 {
						into[plane][start+y] |= word << shift
						into[plane][start+y+l.stride] |= word >> (64 - shift)
					}
				}
			}
		}
	}
	return nil
}

// eachPiece visits all the pieces of the board.
func (l layout) eachPiece(visit func(piece)) {
	count, _ := l.pieces()
	for number := range count {
		visit(l.piece(number))
	}
}

func (b *Board) tree() quad.Tree {
	var cells quad.Builder
	b.eachPiece(func(p piece) {
		for bit, plane := range b.cells {
			for y, word := range plane[p.start:p.end] {
				cells.Add(64*p.column, p.top+int64(y), word&p.onBoard, 1<<bit)
			}
		}
	})
	return cells.Tree()
}

// Population implements [engine.Engine].
func (b *Board) Population() *big.Int {
	total := int64(0)
	b.eachPiece(func(p piece) {
		for i := p.start; i < p.end; i++ {
			var occupied uint64
			for _, plane := range b.cells {
				occupied |= plane[i]
			}
			total += int64(bits.OnesCount64(occupied & p.onBoard))
		}
	})
	return big.NewInt(total)
}

// Bounds implements [engine.Engine].
func (b *Board) Bounds() grid.Box { return b.tree().Bounds() }

// Bounds3D is Bounds for three dimensions.
func (b *Board) Bounds3D() grid.Box3D { return b.tree().Bounds3D() }

// Cells implements [engine.Engine].
func (b *Board) Cells() (quad.Tree, error) { return b.tree(), nil }
