package search

import (
	"iter"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
)

// check runs a find through its period.
func (c *course) check(cells geometry.Cells) (find, error) {
	phases, err := history(c.Rule, cells, c.period)
	if err != nil {
		return find{}, err
	}
	for generation, phase := range phases {
		shift, recurs := cells.ShiftTo(phase)
		recurs = recurs && generation%c.stride == 0 && (!c.bounded || shift == grid.Point{})
		if recurs != (generation%c.period == 0) || generation == c.period && shift != c.shift || !c.holds(phase) {
			return find{}, errUnconfirmed
		}
	}
	return find{phases, c.shift}, nil
}

// same takes finds to be the same if they differ only in phase, place or orientation.
func (s *periodic) same(f find) iter.Seq[geometry.Cells] {
	return func(yield func(geometry.Cells) bool) {
		for generation := 0; generation < s.period; generation += s.stride {
			for image := range s.images(f.phases, generation, f.shift) {
				if !yield(image) {
					return
				}
			}
		}
	}
}

// images yields one phase in every place and orientation in which a puzzle could give it.
func (s *periodic) images(phases []geometry.Cells, generation int, shift grid.Point) iter.Seq[geometry.Cells] {
	if s.bounded {
		return s.imagesOnBoard(phases[generation])
	}
	// All that it covers in the period that starts with this phase.
	swept := append(slices.Concat(phases[:generation+1]...).Moved(shift), slices.Concat(phases[generation:]...)...)
	return func(yield func(geometry.Cells) bool) {
		for _, t := range s.turns {
			around := boxAround(swept.Transformed(t))
			places := box{geometry.Minus(s.corner, around.corner), max(s.width-around.width+1, 0), max(s.height-around.height+1, 0)}
			if s.anchored() {
				places.width, places.height = min(places.width, 1), min(places.height, 1)
			}
			turned := phases[generation].Transformed(t)
			for place := range places.cells {
				if image := turned.Moved(place); s.Symmetry.allows(s.box, image) && !yield(image) {
					return
				}
			}
		}
	}
}

// imagesOnBoard turns a phase with its board, and on a torus slides it too. Next to a
// wall a pattern may behave differently, so there each place counts as another find.
func (s *periodic) imagesOnBoard(phase geometry.Cells) iter.Seq[geometry.Cells] {
	g, slides := s.Rule.Grid(), box{width: 1, height: 1}
	board, _ := s.board()
	if g.Edges() == grid.Torus && !g.Shifted() {
		slides = box{width: board.width, height: board.height}
	}
	return func(yield func(geometry.Cells) bool) {
		for _, t := range s.placeTurns() {
			for slide := range slides.cells {
				image := make(geometry.Cells, len(phase))
				for i, cell := range phase {
					image[i], _ = g.Wrap(geometry.Plus(board.turned(cell, t), slide))
				}
				if s.Symmetry.allows(s.box, geometry.Sorted(image)) && !yield(image) {
					return
				}
			}
		}
	}
}
