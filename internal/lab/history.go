package lab

import (
	"errors"
	"math/big"
	"slices"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// A history is one line of moments, the last of which is the board. An earlier
// generation is run again from the nearest moment before it, so moments that came by
// stepping can be thinned out and nothing is lost but time.
type history struct {
	moments []moment
	// undone holds what was cut off, latest last. Each starts with the moment that it followed.
	undone [][]moment
	budget int64
	// revisions counts the edits, and saved is the last that was written to a file.
	revisions, saved int
	hasLostStart     bool // and that has been told
}

type moment struct {
	board      *pattern.Pattern
	cause      cause
	bytes      int64   // that it does not share with the moment before
	revision   int     // of the last edit in it; 0 if there is none
	population float64 // for the graph
	jumped     bool    // over generations that were never shown, so the graph starts anew
}

type cause int

const (
	stepped cause = iota
	edited
	started // a new pattern, rule or board: stepping back stops here
)

const (
	mostHistoryBytes = 512 << 20
	mostMoments      = 8192
)

func bytesOf(cells pattern.Cells) int64 { return quad.Tree(cells).Bytes() }

func (h *history) last() moment { return h.moments[len(h.moments)-1] }

func (h *history) add(next moment) {
	if next.cause != stepped {
		h.undone, h.hasLostStart = nil, h.hasLostStart && next.cause != started
	}
	next.population = notation.Float(next.board.Cells.Population())
	h.moments = append(h.moments, next)
	h.trim()
}

func (h *history) trim() {
	for h.isOverBudget() {
		if !h.thin() && !h.forgetOldest() {
			return
		}
	}
}

func (h *history) isOverBudget() bool {
	total := -h.last().bytes // the board itself is needed anyway
	for _, line := range append(slices.Clip(h.undone), h.moments) {
		for _, m := range line {
			total += m.bytes
		}
	}
	return total > h.budget || len(h.moments) > mostMoments
}

// thin drops every other moment that can be made again, but spares the latest
// quarter while it can. It reports whether there were any.
func (h *history) thin() bool {
	for _, end := range []int{len(h.moments) * 3 / 4, len(h.moments) - 1} {
		kept, drops := make([]moment, 0, len(h.moments)), true
		for i, m := range h.moments {
			if i < end && m.cause == stepped && h.moments[i+1].cause == stepped {
				if drops = !drops; !drops {
					h.moments[i+1].jumped = h.moments[i+1].jumped || m.jumped
					continue
				}
			}
			kept = append(kept, m)
		}
		if len(kept) < len(h.moments) {
			h.moments = kept
			return true
		}
	}
	return false
}

func (h *history) forgetOldest() bool {
	switch {
	case len(h.undone) > 0:
		h.undone = slices.Delete(h.undone, 0, 1)
	case len(h.moments) > 1:
		h.moments[1].cause, h.moments[1].bytes = started, max(h.moments[0].bytes, h.moments[1].bytes)
		h.moments = slices.Delete(h.moments, 0, 1)
	default:
		return false
	}
	return true
}

// lastIndex returns the place of the latest moment that had at least some cause.
func (h *history) lastIndex(least cause) int {
	i := len(h.moments) - 1
	for h.moments[i].cause < least {
		i--
	}
	return i
}

// earliest returns the generation to which one can step back.
func (h *history) earliest() *big.Int { return h.moments[h.lastIndex(started)].board.Generation }

// lastUpTo returns the latest moment that is not after a generation, or else the earliest.
func (h *history) lastUpTo(generation *big.Int) moment {
	i := len(h.moments) - 1
	for h.moments[i].cause != started && h.moments[i].board.Generation.Cmp(generation) > 0 {
		i--
	}
	return h.moments[i]
}

// rewind cuts off the moments after a generation, as far as the earliest.
func (h *history) rewind(generation *big.Int) {
	for h.last().cause != started && h.last().board.Generation.Cmp(generation) > 0 {
		if i := h.lastIndex(edited); h.moments[i].cause == edited && h.moments[i].board.Generation.Cmp(generation) > 0 {
			h.undo()
		} else {
			h.cut(len(h.moments) - 1)
		}
	}
}

func (h *history) cut(length int) { h.moments = slices.Delete(h.moments, length, len(h.moments)) }

func (h *history) canUndo() bool { return h.lastIndex(edited) > 0 }

func (h *history) undo() {
	i := h.lastIndex(edited)
	h.undone = append(h.undone, slices.Clone(h.moments[i-1:]))
	h.cut(i)
}

func (h *history) redo() {
	line := h.undone[len(h.undone)-1]
	h.undone = slices.Delete(h.undone, len(h.undone)-1, len(h.undone))
	for h.last().cause == stepped && h.last().board.Generation.Cmp(line[0].board.Generation) >= 0 {
		h.cut(len(h.moments) - 1)
	}
	if line[0].cause != stepped { // it is still there
		line = line[1:]
	}
	h.moments = append(h.moments, line...)
}

// Undo takes back the last edit, and returns to the generation in which it was made.
type Undo struct{}

func (Undo) apply(m *model) error {
	if !m.history.canUndo() {
		return errors.New("there is nothing to undo")
	}
	m.travel(m.history.undo)
	return nil
}

// Redo brings back what Undo took, or an edit that was stepped back past.
type Redo struct{}

func (Redo) apply(m *model) error {
	if len(m.history.undone) == 0 {
		return errors.New("there is nothing to redo")
	}
	m.travel(m.history.redo)
	return nil
}

// travel stops, and moves within the history.
func (m *model) travel(move func()) {
	before := m.now().Rule.Grid()
	m.runner.going = false
	m.forgetFuture()
	if move(); m.now().Rule.Grid() != before {
		m.fit()
	}
}

// forgetFuture drops all that was worked out from a board that is about to change.
func (m *model) forgetFuture() {
	m.runner.abandon()
	m.runner.target, m.runner.universe = nil, nil
	m.watcher.forget()
	m.namer.forget()
}

// Saved says that a frame's board has been written to a file.
type Saved struct{ Frame *Frame }

func (c Saved) apply(m *model) error {
	m.history.saved = c.Frame.revision
	return nil
}
