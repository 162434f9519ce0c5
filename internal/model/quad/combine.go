package quad

import "math/big"

// combine merges two trees, and calls leaves where both have a leaf. Where only t has
// cells they are kept; where only the other has, they are kept if keepsOther.
func (t Tree) combine(other Tree, leaves func(a, b *Node) *Node, keepsOther bool) Tree {
	switch {
	case other.Empty() || t.Empty() && !keepsOther:
		return t
	case t.Empty():
		return other
	}
	last := func(first *big.Int) *big.Int { return offset(offset(first, 1, other.level), -1, 0) }
	t, _, _ = t.covering(other.x, other.y)
	t, _, _ = t.covering(last(other.x), last(other.y))
	var merge func(a, b *Node, level int) *Node
	mergeBranches := Memoize(func(pair [2]*Node, level int) *Node {
		var children [4]*Node
		for quarter := range children {
			children[quarter] = merge(pair[0].Children[quarter], pair[1].Children[quarter], level-1)
		}
		return NewBranch(children)
	})
	merge = func(a, b *Node, level int) *Node {
		switch {
		case b == nil || a == nil && !keepsOther:
			return a
		case a == nil:
			return b
		case level == LeafLevel:
			return leaves(a, b)
		}
		return mergeBranches([2]*Node{a, b}, level)
	}
	return NewTree(merge(t.root, other.Square(t.x, t.y, t.level), t.level), t.level, t.x, t.y)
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

// Equal reports whether two trees have the same cells in the same places, however their nodes are laid out.
func (t Tree) Equal(other Tree) bool {
	return t.Population().Cmp(other.Population()) == 0 && t.Differences(other).Sign() == 0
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
