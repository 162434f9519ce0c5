package quad

import "math/big"

// Square returns the node of the given level whose top-left cell is (x, y), for
// any x and y. Its work follows the number of distinct nodes, not of cells.
func (t Tree) Square(x, y *big.Int, level int) *Node {
	if t.Empty() {
		return nil
	}
	// Grow the root until the square starts in it and is no larger.
	var dx, dy *big.Int
	for {
		dx, dy = new(big.Int).Sub(x, t.x), new(big.Int).Sub(y, t.y)
		if t.spans(dx) && t.spans(dy) && t.level >= level {
			break
		}
		t = t.doubled(dx.Sign() < 0, dy.Sign() < 0)
	}
	lowestBit := new(big.Int).Or(dx, dy)
	lowestBit.SetBit(lowestBit, t.level, 1) // in case both are 0
	s := squareCutter{dx, dy, int(lowestBit.TrailingZeroBits()), map[[4]*Node]*Node{}}
	block := [4]*Node{NW: t.root}
	for l := t.level; l > level; l-- {
		all := childrenOf(block)
		block = all.window(int(dx.Bit(l-1)), int(dy.Bit(l-1)))
	}
	return s.cut(block, level)
}

// A squareCutter cuts squares out of 2x2 blocks of nodes. At each level every square
// has the same offset in its block, so equal blocks give equal squares.
type squareCutter struct {
	dx, dy  *big.Int
	aligned int // the level at and below which the offset is zero
	done    map[[4]*Node]*Node
}

// cut returns the square of a level that starts in the block's north-west node, which is of that level too.
func (s *squareCutter) cut(block [4]*Node, level int) *Node {
	if level <= s.aligned || block == [4]*Node{} {
		return block[NW]
	}
	square, ok := s.done[block]
	if ok {
		return square
	}
	if level == LeafLevel {
		square = cutFromLeaves(block, withinLeaf(s.dx), withinLeaf(s.dy))
	} else {
		all := childrenOf(block)
		var children [4]*Node
		for quarter := range children {
			children[quarter] = s.cut(all.window(int(s.dx.Bit(level-1))+quarter&1, int(s.dy.Bit(level-1))+quarter>>1), level-1)
		}
		square = NewBranch(children)
	}
	s.done[block] = square
	return square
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
