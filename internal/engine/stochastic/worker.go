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
	words    [maxRows]uint64
}

// maxRows keeps the work on a piece within the first-level cache.
const maxRows = 256

// A piece is up to maxRows rows of a column.
type piece struct {
	start, end  int    // indices in a plane
	column, top int64  // as package chance counts them
	onBoard     uint64 // the bits of a word that are cells of the board
}

// stepShare fills one thread's share of b.next. It gives up if the context is done.
func (b *Board) stepShare(ctx context.Context, thread int) {
	w := b.workers[thread]
	w.isActive = false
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
		b.stepPiece(w, p, strobe)
		if b.settings.Noise > 0 {
			w.flip(b.next[0], p, &b.flips)
		}
	}
}

// stepPiece fills a piece of b.next with what the cells become before any noise.
func (b *Board) stepPiece(w *worker, p piece, strobe uint64) {
	before, after, parity := b.cells[0][p.start:p.end], b.next[0][p.start:p.end], int(b.generation%2)
	switch {
	case b.depth > 1:
		w.leaveOut(b.cells, b.next, p, &b.follows)
	case w.stepper == nil:
		w.leaveOutOfOnePlane(before, after, p, &b.follows, strobe)
	case w.stepper.suitsVectors(p):
		w.isActive = w.stepper.findChanges(after, b.cells[0], p, b.stride, parity, strobe) || w.isActive
		b.follows.Keep(after, p.column, p.top)
		applyVectors(&after[0], &before[0], len(after)/4, strobe, p.onBoard)
	default:
		w.stepper.step(after, b.cells[0], p.start, b.stride, parity)
		w.leaveOutOfOnePlane(before, after, p, &b.follows, strobe)
	}
}

// leaveOut gives back their old states to the cells of next that do not follow the rule. It also clears what is off the board.
func (w *worker) leaveOut(cells, next planes, p piece, follows *chance.Event) {
	changing := w.words[:p.end-p.start]
	clear(changing)
	var seen uint64
	for plane := range cells {
		before, after := cells[plane][p.start:][:len(changing)], next[plane][p.start:][:len(changing)]
		for i := range changing {
			differs := (before[i] ^ after[i]) & p.onBoard
			changing[i] |= differs
			seen |= differs
		}
	}
	w.isActive = w.isActive || seen != 0
	follows.Keep(changing, p.column, p.top)
	for plane := range cells {
		before, after := cells[plane][p.start:][:len(changing)], next[plane][p.start:][:len(changing)]
		for i, changes := range changing {
			after[i] = (after[i]&changes | before[i]&^changes) & p.onBoard
		}
	}
}

// leaveOutOfOnePlane is leaveOut for two states, where the cells that change are all that need be known.
func (w *worker) leaveOutOfOnePlane(before, after []uint64, p piece, follows *chance.Event, strobe uint64) {
	after, onBoard := after[:len(before)], p.onBoard
	var seen uint64
	for i, word := range before {
		changing := (after[i] ^ word ^ strobe) & onBoard
		after[i] = changing
		seen |= changing
	}
	w.isActive = w.isActive || seen != 0
	follows.Keep(after, p.column, p.top)
	for i, word := range before {
		after[i] ^= (word ^ strobe) & onBoard
	}
}

// flip adds the noise to a board of two states.
func (w *worker) flip(plane []uint64, p piece, flips *chance.Event) {
	flipped := w.words[:p.end-p.start]
	for i := range flipped {
		flipped[i] = p.onBoard
	}
	flips.Keep(flipped, p.column, p.top)
	for i, cells := range flipped {
		plane[p.start+i] ^= cells
	}
}
