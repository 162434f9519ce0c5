package quad

import (
	"math/big"
	"slices"
)

// Square returns the node of the given level whose top-left cell is (x, y), for
// any x and y. Its work follows the number of distinct nodes, not of cells.
func (t Tree) Square(x, y *big.Int, level int) *Node {
	if t.Empty() {
		return nil
	}
	// Grow the root until the square starts in it and is no larger.
	t, dx, dy := t.covering(x, y)
	t, _, _ = t.covering(offset(t.x, 1, level-1), t.y) // only a root of that level or more reaches so far
	block := [4]*Node{NW: t.root}
	for l := t.level; l > level; l-- {
		block = window(block, int(dx.Bit(l-1)), int(dy.Bit(l-1)))
	}
	lowestBit := new(big.Int).Or(dx, dy)
	aligned := int(lowestBit.SetBit(lowestBit, t.level, 1).TrailingZeroBits()) // the level at and below which the offset is zero

	// cut returns the square that starts in the north-west of 2x2 nodes of its own level.
	// At each level every square has the same offset in its block, so equal blocks give equal squares.
	known := map[[4]*Node]*Node{}
	var cut func(block [4]*Node, level int) *Node
	cutUnaligned := func(block [4]*Node, level int) *Node {
		if level == LeafLevel {
			return cutFromLeaves(block, withinLeaf(dx), withinLeaf(dy))
		}
		var children [4]*Node
		for quarter := range children {
			children[quarter] = cut(window(block, int(dx.Bit(level-1))+quarter&1, int(dy.Bit(level-1))+quarter>>1), level-1)
		}
		return NewBranch(children)
	}
	cut = func(block [4]*Node, level int) *Node {
		if level <= aligned || block == [4]*Node{} {
			return block[NW]
		}
		square, ok := known[block]
		if !ok {
			square = cutUnaligned(block, level)
		}
		// Scattered cells give many empty squares, which are quick to find again and not worth their memory.
		if !ok && (square != nil || slices.ContainsFunc(block[:], func(n *Node) bool { return n != nil && n.leaves > 1 })) {
			known[block] = square
		}
		return square
	}
	return cut(block, level)
}

// cutFromLeaves returns the leaf that starts at (dx, dy) in a block of four leaves.
func cutFromLeaves(block [4]*Node, dx, dy int) *Node {
	var planes []Plane
	for quarter, leaf := range block {
		if leaf == nil {
			continue
		}
		planes = widen(planes, len(leaf.Planes))
		top := quarter>>1*LeafSide - dy
		for p := range leaf.Planes {
			for y := max(0, -top); y < min(LeafSide, LeafSide-top); y++ {
				if row := leaf.Planes[p][y]; quarter&NE == 0 {
					planes[p][top+y] |= row >> dx
				} else {
					planes[p][top+y] |= row << (LeafSide - dx)
				}
			}
		}
	}
	return NewLeaf(planes)
}
