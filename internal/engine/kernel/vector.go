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
	vectorName = map[string]string{"amd64": "avx2", "arm64": "neon"}[runtime.GOARCH]
)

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
	}
	return diagramTiles(job, c.diagram, second.diagram)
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
	}
}

// pastEnd has ones from its middle on.
var pastEnd = append(make([]uint8, WideBatch), bytes.Repeat([]uint8{0xff}, WideBatch)...)

func (w *Wide) vectorStep(out, window []uint8, width, height, place int) {
	sum, decide := broadSum, broadDecide
	if w.narrow {
		sum, decide = narrowSum, narrowDecide
	}
	sum(w, &window[0], width+2*w.reach, height+2*w.reach)
	for x := 0; x < width; x += WideBatch {
		decide(w, &out[x], &window[w.centre+x], &pastEnd[max(0, x+WideBatch-width)], x, height, place)
	}
}

// These are in avx2_amd64.s and neon_arm64.s. The first word is the start of the first row to step.

//go:noescape
func lifeRows(l *Layout, first *uint64, count, direction int)

//go:noescape
func mooreRows(l *Layout, first *uint64, count, direction int, rule *terms)

//go:noescape
func hexagonalRows(l *Layout, first *uint64, count, direction int, rule *terms)

//go:noescape
func vonNeumannRows(l *Layout, first *uint64, count, direction int, rule *terms)

//go:noescape
func diagramRows(l *Layout, first *uint64, count, direction int, rule *diagram)

//go:noescape
func lifeTiles(job *TileJob) (missing int)

//go:noescape
func mooreTiles(job *TileJob, rule, second *terms) (missing int)

//go:noescape
func hexagonalTiles(job *TileJob, rule, second *terms) (missing int)

//go:noescape
func vonNeumannTiles(job *TileJob, rule, second *terms) (missing int)

//go:noescape
func diagramTiles(job *TileJob, rule, second *diagram) (missing int)

//go:noescape
func lifeSquare(job *SquareJob)

//go:noescape
func mooreSquare(job *SquareJob, rule, second *terms)

//go:noescape
func hexagonalSquare(job *SquareJob, rule, second *terms)

//go:noescape
func vonNeumannSquare(job *SquareJob, rule, second *terms)

//go:noescape
func diagramSquare(job *SquareJob, rule, second *diagram)

//go:noescape
func narrowSum(w *Wide, window *uint8, width, height int)

//go:noescape
func broadSum(w *Wide, window *uint8, width, height int)

//go:noescape
func narrowDecide(w *Wide, out, cells, keep *uint8, x, height, place int)

//go:noescape
func broadDecide(w *Wide, out, cells, keep *uint8, x, height, place int)

//go:noescape
func vectorFade(f *Fading, before, after *uint64, count int)

//go:noescape
func vectorPopulation(tiles *Tile, count int) (population int)
