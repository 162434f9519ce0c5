package hash

import (
	"slices"
	"sync/atomic"
)

// An arena is a list that grows without moving or copying what it holds. Workers
// take its numbers a lot at a time. Past the first, an item that is zero is not in use.
type arena[T any] struct {
	chunks [][]T // not pointers to arrays, whose nil checks would miss the cache
	slab   int   // the most chunks to allocate at once
	table
	_     [cacheLine]byte
	count atomic.Uint32 // of the numbers taken
	_     [cacheLine]byte
}

const (
	chunkBits = 12
	chunkSize = 1 << chunkBits
	lotSize   = 128
	cacheLine = 128
)

// A lot is the numbers that a worker has taken and not yet used.
type lot struct{ next, end uint32 }

func (a *arena[T]) at(i uint32) *T { return &a.chunks[i>>chunkBits][i%chunkSize] }

// take fails if the arena must first be enlarged.
func (a *arena[T]) take(l *lot) bool {
	for {
		first := a.count.Load()
		if first+lotSize > min(a.capacity(), a.most()) {
			return false
		}
		if a.count.CompareAndSwap(first, first+lotSize) {
			*l = lot{first, first + lotSize}
			return true
		}
	}
}

// drop gives up what is left of a lot, which may hold anything.
func (a *arena[T]) drop(l *lot) {
	for ; l.next < l.end; l.next++ {
		*a.at(l.next) = *new(T)
	}
}

// enlarge makes room for another lot, and reports whether the table must be rebuilt for it.
func (a *arena[T]) enlarge() (crowded bool) {
	wanted := a.count.Load() + lotSize
	if wanted > a.capacity() {
		// Chunks come in ever larger slabs, which can lie on huge pages.
		slab := allocate[T](chunkSize * max(1, min(len(a.chunks), a.slab)))
		a.chunks = slices.AppendSeq(a.chunks, slices.Chunk(slab, chunkSize))
	}
	return wanted > a.most()
}

func (a *arena[T]) capacity() uint32 { return uint32(len(a.chunks)) * chunkSize }

// shrink lets go of the chunks that are not in use.
func (a *arena[T]) shrink() {
	a.chunks = slices.Clone(a.chunks[:(a.count.Load()+chunkSize-1)/chunkSize])
}
