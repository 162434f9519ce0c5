package hash

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"lifelab.example/life/internal/base/fault"
	"lifelab.example/life/internal/engine"
)

// An arena is a list of nodes or leaves that grows without moving them, and its hash table.
// Workers reserve its numbers many at a time. Past the first, an item that is zero is not in use.
type arena[T any] struct {
	chunks        [][]T // not pointers to arrays, whose nil checks would miss the cache
	maxSlabChunks int   // the most chunks to allocate at once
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

func (a *arena[T]) at(i uint32) *T { return &a.chunks[i>>chunkBits][i%chunkSize] }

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
func (a *arena[T]) enlarge() (crowded bool) {
	wanted := a.count.Load() + reservationSize
	if wanted > a.capacity() {
		// Chunks come in ever larger slabs, which can lie on huge pages.
		slab := allocate[T](chunkSize * max(1, min(len(a.chunks), a.maxSlabChunks)))
		a.chunks = slices.AppendSeq(a.chunks, slices.Chunk(slab, chunkSize))
	}
	return wanted > a.maxItems()
}

func (a *arena[T]) capacity() uint32 { return uint32(len(a.chunks)) * chunkSize }

// shrink lets go of the chunks that are not in use.
func (a *arena[T]) shrink() {
	a.chunks = slices.Clone(a.chunks[:(a.count.Load()+chunkSize-1)/chunkSize])
}

// A table is a hash table of items' numbers, with linear probing. Numbers are less than
// the table's size, so a slot's upper bits are free to hold a tag, which is more of the hash:
// a probe then seldom has to look at an item that is not the one wanted.
// A slot is filled once, so workers need no lock to share it.
type table struct {
	slots []uint32
	mask  uint32 // len(slots) - 1
}

// A probe starts at the first slot of a bucket, which lies in one cache line.
const bucketSize = 8

// maxItems returns how many items the table takes before it must grow: three quarters of its size.
func (t *table) maxItems() uint32 { return t.mask - t.mask/4 }

// A probe is the slot at which to start looking for an item, and the tag that the item's
// slot has. A tag has its top bit set, so the zero probe is that of no item.
type probe struct{ slot, tag uint32 }

func (t *table) probe(hash uint64) probe {
	return probe{uint32(hash>>32) & t.mask &^ (bucketSize - 1), uint32(hash)&^t.mask | 1<<31}
}

// rebuild empties the table, or grows it to stay half empty, and inserts the items numbered
// below count. It passes over those for which probeOf returns the zero probe.
func (t *table) rebuild(count uint32, c engine.Config, probeOf func(number uint32) probe) {
	if size := max(1<<bits.Len32(2*count-1), 1<<10); size > len(t.slots) {
		release(t.slots)
		*t = table{slots: allocate[uint32](size), mask: uint32(size - 1)}
	} else {
		clear(t.slots)
	}
	const minItemsPerThread = 1 << 15
	perThread := count/uint32(c.ThreadsFor(int(count), minItemsPerThread)) + 1
	var inserting fault.Group
	for first := perThread; first < count; first += perThread {
		inserting.Go(func() { t.insertRange(first, min(first+perThread, count), probeOf) })
	}
	t.insertRange(0, min(perThread, count), probeOf)
	inserting.Wait()
}

// insertRange inserts the items from first up to end, a batch at a time, while it prefetches the next batch's buckets.
func (t *table) insertRange(first, end uint32, probeOf func(number uint32) probe) {
	var batches [2][prefetchDepth]probe
	var ready []probe
	for next := first; first < end; next += prefetchDepth {
		coming := batches[next/prefetchDepth%2][:min(prefetchDepth, end-min(next, end))]
		for i := range coming {
			coming[i] = probeOf(next + uint32(i))
		}
		t.prefetch(coming)
		for _, p := range ready {
			for p.tag != 0 && (atomic.LoadUint32(&t.slots[p.slot]) != 0 || !atomic.CompareAndSwapUint32(&t.slots[p.slot], 0, p.tag|first)) {
				p.slot = (p.slot + 1) & t.mask
			}
			first++
		}
		ready = coming
	}
}
