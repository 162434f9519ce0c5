package beam

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A node is a partial assignment.
type node struct {
	state uint64 // the values of the frontier
	cost  int32
	path  uint32 // its ancestor's index at the last checkpoint, and then a bit for each value since
}

const checkpointSteps = 8 // how many values a path holds

// A beam is the nodes that are kept after one step.
type beam struct {
	nodes     []node    // sorted by state
	children  [2][]node // buffers for expand
	minCost   int32     // no node costs less
	below     int32     // a node that costs this much is dropped at once
	minPruned int32     // no node that was dropped cost less
	random    *rand.PCG
}

// checkpoint returns the nodes' paths, and restarts each path from its index in that list.
func (b *beam) checkpoint() []uint32 {
	paths := make([]uint32, len(b.nodes))
	for i := range b.nodes {
		paths[i] = b.nodes[i].path
		b.nodes[i].path = uint32(i)
	}
	return paths
}

// expand replaces each node with its two children, in which the step's variable is 0 and 1.
func (b *beam) expand(s *step) {
	count := len(b.nodes)
	zeros, ones := slices.Grow(b.children[0][:0], count)[:count], slices.Grow(b.children[1][:0], count)[:count]
	lowBits, newBit := uint64(1)<<s.position-1, uint64(1)<<s.position>>s.dropped
	below, dropped := int64(b.below), s.dropped // copied, so that the loop does not load them again
	var zeroCount, oneCount int64
	for _, n := range b.nodes {
		ifZero, ifOne := int64(n.cost), int64(n.cost)
		for i := range s.tables {
			t := &s.tables[i]
			var index uint64
			for _, r := range t.runs {
				index |= bits.RotateLeft64(n.state, r.rotation) & r.mask
			}
			ifZero, ifOne = ifZero+int64(t.costs[index]), ifOne+int64(t.costs[index+1])
		}
		// Whether a child is kept cannot be predicted, so it is written either way and counted by a sign.
		state := (n.state&lowBits | n.state&^lowBits<<1) >> dropped
		zeros[zeroCount], ones[oneCount] = node{state, int32(ifZero), n.path << 1}, node{state | newBit, int32(ifOne), n.path<<1 | 1}
		zeroCount, oneCount = zeroCount-(ifZero-below)>>63, oneCount-(ifOne-below)>>63
	}
	b.children = [2][]node{zeros, ones}
	b.merge(zeros[:zeroCount], ones[:oneCount])
}

// merge sets the nodes to those of two sorted lists. It keeps the cheapest of each state, and breaks ties at random.
func (b *beam) merge(x, y []node) {
	merged, count := slices.Grow(b.nodes[:0], len(x)+len(y))[:len(x)+len(y)], 0
	coins := b.random.Uint64()
	for len(x)+len(y) > 0 {
		if len(x) == 0 || len(y) > 0 && y[0].state < x[0].state {
			x, y = y, x
		}
		until := uint64(math.MaxUint64)
		if len(y) > 0 {
			until = y[0].state
		}
		for ; len(x) > 0 && x[0].state <= until; x = x[1:] {
			n := x[0]
			if count == 0 || merged[count-1].state != n.state {
				merged[count] = n
				count++
				continue
			}
			coins = bits.RotateLeft64(coins, 1)
			if n.cost < merged[count-1].cost+int32(coins&1) {
				merged[count-1] = n
			}
		}
	}
	b.nodes = merged[:count]
}

// prune keeps about width of the cheapest nodes. It finds them by a histogram of costs, without sorting.
func (b *beam) prune(width int) {
	const binBits, bins = 4, 2048 // a bin spans 1<<binBits of cost
	if len(b.nodes) <= width {
		return
	}
	var counts [bins]int32
	base, lowest := b.minCost, b.below
	for _, n := range b.nodes {
		counts[min((n.cost-base)>>binBits, bins-1)]++
		lowest = min(lowest, n.cost)
	}
	var last int64 // the first bin that does not fit whole
	room := int64(width)
	for ; int64(counts[last]) <= room; last++ {
		room -= int64(counts[last])
	}
	// A hash of the state ranks the nodes within a bin, so that a random share of the last bin is kept.
	cut := last<<32 + room<<32/int64(counts[last])
	salt := b.random.Uint64()
	var count int64
	for _, n := range b.nodes {
		rank := int64(min((n.cost-base)>>binBits, bins-1))<<32 + int64((n.state^salt)*0x9e3779b97f4a7c15>>32)
		b.nodes[count] = n
		count -= (rank - cut) >> 63
	}
	b.nodes = b.nodes[:count]
	b.minCost = lowest
	b.minPruned = min(b.minPruned, max(lowest, base+int32(last)<<binBits))
}
