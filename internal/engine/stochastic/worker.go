package stochastic

import (
	"context"

	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/chance"
	"lifelab.example/life/internal/model/law"
)

// A worker is what one thread needs to step its share of the board.
type worker struct {
	stepper  *stepper // nil if the direct engine steps the rule
	isActive bool     // in the last generation the rule would have changed one of its cells
	words    [chance.MaxRows]uint64
	scratch  chance.Scratch
}

// A piece is up to [chance.MaxRows] rows of a column.
type piece struct {
	start, end  int    // indices in a plane
	column, top int64  // as package chance counts them
	onBoard     uint64 // the bits of a word that are cells of the board
}

// stepShare fills one thread's share of b.next. It gives up if the context is done.
func (b *Board) stepShare(ctx context.Context, thread int) {
	w := b.workers[thread]
	w.isActive = false
	follows, flips := b.settings.Events(b.generation)
	var strobe uint64 // a cell that stays as it is has its stored bit inverted, if the background is
	if m, isMargolus := b.config.Law.Kind.(*law.Margolus); b.config.Law.Strobes() || isMargolus && m.Flashes() {
		strobe = ^uint64(0)
	}
	const piecesPerPoll = 64
	pieces, _ := b.pieces()
	threads := len(b.workers)
	for i := pieces * thread / threads; i < pieces*(thread+1)/threads; i++ {
		if (i+1)%piecesPerPoll == 0 && parallel.Poll(ctx) != nil {
			return
		}
		p := b.piece(i)
		if w.stepper != nil {
			w.stepper.step(b.next[0][p.start:p.end], b.cells[0], p.start, b.stride, int(b.generation%2))
		}
		w.leaveOut(b.cells, b.next, p, follows, strobe)
		if b.settings.Noise > 0 {
			w.flip(b.next[0], p, flips)
		}
	}
}

// leaveOut gives back their old states to the cells of next that do not follow the rule. It also clears what is off the board.
func (w *worker) leaveOut(cells, next planes, p piece, follows chance.Event, strobe uint64) {
	changing := w.words[:p.end-p.start]
	clear(changing)
	var seen uint64
	for plane := range cells {
		before, after := cells[plane][p.start:][:len(changing)], next[plane][p.start:][:len(changing)]
		for i := range changing {
			differs := (before[i] ^ strobe ^ after[i]) & p.onBoard
			changing[i] |= differs
			seen |= differs
		}
	}
	w.isActive = w.isActive || seen != 0
	follows.Keep(changing, p.column, p.top, &w.scratch)
	for plane := range cells {
		before, after := cells[plane][p.start:][:len(changing)], next[plane][p.start:][:len(changing)]
		for i, changes := range changing {
			after[i] = (after[i]&changes | (before[i]^strobe)&^changes) & p.onBoard
		}
	}
}

// flip adds the noise to a board of two states.
func (w *worker) flip(plane []uint64, p piece, flips chance.Event) {
	flipped := w.words[:p.end-p.start]
	for i := range flipped {
		flipped[i] = p.onBoard
	}
	flips.Keep(flipped, p.column, p.top, &w.scratch)
	for i, cells := range flipped {
		plane[p.start+i] ^= cells
	}
}
