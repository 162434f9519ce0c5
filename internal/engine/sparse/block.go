package sparse

import (
	"slices"
	"sync/atomic"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/engine/quartet"
)

const (
	side      = quartet.Side // of a block, in quartets
	stride    = quartet.Stride
	cellsWide = 2 * side

	firstColumn quartet.Set = 0x0101_0101_0101_0101
	lastColumn              = firstColumn << (side - 1)
)

// The three neighbours that a block's quartets reach in one step. From phase 0 they
// are to the west and north, and from phase 1 to the east and south.
const (
	beside = iota
	aboveOrBelow
	diagonal
)

// A block is 16x16 cells in two phases.
type block struct {
	neighbours [2][3]*block // by phase; nil until they are needed
	due        [2]uint64    // by phase, the [quartet.Set] to compute
	at         grid.Point   // counted in blocks
	// Each phase has a copy of the neighbours' nearest column and row. They come last in phase 0, and first in phase 1.
	quartets [2]quartet.Input
}

// own returns a block's quartets without the copies of its neighbours'.
func (b *block) own(phase int) *quartet.Output {
	return (*quartet.Output)(b.quartets[phase][phase*(stride+1):])
}

// passOn wakes what a change to one phase of a block can reach, and updates its neighbours' copies.
// Only this block writes those copies, and nothing reads them before the next generation.
func (w *world) passOn(changed change, phase int, k *waker) {
	b, c := changed.block, changed.quartets
	// The quartets that are due within the block, and in its neighbours.
	var within, column, row, corner quartet.Set
	var edge, copied int // the column and row that the neighbours copy, and where
	if phase == 0 {
		across, over := c|c&^firstColumn>>1, c&firstColumn<<(side-1)
		within, column = across|across>>side, over|over>>side
		row, corner = across<<(side*(side-1)), over<<(side*(side-1))
		edge, copied = 0, side
	} else {
		across, over := c|c&^lastColumn<<1, c&lastColumn>>(side-1)
		within, column = across|across<<side, over|over<<side
		row, corner = across>>(side*(side-1)), over>>(side*(side-1))
		edge, copied = side, 0
	}
	k.wake(b, 1-phase, within)
	from := &b.quartets[phase]
	if column != 0 {
		n := w.neighbour(b, phase, beside)
		k.wake(n, 1-phase, column)
		to, from := (*[7*stride + 1]uint32)(n.quartets[phase][phase*stride+copied:]), (*[7*stride + 1]uint32)(from[phase*stride+edge:])
		for i := 0; i < len(to); i += stride {
			to[i] = from[i]
		}
	}
	if row != 0 {
		n := w.neighbour(b, phase, aboveOrBelow)
		k.wake(n, 1-phase, row)
		*(*[side]uint32)(n.quartets[phase][copied*stride+phase:]) = [side]uint32(from[edge*stride+phase:])
	}
	if corner != 0 {
		n := w.neighbour(b, phase, diagonal)
		k.wake(n, 1-phase, corner)
		n.quartets[phase][copied*(stride+1)] = from[edge*(stride+1)]
	}
}

// A waker lists the blocks that it is the first to wake.
type waker struct {
	woken    []*block
	isShared bool // other threads are waking blocks too
}

// wake makes quartets due in the next step to a phase.
func (k *waker) wake(b *block, phase int, due quartet.Set) {
	var before uint64
	if k.isShared {
		before = atomic.OrUint64(&b.due[phase], uint64(due))
	} else {
		before = b.due[phase]
		b.due[phase] |= uint64(due)
	}
	if before == 0 {
		k.woken = append(k.woken, b)
	}
}

// neighbour returns one of the blocks that a phase of b reaches.
func (w *world) neighbour(b *block, phase, which int) *block {
	if b.neighbours[phase][which] == nil {
		w.link(b, phase, which)
	}
	return b.neighbours[phase][which]
}

func (w *world) link(b *block, phase, which int) {
	at, step := b.at, int64(2*phase-1)
	if which != aboveOrBelow {
		at.X += step
	}
	if which != beside {
		at.Y += step
	}
	n := w.findOrAdd(at)
	b.neighbours[phase][which], n.neighbours[1-phase][which] = n, b
}

func (w *world) findOrAdd(at grid.Point) *block {
	if b := w.byPlace[at]; b != nil {
		return b
	}
	last := len(w.blocks)
	w.blocks = slices.Grow(w.blocks, 1)[:last+1]
	if w.blocks[last] == nil {
		w.blocks[last] = new(block)
	}
	b := w.blocks[last]
	b.at, w.byPlace[at] = at, b
	return b
}

// sweep takes away the blocks that are empty and asleep.
func (w *world) sweep() {
	kept := 0
	for i, b := range w.blocks {
		if b.due != [2]uint64{} || b.quartets != [2]quartet.Input{} {
			w.blocks[i], w.blocks[kept] = w.blocks[kept], b
			kept++
			continue
		}
		for phase, neighbours := range b.neighbours {
			for which, n := range neighbours {
				if n != nil {
					n.neighbours[1-phase][which] = nil
				}
			}
		}
		b.neighbours = [2][3]*block{}
		delete(w.byPlace, b.at)
	}
	w.blocks = w.blocks[:kept]
	w.planSweep()
}

func (w *world) planSweep() { w.sweepAt = len(w.blocks) + len(w.blocks)/2 + 64 }

// blockBytes is a block, its entries in the map and the lists, and its share of a tree's leaves.
const blockBytes = 768 + 96 + 288

// checkMemory returns an error if so many blocks would not fit in the memory limit.
func (w *world) checkMemory(blocks float64) error {
	return w.config.Memory.Check("the pattern", blocks*blockBytes)
}
