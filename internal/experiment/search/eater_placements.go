package search

import (
	"cmp"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
)

// reach is the greatest distance at which two cells have a neighbour in common.
const reach = 2

// A placement is where an eater's prey starts: in one of its phases, moved by an offset.
type placement struct {
	phase  int
	offset grid.Point
}

// placements returns all those in which the prey can meet the box. The ones that head for its centre come first.
func (s *eaterSearch) placements() (all []placement, err error) {
	reached := s.box.grown(reach)
	path := s.prey
	if s.shift == (grid.Point{}) {
		if path, err = simulate(s.Rule, s.prey[0], s.Generations); err != nil {
			return nil, err
		} else if len(path[s.Generations]) == 0 {
			return nil, refuse("the pattern dies out within %d generations, without an eater", s.Generations)
		}
	} else {
		path = append(slices.Clone(path), path[0].Moved(s.shift))
	}
	around := boxAround(geometry.Sorted(slices.Concat(path...)))
	last := around.cell(around.area() - 1)
	offsets := box{geometry.Minus(reached.corner, last), reached.width + around.width - 1, reached.height + around.height - 1}
	for offset := range offsets.cells {
		switch contact := firstContact(path, offset, reached); {
		case contact < 0:
		case s.shift == (grid.Point{}):
			all = append(all, placement{0, offset})
		case contact > 0 && s.comesFromAfar(offset, offsets):
			all = append(all, placement{contact - 1, offset})
		}
	}
	miss := func(p placement) int64 { // twice the distance between the centres, across any line of travel
		gap := geometry.Minus(geometry.Plus(geometry.Times(p.offset, 2), geometry.Plus(around.corner, last)), point(s.box.width-1, s.box.height-1))
		if s.shift == (grid.Point{}) {
			return geometry.Distance(gap)
		}
		across := gap.X*s.shift.Y - gap.Y*s.shift.X
		return max(across, -across)
	}
	slices.SortStableFunc(all, func(a, b placement) int { return cmp.Compare(miss(a), miss(b)) })
	return all, nil
}

// comesFromAfar reports whether a spaceship gets to an offset without coming within reach of the box. It can do that only at the given offsets.
func (s *eaterSearch) comesFromAfar(offset grid.Point, near box) bool {
	for offset = geometry.Minus(offset, s.shift); near.contains(offset); offset = geometry.Minus(offset, s.shift) {
		if firstContact(s.prey, offset, s.box.grown(reach)) >= 0 {
			return false
		}
	}
	return true
}

// firstContact returns the first of some phases that has a cell in a box once it is moved, or -1.
func firstContact(phases []geometry.Cells, offset grid.Point, b box) int {
	b.corner = geometry.Minus(b.corner, offset)
	return slices.IndexFunc(phases, func(phase geometry.Cells) bool { return slices.ContainsFunc(phase, b.contains) })
}

// isWithin reports whether a cell is at most a distance from one of some others.
func isWithin(distance int64, cell grid.Point, others geometry.Cells) bool {
	return slices.ContainsFunc(others, func(other grid.Point) bool { return geometry.Distance(geometry.Minus(cell, other)) <= distance })
}
