package quad

import (
	"math"
	"math/big"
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
	return Count(t.root, t.level, func(n *Node) [4]*Node { return n.Children },
		func(n *Node, _ int) (uint64, bool) { return n.population, n.population < math.MaxUint64 })
}

// Count returns the population of any quadtree whose nodes are Ns, with the zero N for empty space. small gives
// that of a node if it fits in 64 bits. Count goes down a level at a time, with the number of copies of
// each distinct node, so a deep tree's long numbers are held for only two levels.
func Count[N comparable](root N, level int, children func(N) [4]N, small func(n N, level int) (uint64, bool)) *big.Int {
	total, product := new(big.Int), new(big.Int)
	if root == *new(N) {
		return total
	}
	if population, fits := small(root, level); fits {
		return total.SetUint64(population)
	}
	for copies := (map[N]*big.Int{root: big.NewInt(1)}); len(copies) > 0; level-- {
		below := map[N]*big.Int{}
		for n, count := range copies {
			for _, child := range children(n) {
				if child == *new(N) {
					continue
				}
				if population, fits := small(child, level-1); fits {
					total.Add(total, product.Mul(count, new(big.Int).SetUint64(population)))
				} else if sum := below[child]; sum != nil {
					sum.Add(sum, count)
				} else {
					below[child] = new(big.Int).Set(count)
				}
			}
		}
		copies = below
	}
	return total
}

// Bytes returns the memory that the tree takes.
func (t Tree) Bytes() (total int64) {
	seen := map[*Node]bool{nil: true}
	var walk func(n *Node)
	walk = func(n *Node) {
		if !seen[n] {
			seen[n] = true
			total += NodeBytes + PlaneBytes*int64(len(n.Planes))
			for _, child := range n.Children {
				walk(child)
			}
		}
	}
	walk(t.root)
	return total
}

// MaxState returns the highest state of any cell.
func (t Tree) MaxState() uint8 {
	if t.Empty() {
		return 0
	}
	return t.root.maxState
}
