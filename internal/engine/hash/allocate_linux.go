package hash

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate makes a slice, and asks for huge pages if it is large. HashLife reads
// its memory at random, so with small pages most reads also miss the TLB.
func allocate[T any](count int) []T {
	const hugePage = 2 << 20
	items := make([]T, count)
	if size := count * int(unsafe.Sizeof(items[0])); size >= hugePage {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), size), unix.MADV_HUGEPAGE) // only a hint
	}
	return items
}
