package hash

import (
	"math/bits"
	"sync/atomic"

	"lifelab.example/life/internal/base/fault"
	"lifelab.example/life/internal/engine"
)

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

// fill puts a value into a slot that was free, and reports whether no other thread was first.
func fill(slot *uint32, value uint32, isAlone bool) bool {
	if isAlone {
		*slot = value
		return true
	}
	return atomic.CompareAndSwapUint32(slot, 0, value)
}

// rebuild empties the table, or grows it to stay half empty, and inserts the items numbered below count.
// probesOf gives the probes of those from first on, with the zero probe for any that is not in use.
func (t *table) rebuild(count uint32, c engine.Config, probesOf func(first uint32, probes []probe)) {
	if size := max(1<<bits.Len32(2*count-1), 1<<10); size > len(t.slots) {
		release(t.slots)
		*t = table{slots: allocateSlots(size), mask: uint32(size - 1)}
	} else {
		clear(t.slots)
	}
	const minItemsPerThread = 1 << 17
	threads := c.ThreadsFor(int(count), minItemsPerThread)
	perThread := count/uint32(threads) + 1
	var inserting fault.Group
	for first := perThread; first < count; first += perThread {
		inserting.Go(func() { t.insertRange(first, min(first+perThread, count), false, probesOf) })
	}
	t.insertRange(0, min(perThread, count), threads == 1, probesOf)
	inserting.Wait()
}

// insertRange inserts the items from first up to end, a batch at a time.
func (t *table) insertRange(first, end uint32, isAlone bool, probesOf func(first uint32, probes []probe)) {
	const batchSize = 512
	batch := make([]probe, batchSize+prefetchDepth) // with room to read ahead
	for ; first < end; first += batchSize {
		probes := batch[:min(batchSize, end-first)]
		probesOf(first, probes)
		if hasPrefetch && isAlone {
			vectorInsert(t, probes, first)
			continue
		}
		for i, p := range probes {
			if i%prefetchDepth == 0 {
				for _, coming := range batch[i:][:prefetchDepth] {
					atomic.LoadUint32(&t.slots[coming.slot]) // only to prefetch it
				}
			}
			for p.tag != 0 && (atomic.LoadUint32(&t.slots[p.slot]) != 0 || !fill(&t.slots[p.slot], p.tag|(first+uint32(i)), isAlone)) {
				p.slot = (p.slot + 1) & t.mask
			}
		}
	}
}
