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
	if _, isRanged := l.Kind.(*law.Ranged); isRanged && (g.Edges() > grid.Torus || g.Shifted()) {
		return "a Larger than Life rule runs only on the plane, within dead edges or on a plain torus"
	}
	return ""
}

// leastShare is the number of blocks that repays a thread of its own.
const leastShare = 4

// A block has side*side cells. Those past the board's edge stay 0.
type block struct {
	at      grid.Point // its top-left cell
	cells   []uint8
	next    []uint8   // equal to cells, except while a generation is being worked out
	due     rectangle // the part to step; if there is any, the block is awake
	changed rectangle // in the generation just worked out
}

type world struct {
	config engine.Config
	// Positions count from the origin, which on a bounded side is the board's corner.
	originX, originY *big.Int
	reach            int64 // of the rule
	side             int64 // of a block: a power of two
	flashes          bool  // the rule has B0, so what a step does depends on the parity
	parity           int
	blank            []uint8 // an empty block

	blocks  map[grid.Point]*block
	awake   []*block
	stirred []*block // changed, with neighbours still to be woken
	sweepAt int
	workers []*worker
	pool    parallel.Pool
}

// A worker steps one block at a time, from a copy of it with its surroundings.
type worker struct {
	window []uint8
	step   stepper
}

// A stepper works out a part of the plane from a window that holds it and its
// surroundings. The rows of out are a block's side apart.
type stepper func(out, window []uint8, part rectangle, parity int)

func (w *world) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	defer w.pool.Stop()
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
		if w.pool.Run(shares, stepShare); ctx.Err() != nil {
			return 0, false, ctx.Err()
		}
		w.commit()
		return 1, len(w.stirred) == 0, nil
	})
}

func (w *world) newWorker() *worker {
	stride := int(w.side + 2*w.reach)
	return &worker{make([]uint8, stride*stride+kernel.WideBatch), w.newStepper(stride)}
}

func (w *world) stepBlock(by *worker, b *block) {
	part, stride := b.due.moved(b.at), w.side+2*w.reach
	seen := part.grown(w.reach)
	clear(by.window[:seen.height*stride])
	w.cover(seen, func(blockAt grid.Point, piece rectangle, at grid.Point) {
		if from := w.find(blockAt, b); from != nil {
			copyRows(by.window[at.Y*stride+at.X:], stride, from.cells[piece.y*w.side+piece.x:], w.side, piece)
		}
	})
	by.step(b.next[b.due.y*w.side+b.due.x:], by.window, part, w.parity)
	b.changed = w.difference(b.cells, b.next, b.due)
	if w.flashes { // stillness in one phase says nothing of the other, so only empty space may sleep
		b.changed = b.changed.union(w.difference(b.next, w.blank, b.due))
	}
}

// find returns the block with a top-left cell, or nil. It is most often the one at hand.
func (w *world) find(at grid.Point, atHand *block) *block {
	if atHand.at == at {
		return atHand
	}
	return w.blocks[at]
}

// copyRows copies to where all is 0. A narrow piece goes a word at a time, which is
// quicker than a call for each row; blocks and windows have room for that.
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

func (w *world) commit() {
	for _, b := range w.awake {
		if b.due = (rectangle{}); b.changed.width > 0 {
			copy(b.cells[b.changed.y*w.side:], b.next[b.changed.y*w.side:][:b.changed.height*w.side])
			w.stirred = append(w.stirred, b)
		}
	}
	w.awake, w.parity = w.awake[:0], 1-w.parity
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
	for _, source := range w.stirred {
		w.cover(source.changed.moved(source.at).grown(w.reach), func(blockAt grid.Point, piece rectangle, _ grid.Point) {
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
		w.stirred = w.stirred[:0]
	}
	return err
}

// add makes an empty block where there is none.
func (w *world) add(at grid.Point) (*block, error) {
	if err := w.checkMemory(float64(len(w.blocks) + 1)); err != nil {
		return nil, err
	}
	area := w.side * w.side
	buffers := make([]uint8, 2*(area+kernel.WideBatch))
	w.blocks[at] = &block{at: at, cells: buffers[:area], next: buffers[area+kernel.WideBatch:]}
	return w.blocks[at], nil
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
