package search

import (
	"cmp"
	"slices"

	"lifelab.example/life/internal/model/geometry"
)

// A solver loses its way in a large box, however many small answers that holds. So the
// search first looks briefly into smaller boxes, and at symmetric patterns.

// shortCutSides has odd and even ones, since a symmetry's centre is a cell in one and not in the other.
var shortCutSides = []int{5, 7, 8, 11, 12, 15, 16}

// mostInShortCut is how many unknown cells a brief try can hope to settle.
const mostInShortCut = 600

// shortCuts returns those with at most half the unknowns of the search itself, the smallest first.
func (s *periodic) shortCuts(v Velocity, cases []course) []approach {
	symmetries := []Symmetry{s.Symmetry}
	if s.Symmetry.IsNone() {
		symmetries = append(symmetries, Symmetry{groups: [][]geometry.Transform{leftRight, topBottom, falling, rising, halfTurn, quarterTurn, bothAxes, diagonals, square}})
	}
	var all []course
	for _, b := range s.smallerBoxes() {
		for _, symmetry := range symmetries {
			smaller := *s
			smaller.box, smaller.Symmetry = b, symmetry
			courses, _ := smaller.courses(v) // a symmetry that does not suit gives none
			all = append(all, slices.DeleteFunc(courses, func(c course) bool { return c.unknowns() > min(cases[0].unknowns()/2, mostInShortCut) })...)
		}
	}
	slices.SortStableFunc(all, func(a, b course) int { return cmp.Compare(a.unknowns(), b.unknowns()) })
	return approaches(all)
}

func (c *course) unknowns() int { return c.area() * c.period / len(c.group) }

// smallerBoxes returns the search's own box, and some within it.
func (s *periodic) smallerBoxes() []box {
	boxes := []box{s.box}
	for _, side := range shortCutSides {
		b := box{s.corner, min(side, s.width), min(side, s.height)}
		if s.bounded || !s.Symmetry.IsNone() { // it keeps the centre
			spareX, spareY := (s.width-b.width+1)/2, (s.height-b.height+1)/2
			b = box{geometry.Plus(s.corner, point(spareX, spareY)), s.width - 2*spareX, s.height - 2*spareY}
		}
		// On a board it must keep clear of the edges, to be as on the plane.
		if !slices.Contains(boxes, b) && (!s.bounded || b.width < s.width && b.height < s.height) {
			boxes = append(boxes, b)
		}
	}
	return boxes
}

func approaches(courses []course) (all []approach) {
	for i := range courses {
		all = append(all, &courses[i])
	}
	return all
}
