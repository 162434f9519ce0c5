package hash

import (
	"slices"
	"sync/atomic"
	"unsafe"
)

// An arena is a list of nodes or leaves that grows without moving them, and its hash table.
// Workers reserve its numbers many at a time. Past the first, an item that is zero is not in use.
type arena[T any] struct {
	chunks        chunks[T]
	maxSlabChunks int // the most chunks to allocate at once
	table
	_     [cacheLine]byte
	count atomic.Uint32 // of the numbers that are used or reserved
	_     [cacheLine]byte
}

const (
	chunkBits       = 12
	chunkSize       = 1 << chunkBits
	reservationSize = 128
	cacheLine       = 128
)

// A reservation is the numbers, from next up to end, that one worker may give to new items.
type reservation struct{ next, end uint32 }

// chunks points to the first item of each chunk. Pointers to arrays would be checked for nil, which misses the cache.
type chunks[T any] []*T

func (c chunks[T]) at(i uint32) *T {
	first := c[i>>chunkBits]
	return (*T)(unsafe.Add(unsafe.Pointer(first), uintptr(i%chunkSize)*unsafe.Sizeof(*first)))
}

func (a *arena[T]) at(i uint32) *T { return a.chunks.at(i) }

// reserve gives r new numbers. It returns false if the arena must first be enlarged.
func (a *arena[T]) reserve(r *reservation) bool {
	for {
		first := a.count.Load()
		if first+reservationSize > min(a.capacity(), a.maxItems()) {
			return false
		}
		if a.count.CompareAndSwap(first, first+reservationSize) {
			*r = reservation{first, first + reservationSize}
			return true
		}
	}
}

// drop ends a reservation, and zeroes its unused items, which may hold anything.
func (a *arena[T]) drop(r *reservation) {
	for ; r.next < r.end; r.next++ {
		*a.at(r.next) = *new(T)
	}
}

// enlarge makes room for another reservation, and reports whether the table must be rebuilt for it.
func (a *arena[T]) enlarge(threads int) (crowded bool) {
	wanted := a.count.Load() + reservationSize
	if wanted > a.capacity() {
		// Chunks come in ever larger slabs, which can lie on huge pages.
		slab := allocate[T](chunkSize * max(1, min(len(a.chunks), a.maxSlabChunks)))
		if threads > 1 {
			populate(slab)
		}
		for chunk := range slices.Chunk(slab, chunkSize) {
			a.chunks = append(a.chunks, &chunk[0])
		}
	}
	return wanted > a.maxItems()
}

func (a *arena[T]) capacity() uint32 { return uint32(len(a.chunks)) * chunkSize }

// shrink lets go of the chunks that are not in use.
func (a *arena[T]) shrink() {
	a.chunks = slices.Clone(a.chunks[:(a.count.Load()+chunkSize-1)/chunkSize])
}
