//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var hasTernary = cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512VL

//go:noescape
func ternaryRows(l *Layout, first *uint64, count, direction int)

//go:noescape
func ternaryTiles(job *TileJob) (missing int)

//go:noescape
func ternarySquare(job *SquareJob)
