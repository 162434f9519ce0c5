//go:build !amd64 || purego || race

package hash

import "unsafe"

const hasProbe = false

func prefetchBuckets([]uint32, []place) { panic("unreachable without the probe") }

func vectorGuess(*table, []id, []place, unsafe.Pointer, uintptr) {
	panic("unreachable without the probe")
}
