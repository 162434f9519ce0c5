package hash

import (
	"math/bits"
	"sync/atomic"

	"lifelab.example/life/internal/engine/kernel"
)

// An id names a node, or a leaf if it has leafBit. Empty space of any size is 0.
type id uint32

const (
	empty   id = 0
	leafBit id = 1 << 31
)

// A key is the children of a node, two to a word, with the western in the low half.
type key struct{ north, south uint64 }

func pair(west, east id) uint64 { return uint64(west) | uint64(east)<<32 }

func keyOf(nw, ne, sw, se id) key { return key{pair(nw, ne), pair(sw, se)} }

// children are in reading order.
func (k key) children() [4]id {
	return [4]id{id(k.north), id(k.north >> 32), id(k.south), id(k.south >> 32)}
}

// between returns the square that lies half in k and half in the one to its east.
func (k key) between(east key) key {
	return key{k.north>>32 | east.north<<32, k.south>>32 | east.south<<32}
}

// over returns the square that lies half in k and half in the one to its south.
func (k key) over(south key) key { return key{k.south, south.north} }

func (k key) hash() uint64 { return mix(k.north, k.south) }

func hashLeaf(l *leaf) uint64 { return mix(mix(l[0], l[1]), mix(l[2], l[3])) }

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xc2b2ae3d27d4eb4f)
	return high ^ low
}

type node struct {
	key
	// memo is the result in its low half, and a stamp in its high half. During a step
	// it is read and written atomically.
	memo uint64
}

// A stamp says for which step a result holds. It is 0 for none, and n+1 for 2^n generations.
type stamp uint32

const (
	// oddStep is one generation from an odd one, under a rule that flashes.
	oddStep stamp = 1 << 30
	// claimed stamps a node whose result some worker is working out.
	claimed stamp = 1 << 31
)

func memoOf(result id, s stamp) uint64 { return uint64(result) | uint64(s)<<32 }

func (n *node) recall() (result id, s stamp) {
	memo := atomic.LoadUint64(&n.memo)
	return id(memo), stamp(memo >> 32)
}

func (n *node) remember(result id, s stamp) { atomic.StoreUint64(&n.memo, memoOf(result, s)) }

// A leaf is 32 bytes, whose meaning is its leafRule's.
type leaf = kernel.Leaf

// What each costs, with its share of a table that has just doubled.
const (
	nodeBytes = 24 + 11
	leafBytes = 32 + 11
)

// A store holds each distinct node and leaf once. Number 0 of each is empty.
type store struct {
	nodes  arena[node]
	leaves arena[leaf]
}

func (s *store) node(n id) *node { return &s.nodes.chunks[n>>chunkBits][n%chunkSize] }

func (s *store) leaf(n id) *leaf { return &s.leaves.chunks[n&^leafBit>>chunkBits][n%chunkSize] }

func (s *store) bytes() int64 {
	return int64(s.nodes.count.Load())*nodeBytes + int64(s.leaves.count.Load())*leafBytes
}

// middle returns the middle half of the square that four nodes, not leaves, make.
func (s *store) middle(k key) key {
	c := k.children()
	return s.node(c[0]).between(s.node(c[1]).key).over(s.node(c[2]).between(s.node(c[3]).key))
}

// leastToIndex is the number of items that repays a thread of its own.
const leastToIndex = 1 << 15

func (u *universe) indexNodes() {
	count := u.nodes.count.Load()
	u.nodes.rebuild(count, u.config.Shares(int(count), leastToIndex), func(number uint32) place {
		if k := u.node(id(number)).key; k != (key{}) {
			return u.nodes.place(k.hash())
		}
		return place{}
	})
}

func (u *universe) indexLeaves() {
	count := u.leaves.count.Load()
	u.leaves.rebuild(count, u.config.Shares(int(count), leastToIndex), func(number uint32) place {
		if l := u.leaf(id(number)); *l != (leaf{}) {
			return u.leaves.place(hashLeaf(l))
		}
		return place{}
	})
}

// enlarge makes room for more nodes and leaves. No step may be running.
func (u *universe) enlarge() {
	u.dropLots()
	if u.nodes.enlarge() {
		u.indexNodes()
	}
	if u.leaves.enlarge() {
		u.indexLeaves()
	}
}

func (u *universe) dropLots() {
	for _, w := range u.workers {
		u.nodes.drop(&w.nodeLot)
		u.leaves.drop(&w.leafLot)
	}
}
