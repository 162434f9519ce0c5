//go:build !amd64 || purego || race

package hash

import "unsafe"

const hasPrefetch = false

func vectorProbe(uint32, *lookup, []key) int { panic("unreachable without assembly") }

func vectorGuess(*table, []lookup, *key, unsafe.Pointer, uintptr) {
	panic("unreachable without assembly")
}

func vectorInsert(*table, []probe, uint32) { panic("unreachable without assembly") }
