package hash

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate makes a slice, and asks for huge pages if it is large. HashLife reads
// its memory at random, so with small pages most reads also miss the TLB.
func allocate[T any](count int) []T {
	items := make([]T, count)
	advise(items, unix.MADV_HUGEPAGE)
	return items
}

// release gives a table's pages back now, and not after the next garbage collection.
// Its size is a power of two, so it shares no page with anything else.
func release(slots []uint32) { advise(slots, unix.MADV_DONTNEED) }

// advise calls madvise for a slice that fills at least one huge page.
func advise[T any](items []T, advice int) {
	const hugePage = 2 << 20
	if size := len(items) * int(unsafe.Sizeof(items[0])); size >= hugePage {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), size), advice) // only a hint
	}
}
