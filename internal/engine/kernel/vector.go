//go:build (amd64 || arm64) && !purego

package kernel

import (
	"bytes"
	"runtime"

	"golang.org/x/sys/cpu"
)

// Every arm64 has NEON.
var (
	hasVectors = cpu.X86.HasAVX2 || runtime.GOARCH == "arm64"
	hasTernary = cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512VL
	canCompile = cpu.X86.HasAVX2
)

// vectorRows, like the three methods after it, calls the assembly for the circuit's kind.
func (c *circuit) vectorRows(l *Layout, first *uint64, count, direction int) {
	switch c.kind {
	case lifeKind:
		lifeRows(l, first, count, direction)
	case ternaryKind:
		ternaryRows(l, first, count, direction)
	case mooreKind:
		mooreRows(l, first, count, direction, c.terms)
	case hexagonalKind:
		hexagonalRows(l, first, count, direction, c.terms)
	case vonNeumannKind:
		vonNeumannRows(l, first, count, direction, c.terms)
	case diagramKind:
		diagramRows(l, first, count, direction, c.diagram)
	case compiledKind:
		compiledRows(l, first, count, direction, c.routines)
	}
}

func (c *circuit) vectorTiles(second *circuit, job *TileJob) (missing int) {
	switch c.kind {
	case lifeKind:
		return lifeTiles(job)
	case ternaryKind:
		return ternaryTiles(job)
	case mooreKind:
		return mooreTiles(job, c.terms, second.terms)
	case hexagonalKind:
		return hexagonalTiles(job, c.terms, second.terms)
	case vonNeumannKind:
		return vonNeumannTiles(job, c.terms, second.terms)
	case compiledKind:
		return compiledTiles(job, c.routines, second.routines)
	}
	return diagramTiles(job, c.diagram, second.diagram)
}

func (c *circuit) vectorHalves(second *circuit, job *SmallJob) (missing int) {
	switch c.kind {
	case lifeKind:
		return lifeHalves(job)
	case ternaryKind:
		return ternaryHalves(job)
	case mooreKind:
		return mooreHalves(job, c.terms, second.terms)
	case hexagonalKind:
		return hexagonalHalves(job, c.terms, second.terms)
	case vonNeumannKind:
		return vonNeumannHalves(job, c.terms, second.terms)
	case compiledKind:
		return compiledHalves(job, c.routines, second.routines)
	}
	return diagramHalves(job, c.diagram, second.diagram)
}

func (c *circuit) vectorSquare(second *circuit, job *SquareJob) {
	switch c.kind {
	case lifeKind:
		lifeSquare(job)
	case ternaryKind:
		ternarySquare(job)
	case mooreKind:
		mooreSquare(job, c.terms, second.terms)
	case hexagonalKind:
		hexagonalSquare(job, c.terms, second.terms)
	case vonNeumannKind:
		vonNeumannSquare(job, c.terms, second.terms)
	case diagramKind:
		diagramSquare(job, c.diagram, second.diagram)
	case compiledKind:
		compiledSquare(job, c.routines, second.routines)
	}
}

// pastEnd is zeros and then ones. A slice of it masks the columns of a batch that lie past the width.
var pastEnd = append(make([]uint8, RangedBatch), bytes.Repeat([]uint8{0xff}, RangedBatch)...)

func (k *Ranged) vectorSum(window []uint8, width, height int) {
	sum, sumDiagonals := sum32, sumDiagonals32
	if k.uses16Bits {
		sum, sumDiagonals = sum16, sumDiagonals16
	}
	sum(k, &window[0], width, height)
	k.sumDiagonals(sumDiagonals, width, height)
}

func (k *Ranged) vectorDecide(out, window []uint8, width, height, cellParity int) {
	decide := decide32
	if k.uses16Bits {
		decide = decide16
	}
	lastX := (width - 1) &^ (RangedBatch - 1)
	decide(k, &out[0], &window[k.centre], &pastEnd[lastX+RangedBatch-width], lastX, height, cellParity)
}
