package search

import (
	"math"

	"lifelab.example/life/internal/analysis/window"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// A target is the shapes that count as a synthesis's result: the pattern's generations, in every orientation.
type target struct {
	shapes        map[uint64][]targetShape // by their hashes
	hasPopulation [window.MaxSide*window.MaxSide + 1]bool
}

type targetShape struct {
	window.Window
	// generation is the pattern's own that has the shape. It is 0 for every phase of a pattern that repeats.
	generation int
}

// How far a target is run: to see whether it repeats and, if it does not, for later generations that would do in its place.
const (
	maxTargetPeriod     = 1000
	maxTargetGeneration = 8
)

func newTarget(s *window.Stepper, cells pattern.Cells) (*target, error) {
	if cells.Empty() {
		return nil, OptionsError{ErrEmptyTarget}
	}
	start, err := window.AtOrigin(cells)
	if err != nil {
		return nil, refuse("a target %w", err)
	}
	generations := []window.Window{start}
	repeats := window.Stopped == s.Run(&start, maxTargetPeriod, func(w *window.Window, _ int) bool {
		generations = append(generations, *w)
		return !w.SameShape(&start)
	})
	t := &target{shapes: map[uint64][]targetShape{}}
	for generation, w := range generations {
		switch {
		case repeats:
			t.add(w.Cells(), 0)
		case generation <= maxTargetGeneration && w.Population > 0:
			t.add(w.Cells(), generation)
		}
	}
	return t, nil
}

func (t *target) add(cells geometry.Cells, generation int) {
	for _, transform := range geometry.D8 {
		w, _ := window.Of(cells.Transformed(transform))
		if t.match(&w) == noMatch {
			t.shapes[w.Hash()] = append(t.shapes[w.Hash()], targetShape{w, generation})
			t.hasPopulation[w.Population] = true
		}
	}
}

const noMatch = math.MaxInt

// match returns the target's generation that has a window's shape, or noMatch.
func (t *target) match(w *window.Window) int {
	if !t.hasPopulation[w.Population] {
		return noMatch
	}
	shapes := t.shapes[w.Hash()]
	for i := range shapes {
		if shapes[i].SameShape(w) {
			return shapes[i].generation
		}
	}
	return noMatch
}

// matchCells is match for cells that may not fit a window.
func (t *target) matchCells(cells geometry.Cells) int {
	if w, fits := window.Of(cells); fits {
		return t.match(&w)
	}
	return noMatch
}
