package hash

import (
	"math/bits"
	"slices"

	"lifelab.example/life/internal/kernel"
)

// An id names a node, or a leaf if it has leafBit. Empty space of any size is 0.
type id uint32

const (
	empty   id = 0
	leafBit id = 1 << 31
)

type node struct {
	children [4]id // in reading order; always older than the node itself
	result   id
	step     uint32 // the result is for 2^(step-1) generations; 0 if there is none
}

// A leaf is 32 bytes, whose meaning is its leafRule's.
type leaf = kernel.Leaf

// What each costs, with its share of a table that has just doubled.
const (
	nodeBytes = 24 + 11
	leafBytes = 32 + 11
)

// An arena is a list that grows without moving or copying what it holds.
type arena[T any] struct {
	chunks [][]T
	slab   int // the most chunks to allocate at once
	count  uint32
}

const (
	chunkBits = 12
	chunkSize = 1 << chunkBits
)

func (a *arena[T]) at(i uint32) *T { return &a.chunks[i>>chunkBits][i%chunkSize] }

func (a *arena[T]) add(item T) uint32 {
	if int(a.count>>chunkBits) == len(a.chunks) {
		// Chunks come in ever larger slabs, which can lie on huge pages.
		slab := allocate[T](chunkSize * max(1, min(len(a.chunks), a.slab)))
		a.chunks = slices.AppendSeq(a.chunks, slices.Chunk(slab, chunkSize))
	}
	*a.at(a.count) = item
	a.count++
	return a.count - 1
}

func (a *arena[T]) capacity() int64 { return int64(len(a.chunks)) * chunkSize }

// shrink lets go of the chunks that are not in use.
func (a *arena[T]) shrink() { a.chunks = slices.Clone(a.chunks[:(a.count+chunkSize-1)/chunkSize]) }

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xc2b2ae3d27d4eb4f)
	return high ^ low
}

func hashLeaf(l *leaf) uint64 { return mix(mix(l[0], l[1]), mix(l[2], l[3])) }

// A store holds each distinct node and leaf once. Number 0 of each is empty.
type store struct {
	nodes                arena[node]
	leaves               arena[leaf]
	nodeTable, leafTable table
	hashes               []uint64 // for joinAll
	room                 int64    // bytes that may still be taken before a collection
}

func (s *store) node(n id) *node { return s.nodes.at(uint32(n)) }
func (s *store) leaf(n id) *leaf { return s.leaves.at(uint32(n &^ leafBit)) }

// join returns the node with the given children.
func (s *store) join(nw, ne, sw, se id) id { return s.find(keyOf(nw, ne, sw, se)) }

// A key is the children of a node, two to a word.
type key struct{ north, south uint64 }

func pair(west, east id) uint64 { return uint64(west) | uint64(east)<<32 }

func keyOf(nw, ne, sw, se id) key { return key{pair(nw, ne), pair(sw, se)} }

func (k key) children() [4]id {
	return [4]id{id(k.north), id(k.north >> 32), id(k.south), id(k.south >> 32)}
}

func (k key) hash() uint64 { return mix(k.north, k.south) }

// joinAll is join for several keys, into a list that it reuses. A search waits for a slot,
// and then for the node that it names. So this guesses every node from the first slots
// that it could be in, and then checks every guess, with no branch to keep those waits
// from overlapping. It searches properly only where a guess was wrong.
func (s *store) joinAll(joined []id, keys []key) []id {
	joined, s.hashes = sized(joined, len(keys)), sized(s.hashes, len(keys))
	hashes := s.hashes[:len(keys)]
	for i, k := range keys {
		hashes[i] = k.hash()
	}
	t, count := s.nodeTable, s.nodes.count
	s.nodeTable.fetch(hashes)
	for i, hash := range hashes {
		at, tag := t.split(hash)
		// A slot that is free, or has another tag, gives a number past the end.
		guess := min(t.slots[at]^tag-1, t.slots[(at+1)&t.mask]^tag-1, t.slots[(at+2)&t.mask]^tag-1) + 1
		joined[i] = id(guess & -oneIf(guess < count))
	}
	s.fetch(joined)
	for i, guess := range joined {
		if c := &s.node(guess).children; (pair(c[0], c[1])^keys[i].north)|(pair(c[2], c[3])^keys[i].south) != 0 {
			joined[i] = s.find(keys[i])
		}
	}
	return joined
}

// fetch brings nodes into the cache. Its loop is so short that many reads wait at once.
func (s *store) fetch(nodes []id) {
	var touched uint32
	for _, n := range nodes {
		node := s.node(n)
		touched |= uint32(node.children[0]) | node.step
	}
	s.nodeTable.touched = touched
}

// oneIf compiles to no branch.
func oneIf(condition bool) uint32 {
	if condition {
		return 1
	}
	return 0
}

func (s *store) find(k key) id {
	if k.north|k.south == 0 {
		return empty
	}
	t := &s.nodeTable
	at, tag := t.split(k.hash())
	for ; t.slots[at] != 0; at = (at + 1) & t.mask {
		if number := t.slots[at] ^ tag; number <= t.mask {
			if c := &s.nodes.at(number).children; pair(c[0], c[1]) == k.north && pair(c[2], c[3]) == k.south {
				return id(number)
			}
		}
	}
	number := s.nodes.add(node{children: k.children()})
	t.slots[at] = tag | number
	s.room -= nodeBytes
	if t.isCrowded(number) {
		s.indexNodes()
	}
	return id(number)
}

// intern returns the leaf with the given cells.
func (s *store) intern(cells *leaf) id {
	if cells[0]|cells[1]|cells[2]|cells[3] == 0 {
		return empty
	}
	t := &s.leafTable
	at, tag := t.split(hashLeaf(cells))
	for ; t.slots[at] != 0; at = (at + 1) & t.mask {
		if number := t.slots[at] ^ tag; number <= t.mask && *s.leaves.at(number) == *cells {
			return id(number) | leafBit
		}
	}
	number := s.leaves.add(*cells)
	t.slots[at] = tag | number
	s.room -= leafBytes
	if t.isCrowded(number) {
		s.indexLeaves()
	}
	return id(number) | leafBit
}

func (s *store) indexNodes() {
	s.nodeTable.rebuild(s.nodes.count, func(number uint32) uint64 {
		c := &s.nodes.at(number).children
		return keyOf(c[0], c[1], c[2], c[3]).hash()
	})
}

func (s *store) indexLeaves() {
	s.leafTable.rebuild(s.leaves.count, func(number uint32) uint64 { return hashLeaf(s.leaves.at(number)) })
}

func (s *store) isFull() bool { return s.room < 0 }
