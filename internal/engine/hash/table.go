package hash

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

// A table finds an item's number from its hash, by linear probing. Numbers are less
// than the table's size, so a slot's upper bits are free to hold more of the hash:
// a probe then seldom has to look at an item that is not the one wanted.
// A slot is filled once, so workers need no lock to share it.
type table struct {
	slots []uint32
	mask  uint32
}

// A probe starts at the first slot of a bucket, which lies in one cache line.
const bucketSize = 8

// most is the number of items that would crowd the table.
func (t *table) most() uint32 { return t.mask - t.mask/4 }

// A place is where to start probing for a hash, and the tag that its slot has.
// A tag has its top bit set, so the zero place is that of no item.
type place struct{ at, tag uint32 }

func (t *table) place(hash uint64) place {
	return place{uint32(hash>>32) & t.mask &^ (bucketSize - 1), uint32(hash)&^t.mask | 1<<31}
}

// rebuild enters the items below count, in a table that they leave half empty or more.
// It passes over those for which placeOf returns the zero place.
func (t *table) rebuild(count uint32, threads int, placeOf func(number uint32) place) {
	if size := max(1<<bits.Len32(2*count-1), 1<<10); size > len(t.slots) {
		release(t.slots)
		*t = table{slots: allocate[uint32](size), mask: uint32(size - 1)}
	} else {
		clear(t.slots)
	}
	var entering sync.WaitGroup
	share := count/uint32(threads) + 1
	for first := share; first < count; first += share {
		entering.Go(func() { t.enter(first, min(first+share, count), placeOf) })
	}
	t.enter(0, min(share, count), placeOf)
	entering.Wait()
}

func (t *table) enter(first, end uint32, placeOf func(number uint32) place) {
	// Each batch is entered while the buckets of the next are on their way.
	var batches [2][stride]place
	var ready []place
	for next := first; first < end; next += stride {
		coming := batches[next/stride%2][:min(stride, end-min(next, end))]
		for i := range coming {
			coming[i] = placeOf(next + uint32(i))
		}
		t.fetch(coming)
		for _, p := range ready {
			for p.tag != 0 && (atomic.LoadUint32(&t.slots[p.at]) != 0 || !atomic.CompareAndSwapUint32(&t.slots[p.at], 0, p.tag|first)) {
				p.at = (p.at + 1) & t.mask
			}
			first++
		}
		ready = coming
	}
}
