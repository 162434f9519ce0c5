//go:build !purego && !race

package hash

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Go cannot prefetch: it can only read, and then soon has to wait. The race
// detector does not see what assembly reads, so it gets the portable twins.
var hasPrefetch = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

//go:noescape
func vectorProbe(mask uint32, lookups *lookup, keys []key) (count int)

//go:noescape
func vectorGuess(t *table, lookups []lookup, keys *key, chunks unsafe.Pointer, itemBytes uintptr)

//go:noescape
func vectorInsert(t *table, probes []probe, first uint32)
