package quad

import (
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
)

// An axis is the bit of a child's index that tells its two halves apart.
type axis int

const (
	across axis = NE
	down   axis = SW
)

// Bounds returns the smallest box that holds every live cell.
func (t Tree) Bounds() grid.Box {
	return Shape[*Node]{
		LeafLevel: LeafLevel,
		Children:  func(n *Node) [4]*Node { return n.Children },
		Live:      (*Node).Live,
	}.Bounds(t.root, t.level, t.x, t.y)
}

// A Shape tells how to walk any quadtree whose nodes are Ns, with the zero N for empty space.
type Shape[N comparable] struct {
	LeafLevel int
	Children  func(branch N) [4]N
	Live      func(leaf N, y int) uint64
}

// Bounds returns the smallest box that holds the cells of a root whose top-left cell is (x, y).
func (s Shape[N]) Bounds(root N, level int, x, y *big.Int) grid.Box {
	if root == *new(N) {
		return grid.Box{}
	}
	left, right := s.extreme(root, level, across, false), s.extreme(root, level, across, true)
	top, bottom := s.extreme(root, level, down, false), s.extreme(root, level, down, true)
	length := func(first, last *big.Int) *big.Int { return offset(last.Sub(last, first), 1, 0) }
	width, height := length(left, right), length(top, bottom)
	return grid.Box{X: left.Add(left, x), Y: top.Add(top, y), Width: width, Height: height}
}

// extreme returns the offset of the first or last live column or row. It descends
// with the set of distinct nodes along that side, so it never expands the tree.
func (s Shape[N]) extreme(root N, level int, along axis, last bool) *big.Int {
	position := new(big.Int)
	frontier := map[N]bool{root: true}
	for ; level > s.LeafLevel; level-- {
		halves := [2]map[N]bool{{}, {}}
		for n := range frontier {
			for quarter, child := range s.Children(n) {
				if child != *new(N) {
					halves[min(quarter&int(along), 1)][child] = true
				}
			}
		}
		frontier = halves[0]
		if len(halves[0]) == 0 || last && len(halves[1]) > 0 {
			frontier = halves[1]
			position.SetBit(position, level-1, 1)
		}
	}
	var occupied uint64
	for leaf := range frontier {
		for y := range 1 << s.LeafLevel {
			if live := s.Live(leaf, y); along == across {
				occupied |= live
			} else if live != 0 {
				occupied |= 1 << y
			}
		}
	}
	if last {
		return offset(position, bits.Len64(occupied)-1, 0)
	}
	return offset(position, bits.TrailingZeros64(occupied), 0)
}

// Clip returns the cells that lie on the grid.
func (t Tree) Clip(g grid.Grid) Tree {
	corner := g.Corner()
	width, height := g.Size()
	if width > 0 {
		t = t.cut(across, corner.X, true).cut(across, corner.X+width, false)
	}
	if height > 0 {
		t = t.cut(down, corner.Y, true).cut(down, corner.Y+height, false)
	}
	return t
}

// Crop returns the cells that are in a box.
func (t Tree) Crop(box grid.Box) Tree {
	if box.Empty() {
		return Tree{}
	}
	t = t.cutAt(across, box.X, true).cutAt(across, new(big.Int).Add(box.X, box.Width), false)
	return t.cutAt(down, box.Y, true).cutAt(down, new(big.Int).Add(box.Y, box.Height), false)
}

func (t Tree) cut(along axis, line int64, keepAfter bool) Tree {
	return t.cutAt(along, big.NewInt(line), keepAfter)
}

// cutAt keeps either the cells before a line, or those on and after it.
func (t Tree) cutAt(along axis, line *big.Int, keepAfter bool) Tree {
	at, atY := t.Origin()
	if along == down {
		at = atY
	}
	if at.Sub(line, at); !t.spans(at) {
		if keepAfter == (at.Sign() < 0) {
			return t
		}
		return Tree{}
	}
	// The line crosses all nodes of one level at the same place, so each is cut once.
	done := map[*Node]*Node{nil: nil}
	var cut func(n *Node, level int) *Node
	cut = func(n *Node, level int) *Node {
		if result, ok := done[n]; ok {
			return result
		}
		if level == LeafLevel {
			done[n] = cutLeaf(n, along, withinLeaf(at), keepAfter)
			return done[n]
		}
		children := n.Children
		for quarter, child := range children {
			if after := quarter&int(along) != 0; after == (at.Bit(level-1) == 1) {
				children[quarter] = cut(child, level-1)
			} else if after != keepAfter {
				children[quarter] = nil
			}
		}
		done[n] = NewBranch(children)
		return done[n]
	}
	return NewTree(cut(t.root, t.level), t.level, t.x, t.y)
}

func cutLeaf(leaf *Node, along axis, line int, keepAfter bool) *Node {
	keep := uint64(1)<<line - 1
	if keepAfter {
		keep = ^keep
	}
	planes := leaf.copyPlanes()
	for p := range planes {
		for y := range LeafSide {
			if along == across {
				planes[p][y] &= keep
			} else if keep>>y&1 == 0 {
				planes[p][y] = 0
			}
		}
	}
	return NewLeaf(planes)
}

// Near returns the cells that are less than MaxCoordinate from (0, 0) along both
// axes. That tree is Flat, and its origin fits in an int64.
func (t Tree) Near() Tree {
	for _, along := range []axis{across, down} {
		t = t.cut(along, 1-MaxCoordinate, true).cut(along, MaxCoordinate, false)
	}
	return t
}
