package quad

import (
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
)

// An axis is the bit of a child's index that tells its two halves apart.
type axis int

const (
	horizontal axis = NE
	vertical   axis = SW
)

// Bounds returns the smallest box that holds every live cell.
func (t Tree) Bounds() grid.Box {
	return Shape[*Node]{
		LeafLevel: LeafLevel,
		Children:  func(n *Node) [4]*Node { return n.Children },
		Live:      (*Node).Live,
	}.Bounds(t.root, t.level, t.x, t.y)
}

// AtOrigin returns the tree moved so that its bounding box starts at (0, 0).
func (t Tree) AtOrigin() Tree {
	box := t.Bounds()
	if box.Empty() {
		return t
	}
	return t.Translate(box.X.Neg(box.X), box.Y.Neg(box.Y))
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
	left, right := s.extreme(root, level, horizontal, false), s.extreme(root, level, horizontal, true)
	top, bottom := s.extreme(root, level, vertical, false), s.extreme(root, level, vertical, true)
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
			if live := s.Live(leaf, y); along == horizontal {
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
	if g.Depth() > 0 {
		return t.crop3D(g.Box3D())
	}
	corner := g.Corner()
	width, height := g.Size()
	if width > 0 {
		t = t.slice(horizontal, big.NewInt(corner.X), big.NewInt(width))
	}
	if height > 0 {
		t = t.slice(vertical, big.NewInt(corner.Y), big.NewInt(height))
	}
	return t
}

// Crop returns the cells that are in a box.
func (t Tree) Crop(box grid.Box) Tree {
	if box.Empty() {
		return Tree{}
	}
	return t.slice(horizontal, box.X, box.Width).slice(vertical, box.Y, box.Height)
}

// slice keeps a length of columns or rows, from the first on.
func (t Tree) slice(along axis, first, length *big.Int) Tree {
	return t.cutAt(along, first, true).cutAt(along, new(big.Int).Add(first, length), false)
}

// cutAt keeps either the cells before a line, or those on and after it.
func (t Tree) cutAt(along axis, line *big.Int, keepAfter bool) Tree {
	at, atY := t.Origin()
	if along == vertical {
		at = atY
	}
	at.Sub(line, at)
	if !t.spans(at) {
		if keepAfter == (at.Sign() < 0) {
			return t
		}
		return Tree{}
	}
	// The line crosses all nodes of one level at the same place, so each is cut once.
	var cut func(n *Node, level int) *Node
	cut = Memoize(func(n *Node, level int) *Node {
		if level == LeafLevel {
			return cutLeaf(n, along, withinLeaf(at), keepAfter)
		}
		children := n.Children
		for quarter, child := range children {
			if after := quarter&int(along) != 0; after == (at.Bit(level-1) == 1) {
				children[quarter] = cut(child, level-1)
			} else if after != keepAfter {
				children[quarter] = nil
			}
		}
		return NewBranch(children)
	})
	return NewTree(cut(t.root, t.level), t.level, t.x, t.y)
}

// cutLeaf is cutAt for a leaf, and a line within it.
func cutLeaf(leaf *Node, along axis, line int, keepAfter bool) *Node {
	keep := uint64(1)<<line - 1
	if keepAfter {
		keep = ^keep
	}
	planes := leaf.copyPlanes()
	for p := range planes {
		for y := range LeafSide {
			if along == horizontal {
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
	return t.Crop(grid.NewBox(1-MaxCoordinate, 1-MaxCoordinate, 2*MaxCoordinate-1, 2*MaxCoordinate-1))
}
