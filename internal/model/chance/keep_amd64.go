//go:build !purego

package chance

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2

// keepVectors is [Event.Keep] for a positive number of groups of four words, and of tosses.
// counter is that of the first word's output.
//
//go:noescape
func keepVectors(words *uint64, groups int, counter uint64, tosses *toss, count int)
