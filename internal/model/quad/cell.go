package quad

import "math/big"

// At returns the state of one cell.
func (t Tree) At(x, y int64) uint8 {
	dx, dy, inside := t.locate(big.NewInt(x), big.NewInt(y))
	if !inside {
		return 0
	}
	n := t.root
	for level := t.level; level > LeafLevel; level-- {
		n = n.Child(quarterOf(dx, dy, level))
	}
	if n == nil {
		return 0
	}
	return n.State(withinLeaf(dx), withinLeaf(dy))
}

// With returns the tree with one cell changed. It copies one path from the root.
func (t Tree) With(x, y int64, state uint8) Tree {
	if t.Empty() {
		return NewTree(NewLeaf(SetState(nil, 0, 0, state)), LeafLevel, big.NewInt(x), big.NewInt(y))
	}
	t, dx, dy := t.covering(big.NewInt(x), big.NewInt(y))
	var set func(n *Node, level int) *Node
	set = func(n *Node, level int) *Node {
		if level == LeafLevel {
			return NewLeaf(SetState(n.copyPlanes(), withinLeaf(dx), withinLeaf(dy), state))
		}
		children := [4]*Node{n.Child(NW), n.Child(NE), n.Child(SW), n.Child(SE)}
		quarter := quarterOf(dx, dy, level)
		children[quarter] = set(children[quarter], level-1)
		return NewBranch(children)
	}
	return NewTree(set(t.root, t.level), t.level, t.x, t.y)
}

// covering returns the same cells under a root that is doubled until it covers (x, y), and that cell's offset from the new origin.
func (t Tree) covering(x, y *big.Int) (grown Tree, dx, dy *big.Int) {
	for {
		dx, dy, inside := t.locate(x, y)
		if inside {
			return t, dx, dy
		}
		column, row := max(0, -dx.Sign()), max(0, -dy.Sign()) // of the old root in the new: 1 to grow west or north
		var children [4]*Node
		children[2*row+column] = t.root
		t = Tree{NewBranch(children), t.level + 1, offset(t.x, -column, t.level), offset(t.y, -row, t.level)}
	}
}

// locate returns a cell's offset from the origin, and whether the root covers it.
func (t Tree) locate(x, y *big.Int) (dx, dy *big.Int, inside bool) {
	dx, dy = t.Origin()
	dx.Sub(x, dx)
	dy.Sub(y, dy)
	return dx, dy, t.spans(dx) && t.spans(dy)
}

// spans reports whether an offset from the origin, along either axis, is within the root.
func (t Tree) spans(offset *big.Int) bool { return offset.Sign() >= 0 && offset.BitLen() <= t.level }

// quarterOf says in which child of a node of the given level an offset lies.
func quarterOf(dx, dy *big.Int, level int) int { return int(dx.Bit(level-1) | dy.Bit(level-1)<<1) }

// withinLeaf returns an offset, which is not negative, modulo the side of a leaf.
func withinLeaf(offset *big.Int) int {
	if offset.Sign() == 0 {
		return 0
	}
	return int(offset.Bits()[0] % LeafSide)
}
