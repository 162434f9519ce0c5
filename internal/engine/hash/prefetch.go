package hash

import (
	"sync/atomic"
	"unsafe"
)

// A look-up in a hash table waits for memory twice: for a bucket, and then for the item
// that it names. These loops each start one of those waits for many look-ups, with no
// branch that would keep the waits from overlapping.

// prefetchDepth is about as many look-ups as can wait at once; prefetches past that are dropped.
const prefetchDepth = 16

// prefetch brings the probes' buckets into the processor's cache.
func (t *table) prefetch(probes []probe) {
	if hasPrefetch {
		prefetchBuckets(t.slots, probes)
		return
	}
	slots := t.slots
	for _, p := range probes {
		atomic.LoadUint32(&slots[p.slot])
	}
}

// guess sets each guess to a number in its probe's bucket that has the right tag, or to 0,
// and prefetches that item. It may move a probe past slots that cannot hold its item.
func (a *arena[T]) guess(guesses []id, probes []probe) {
	guesses = guesses[:len(probes)]
	size := unsafe.Sizeof(a.chunks[0][0])
	if hasPrefetch {
		vectorGuess(&a.table, guesses, probes, unsafe.Pointer(&a.chunks[0]), size)
		return
	}
	slots, mask, chunks := a.slots, a.mask, a.chunks
	for i, p := range probes {
		bucket := (*[bucketSize]uint32)(slots[p.slot:][:bucketSize])
		// A slot that is free, or has another tag, gives a number past the end.
		slot := func(i int) uint32 { return atomic.LoadUint32(&bucket[i]) ^ p.tag }
		number := min(slot(0), slot(1), slot(2), slot(3), slot(4), slot(5), slot(6), slot(7))
		guesses[i] = id(number & -oneIf(number <= mask))
	}
	for _, n := range guesses {
		item := unsafe.Pointer(&chunks[n>>chunkBits][n%chunkSize]) // it may lie in two cache lines
		atomic.LoadUint64((*uint64)(item))
		atomic.LoadUint64((*uint64)(unsafe.Add(item, size-8)))
	}
}

// oneIf returns 1 or 0, and compiles to no branch.
func oneIf(condition bool) uint32 {
	if condition {
		return 1
	}
	return 0
}
