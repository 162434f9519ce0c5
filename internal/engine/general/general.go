// Package general steps any rule on any grid, with a byte for each cell. It takes
// what the bit-sliced engines cannot: many states, long ranges, endless strips.
//
// Cells lie in square blocks, which exist only near live cells. A block is stepped
// only if something within the rule's range of it changed in the last generation.
package general

import (
	"context"
	"math/big"
	"sync/atomic"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/gang"
	"lifelab.example/life/internal/law"
	"lifelab.example/life/internal/quad"
)

// Kind is the general engine.
var Kind = engine.Kind{Name: "general", Refuses: refuses, New: load}

func refuses(l *law.Law, g grid.Grid) string {
	if l.Wide != nil && (g.Edges() > grid.Torus || g.Shifted()) {
		return "a Larger than Life rule runs only on the plane, within dead edges or on a plain torus"
	}
	return ""
}

// leastShare is the number of blocks that repays a thread of its own.
const leastShare = 2

// A block has two buffers of side*side cells. Those past the board's edge stay 0.
type block struct {
	at          grid.Point // its top-left cell
	cells, next []uint8
	changed     rectangle // in the generation just worked out
	awake       bool
}

type world struct {
	config engine.Config
	// Positions count from the origin, which on a bounded side is the board's corner.
	originX, originY *big.Int
	reach            int64 // of the rule
	side             int64 // of a block: a power of two
	flashes          bool  // the rule has B0, so what a step does depends on the parity
	parity           int

	blocks  map[grid.Point]*block
	awake   []*block
	stirred []*block // changed, with neighbours still to be woken
	sweepAt int
	workers []*worker
	gang    gang.Gang
}

// A worker steps one block at a time, from a copy of it with its surroundings.
type worker struct {
	window []uint8
	step   stepper
}

// A stepper fills the given part of a block, whose rows are side apart, from its window.
type stepper func(out, window []uint8, part rectangle, parity int)

func (w *world) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	defer w.gang.Dismiss()
	var taken atomic.Int64
	stepShare := func(share int) {
		for i := taken.Add(1) - 1; i < int64(len(w.awake)) && ctx.Err() == nil; i = taken.Add(1) - 1 {
			w.stepBlock(w.workers[share], w.awake[i])
		}
	}
	return engine.Stride(ctx, n, func(uint64) (uint64, bool, error) {
		if err := w.wakeNeighbours(); err != nil {
			return 0, false, err
		}
		shares := w.config.Shares(len(w.awake), leastShare)
		for len(w.workers) < shares {
			w.workers = append(w.workers, w.newWorker())
		}
		taken.Store(0)
		// One generation can be long, so it may be given up: nothing shows until commit.
		if w.gang.Run(shares, stepShare); ctx.Err() != nil {
			return 0, false, ctx.Err()
		}
		w.commit()
		return 1, len(w.stirred) == 0, nil
	})
}

func (w *world) newWorker() *worker {
	stride := int(w.side + 2*w.reach)
	return &worker{make([]uint8, stride*stride), w.newStepper(stride)}
}

func (w *world) stepBlock(by *worker, b *block) {
	part := w.onBoard(b)
	stride := w.side + 2*w.reach
	clear(by.window)
	w.cover(part.grown(w.reach), func(blockAt grid.Point, piece rectangle, at grid.Point) {
		if from := w.blocks[blockAt]; from != nil {
			for y := range piece.height {
				copy(by.window[(at.Y+y)*stride+at.X:], from.cells[(piece.y+y)*w.side+piece.x:][:piece.width])
			}
		}
	})
	by.step(b.next, by.window, part, w.parity)
	b.changed = w.difference(b.cells, b.next)
	if w.flashes { // stillness in one phase says nothing of the other, so only empty blocks may sleep
		b.changed = b.changed.union(w.difference(b.next, nil))
	}
}

func (w *world) commit() {
	for _, b := range w.awake {
		if b.awake = false; b.changed.width > 0 {
			b.cells, b.next = b.next, b.cells
			w.stirred = append(w.stirred, b)
		}
	}
	w.awake, w.parity = w.awake[:0], 1-w.parity
	if len(w.blocks) >= w.sweepAt {
		for at, b := range w.blocks {
			if b.changed.width == 0 && w.difference(b.cells, nil).width == 0 {
				delete(w.blocks, at)
			}
		}
		w.sweepAt = len(w.blocks) + len(w.blocks)/2 + 16
	}
}

// wakeNeighbours wakes, and if need be makes, every block that can see a change.
// After an error it can be tried again.
func (w *world) wakeNeighbours() (err error) {
	for _, source := range w.stirred {
		seen := source.changed.grown(w.reach)
		seen.x, seen.y = seen.x+source.at.X, seen.y+source.at.Y
		w.cover(seen, func(blockAt grid.Point, _ rectangle, _ grid.Point) {
			b, blockErr := w.block(blockAt)
			if blockErr != nil {
				err = blockErr
			} else if !b.awake {
				b.awake, w.awake = true, append(w.awake, b)
			}
		})
	}
	if err == nil {
		w.stirred = w.stirred[:0]
	}
	return err
}

// block returns the block with a top-left cell, which it makes if there is none.
func (w *world) block(at grid.Point) (*block, error) {
	b := w.blocks[at]
	if b == nil {
		if err := w.checkMemory(float64(len(w.blocks) + 1)); err != nil {
			return nil, err
		}
		b = &block{at: at, cells: make([]uint8, w.side*w.side), next: make([]uint8, w.side*w.side)}
		w.blocks[at] = b
	}
	return b, nil
}

func (w *world) checkMemory(blocks float64) error {
	const perCell, perWindowCell = 3, 6 // two buffers and room for a tree; a byte and a sum
	windows := float64(w.config.Threads) * float64((w.side+2*w.reach)*(w.side+2*w.reach)) * perWindowCell
	return w.config.Memory.Check("the pattern", blocks*float64(w.side*w.side*perCell+quad.DraftBytes)+windows)
}

func (w *world) Population() *big.Int {
	total := int64(0)
	for _, b := range w.blocks {
		total += int64(len(b.cells) - countDead(b.cells))
	}
	return big.NewInt(total)
}

func (w *world) Bounds() grid.Box { return w.tree().Bounds() }

func (w *world) Cells() (quad.Tree, error) { return w.tree(), nil }
