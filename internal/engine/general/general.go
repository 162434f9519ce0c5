// Package general steps any rule on any grid, with a byte for each cell. It takes
// what the bit-sliced engines cannot: many states, long ranges, endless strips.
//
// Cells lie in square blocks, which exist only near live cells. Of each block, only
// the rectangle within the rule's range of the last generation's changes is stepped.
package general

import (
	"context"
	"encoding/binary"
	"math/big"
	"sync/atomic"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// Kind is the general engine.
var Kind = engine.Kind{Name: "general", Refuses: refuses, New: load}

func refuses(l *law.Law, g grid.Grid) string {
	if _, isMargolus := l.Kind.(*law.Margolus); isMargolus || l.IsLine() || l.Is3D() {
		return "Margolus rules and rules of one or three dimensions have engines of their own"
	}
	if ranged, isRanged := l.StepKind(0).(*law.Ranged); isRanged && !ranged.Anchored && (g.Edges() > grid.Torus || g.Shifted()) {
		return "a Larger than Life rule runs only on the plane, within dead edges or on a plain torus"
	}
	return ""
}

// minBlocksPerThread is the number of blocks that makes another thread worth using.
const minBlocksPerThread = 4

// A block has side*side cells. Those past the board's edge stay 0.
type block struct {
	at      grid.Point // its top-left cell
	cells   []uint8
	next    []uint8   // equal to cells, except while a generation is being computed
	due     rectangle // the part to step; if there is any, the block is awake
	changed rectangle // in the generation just computed
}

// A world is the engine.
type world struct {
	config engine.Config
	// Positions count from the origin, which on a bounded side is the board's corner.
	originX, originY *big.Int
	reach            int64 // of the rule
	side             int64 // of a block: a power of two
	twoPhases        bool  // what a step does depends on the parity
	parity           int
	blank            []uint8 // an empty block

	blocks  map[grid.Point]*block
	awake   []*block
	changed []*block // in the last generation, with neighbours still to be woken
	sweepAt int      // the number of blocks at which to look for empty ones
	workers []*worker
	pool    parallel.Pool
}

func (w *world) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	defer w.pool.Stop()
	var taken atomic.Int64
	stepBlocks := func(thread int) {
		for i := taken.Add(1) - 1; i < int64(len(w.awake)) && parallel.Poll(ctx) == nil; i = taken.Add(1) - 1 {
			w.stepBlock(w.workers[thread], w.awake[i])
		}
	}
	return engine.StepLoop(ctx, n, func(uint64) (uint64, bool, error) {
		if err := w.wakeNeighbours(); err != nil {
			return 0, false, err
		}
		threads := w.config.ThreadsFor(len(w.awake), minBlocksPerThread)
		for len(w.workers) < threads {
			w.workers = append(w.workers, w.newWorker())
		}
		taken.Store(0)
		w.pool.Run(threads, stepBlocks)
		if ctx.Err() != nil { // a generation can be long, so it may be abandoned; only commit changes the cells
			return 0, false, ctx.Err()
		}
		w.commit()
		return 1, len(w.changed) == 0, nil
	})
}

// stepBlock computes the due part of a block into b.next, and notes which part changed.
func (w *world) stepBlock(worker *worker, b *block) {
	part := b.due.moved(b.at)
	stride := w.side + 2*w.reach
	seen := part.grown(w.reach)
	clear(worker.window[:seen.height*stride])
	w.forEachPiece(seen, func(blockAt grid.Point, piece rectangle, at grid.Point) {
		if from := w.find(blockAt, b); from != nil {
			copyRows(worker.window[at.Y*stride+at.X:], stride, from.cells[piece.y*w.side+piece.x:], w.side, piece)
		}
	})
	worker.step(b.next[b.due.y*w.side+b.due.x:], worker.window, part, w.parity)
	b.changed = w.differingPart(b.cells, b.next, b.due)
	if w.twoPhases { // what is still in one phase may change in the other, so only empty space may sleep
		b.changed = b.changed.union(w.differingPart(b.next, w.blank, b.due))
	}
}

// find returns the block with a top-left cell, or nil. It spares the look-up if that is the likely block.
func (w *world) find(at grid.Point, likely *block) *block {
	if likely.at == at {
		return likely
	}
	return w.blocks[at]
}

// copyRows copies a rectangle of cells over cells that are 0. A narrow one goes a word at a
// time, which is quicker than a call for each row; blocks and windows have room for that.
func copyRows(to []uint8, toStride int64, from []uint8, fromStride int64, size rectangle) {
	if size.width > 8 {
		for y := range size.height {
			copy(to[y*toStride:], from[y*fromStride:][:size.width])
		}
		return
	}
	mask := uint64(1)<<(8*size.width) - 1
	for y := range size.height {
		into, row := to[y*toStride:][:8], from[y*fromStride:][:8]
		binary.LittleEndian.PutUint64(into, binary.LittleEndian.Uint64(into)|binary.LittleEndian.Uint64(row)&mask)
	}
}

// commit makes the generation just computed the current one, and now and then frees the empty blocks.
func (w *world) commit() {
	for _, b := range w.awake {
		b.due = rectangle{}
		if b.changed.width > 0 {
			copy(b.cells[b.changed.y*w.side:], b.next[b.changed.y*w.side:][:b.changed.height*w.side])
			w.changed = append(w.changed, b)
		}
	}
	w.awake = w.awake[:0]
	w.parity = 1 - w.parity
	if len(w.blocks) >= w.sweepAt {
		for at, b := range w.blocks {
			if b.changed.width == 0 && countDead(b.cells) == len(b.cells) {
				delete(w.blocks, at)
			}
		}
		w.sweepAt = len(w.blocks) + len(w.blocks)/2 + 16
	}
}

// wakeNeighbours wakes, and if need be makes, every block that can see a change.
// After an error it can be tried again.
func (w *world) wakeNeighbours() (err error) {
	for _, source := range w.changed {
		w.forEachPiece(source.changed.moved(source.at).grown(w.reach), func(blockAt grid.Point, piece rectangle, _ grid.Point) {
			b := w.find(blockAt, source)
			if b == nil && err == nil {
				b, err = w.add(blockAt)
			}
			if b == nil {
				return
			}
			if b.due.width == 0 {
				w.awake = append(w.awake, b)
			}
			b.due = b.due.union(piece)
		})
	}
	if err == nil {
		w.changed = w.changed[:0]
	}
	return err
}

// add makes an empty block where there is none.
func (w *world) add(at grid.Point) (*block, error) {
	if err := w.checkMemory(float64(len(w.blocks) + 1)); err != nil {
		return nil, err
	}
	area := w.side * w.side
	buffers := make([]uint8, 2*(area+kernel.RangedBatch))
	w.blocks[at] = &block{at: at, cells: buffers[:area], next: buffers[area+kernel.RangedBatch:]}
	return w.blocks[at], nil
}

// checkMemory returns an error if so many blocks would not fit in the memory limit.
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
