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
const bucketSize = 4

// most is the number of items that would crowd the table.
func (t *table) most() uint32 { return t.mask - t.mask/4 }

// split returns where to start probing for a hash, and the tag that its slot has.
func (t *table) split(hash uint64) (at, tag uint32) {
	return uint32(hash>>32) & t.mask &^ (bucketSize - 1), uint32(hash) &^ t.mask
}

// fetch brings slots into the cache. Its loop is so short that many reads wait at once.
func (t *table) fetch(hashes []uint64) {
	slots, mask := t.slots, t.mask
	for _, hash := range hashes {
		atomic.LoadUint32(&slots[uint32(hash>>32)&mask])
	}
}

// guess fills guesses with a number from each hash's bucket that has its tag, or 0.
// It has no branch that would keep its waits for memory from overlapping.
func (t *table) guess(guesses []id, hashes []uint64) {
	t.fetch(hashes)
	slots, mask := t.slots, t.mask
	for i, hash := range hashes {
		at, tag := t.split(hash)
		bucket := (*[bucketSize]uint32)(slots[at:][:bucketSize])
		// A slot that is free, or has another tag, gives a number past the end.
		number := 1 + min(atomic.LoadUint32(&bucket[0])^tag-1, atomic.LoadUint32(&bucket[1])^tag-1,
			atomic.LoadUint32(&bucket[2])^tag-1, atomic.LoadUint32(&bucket[3])^tag-1)
		guesses[i] = id(number & -oneIf(number <= mask))
	}
}

// oneIf compiles to no branch.
func oneIf(condition bool) uint32 {
	if condition {
		return 1
	}
	return 0
}

// rebuild enters the items below count, in a table that they leave half empty or more.
// It passes over those for which hashOf returns 0.
func (t *table) rebuild(count uint32, threads int, hashOf func(number uint32) uint64) {
	if size := max(1<<bits.Len32(2*count-1), 1<<10); size > len(t.slots) {
		release(t.slots)
		*t = table{slots: allocate[uint32](size), mask: uint32(size - 1)}
	} else {
		clear(t.slots)
	}
	var entering sync.WaitGroup
	share := count/uint32(threads) + 1
	for first := share; first < count; first += share {
		entering.Go(func() { t.enter(first, min(first+share, count), hashOf) })
	}
	t.enter(0, min(share, count), hashOf)
	entering.Wait()
}

func (t *table) enter(first, end uint32, hashOf func(number uint32) uint64) {
	var batch [64]uint64
	for ; first < end; first += uint32(len(batch)) {
		hashes := batch[:min(uint32(len(batch)), end-first)]
		for i := range hashes {
			hashes[i] = hashOf(first + uint32(i))
		}
		t.fetch(hashes)
		for i, hash := range hashes {
			at, tag := t.split(hash)
			for hash != 0 && (atomic.LoadUint32(&t.slots[at]) != 0 || !atomic.CompareAndSwapUint32(&t.slots[at], 0, tag|(first+uint32(i)))) {
				at = (at + 1) & t.mask
			}
		}
	}
}
