//go:build !purego && !race

package hash

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Go cannot prefetch: it can only read, and then soon has to wait. The race
// detector does not see what assembly reads, so it gets the portable twins.
var hasProbe = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

//go:noescape
func prefetchBuckets(slots []uint32, places []place)

//go:noescape
func vectorGuess(t *table, guesses []id, places []place, chunks unsafe.Pointer, itemBytes uintptr)
