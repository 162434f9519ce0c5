package identify

import (
	"cmp"
	"math/big"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A History judges only the generations that it is given, for a program that shows
// a small board one generation at a time. It keeps them all.
type History struct {
	space        space
	frames       []frame
	byPopulation map[int][]int // the indices of the frames with each population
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
	f := h.space.frameAt(cells, big.NewInt(int64(len(h.frames))))
	h.byPopulation[len(f.cells)] = append(h.byPopulation[len(f.cells)], len(h.frames))
	h.frames = append(h.frames, f)
}

// Repeats reports whether the latest generation is the same as an earlier one, and
// if so how many generations back the nearest is, and how many the furthest.
func (h *History) Repeats() (nearest, furthest int, ok bool) {
	for back, before := range h.candidates {
		if int64(back)%h.space.minPeriod == 0 && before.equal(h.frames[len(h.frames)-1]) {
			nearest, furthest = cmp.Or(nearest, back), back
		}
	}
	return nearest, furthest, nearest > 0
}

// Moves reports whether the latest generation is an earlier one, in the same place
// or another. If so it returns how many generations back the nearest is, and the move.
func (h *History) Moves() (period int, move grid.Point, ok bool) {
	for back, before := range h.candidates {
		if shift, found := h.space.shift(before, h.frames[len(h.frames)-1], int64(back)); found {
			return back, shift, true
		}
	}
	return 0, grid.Point{}, false
}

// candidates yields the earlier frames that have the latest's population, nearest first, each with how far back it is.
func (h *History) candidates(yield func(back int, before frame) bool) {
	last := len(h.frames) - 1
	if last < 0 {
		return
	}
	for _, i := range slices.Backward(h.byPopulation[len(h.frames[last].cells)]) {
		if i < last && !yield(last-i, h.frames[i]) {
			return
		}
	}
}
