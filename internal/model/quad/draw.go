package quad

import (
	"cmp"
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
)

// Draw fills pixels, which must be zeroed and hold the viewport's in reading order. Each gets
// the state of one non-zero cell that it covers. Above a scale of LeafLevel, a whole node goes to
// the pixel that its middle is in, which may be a neighbouring one, so the time follows the pixels.
func (t Tree) Draw(view grid.Viewport, pixels []uint8) {
	x, y := t.Origin()
	if view.X != nil && view.Y != nil {
		x, y = x.Sub(x, view.X), y.Sub(y, view.Y)
	}
	d := drawing{view, pixels, int(min(view.Scale, 2*MaxLevel))}
	d.drawBig(farNode{t.root, t.level, x, y})
}

// A drawing is a viewport and its pixels, each of which is 2^scale cells on a side.
type drawing struct {
	grid.Viewport
	pixels []uint8
	scale  int
}

// A farNode is a node, and its offset from the viewport's corner.
type farNode struct {
	*Node
	level int
	x, y  *big.Int
}

// drawBig goes down the tree with big numbers until they fit in an int64. It does not recurse,
// which would hold such numbers for every level of a deep tree.
func (d *drawing) drawBig(root farNode) {
	var waiting []farNode
	add := func(n farNode) {
		outside := func(start *big.Int, pixels int) bool {
			return offset(start, 1, n.level).Sign() <= 0 || new(big.Int).Rsh(start, uint(d.scale)).Cmp(big.NewInt(int64(pixels))) >= 0
		}
		if n.Node != nil && !outside(n.x, d.Width) && !outside(n.y, d.Height) {
			waiting = append(waiting, n)
		}
	}
	for add(root); len(waiting) > 0; {
		n := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		// Zoomed far out, the offsets' low bits are dropped, so that they fit in an int64 sooner.
		// A pixel still has 128 units a side, and 60 bits leave room for drawSmall's sums.
		unitShift := max(min(d.scale, n.level)-LeafLevel-1, 0)
		switch x, y := new(big.Int).Rsh(n.x, uint(unitShift)), new(big.Int).Rsh(n.y, uint(unitShift)); {
		case max(x.BitLen(), y.BitLen(), n.level-unitShift) <= 60:
			d.drawSmall(n.Node, n.level, x.Int64(), y.Int64(), unitShift)
		case n.level <= d.scale:
			d.plot(x.Rsh(n.x, uint(d.scale)).Int64(), y.Rsh(n.y, uint(d.scale)).Int64(), n.someState())
		default:
			for quarter, child := range n.Children {
				add(farNode{child, n.level - 1, offset(n.x, quarter&1, n.level-1), offset(n.y, quarter>>1, n.level-1)})
			}
		}
	}
}

// drawSmall is drawBig for offsets that fit in an int64, in units of 2^unitShift cells.
func (d *drawing) drawSmall(n *Node, level int, x, y int64, unitShift int) {
	side, scale := int64(1)<<(level-unitShift), d.scale-unitShift
	paddedSide := side + int64(min(unitShift, 1)) // the offsets were rounded down
	switch {
	case n == nil || x+paddedSide <= 0 || y+paddedSide <= 0 || x>>scale >= int64(d.Width) || y>>scale >= int64(d.Height):
	case level <= d.scale && d.scale > LeafLevel:
		// At the viewport's edge the middle may be just outside.
		d.plot(min(max(x+side/2, 0)>>scale, int64(d.Width-1)), min(max(y+side/2, 0)>>scale, int64(d.Height-1)), n.someState())
	case level == LeafLevel:
		d.drawLeaf(n, x, y)
	default:
		for quarter, child := range n.Children {
			d.drawSmall(child, level-1, x+int64(quarter&1)*side/2, y+int64(quarter>>1)*side/2, unitShift)
		}
	}
}

// drawLeaf draws a leaf whose corner is (x, y) cells from the viewport's.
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
			live &^= 1<<uint64((pixel+1)<<d.scale-x) - 1 // skip that pixel's other cells
		}
	}
}

// plot sets a pixel, if it is in the viewport. Of the states plotted there the lowest
// wins, since in most rules state 1 is alive and the higher ones are dying.
func (d *drawing) plot(x, y int64, state uint8) {
	if 0 <= x && x < int64(d.Width) && 0 <= y && y < int64(d.Height) {
		if pixel := &d.pixels[y*int64(d.Width)+x]; *pixel == 0 || state < *pixel {
			*pixel = state
		}
	}
}

// someState returns the state of one of the node's non-zero cells.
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
