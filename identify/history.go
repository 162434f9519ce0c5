package identify

import (
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A History judges only the generations that it is given, for a program that shows
// a small board one generation at a time. It keeps them all.
type History struct {
	space  space
	frames []frame
	// byPopulation leads to the frames that could be alike.
	byPopulation map[int][]int
}

// NewHistory returns an empty history of a board under a rule.
func NewHistory(r *rule.Rule) *History {
	h := &History{space: newSpace(r), byPopulation: map[int][]int{}}
	if !geometry.IsPlainTorus(r.Grid()) {
		h.space.grid = grid.Grid{} // a glider is seen to move, whatever edge awaits it
	}
	return h
}

// Add records the next generation.
func (h *History) Add(cells pattern.Cells) {
	f := newFrame(cells)
	h.byPopulation[len(f.cells)] = append(h.byPopulation[len(f.cells)], len(h.frames))
	h.frames = append(h.frames, f)
}

// Repeats reports whether the latest generation is the same as an earlier one, and
// if so how many generations back the nearest is, and how many the furthest.
func (h *History) Repeats() (nearest, furthest int, ok bool) {
	h.lookBack(func(before, latest frame, back int) bool {
		if int64(back)%h.space.stride == 0 && before.equal(latest) {
			if furthest = back; !ok {
				nearest, ok = back, true
			}
		}
		return true
	})
	return nearest, furthest, ok
}

// Moves reports whether the latest generation is an earlier one, in the same place
// or another. If so it returns how many generations back the nearest is, and the move.
func (h *History) Moves() (period int, move grid.Point, ok bool) {
	h.lookBack(func(before, latest frame, back int) bool {
		if shift, found := h.space.shift(before, latest, int64(back)); found {
			period, move, ok = back, shift, true
		}
		return !ok
	})
	return period, move, ok
}

// lookBack visits the earlier frames with the latest's population, nearest first.
func (h *History) lookBack(visit func(before, latest frame, back int) (more bool)) {
	last := len(h.frames) - 1
	if last < 0 {
		return
	}
	for _, i := range slices.Backward(h.byPopulation[len(h.frames[last].cells)]) {
		if i < last && !visit(h.frames[i], h.frames[last], last-i) {
			return
		}
	}
}
