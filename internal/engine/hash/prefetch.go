package hash

import (
	"sync/atomic"
	"unsafe"
)

// A look-up in a hash table waits for memory twice: for a bucket, and then for the item
// that it names. Those waits are started here for many look-ups, so that they overlap.

// prefetchDepth is about as many look-ups as can wait at once.
const prefetchDepth = 24

// probeAll fills in the probes and indices of the keys that are not empty space, and returns how many those are.
func (t *table) probeAll(lookups []lookup, keys []key) (count int) {
	if hasPrefetch {
		return vectorProbe(t.mask, unsafe.SliceData(lookups[:len(keys)]), keys)
	}
	for i, k := range keys {
		l := &lookups[count] // kept only if count moves on, which spares a branch
		l.probe, l.index = t.probe(k.hash()), uint32(i)
		count += int(oneIf(k.north|k.south != 0))
	}
	return count
}

// guess sets each lookup's node to a number in its bucket that has the right tag, or to 0, and prefetches
// that item. It may move a probe past slots that cannot hold its item. Where it finds
// no number, it may prefetch the children of the lookup's key, unless keys is nil.
func (a *arena[T]) guess(lookups []lookup, keys []key) {
	size := unsafe.Sizeof(*a.chunks[0])
	if hasPrefetch {
		vectorGuess(&a.table, lookups, unsafe.SliceData(keys), unsafe.Pointer(&a.chunks[0]), size)
		return
	}
	slots, mask := a.slots, a.mask
	for i := range lookups {
		l := &lookups[i]
		bucket := (*[bucketSize]uint32)(slots[l.slot:][:bucketSize])
		// A slot that is free, or has another tag, gives a number past the end.
		slot := func(i int) uint32 { return atomic.LoadUint32(&bucket[i]) ^ l.tag }
		number := min(slot(0), slot(1), slot(2), slot(3), slot(4), slot(5), slot(6), slot(7))
		l.node = id(number & -oneIf(number <= mask))
	}
	for _, l := range lookups {
		item := unsafe.Pointer(a.at(uint32(l.node))) // it may lie in two cache lines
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
