package quad

import "math/bits"

// Renumbered returns the cells with each state replaced by its entry in a table.
// State 0 stays as it is, and so does any past the table's end.
func (t Tree) Renumbered(states []uint8) Tree {
	if len(states) == 0 || t.Empty() {
		return t
	}
	var renumber func(n *Node, level int) *Node
	renumber = Memoize(func(n *Node, level int) *Node {
		if level == LeafLevel {
			return renumberLeaf(n, states)
		}
		var children [4]*Node
		for quarter, child := range n.Children {
			children[quarter] = renumber(child, level-1)
		}
		return NewBranch(children)
	})
	x, y := t.Origin()
	return NewTree(renumber(t.root, t.level), t.level, x, y)
}

func renumberLeaf(leaf *Node, states []uint8) *Node {
	planes := leaf.copyPlanes()
	for y := range LeafSide {
		for live := leaf.Live(y); live != 0; live &= live - 1 {
			x := bits.TrailingZeros64(live)
			if state := leaf.State(x, y); int(state) < len(states) {
				planes = SetState(planes, x, y, states[state])
			}
		}
	}
	return NewLeaf(planes)
}
