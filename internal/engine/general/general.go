// Package general steps any rule on any grid, with a byte for each cell. It takes
// what the bit-sliced engines cannot: many states, long ranges, endless strips.
//
// Cells lie in square blocks, which exist only near live cells. Of each block, only
// the rectangle within the rule's range of the last generation's changes is stepped,
// and of that only what is near enough to live cells. Rules of range 1 on the plane go to package sparse.
package general

import (
	"context"
	"errors"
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
	// live is the least rectangle that holds the cells which are not in state 0. nextLive is the same for next, if that has changed.
	live, nextLive rectangle
}

// A world is the engine.
type world struct {
	config engine.Config
	// Positions count from the origin, which on a bounded side is the board's corner.
	originX, originY *big.Int
	reach            int64 // of the rule
	growth           int64 // how far from the live cells one can be born
	side             int64 // of a block: a power of two
	twoPhases        bool  // what a step does depends on the parity
	parity           int
	blank            []uint8 // an empty block

	blocks  map[grid.Point]*block
	spare   []*block // empty, to be used again
	awake   []*block
	changed []*block // in the last generation, with neighbours still to be woken
	sweepAt int      // the number of blocks at which to look for empty ones
	workers []*worker
	pool    parallel.Pool
	cycle   cycle
}

func (w *world) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	defer w.pool.Stop()
	for done := new(big.Int); ; {
		done.Add(done, w.skipCycles(new(big.Int).Sub(n, done)))
		stepped, err := w.stepEach(ctx, new(big.Int).Sub(n, done))
		done.Add(done, stepped)
		if !errors.Is(err, errCycleFound) {
			return done, err
		}
	}
}

// stepEach steps through n generations, or until it finds that the pattern has a cycle.
func (w *world) stepEach(ctx context.Context, n *big.Int) (*big.Int, error) {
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
		threads := w.pool.Tune(w.config.ThreadsFor(len(w.awake), minBlocksPerThread), len(w.awake))
		for len(w.workers) < threads {
			w.workers = append(w.workers, w.newWorker())
		}
		taken.Store(0)
		w.pool.Run(threads, stepBlocks)
		if ctx.Err() != nil { // a generation can be long, so it may be abandoned; only commit changes the cells
			return 0, false, ctx.Err()
		}
		w.commit()
		if w.findsCycle() {
			return 1, false, errCycleFound
		}
		return 1, len(w.changed) == 0, nil
	})
}

// find returns the block with a top-left cell, or nil. It spares the look-up if that is the likely block.
func (w *world) find(at grid.Point, likely *block) *block {
	if likely.at == at {
		return likely
	}
	return w.blocks[at]
}

// commit makes the generation just computed the current one, and now and then frees the empty blocks.
func (w *world) commit() {
	for _, b := range w.awake {
		b.due = rectangle{}
		if b.changed.width > 0 {
			for from, to := range b.changed.stretches(w.side) {
				copy(b.cells[from:to], b.next[from:to])
			}
			b.live = b.nextLive
			w.changed = append(w.changed, b)
		}
	}
	w.awake = w.awake[:0]
	w.parity = 1 - w.parity
	if len(w.blocks) >= w.sweepAt {
		for at, b := range w.blocks {
			if b.changed.width == 0 && b.live.width == 0 {
				delete(w.blocks, at)
				w.spare = append(w.spare, b)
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
	if last := len(w.spare) - 1; last >= 0 {
		b := w.spare[last]
		b.at, w.blocks[at], w.spare = at, b, w.spare[:last]
		return b, nil
	}
	if err := w.checkMemory(float64(len(w.blocks) + 1)); err != nil {
		return nil, err
	}
	area := w.side * w.side
	buffers := make([]uint8, 2*(area+kernel.RangedBatch))
	w.blocks[at] = &block{at: at, cells: buffers[:area], next: buffers[area+kernel.RangedBatch:]}
	return w.blocks[at], nil
}

// bytesFor returns the memory that so many blocks need.
func (w *world) bytesFor(blocks float64) float64 {
	const perCell, perWindowCell = 3, 14 // two buffers and room for a tree; a byte and up to three sums
	windows := float64(w.config.Threads) * float64((w.side+2*w.reach)*(w.side+2*w.reach)) * perWindowCell
	return blocks*float64(w.side*w.side*perCell+quad.DraftBytes) + windows
}

// checkMemory returns an error if so many blocks would not fit in the memory limit.
func (w *world) checkMemory(blocks float64) error {
	return w.config.Memory.Check("the pattern", w.bytesFor(blocks))
}

func (w *world) Population() *big.Int { return big.NewInt(w.population()) }

func (w *world) population() (total int64) {
	for _, b := range w.blocks {
		for from, to := range b.live.stretches(w.side) {
			total += to - from - int64(countDead(b.cells[from:to]))
		}
	}
	return total
}

// liveBox returns the least rectangle that holds the cells which are not in state 0.
func (w *world) liveBox() (box rectangle) {
	for _, b := range w.blocks {
		box = box.union(b.live.moved(b.at))
	}
	return box
}

func (w *world) Bounds() grid.Box {
	r := w.liveBox()
	if r.width == 0 {
		return quad.Tree{}.Bounds()
	}
	box := grid.NewBox(r.x, r.y, r.width, r.height)
	box.X.Add(box.X, w.originX)
	box.Y.Add(box.Y, w.originY)
	return box
}

func (w *world) Cells() (quad.Tree, error) { return w.tree(), nil }
