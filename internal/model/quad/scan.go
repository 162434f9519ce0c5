package quad

import (
	"iter"
	"math/bits"
)

// Flat reports whether offsets within the tree fit in an int64 with room to
// spare, as Bands and Runs need.
func (t Tree) Flat() bool { return t.level <= 62 }

// A Placed is a node and the offset of its left side from the tree's origin.
type Placed struct {
	X    int64
	Node *Node
}

// Bands yields the leaves of a Flat tree, from the top, a row of leaves at a time
// and in each from the left, with the offset of the band's top from the origin.
// The slice is valid until the next is yielded.
func (t Tree) Bands() iter.Seq2[int64, []Placed] {
	return func(yield func(int64, []Placed) bool) {
		if t.Empty() {
			return
		}
		scratch := make([][]Placed, t.level)
		var descend func(y int64, band []Placed, level int) bool
		descend = func(y int64, band []Placed, level int) bool {
			if level == LeafLevel {
				return yield(y, band)
			}
			half := int64(1) << (level - 1)
			for row := range 2 {
				lower := scratch[level-1][:0]
				for _, parent := range band {
					for column, child := range parent.Node.Children[2*row : 2*row+2] {
						if child != nil {
							lower = append(lower, Placed{parent.X + int64(column)*half, child})
						}
					}
				}
				scratch[level-1] = lower
				if len(lower) > 0 && !descend(y+int64(row)*half, lower, level-1) {
					return false
				}
			}
			return true
		}
		descend(0, []Placed{{0, t.root}}, t.level)
	}
}

// A Run is a horizontal line of live cells in one state, placed from the origin.
type Run struct {
	X, Y, Length int64
	State        uint8
}

// Runs yields the longest runs of a Flat tree in reading order.
func (t Tree) Runs() iter.Seq[Run] {
	return func(yield func(Run) bool) {
		var pending Run // may yet be continued by the next leaf
		for top, band := range t.Bands() {
			for y := range LeafSide {
				for _, leaf := range band {
					for live := leaf.Node.Live(y); live != 0; {
						x := bits.TrailingZeros64(live)
						state, length := leaf.Node.runAt(x, y)
						live &^= (1<<length - 1) << x
						next := Run{leaf.X + int64(x), top + int64(y), int64(length), state}
						if next.X == pending.X+pending.Length && next.Y == pending.Y && state == pending.State {
							pending.Length += next.Length
							continue
						}
						if pending.Length > 0 && !yield(pending) {
							return
						}
						pending = next
					}
				}
			}
		}
		if pending.Length > 0 {
			yield(pending)
		}
	}
}

// runAt returns a cell's state, and how far to the right it lasts within the leaf.
func (n *Node) runAt(x, y int) (state uint8, length int) {
	var differs uint64
	for p := range n.Planes {
		row := n.Planes[p][y] >> x
		state |= uint8(row&1) << p
		differs |= row ^ -(row & 1)
	}
	return state, bits.TrailingZeros64(differs)
}
