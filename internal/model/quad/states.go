package quad

import (
	"math/big"
	"math/bits"
)

// StateCounts returns how many cells are in each state, but for state 0 and those that no cell is in.
// It goes down a level at a time, with the number of copies of each distinct node.
func (t Tree) StateCounts() map[uint8]*big.Int {
	totals := map[uint8]*big.Int{}
	if t.Empty() {
		return totals
	}
	copies := map[*Node]*big.Int{t.root: big.NewInt(1)}
	for level := t.level; level > LeafLevel; level-- {
		below := map[*Node]*big.Int{}
		for n, count := range copies {
			for _, child := range n.Children {
				if child != nil {
					addTo(below, child, count)
				}
			}
		}
		copies = below
	}
	var product big.Int
	for leaf, count := range copies {
		for state, cells := range leaf.stateCounts() {
			if cells > 0 {
				addTo(totals, uint8(state), product.Mul(count, product.SetInt64(cells)))
			}
		}
	}
	return totals
}

func addTo[K comparable](sums map[K]*big.Int, key K, n *big.Int) {
	if sums[key] == nil {
		sums[key] = new(big.Int)
	}
	sums[key].Add(sums[key], n)
}

// stateCounts counts a leaf's live cells by their states, all those of one state in a row at once.
func (n *Node) stateCounts() []int64 {
	counts := make([]int64, 1<<len(n.Planes))
	for y := range LeafSide {
		for left := n.Live(y); left != 0; {
			state, alike := n.State(bits.TrailingZeros64(left), y), left
			for p := range n.Planes {
				alike &= n.Planes[p][y] ^ (uint64(state>>p&1) - 1)
			}
			counts[state] += int64(bits.OnesCount64(alike))
			left &^= alike
		}
	}
	return counts
}
