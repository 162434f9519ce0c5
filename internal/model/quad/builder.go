package quad

import (
	"math"
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
)

// MaxCoordinate bounds the positions that files may give a Builder, so that the
// tree it makes is Flat and sums of positions cannot overflow.
const MaxCoordinate = 1 << 60

// A Builder collects cells in any order. The zero Builder is empty.
type Builder struct {
	drafts map[grid.Point]*draft // by position, counted in leaves
	last   *draft                // nearly every cell lands where the one before did
	planes int64                 // in all the drafts
}

// A draft is a leaf that is being built.
type draft struct {
	at        grid.Point
	planes    []Plane
	successor *draft // the one that was used after it the last time; rows cross the same leaves in the same order
}

// DraftBytes is what a two-state leaf costs while it is built: its plane, its node,
// its draft and map entry, and a share of the branches.
const DraftBytes = PlaneBytes + 3*NodeBytes

// Bytes returns the memory that the builder and its tree will take.
func (b *Builder) Bytes() int64 {
	return b.planes*PlaneBytes + int64(len(b.drafts))*(DraftBytes-PlaneBytes)
}

// leaf returns the planes, at least count of them, of the leaf that holds a cell.
func (b *Builder) leaf(x, y int64, count int) []Plane {
	at := grid.Point{X: x >> LeafLevel, Y: y >> LeafLevel}
	if b.last == nil || b.last.at != at {
		b.last = b.find(at)
	}
	if missing := count - len(b.last.planes); missing > 0 {
		b.planes += int64(missing)
		b.last.planes = widen(b.last.planes, count)
	}
	return b.last.planes
}

// find returns the draft at a position, which it makes if there is none.
func (b *Builder) find(at grid.Point) *draft {
	if b.last != nil && b.last.successor != nil && b.last.successor.at == at {
		return b.last.successor
	}
	found := b.drafts[at]
	if found == nil {
		if b.drafts == nil {
			b.drafts = map[grid.Point]*draft{}
		}
		found = &draft{at: at}
		b.drafts[at] = found
	}
	if b.last != nil {
		b.last.successor = found
	}
	return found
}

// Set gives one cell a state.
func (b *Builder) Set(x, y int64, state uint8) {
	SetState(b.leaf(x, y, bits.Len8(state)), int(x&(LeafSide-1)), int(y&(LeafSide-1)), state)
}

// Add ORs a state into that of the cell (x+i, y), for each bit i of cells.
func (b *Builder) Add(x, y int64, cells uint64, state uint8) {
	shift := x & (LeafSide - 1)
	b.addAligned(x, y, cells<<shift, state)
	b.addAligned(x+LeafSide, y, cells>>(LeafSide-shift), state)
}

// AddRows is Add, in state 1, for successive rows. It is quicker, since it finishes
// with one leaf before it looks up the next.
func (b *Builder) AddRows(x, y int64, rows []uint64) {
	shift := x & (LeafSide - 1)
	for i, cells := range rows {
		b.addAligned(x, y+int64(i), cells<<shift, 1)
	}
	for i, cells := range rows {
		b.addAligned(x+LeafSide, y+int64(i), cells>>(LeafSide-shift), 1)
	}
}

// addAligned is Add for cells that are already shifted to their columns in the leaf that holds (x, y).
func (b *Builder) addAligned(x, y int64, cells uint64, state uint8) {
	if cells == 0 {
		return
	}
	planes := b.leaf(x, y, bits.Len8(state))
	for p := range planes {
		planes[p][y&(LeafSide-1)] |= cells * uint64(state>>p&1)
	}
}

// Tree returns the cells collected, and leaves the builder empty.
func (b *Builder) Tree() Tree {
	leaves, first, height := b.placeLeaves(NewLeaf)
	*b = Builder{}
	return NewTree(assemble(leaves, height), LeafLevel+height, big.NewInt(first.X<<LeafLevel), big.NewInt(first.Y<<LeafLevel))
}

// ScatteredBytes returns what the tree will take beyond Bytes, which allows a branch for each leaf.
// A leaf that lies far from the others needs one for each level above it.
func (b *Builder) ScatteredBytes() int64 {
	var standIn Node
	leaves, _, height := b.placeLeaves(func([]Plane) *Node { return &standIn })
	return max(countBranches(leaves, height)-int64(len(leaves)), 0) * BranchBytes
}

// placeLeaves returns the drafts as leaves, placed from the corner first, and how mstandIn levels above them the root stands.
func (b *Builder) placeLeaves(newLeaf func([]Plane) *Node) (leaves []placedNode, first grid.Point, height int) {
	first = grid.Point{X: math.MaxInt64, Y: math.MaxInt64}
	for at := range b.drafts {
		first = grid.Point{X: min(first.X, at.X), Y: min(first.Y, at.Y)}
	}
	leaves = make([]placedNode, 0, len(b.drafts))
	var reach int64 // has a bit as high as standIn coordinate's
	for at, d := range b.drafts {
		if leaf := newLeaf(d.planes); leaf != nil {
			leaves = append(leaves, placedNode{[2]int64{at.X - first.X, at.Y - first.Y}, leaf})
			reach |= (at.X - first.X) | (at.Y - first.Y)
		}
	}
	return leaves, first, bits.Len64(uint64(reach))
}

type placedNode struct {
	at   [2]int64 // x and y, counted in leaves from the tree's origin
	node *Node
}

// assemble builds the node that stands height levels above the given leaves.
func assemble(leaves []placedNode, height int) *Node {
	if len(leaves) == 0 {
		return nil
	}
	if height == 0 {
		return leaves[0].node
	}
	var children [4]*Node
	for quarter, part := range quarters(leaves, height) {
		children[quarter] = assemble(part, height-1)
	}
	return NewBranch(children)
}

// countBranches returns how many branches assemble would make.
func countBranches(leaves []placedNode, height int) int64 {
	if len(leaves) <= 1 || height == 0 {
		return int64(len(leaves) * height)
	}
	count := int64(1)
	for _, part := range quarters(leaves, height) {
		count += countBranches(part, height-1)
	}
	return count
}

// quarters divides leaves, in place, among the children of the node that stands height levels above them.
func quarters(leaves []placedNode, height int) (parts [4][]placedNode) {
	north, south := partition(leaves, 1, height-1)
	parts[NW], parts[NE] = partition(north, 0, height-1)
	parts[SW], parts[SE] = partition(south, 0, height-1)
	return parts
}

// partition splits leaves, in place, by one bit of one coordinate.
func partition(leaves []placedNode, coordinate, bit int) (low, high []placedNode) {
	split := 0
	for i, leaf := range leaves {
		if leaf.at[coordinate]>>bit&1 == 0 {
			leaves[i], leaves[split] = leaves[split], leaf
			split++
		}
	}
	return leaves[:split], leaves[split:]
}
