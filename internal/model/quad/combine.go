package quad

import "math/big"

// alignedWith returns the roots of two trees over one square that covers both.
func (t Tree) alignedWith(other Tree) (a, b *Node, cover Tree) {
	if t.Empty() || other.Empty() {
		if cover = t; t.Empty() {
			cover = other
		}
		return t.root, other.root, cover
	}
	for {
		left, top := new(big.Int).Sub(other.x, t.x), new(big.Int).Sub(other.y, t.y)
		one := big.NewInt(1)
		right, bottom := offset(left, 1, other.level), offset(top, 1, other.level)
		if t.spans(left) && t.spans(top) && t.spans(right.Sub(right, one)) && t.spans(bottom.Sub(bottom, one)) {
			return t.root, other.Square(t.x, t.y, t.level), t
		}
		t = t.doubled(left.Sign() < 0, top.Sign() < 0)
	}
}

// combine merges two trees leaf by leaf. Where only one has cells they are kept as
// they are, but the other tree's only if keepsOther.
func (t Tree) combine(other Tree, leaves func(a, b *Node) *Node, keepsOther bool) Tree {
	a, b, cover := t.alignedWith(other)
	done := map[[2]*Node]*Node{}
	var merge func(a, b *Node, level int) *Node
	merge = func(a, b *Node, level int) *Node {
		switch {
		case b == nil || a == nil && !keepsOther:
			return a
		case a == nil:
			return b
		case level == LeafLevel:
			return leaves(a, b)
		}
		merged, ok := done[[2]*Node{a, b}]
		if !ok {
			var children [4]*Node
			for quarter := range children {
				children[quarter] = merge(a.Children[quarter], b.Children[quarter], level-1)
			}
			merged = NewBranch(children)
			done[[2]*Node{a, b}] = merged
		}
		return merged
	}
	return NewTree(merge(a, b, cover.level), cover.level, cover.x, cover.y)
}

// without returns a leaf's planes without the cells that are live in another.
func (n *Node) without(other *Node) []Plane {
	planes := n.copyPlanes()
	for p := range planes {
		for y := range LeafSide {
			planes[p][y] &^= other.Live(y)
		}
	}
	return planes
}

// Overlaid returns the tree with the live cells of another put on top.
func (t Tree) Overlaid(top Tree) Tree {
	return t.combine(top, func(a, b *Node) *Node {
		planes := widen(a.without(b), len(b.Planes))
		for p := range b.Planes {
			for y, row := range b.Planes[p] {
				planes[p][y] |= row
			}
		}
		return NewLeaf(planes)
	}, true)
}

// Without returns the tree less every cell that is live in another.
func (t Tree) Without(other Tree) Tree {
	return t.combine(other, func(a, b *Node) *Node { return NewLeaf(a.without(b)) }, false)
}

// Differences returns the number of cells whose states differ between two trees.
func (t Tree) Differences(other Tree) *big.Int {
	return t.combine(other, func(a, b *Node) *Node {
		var differs Plane
		for p := range max(len(a.Planes), len(b.Planes)) {
			for y := range differs {
				differs[y] |= a.row(p, y) ^ b.row(p, y)
			}
		}
		return NewLeaf([]Plane{differs})
	}, true).Population()
}

func (n *Node) row(plane, y int) uint64 {
	if plane < len(n.Planes) {
		return n.Planes[plane][y]
	}
	return 0
}
