// Package cubes is the engine for three dimensions.
//
// The box is cut along x into slabs of 64 columns. A slab's part of one slice is a strip, with a
// word for each row, and a slab's strips follow each other in memory. So a step walks
// straight through a slab, and keeps what it has prepared of the last three strips in the cache.
// It passes over a strip that has only empty ones round it. Threads take equal ranges of strips.
package cubes

import (
	"context"
	"math/big"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// Kind is the engine for three dimensions.
var Kind = engine.Kind{Name: "cubes", Refuses: refuses, New: load}

func refuses(l *law.Law, g grid.Grid) string {
	if !l.Is3D() {
		return "it runs only rules of three dimensions"
	}
	return l.Misfit3D(g)
}

// minWordsPerThread is the size of box that makes another thread worth using.
const minWordsPerThread = 1 << 13

// A board is the engine.
type board struct {
	now, next *volume
	pool      parallel.Pool
	memory    budget.Bytes
	advance   func(context.Context) error // writes next from now
}

func load(ctx context.Context, cells quad.Tree, c engine.Config) (engine.Engine, error) {
	return newBoard(ctx, cells, c, false)
}

// newBoard is load, with the choice of the portable kernel.
func newBoard(ctx context.Context, cells quad.Tree, c engine.Config, portable bool) (*board, error) {
	s := newShape(c.Grid)
	words := s.strips() * s.stripWords
	if err := c.Memory.Check(c.Grid.Describe(), 2*8*float64(words)); err != nil {
		return nil, err
	}
	b := &board{now: s.newVolume(), next: s.newVolume(), memory: c.Memory}
	if kind, ok := c.Law.Kind.(law.BusyBoxes); ok {
		b.advance = b.busyBoxesStep(kind, c)
	} else {
		b.advance = b.countingStep(c.Law.Kind.(*law.Cubic), c.ThreadsFor(words, minWordsPerThread), portable)
	}
	return b, b.now.fill(ctx, cells)
}

func (b *board) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	defer b.pool.Stop()
	return engine.StepLoop(ctx, n, func(uint64) (uint64, bool, error) {
		if err := b.advance(ctx); err != nil {
			return 0, false, err
		}
		b.now, b.next = b.next, b.now
		return 1, !slices.Contains(b.now.inUse, true), nil
	})
}

func (b *board) Population() *big.Int { return big.NewInt(b.now.population()) }

// Bounds is that of the slices as they lie on the plane, as a tree's is.
func (b *board) Bounds() grid.Box { return b.now.tree().Bounds() }

func (b *board) Bounds3D() grid.Box3D { return b.now.bounds() }

func (b *board) Cells() (quad.Tree, error) {
	if err := b.memory.Check("a copy of the box's cells", 2*8*float64(len(b.now.cells))+b.now.treeBytes()); err != nil {
		return quad.Tree{}, err
	}
	return b.now.tree(), nil
}

func (b *board) Hash() uint64 { return b.now.hash() }

// countingStep returns the step of a law that counts neighbours.
func (b *board) countingStep(l *law.Cubic, threads int, portable bool) func(context.Context) error {
	steppers := make([]*kernel.StripStepper, min(threads, b.now.strips()))
	for i := range steppers {
		steppers[i] = kernel.NewStripStepper(l, int(b.now.Height), portable)
	}
	task := func(i int) {
		strips := b.now.strips()
		advance(steppers[i], b.now, b.next, i*strips/len(steppers), (i+1)*strips/len(steppers))
	}
	return func(context.Context) error {
		b.pool.Tune(len(steppers), 1)
		b.pool.Run(len(steppers), task)
		return nil
	}
}

// advance steps the strips with the indices from first up to end.
func advance(stepper *kernel.StripStepper, now, next *volume, first, end int) {
	ready := 0 // how many of the strips that were pushed last are the first that the next step needs
	for i := first; i < end; i++ {
		slab, z := i/int(now.Depth), i%int(now.Depth)
		if !now.isInUseNear(slab, z) {
			next.clearStrip(i)
			ready = 0
			continue
		}
		if z == 0 {
			ready = 0
		}
		for at := z - 1 + ready; at <= z+1; at++ {
			stepper.Push(now.strip(slab-1, at), now.strip(slab, at), now.strip(slab+1, at))
		}
		ready = 2
		stepper.Advance(next.words(i), now.strip(slab, z))
		next.finishStrip(i)
	}
}
