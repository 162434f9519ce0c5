package hash

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// allocate makes a slice, and asks for huge pages if it is large. HashLife reads
// its memory at random, so with small pages most reads also miss the TLB.
func allocate[T any](count int) []T {
	items := make([]T, count)
	advise(items, unix.MADV_HUGEPAGE)
	return items
}

// allocateSlots is allocate for a table, which starts at the start of a huge page so that all of it can lie on them.
func allocateSlots(count int) []uint32 {
	const perPage = hugePage / 4
	if count < perPage {
		return make([]uint32, count)
	}
	slots := make([]uint32, count+perPage)
	slots = slots[-uintptr(unsafe.Pointer(&slots[0]))%hugePage/4:][:count]
	advise(slots, unix.MADV_HUGEPAGE)
	return slots
}

// release gives a table's pages back now, and not after the next garbage collection.
// Its size is a power of two, so it shares no page with anything else.
func release(slots []uint32) { advise(slots, unix.MADV_DONTNEED) }

// populate has the system find and clear a slice's pages on another thread, before they are first used.
func populate[T any](items []T) { go advise(items, unix.MADV_POPULATE_WRITE) }

// advise calls madvise for a slice that fills at least one huge page.
func advise[T any](items []T, advice int) {
	if size := len(items) * int(unsafe.Sizeof(items[0])); size >= hugePage {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), size), advice) // only a hint
	}
}
