package quad

import (
	"math/big"
	"math/bits"
)

// Mirrored returns the cells with x negated, y negated, or x and y exchanged, in that order.
func (t Tree) Mirrored(leftRight, topBottom, diagonal bool) Tree {
	if t.Empty() {
		return t
	}
	var mirror func(n *Node, level int) *Node
	mirror = Memoize(func(n *Node, level int) *Node {
		if level == LeafLevel {
			return mirrorLeaf(n, leftRight, topBottom, diagonal)
		}
		var children [4]*Node
		for quarter, child := range n.Children {
			x, y := mirrorPlace(quarter&1, quarter>>1, 1, leftRight, topBottom, diagonal)
			children[2*y+x] = mirror(child, level-1)
		}
		return NewBranch(children)
	})
	x, y := t.Origin()
	if leftRight {
		x.Sub(big.NewInt(1), offset(x, 1, t.level))
	}
	if topBottom {
		y.Sub(big.NewInt(1), offset(y, 1, t.level))
	}
	if diagonal {
		x, y = y, x
	}
	return Tree{mirror(t.root, t.level), t.level, x, y}
}

func mirrorLeaf(leaf *Node, leftRight, topBottom, diagonal bool) *Node {
	planes := make([]Plane, len(leaf.Planes))
	for p := range planes {
		for y, row := range leaf.Planes[p] {
			for ; row != 0; row &= row - 1 {
				toX, toY := mirrorPlace(bits.TrailingZeros64(row), y, LeafSide-1, leftRight, topBottom, diagonal)
				planes[p][toY] |= 1 << toX
			}
		}
	}
	return NewLeaf(planes)
}

// mirrorPlace returns where (x, y) goes in a square whose coordinates run from 0 to last.
func mirrorPlace(x, y, last int, leftRight, topBottom, diagonal bool) (int, int) {
	if leftRight {
		x = last - x
	}
	if topBottom {
		y = last - y
	}
	if diagonal {
		return y, x
	}
	return x, y
}
