package search

import (
	"context"
	"iter"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// DefaultStatorMargin is the usual margin for [Stator].
const DefaultStatorMargin = 4

// A StatorResult is what the search for stators found. Each find is in the phase and place of the given oscillator.
type StatorResult struct {
	Result[Find]
	Box           grid.Box // that was searched
	Period, Rotor int      // the rotor is counted in cells; all three are empty if ctx ended before they were known
}

// A statorSearch is the search for the cells that never change. A copy with group set is a subproblem.
type statorSearch struct {
	satSearch
	phases []geometry.Cells // of the given oscillator
	rotor  geometry.Cells   // the cells that change
	box    box
	group  []geometry.Transform // the symmetry of the stator
}

// Stator looks for the oscillators with the fewest cells that have the same rotor as a given one. They
// lie within a margin around the box that holds all its phases, or anywhere on a bounded board.
func Stator(ctx context.Context, o SATOptions, oscillator pattern.Cells, margin int) (r StatorResult, err error) {
	s, p, err := poseStator(ctx, o, oscillator, margin)
	if err != nil {
		return r, ignoreCancellation(ctx, err)
	}
	r = StatorResult{Box: s.box.asGridBox(), Period: len(s.phases), Rotor: len(s.rotor)}
	r.Result, err = p.exportAndSolve(ctx)
	return r, err
}

func poseStator(ctx context.Context, o SATOptions, oscillator pattern.Cells, margin int) (s *statorSearch, p problem, err error) {
	o.Minimise = true
	base, err := newSATSearch(o)
	if err != nil {
		return nil, p, err
	}
	s = &statorSearch{satSearch: base, box: base.board}
	if err := s.findRotor(ctx, oscillator); err != nil {
		return nil, p, err
	}
	if !s.bounded {
		s.box = boxAround(geometry.Sorted(slices.Concat(s.phases[0], s.rotor))).grown(max(margin, 0))
	}
	groups, err := o.Symmetry.within(s.box)
	if err != nil {
		return nil, p, err
	}
	if err := s.checkSize(s.box, len(s.phases), len(groups)); err != nil {
		return nil, p, err
	}
	p.satSearch = &s.satSearch
	p.settings = func() SATJob { return SATJob{Search: "stator", Pattern: s.phases[0], Margin: margin} }
	for _, group := range groups {
		c := *s
		c.group = group
		p.cases = append(p.cases, &c)
		if given, err := s.confirmed(&c, s.phases[:1]); err == nil { // it is the one to beat
			p.finds, p.given = []Find{given}, []solution{{len(p.cases) - 1, s.phases[:1]}}
		}
	}
	return s, p, nil
}

// findRotor sets phases and rotor, or refuses a pattern that is no oscillator.
func (s *statorSearch) findRotor(ctx context.Context, oscillator pattern.Cells) (err error) {
	cells, err := s.listGiven(oscillator)
	if err != nil {
		return err
	}
	var shift grid.Point
	s.phases, shift, err = s.follow(ctx, cells)
	switch {
	case err != nil:
		return err
	case s.phases == nil && s.bounded:
		return refuse("a stator needs an oscillator, and on %s the pattern is not one with a period of up to %d", s.Rule.Grid().Describe(), maxGivenPeriod)
	case s.phases == nil:
		return refuse("a stator needs an oscillator, and the pattern is not one with a period of up to %d; 'life identify' says what it is", maxGivenPeriod)
	case shift != grid.Point{}:
		return refuse("a stator needs an oscillator, and the pattern is a spaceship")
	}
	lives := map[grid.Point]int{}
	for _, phase := range s.phases {
		for _, cell := range phase {
			lives[cell]++
		}
	}
	for cell, count := range lives {
		if count < len(s.phases) {
			s.rotor = append(s.rotor, cell)
		}
	}
	s.rotor = geometry.Sorted(s.rotor)
	if len(s.rotor) == 0 {
		return refuse("a stator needs an oscillator, and the pattern is a still life, which has no rotor")
	}
	return nil
}

func (s *statorSearch) encode(ctx context.Context) *encoding {
	e := &encoding{search: &s.satSearch}
	stator := constantLayer(s.box, nil)
	for number := range stator.lits {
		if stator.lits[number] != sat.False || s.rotor.Has(s.box.cell(number)) {
			continue
		}
		lit := e.NewVar()
		for _, t := range s.group {
			stator.lits[s.box.number(s.box.transformed(s.box.cell(number), t))] = lit
		}
	}
	var layers []layer
	for _, phase := range s.phases {
		l := layer{s.box, slices.Clone(stator.lits)}
		for _, cell := range s.rotor {
			l.lits[s.box.number(cell)] = sat.Constant(phase.Has(cell))
		}
		layers = append(layers, l)
	}
	e.setFirst(layers[0], "An oscillator with a given rotor")
	for generation, before := range layers {
		area := s.box.grown(1)
		if generation >= law.Of(s.Rule).MinPeriod() && !s.bounded { // further out, nothing is new
			area = boxAround(s.rotor).grown(1)
		}
		e.requireStep(ctx, generation, before, layers[(generation+1)%len(layers)].at, area)
	}
	e.breakSymmetry = func() { e.preferGreatest(layers...) }
	return e
}

// confirm checks that in each generation the rotor is as it was given, and the rest is as it was at first.
func (s *statorSearch) confirm(decoded []geometry.Cells) (Find, error) {
	phases, err := simulate(s.Rule, decoded[0], len(s.phases))
	stator := slices.DeleteFunc(slices.Clone(decoded[0]), s.rotor.Has)
	for generation, phase := range phases {
		rotor := slices.DeleteFunc(slices.Clone(s.phases[generation%len(s.phases)]), func(cell grid.Point) bool { return !s.rotor.Has(cell) })
		if !slices.Equal(phase, geometry.Sorted(append(rotor, stator...))) {
			return Find{}, errUnconfirmed
		}
	}
	for _, t := range s.group {
		for _, cell := range stator {
			if image := s.box.transformed(cell, t); !stator.Has(image) && !s.rotor.Has(image) {
				return Find{}, errUnconfirmed
			}
		}
	}
	return Find{phases: decoded}, err
}

func (*statorSearch) equivalents(f Find) iter.Seq[geometry.Cells] { return slices.Values(f.phases) }
