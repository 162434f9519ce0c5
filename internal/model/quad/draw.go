package quad

import (
	"cmp"
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
)

// Draw sets a pixel, in reading order, for each square of the viewport that holds a
// live cell: to the cell's state at scale 0, and otherwise to that of one of them.
// Up to scale 6 that is exact. Beyond, a node of a pixel's size lights the pixel
// that its middle is in, which keeps the time in proportion to the pixels.
func (t Tree) Draw(view grid.Viewport, pixels []uint8) {
	x, y := t.Origin()
	if view.X != nil && view.Y != nil {
		x, y = x.Sub(x, view.X), y.Sub(y, view.Y)
	}
	d := drawing{view, pixels, int(min(view.Scale, 2*MaxLevel))}
	d.drawBig(t.root, t.level, x, y)
}

// A drawing is a viewport and its pixels, each of which is 2^scale cells on a side.
type drawing struct {
	grid.Viewport
	pixels []uint8
	scale  int
}

// drawBig draws a node at an offset from the viewport's corner. It goes down the tree
// with big numbers until they fit in an int64.
func (d *drawing) drawBig(n *Node, level int, x, y *big.Int) {
	outside := func(start *big.Int, pixels int) bool {
		return offset(start, 1, level).Sign() <= 0 || new(big.Int).Rsh(start, uint(d.scale)).Cmp(big.NewInt(int64(pixels))) >= 0
	}
	if n == nil || outside(x, d.Width) || outside(y, d.Height) {
		return
	}
	// Low bits are dropped once they are too small to move a pixel's middle.
	dropped := max(min(d.scale, level)-LeafLevel-1, 0)
	if x, y := new(big.Int).Rsh(x, uint(dropped)), new(big.Int).Rsh(y, uint(dropped)); max(x.BitLen(), y.BitLen(), level-dropped) <= 60 {
		d.drawSmall(n, level, x.Int64(), y.Int64(), dropped)
		return
	}
	if level <= d.scale {
		d.plot(new(big.Int).Rsh(x, uint(d.scale)).Int64(), new(big.Int).Rsh(y, uint(d.scale)).Int64(), n.someState())
		return
	}
	for quarter, child := range n.Children {
		d.drawBig(child, level-1, offset(x, quarter&1, level-1), offset(y, quarter>>1, level-1))
	}
}

// drawSmall is drawBig for offsets that fit in an int64, in units of 2^dropped cells.
func (d *drawing) drawSmall(n *Node, level int, x, y int64, dropped int) {
	side, scale := int64(1)<<(level-dropped), d.scale-dropped
	reach := side + int64(min(dropped, 1)) // the offsets were rounded down
	switch {
	case n == nil || x+reach <= 0 || y+reach <= 0 || x>>scale >= int64(d.Width) || y>>scale >= int64(d.Height):
	case level <= d.scale && d.scale > LeafLevel:
		// At the viewport's edge the middle may be just outside.
		d.plot(min(max(x+side/2, 0)>>scale, int64(d.Width-1)), min(max(y+side/2, 0)>>scale, int64(d.Height-1)), n.someState())
	case level == LeafLevel:
		d.drawLeaf(n, x, y)
	default:
		for quarter, child := range n.Children {
			d.drawSmall(child, level-1, x+int64(quarter&1)*side/2, y+int64(quarter>>1)*side/2, dropped)
		}
	}
}

func (d *drawing) drawLeaf(n *Node, x, y int64) {
	var live uint64
	for row := range LeafSide {
		live |= n.Live(row)
		pixelRow := (y + int64(row)) >> d.scale
		// With two states, the rows of one pixel can be drawn as one.
		if len(n.Planes) == 1 && row < LeafSide-1 && (y+int64(row)+1)>>d.scale == pixelRow {
			continue
		}
		for live != 0 {
			column, state := bits.TrailingZeros64(live), uint8(1)
			if len(n.Planes) > 1 {
				state = n.State(column, row)
			}
			pixel := (x + int64(column)) >> d.scale
			d.plot(pixel, pixelRow, state)
			live &^= 1<<uint64((pixel+1)<<d.scale-x) - 1 // the rest of that pixel
		}
	}
}

// plot gives a pixel a state, if it is in the viewport.
func (d *drawing) plot(x, y int64, state uint8) {
	if 0 <= x && x < int64(d.Width) && 0 <= y && y < int64(d.Height) {
		// The lowest state wins, since in most rules state 1 is the live one.
		if pixel := &d.pixels[y*int64(d.Width)+x]; *pixel == 0 || state < *pixel {
			*pixel = state
		}
	}
}

// someState returns the state of one of the node's live cells.
func (n *Node) someState() uint8 {
	for n.Planes == nil {
		n = cmp.Or(n.Children[:]...) // the first that is not empty
	}
	y := 0
	for n.Live(y) == 0 {
		y++
	}
	return n.State(bits.TrailingZeros64(n.Live(y)), y)
}
