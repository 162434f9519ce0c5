package quad

import "math/big"

// alignedWith returns two trees' cells as nodes for one square that covers both. That has cover's level and origin.
func (t Tree) alignedWith(other Tree) (a, b *Node, cover Tree) {
	if t.Empty() {
		return nil, other.root, other
	} else if other.Empty() {
		return t.root, nil, t
	}
	for {
		left, top := new(big.Int).Sub(other.x, t.x), new(big.Int).Sub(other.y, t.y)
		last := func(first *big.Int) *big.Int { return offset(offset(first, 1, other.level), -1, 0) }
		if t.spans(left) && t.spans(top) && t.spans(last(left)) && t.spans(last(top)) {
			return t.root, other.Square(t.x, t.y, t.level), t
		}
		t = t.doubled(left.Sign() < 0, top.Sign() < 0)
	}
}

// combine merges two trees, and calls leaves where both have a leaf. Where only t has
// cells they are kept; where only the other has, they are kept if keepsOther.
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
		ours, theirs := widen(a.Planes, len(b.Planes)), widen(b.Planes, len(a.Planes))
		for p := range ours {
			for y := range differs {
				differs[y] |= ours[p][y] ^ theirs[p][y]
			}
		}
		return NewLeaf([]Plane{differs})
	}, true).Population()
}
