package search

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// anchored reports whether a solution must touch the top and left sides of the box, which
// spares the solver from ruling out each pattern in every position.
func (s *periodicSearch) anchored() bool { return !s.bounded && s.Symmetry.IsNone() }

func (s *periodicSearch) encode(ctx context.Context) *encoding {
	e := &encoding{search: &s.satSearch}
	e.symmetries = slices.DeleteFunc(slices.Clone(s.boxSymmetries()), func(t geometry.Transform) bool { return !slices.Contains(s.group, t) })
	layers := make([]layer, s.Period+1)
	for generation := range s.Period {
		layers[generation] = e.newLayer(s.box, s.group)
	}
	// The last layer is the first one, shifted, and it too must fit in the box.
	for number := range layers[0].lits {
		if _, fits := s.number(geometry.Plus(s.cell(number), s.shift)); !fits {
			layers[0].lits[number] = sat.False
		}
	}
	layers[s.Period] = layer{box{geometry.Plus(s.corner, s.shift), s.width, s.height}, layers[0].lits}
	e.setFirst(layers[0], fmt.Sprintf("A pattern with period %d that moves by (%d, %d)", s.Period, s.shift.X, s.shift.Y))
	for generation, before := range layers[:s.Period] {
		e.requireStep(ctx, generation, before, layers[generation+1].at, s.grown(1))
	}
	// The pattern must not recur sooner. If it did, a prime number of shorter periods would make up the whole.
	for _, prime := range primeFactors(geometry.GCD(int64(s.Period/law.Of(s.Rule).MinPeriod()), geometry.GCD(int64(s.Far), int64(s.Near)))) {
		shift := grid.Point{X: s.shift.X / prime, Y: s.shift.Y / prime}
		var differences []sat.Lit
		for cell := range s.cells { // generation 0 is still in the box after a part of its shift
			differences = append(differences, e.Differs(layers[s.Period/int(prime)].at(cell), layers[0].at(geometry.Minus(cell, shift))))
		}
		e.Add(differences...)
	}
	if s.anchored() {
		for _, side := range []box{{s.corner, s.width, 1}, {s.corner, 1, s.height}} {
			var touches []sat.Lit
			for cell := range side.cells {
				for _, l := range layers {
					touches = append(touches, l.at(cell))
				}
			}
			e.Add(touches...)
		}
	}
	return e
}

// primeFactors returns the primes that divide n, once each.
func primeFactors(n int64) (primes []int64) {
	for p := int64(2); p <= n; p++ {
		for ; n%p == 0; n /= p {
			primes = append(primes, p)
		}
	}
	return slices.Compact(primes)
}

// confirm checks that a solution stays in the box, and first recurs after the period, with the right shift.
func (s *periodicSearch) confirm(cells geometry.Cells) (Find, error) {
	phases, err := simulate(s.Rule, cells, s.Period)
	for generation, phase := range phases {
		shift, recurs := cells.ShiftTo(phase)
		recurs = recurs && generation%law.Of(s.Rule).MinPeriod() == 0 && (!s.bounded || shift == grid.Point{})
		if recurs != (generation%s.Period == 0) || generation == s.Period && shift != s.shift || !s.holds(phase) {
			return Find{}, errUnconfirmed
		}
	}
	return Find{Shift: s.shift, phases: phases}, err
}

// equivalents yields a find in every phase, orientation and position in which it solves this subproblem.
func (s *periodicSearch) equivalents(f Find) iter.Seq[geometry.Cells] {
	transforms := s.ruleSymmetries
	if s.bounded {
		transforms = s.boxSymmetries()
	}
	return func(yield func(geometry.Cells) bool) {
		for generation := 0; generation < s.Period; generation += law.Of(s.Rule).MinPeriod() {
			for _, t := range transforms {
				transformed := f.phases[generation].Transformed(t)
				for offset := range s.offsets(f, generation, t).cells {
					image := transformed.Moved(offset)
					for i := range image {
						image[i], _ = s.Rule.Grid().Wrap(image[i])
					}
					if s.Symmetry.allows(s.box, geometry.Sorted(image)) && !yield(image) {
						return
					}
				}
			}
		}
	}
}

// offsets returns the moves that leave one phase of a find equivalent, after a transform about (0, 0).
func (s *periodicSearch) offsets(f Find, generation int, t geometry.Transform) box {
	if g := s.Rule.Grid(); g.Edges() == grid.Torus && !g.Shifted() {
		return box{s.board.turned(grid.Point{}, t), s.board.width, s.board.height}
	} else if s.bounded { // next to an edge a pattern may behave differently, so each position is another find
		return box{s.board.turned(grid.Point{}, t), 1, 1}
	}
	// All that the find covers, in the period that starts with this phase, must fit in the box.
	swept := append(slices.Concat(f.phases[:generation+1]...).Moved(f.Shift), slices.Concat(f.phases[generation:]...)...)
	around := boxAround(swept.Transformed(t))
	offsets := box{geometry.Minus(s.corner, around.corner), max(s.width-around.width+1, 0), max(s.height-around.height+1, 0)}
	if s.anchored() {
		offsets.width, offsets.height = min(offsets.width, 1), min(offsets.height, 1)
	}
	return offsets
}
