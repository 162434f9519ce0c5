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

// children returns the four children in reading order.
func (k key) children() [4]id {
	return [4]id{id(k.north), id(k.north >> 32), id(k.south), id(k.south >> 32)}
}

// between returns the square that lies half in k and half in the one to its east.
func (k key) between(east key) key {
	return key{k.north>>32 | east.north<<32, k.south>>32 | east.south<<32}
}

// over returns the square that lies half in k and half in the one to its south.
func (k key) over(south key) key { return key{k.south, south.north} }

// differsFrom is != with one branch.
func (k *key) differsFrom(other key) bool { return (k.north^other.north)|(k.south^other.south) != 0 }

func (k key) hash() uint64 { return mix(k.north, k.south) }

func hashLeaf(l *leaf) uint64 { return mix(mix(l[0], l[1]), mix(l[2], l[3])) }

const firstSalt, secondSalt = 0x9e3779b97f4a7c15, 0xc2b2ae3d27d4eb4f

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^firstSalt, b^secondSalt)
	return high ^ low
}

// A node is a square of the plane: its four children, and its cached result.
type node struct {
	key
	cache uint64 // the result in the low half and its stamp in the high half; atomic during a step
}

// A stamp says how far ahead a cached result is: 0 if there is none, and n+1 for 2^n generations.
type stamp uint32

const (
	// oddStep stamps the result of one generation from an odd one, under a rule with B0.
	oddStep stamp = 1 << 30
	// claimed stamps a node whose result some worker is computing.
	claimed stamp = 1 << 31
)

func packResult(result id, s stamp) uint64 { return uint64(result) | uint64(s)<<32 }

func (n *node) cachedResult() (result id, s stamp) {
	packed := atomic.LoadUint64(&n.cache)
	return id(packed), stamp(packed >> 32)
}

func (n *node) cacheResult(result id, s stamp, isAlone bool) {
	if isAlone {
		n.cache = packResult(result, s)
		return
	}
	atomic.StoreUint64(&n.cache, packResult(result, s))
}

// claim reports whether the caller is the one to compute a node's result: it is not cached, and nobody else is.
func (n *node) claim(wanted stamp, isAlone bool) bool {
	old, found := n.cachedResult()
	switch {
	case found == wanted || found == claimed:
		return false
	case isAlone:
		n.cache = packResult(empty, claimed)
		return true
	}
	return atomic.CompareAndSwapUint64(&n.cache, packResult(old, found), packResult(empty, claimed))
}

// A leaf is 32 bytes, whose meaning is its leafRule's.
type leaf = kernel.Leaf

// isSame is == without a call.
func isSame(a, b *leaf) bool { return (a[0]^b[0])|(a[1]^b[1])|(a[2]^b[2])|(a[3]^b[3]) == 0 }

func isEmpty(l *leaf) bool { return l[0]|l[1]|l[2]|l[3] == 0 }

// The bytes that a node and a leaf take, each with its share of a hash table that has just doubled.
const (
	nodeBytes = 24 + 11
	leafBytes = 32 + 11
)

// A store holds each distinct node and leaf once. Number 0 of each is empty.
type store struct {
	nodes  arena[node]
	leaves arena[leaf]
}

func (s *store) node(n id) *node { return s.nodes.chunks.at(uint32(n)) }

func (s *store) leaf(n id) *leaf { return s.leaves.chunks.at(uint32(n &^ leafBit)) }

func (s *store) bytes() int64 {
	return int64(s.nodes.count.Load())*nodeBytes + int64(s.leaves.count.Load())*leafBytes
}

// middle returns the middle half of the square that four nodes, not leaves, make.
func (s *store) middle(k key) key {
	c := k.children()
	return s.node(c[0]).between(s.node(c[1]).key).over(s.node(c[2]).between(s.node(c[3]).key))
}

func (u *universe) rehashNodes() {
	u.nodes.rebuild(u.nodes.count.Load(), u.config, func(first uint32, probes []probe) {
		t, nodes := u.nodes.table, u.nodes.chunks
		for i := range probes {
			probes[i] = probe{}
			if k := nodes.at(first + uint32(i)).key; k.north|k.south != 0 {
				probes[i] = t.probe(k.hash())
			}
		}
	})
}

func (u *universe) rehashLeaves() {
	u.leaves.rebuild(u.leaves.count.Load(), u.config, func(first uint32, probes []probe) {
		for i := range probes {
			probes[i] = probe{}
			if l := u.leaves.at(first + uint32(i)); !isEmpty(l) {
				probes[i] = u.leaves.probe(hashLeaf(l))
			}
		}
	})
}

// enlarge makes room for more nodes and leaves. No step may be running.
func (u *universe) enlarge() {
	u.dropReservations()
	if u.nodes.enlarge(len(u.workers)) {
		u.rehashNodes()
	}
	if u.leaves.enlarge(len(u.workers)) {
		u.rehashLeaves()
	}
}

// dropReservations zeroes the items that the workers have reserved and not used.
func (u *universe) dropReservations() {
	for _, w := range u.workers {
		u.nodes.drop(&w.reservedNodes)
		u.leaves.drop(&w.reservedLeaves)
	}
}
