package hash

import (
	"sync/atomic"
	"unsafe"
)

// A search waits for memory twice: for a bucket, and then for the item that it names.
// These loops each start one of those waits for many searches, with no branch that
// would keep the waits from overlapping.

// stride is about as many searches as can wait at once; prefetches past that are dropped.
const stride = 16

// fetch brings buckets into the cache.
func (t *table) fetch(places []place) {
	if hasProbe {
		prefetchBuckets(t.slots, places)
		return
	}
	slots := t.slots
	for _, p := range places {
		atomic.LoadUint32(&slots[p.at])
	}
}

// guess finds in each place's bucket a number that has its tag, or 0, and brings that
// item into the cache. It may move a place past slots that a search need not look at.
func (a *arena[T]) guess(guesses []id, places []place) {
	guesses = guesses[:len(places)]
	size := unsafe.Sizeof(a.chunks[0][0])
	if hasProbe {
		vectorGuess(&a.table, guesses, places, unsafe.Pointer(&a.chunks[0]), size)
		return
	}
	slots, mask, chunks := a.slots, a.mask, a.chunks
	for i, p := range places {
		bucket := (*[bucketSize]uint32)(slots[p.at:][:bucketSize])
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

// oneIf compiles to no branch.
func oneIf(condition bool) uint32 {
	if condition {
		return 1
	}
	return 0
}
