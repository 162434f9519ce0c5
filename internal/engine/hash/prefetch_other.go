//go:build !amd64 || purego || race

package hash

import "unsafe"

const hasPrefetch = false

func prefetchBuckets([]uint32, []probe) { panic("unreachable without assembly") }

func vectorGuess(*table, []id, []probe, unsafe.Pointer, uintptr) {
	panic("unreachable without assembly")
}
