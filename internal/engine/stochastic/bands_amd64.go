//go:build !purego

package stochastic

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2

// layVectors is [stepper.lay] for four bands, which are apart by gap words in the plane, and a positive number of pairs
// of words. The plane's columns are apart by stride words, the kernel's rows by rowStride, and its vectors by bands.
//
//go:noescape
func layVectors(rows, middle *uint64, pairs, gap, stride, rowStride, bands int)

// gatherChanges is [gather] in the same way, but gives the cells that the step has changed, and reports whether there are any.
//
//go:noescape
func gatherChanges(out, rows *uint64, pairs, gap, rowStride, bands int, strobe, onBoard uint64) (found bool)

// applyVectors turns a positive number of groups of four words from the cells that change into the cells that result.
//
//go:noescape
func applyVectors(changes, before *uint64, groups int, strobe, onBoard uint64)
