package quad

import "math/bits"

// LeafHash is equal for leaves with equal cells, and rarely otherwise.
func (n *Node) LeafHash() (hash uint64) {
	for p := range n.Planes {
		for y := 0; y < LeafSide; y += 2 {
			high, low := bits.Mul64(n.Planes[p][y]^0x9e3779b97f4a7c15, n.Planes[p][y+1]^0xc2b2ae3d27d4eb4f)
			hash = bits.RotateLeft64(hash, 23)*0xbf58476d1ce4e5b9 + high ^ low
		}
	}
	return hash
}

// Variety samples small squares that hold cells, and returns the share that are not copies of others in the sample.
func (t Tree) Variety() float64 {
	if t.Empty() {
		return 0
	}
	samples, seen := min(t.root.leaves, 2048), map[patch]bool{}
	for i := range samples {
		n, index := t.root, t.root.leaves/samples*i
		for range t.level - LeafLevel {
			n, index = n.childWithLeaf(index)
		}
		seen[n.patch(int(i))] = true
	}
	return float64(len(seen)) / float64(samples)
}

// A patch is the rows of a square of 16x16, each a digest of its states. Only an empty row is 0.
type patch [16]uint32

// patch returns the first of a leaf's 16 patches that is not empty, counting round from the given one.
func (n *Node) patch(first int) (p patch) {
	for i := first; p == (patch{}); i++ {
		for y := range p {
			row, left := i/4%4*len(p)+y, i%4*len(p)
			var states uint16
			for plane := range n.Planes {
				states = 31*states + uint16(n.Planes[plane][row]>>left)
			}
			p[y] = uint32(states)<<16 | uint32(uint16(n.Live(row)>>left))
		}
	}
	return p
}

// childWithLeaf returns the child of a branch that holds its leaf of the given index, and the index within that child.
func (n *Node) childWithLeaf(index uint64) (*Node, uint64) {
	for _, child := range n.Children {
		if child == nil {
			continue
		}
		if index < child.leaves {
			return child, index
		}
		index -= child.leaves
	}
	panic("a branch has fewer leaves than it counts")
}
