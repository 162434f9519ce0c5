package general

import (
	"encoding/binary"

	"lifelab.example/life/grid"
)

// A source is live cells of a block that a step can see.
type source struct {
	cells []uint8   // from the first of them
	place rectangle // as the block that is stepped sees them, which may be across an edge
}

// stepBlock computes the due part of a block into b.next, and notes which part changed.
func (w *world) stepBlock(worker *worker, b *block) {
	b.changed = rectangle{}
	live := w.findSources(worker, b)
	part := b.due.intersection(live.grown(w.growth))
	if part.width == 0 {
		return
	}
	seen := part.grown(w.reach)
	w.fillWindow(worker, seen)
	live = live.intersection(seen).moved(grid.Point{X: -seen.x, Y: -seen.y})
	worker.step(b.next[part.y*w.side+part.x:], worker.window, part.moved(b.at), live, w.parity)
	b.changed = w.differingPart(b.cells, b.next, part)
	if b.changed.width == 0 && !w.twoPhases {
		return
	}
	b.nextLive = w.differingPart(b.next, w.blank, b.live.union(b.changed))
	if w.twoPhases { // what is still in one phase may change in the other, so only empty space may sleep
		b.changed = b.changed.union(b.nextLive)
	}
}

// findSources lists the live cells within reach of a block's due part, and returns the rectangle that holds them.
func (w *world) findSources(worker *worker, b *block) (all rectangle) {
	seen := b.due.grown(w.reach)
	worker.sources = worker.sources[:0]
	w.forEachPiece(seen.moved(b.at), func(blockAt grid.Point, piece rectangle, at grid.Point) {
		from := w.find(blockAt, b)
		if from == nil {
			return
		}
		if live := piece.intersection(from.live); live.width > 0 {
			place := live.moved(grid.Point{X: seen.x + at.X - piece.x, Y: seen.y + at.Y - piece.y})
			worker.sources = append(worker.sources, source{from.cells[live.y*w.side+live.x:], place})
			all = all.union(place)
		}
	})
	return all
}

// fillWindow copies what the sources have in a rectangle to the worker's window.
func (w *world) fillWindow(worker *worker, seen rectangle) {
	stride := w.side + 2*w.reach
	for from, to := range (rectangle{0, 0, seen.width, seen.height}).stretches(stride) {
		clear(worker.window[from:to])
	}
	for _, s := range worker.sources {
		if r := s.place.intersection(seen); r.width > 0 {
			copyRows(worker.window[(r.y-seen.y)*stride+r.x-seen.x:], stride, s.cells[(r.y-s.place.y)*w.side+r.x-s.place.x:], w.side, r)
		}
	}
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
