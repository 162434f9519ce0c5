package search

import (
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// anchors returns the sides of the box that a solution must touch, which spares the solver from ruling
// out each pattern in every position. One is a ship's front, since fewer fronts than backs are possible.
func (s *periodicSearch) anchors() (sides []box) {
	corner := s.frontCorner(s.box)
	if s.canSlide(point(0, 1)) {
		sides = append(sides, box{grid.Point{X: s.corner.X, Y: corner.Y}, s.width, 1})
	}
	if s.canSlide(point(1, 0)) {
		sides = append(sides, box{grid.Point{X: corner.X, Y: s.corner.Y}, 1, s.height})
	}
	return sides
}

// canSlide reports whether a solution is still one after a move in a direction, such as along its mirror.
func (s *periodicSearch) canSlide(direction grid.Point) bool {
	return !s.bounded && !slices.ContainsFunc(s.group, func(t geometry.Transform) bool { return t.Apply(direction) != direction })
}

// frontCorner returns the corner of a box towards which the pattern moves, or else the top-left one.
func (s *periodicSearch) frontCorner(b box) grid.Point {
	corner := b.corner
	if s.shift.X > 0 {
		corner.X += int64(b.width - 1)
	}
	if s.shift.Y > 0 {
		corner.Y += int64(b.height - 1)
	}
	return corner
}

// litsWithin returns the literals of a box's cells in each layer.
func litsWithin(b box, layers []layer) (lits []sat.Lit) {
	for cell := range b.cells {
		for _, l := range layers {
			lits = append(lits, l.at(cell))
		}
	}
	return lits
}

// preferGreatest keeps one of each set of solutions that differ only in orientation and phase.
// The layers go from generation 0 to the period.
func (s *periodicSearch) preferGreatest(e *encoding, layers []layer) {
	const maxDelay = 16
	phases, delays := layers[:s.Period], min(s.Period, maxDelay)
	if s.Far > 0 || s.Minimise || s.MinPopulation > 0 || s.MaxPopulation < math.MaxInt32 { // another phase may be no solution
		delays = 1
	}
	order := comparisonOrder(s.box, s.shift)
	touches := map[box]sat.Lit{}
	for _, side := range s.anchors() {
		touches[side] = sat.True
	}
	for _, t := range s.symmetriesOf(s.box) {
		if t.Apply(s.shift) != s.shift || !onlyRenames(s.box, t, layers) {
			continue
		}
		var imageIsAnchored []sat.Lit
		for _, anchor := range s.anchors() {
			side := boxAround(geometry.Sorted([]grid.Point{s.transformed(anchor.corner, t), s.transformed(anchor.cell(anchor.area()-1), t)}))
			if touches[side] == 0 {
				touches[side] = e.Or(litsWithin(side, layers))
			}
			imageIsAnchored = append(imageIsAnchored, touches[side])
		}
		for delay := 0; delay < delays; delay += law.Of(s.Rule).MinPeriod() {
			e.RequireOrder(pairs(s.box, order, t, phases, slices.Concat(phases[delay:], phases[:delay])), imageIsAnchored...)
		}
	}
}
