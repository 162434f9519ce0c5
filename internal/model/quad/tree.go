package quad

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// A Tree is a root node and its place on the plane. The zero Tree is empty.
// Trees are values: no method changes one, and copies share their nodes.
type Tree struct {
	root  *Node
	level int
	x, y  *big.Int // the root's top-left cell
}

// NewTree places a node of the given level with its top-left cell at (x, y). It
// trims empty margins, so that a tree is less than four times as wide as its
// cells need, or at most two leaves wide.
func NewTree(root *Node, level int, x, y *big.Int) Tree {
	if root == nil {
		return Tree{}
	}
	t := Tree{root, level, x, y}
	for t.level > LeafLevel {
		half, column, row := t.occupiedHalf()
		if half == nil {
			break
		}
		t = Tree{half, t.level - 1, offset(t.x, column, t.level-2), offset(t.y, row, t.level-2)}
	}
	return t
}

// occupiedHalf looks for a square of half the root's side that holds all its
// cells, and gives its place in quarters of that side.
func (t Tree) occupiedHalf() (half *Node, column, row int) {
	if countNonEmpty(t.root.Children) == 1 {
		quarter := slices.IndexFunc(t.root.Children[:], func(child *Node) bool { return child != nil })
		return t.root.Children[quarter], quarter & 1 * 2, quarter & 2
	}
	if t.level < LeafLevel+2 {
		return nil, 0, 0
	}
	grandchildren := 0
	for quarter := range 4 {
		grandchildren += countNonEmpty(window(t.root.Children, quarter&1*2, quarter&2))
	}
	for i := range 9 {
		if children := window(t.root.Children, i%3, i/3); countNonEmpty(children) == grandchildren {
			return NewBranch(children), i % 3, i / 3
		}
	}
	return nil, 0, 0
}

// window returns 2x2 of the 4x4 children of a block of branches, from the given column and row on.
func window(block [4]*Node, column, row int) (children [4]*Node) {
	for quarter := range children {
		x, y := column+quarter&1, row+quarter>>1
		children[quarter] = block[y&2+x>>1].Child(y&1*2 + x&1)
	}
	return children
}

func countNonEmpty(nodes [4]*Node) (present int) {
	for _, n := range nodes {
		if n != nil {
			present++
		}
	}
	return present
}

// offset returns v + steps * 2^level.
func offset(v *big.Int, steps, level int) *big.Int {
	distance := big.NewInt(int64(steps))
	return distance.Add(v, distance.Lsh(distance, uint(level)))
}

// Empty reports whether the tree has no live cell.
func (t Tree) Empty() bool { return t.root == nil }

// Root returns the root and its level.
func (t Tree) Root() (root *Node, level int) { return t.root, max(t.level, LeafLevel) }

// Origin returns the position of the root's top-left cell.
func (t Tree) Origin() (x, y *big.Int) {
	if t.Empty() {
		return new(big.Int), new(big.Int)
	}
	return new(big.Int).Set(t.x), new(big.Int).Set(t.y)
}

// Translate returns the tree moved right by dx and down by dy.
func (t Tree) Translate(dx, dy *big.Int) Tree {
	if t.Empty() {
		return t
	}
	return Tree{t.root, t.level, new(big.Int).Add(t.x, dx), new(big.Int).Add(t.y, dy)}
}

// LeafCount returns how many leaves the tree would have with nothing shared, or
// MaxUint64 if there would be more.
func (t Tree) LeafCount() uint64 {
	if t.Empty() {
		return 0
	}
	return t.root.leaves
}

// Population returns the number of cells that are not in state 0.
func (t Tree) Population() *big.Int {
	known := map[*Node]*big.Int{}
	var population func(n *Node) *big.Int
	population = func(n *Node) *big.Int {
		switch {
		case n == nil:
			return new(big.Int)
		case n.population < math.MaxUint64:
			return new(big.Int).SetUint64(n.population)
		case known[n] == nil:
			sum := new(big.Int)
			for _, child := range n.Children {
				sum.Add(sum, population(child))
			}
			known[n] = sum
		}
		return known[n]
	}
	return population(t.root)
}

// visit calls f once for each distinct node.
func (t Tree) visit(f func(*Node)) {
	seen := map[*Node]bool{nil: true}
	var walk func(n *Node)
	walk = func(n *Node) {
		if !seen[n] {
			seen[n] = true
			f(n)
			for _, child := range n.Children {
				walk(child)
			}
		}
	}
	walk(t.root)
}

// Bytes returns the memory that the tree takes.
func (t Tree) Bytes() (total int64) {
	t.visit(func(n *Node) { total += NodeBytes + PlaneBytes*int64(len(n.Planes)) })
	return total
}

// Equal reports whether two trees have the same origin and the same nodes. Two trees that
// Builders made of the same cells are equal; for any others, see [Tree.Differences].
func (t Tree) Equal(other Tree) bool {
	var equal func(a, b *Node) bool
	equal = func(a, b *Node) bool {
		if a == b || a == nil || b == nil {
			return a == b
		}
		return a.population == b.population && slices.Equal(a.Planes, b.Planes) && slices.EqualFunc(a.Children[:], b.Children[:], equal)
	}
	return equal(t.root, other.root) && (t.Empty() || t.level == other.level && t.x.Cmp(other.x) == 0 && t.y.Cmp(other.y) == 0)
}

// MaxState returns the highest state of any cell.
func (t Tree) MaxState() (highest uint8) {
	t.visit(func(n *Node) {
		if len(n.Planes) < bits.Len8(highest) || highest == 1<<len(n.Planes)-1 {
			return
		}
		for y := range LeafSide {
			for live := n.Live(y); live != 0; live &= live - 1 {
				highest = max(highest, n.State(bits.TrailingZeros64(live), y))
			}
		}
	})
	return highest
}
