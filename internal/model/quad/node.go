// Package quad holds cells at rest, as an immutable quadtree with bitmaps for leaves.
//
// One shape serves every kind of pattern. A soup of 400 million cells costs about
// a bit for each, because a leaf is 64x64 bits. A pattern of 10^20 cells costs
// what its macrocell file does, because equal subtrees can be one node. Empty
// space is a nil pointer. States above 1 add bit planes to the leaves that hold
// them, and to no others.
package quad

import (
	"math"
	"math/bits"
	"slices"
)

// A node of level k is a square of side 2^k. Leaves are the lowest level.
const (
	LeafLevel = 6
	LeafSide  = 1 << LeafLevel
	// MaxLevel limits files and steps, and so the size of numbers and of the stack.
	MaxLevel = 1 << 15
)

// The sizes of a node and of a leaf's plane, for memory budgets.
const (
	NodeBytes  = 80
	PlaneBytes = 8 * LeafSide
	// BranchBytes is a branch with its entries in the maps of a walk, and its copy in an engine.
	BranchBytes = 2*NodeBytes + 40
	// LevelBytes is the stack that a walk takes for each level of a tree.
	LevelBytes = 1 << 10
)

// The children of a branch are in reading order, so bit 0 of an index means
// east and bit 1 means south.
const (
	NW = iota
	NE
	SW
	SE
)

// A Plane holds one bit of each cell's state. Bit x of word y is the cell (x, y).
type Plane [LeafSide]uint64

// A Node is a square with at least one live cell; nil is an empty square of any
// size. A node never changes once it is in a tree.
type Node struct {
	Children [4]*Node // of a branch
	Planes   []Plane  // of a leaf, lowest bit of the state first

	// The counts of live cells and of leaves, as if no node were shared. Both saturate at MaxUint64.
	population, leaves uint64
	maxState           uint8 // the highest state of any cell
}

// NewLeaf returns the leaf with the given planes, which it keeps.
func NewLeaf(planes []Plane) *Node {
	for len(planes) > 0 && planes[len(planes)-1] == (Plane{}) {
		planes = planes[:len(planes)-1]
	}
	if len(planes) == 0 {
		return nil
	}
	leaf := &Node{Planes: planes, leaves: 1, maxState: highestState(planes)}
	for y := range LeafSide {
		leaf.population += uint64(bits.OnesCount64(leaf.Live(y)))
	}
	return leaf
}

// highestState returns the highest state in planes whose last is not empty. It finds the bits from the top down.
func highestState(planes []Plane) (state uint8) {
	if len(planes) == 1 {
		return 1
	}
	candidates := planes[len(planes)-1]
	for p := range slices.Backward(planes) {
		withBit := candidates
		for y := range withBit {
			withBit[y] &= planes[p][y]
		}
		if withBit != (Plane{}) {
			candidates = withBit
			state |= 1 << p
		}
	}
	return state
}

// NewBranch returns the node with the given children.
func NewBranch(children [4]*Node) *Node {
	if children == [4]*Node{} {
		return nil
	}
	branch := &Node{Children: children}
	for _, child := range children {
		if child != nil {
			branch.population = saturatingAdd(branch.population, child.population)
			branch.leaves = saturatingAdd(branch.leaves, child.leaves)
			branch.maxState = max(branch.maxState, child.maxState)
		}
	}
	return branch
}

func saturatingAdd(a, b uint64) uint64 { return a + min(b, math.MaxUint64-a) }

// Memoize makes a walk of any quadtree take time in proportion to its distinct nodes. The function that it
// returns calls f once for each node, and remembers the result. For the zero N, empty space, that is the zero R.
func Memoize[N comparable, R any](f func(n N, level int) R) func(n N, level int) R {
	known := map[N]R{*new(N): *new(R)}
	return func(n N, level int) R {
		result, ok := known[n]
		if !ok {
			result = f(n, level)
			known[n] = result
		}
		return result
	}
}

// Child returns a quarter of a branch, which may itself be empty.
func (n *Node) Child(quarter int) *Node {
	if n == nil {
		return nil
	}
	return n.Children[quarter]
}

// Live returns a bit for each cell of a leaf's row y that is not in state 0.
func (n *Node) Live(y int) uint64 {
	var live uint64
	for p := range n.Planes {
		live |= n.Planes[p][y]
	}
	return live
}

// State returns the state of a leaf's cell.
func (n *Node) State(x, y int) uint8 {
	var state uint8
	for p := range n.Planes {
		state |= uint8(n.Planes[p][y]>>x&1) << p
	}
	return state
}

// copyPlanes returns planes that may be changed without changing the leaf.
func (n *Node) copyPlanes() []Plane {
	if n == nil {
		return nil
	}
	return slices.Clone(n.Planes)
}

// SetState sets one cell in the planes for a new leaf, and returns them, with more if the state needs more.
func SetState(planes []Plane, x, y int, state uint8) []Plane {
	planes = widen(planes, bits.Len8(state))
	for p := range planes {
		planes[p][y] = planes[p][y]&^(1<<x) | uint64(state>>p&1)<<x
	}
	return planes
}

// widen returns the planes, with empty ones added to make at least count. It leaves no spare capacity.
func widen(planes []Plane, count int) []Plane {
	if count <= len(planes) {
		return planes
	}
	wider := make([]Plane, count)
	copy(wider, planes)
	return wider
}
