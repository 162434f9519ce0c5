package hash

import "math/bits"

// A table finds an item's number from its hash, by linear probing. Numbers are less
// than the table's size, so a slot's upper bits are free to hold more of the hash:
// a probe then seldom has to look at an item that is not the one wanted.
type table struct {
	slots []uint32
	mask  uint32
	// touched keeps alive the reads that fetch a batch of slots into the cache together.
	touched uint32
}

// rebuild enters the items from 1 to count-1, in a table that they leave half empty or more.
func (t *table) rebuild(count uint32, hashOf func(number uint32) uint64) {
	if size := max(1<<bits.Len32(2*count-1), 1<<10); size > len(t.slots) {
		release(t.slots)
		*t = table{slots: allocate[uint32](size), mask: uint32(size - 1)}
	} else {
		clear(t.slots)
	}
	var batch [32]uint64
	for first := uint32(1); first < count; first += uint32(len(batch)) {
		hashes := batch[:min(uint32(len(batch)), count-first)]
		for i := range hashes {
			hashes[i] = hashOf(first + uint32(i))
		}
		t.fetch(hashes)
		for i, hash := range hashes {
			t.insert(hash, first+uint32(i))
		}
	}
}

// fetch brings slots into the cache. Its loop is so short that many reads wait at once.
func (t *table) fetch(hashes []uint64) {
	slots, mask, touched := t.slots, t.mask, uint32(0)
	for _, hash := range hashes {
		touched |= slots[uint32(hash>>32)&mask]
	}
	t.touched = touched
}

func (t *table) isCrowded(count uint32) bool { return count > t.mask-t.mask/4 }

// split returns where to start probing for a hash, and the tag that its slot has.
func (t *table) split(hash uint64) (at, tag uint32) {
	return uint32(hash>>32) & t.mask, uint32(hash) &^ t.mask
}

func (t *table) insert(hash uint64, number uint32) {
	at, tag := t.split(hash)
	for t.slots[at] != 0 {
		at = (at + 1) & t.mask
	}
	t.slots[at] = tag | number
}
