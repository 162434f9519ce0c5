package search

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A periodicSearch is the search for oscillators or spaceships. A copy with shift and group set is a subproblem.
type periodicSearch struct {
	satSearch
	box
	geometry.Velocity
	shift grid.Point           // the move in one period
	group []geometry.Transform // the symmetry of every phase
}

// Periodic looks for oscillators or spaceships: patterns that first recur after the
// velocity's period, moved by its distances in any direction. Every generation from 0 to
// the period fits in the box.
func Periodic(ctx context.Context, o SATOptions, v geometry.Velocity) (r Result[Find], err error) {
	s, p, err := posePeriodic(o, v)
	if err != nil {
		return r, err
	}
	if err := p.export(ctx); err != nil {
		return r, ignoreCancellation(ctx, err)
	}
	if s.bounded && s.area() <= maxEnumeratedCells && s.Solver.IsEmbedded() && !s.Minimise && !s.alwaysSolve {
		return s.enumerate(ctx, p.cases)
	}
	r, err = p.solve(ctx)
	classifier := objects.NewClassifier(o.Rule, 0)
	for i := 0; i < len(r.Finds) && !s.bounded; i++ {
		f := &r.Finds[i]
		f.Apgcode = classifier.Follow(f.phases[0], int64(v.Period)).Code()
		f.Name = classifier.Name(f.Apgcode)
	}
	return r, err
}

func posePeriodic(o SATOptions, v geometry.Velocity) (s *periodicSearch, p problem, err error) {
	base, err := newSATSearch(o)
	if err != nil {
		return nil, p, err
	}
	s = &periodicSearch{satSearch: base, box: base.board, Velocity: v}
	if !s.bounded {
		s.box = box{width: o.Width, height: o.Height}
	}
	switch {
	case s.width < 1 || s.height < 1:
		return nil, p, refuse("the search needs a box, with a width and a height of at least 1")
	case v.Period < 1:
		return nil, p, refuse("the period must be at least 1")
	case s.bounded && v.Far > 0:
		return nil, p, refuse("a spaceship needs open edges, and not %s", o.Rule.Grid().Describe())
	case v.Period%law.Of(o.Rule).MinPeriod() != 0:
		return nil, p, refuse("every period is even under %v, where empty space itself flashes on and off", o.Rule)
	}
	cases, err := s.cases()
	if err != nil {
		return nil, p, err
	}
	if err := s.checkSize(s.box, v.Period, len(cases)); err != nil {
		return nil, p, err
	}
	p = problem{satSearch: &s.satSearch, cases: subproblems(cases), shortcuts: subproblems(s.shortcuts(cases[0].unknowns()))}
	p.settings = func() SATJob { return SATJob{Search: "periodic", Velocity: v} }
	return s, p, nil
}

// cases returns a subproblem for each direction and symmetry group, leaving out the images of
// earlier ones. Travel along the shorter side comes first, since slow ships are most often wide and short.
func (s *periodicSearch) cases() (cases []*periodicSearch, err error) {
	groups, err := s.Symmetry.within(s.box)
	if err != nil {
		return nil, err
	}
	first := point(s.Far, s.Near)
	if s.width > s.height {
		first = point(s.Near, s.Far)
	}
	for _, direction := range geometry.D8 {
		for _, group := range groups {
			c := *s
			c.shift, c.group = direction.Apply(first), group
			changesShift := slices.ContainsFunc(group, func(t geometry.Transform) bool { return t.Apply(c.shift) != c.shift })
			if !changesShift && !slices.ContainsFunc(cases, c.isImageOf) {
				cases = append(cases, &c)
			}
		}
	}
	if len(cases) == 0 {
		return nil, refuse("nothing with the symmetry %v can move at %v: a spaceship can only be mirrored in its line of travel", s.Symmetry, s.Velocity)
	}
	return cases, nil
}

// isImageOf reports whether one of the box's symmetries takes another subproblem's shift and group to this one's.
func (s *periodicSearch) isImageOf(other *periodicSearch) bool {
	return slices.ContainsFunc(s.symmetriesOf(s.box), func(t geometry.Transform) bool {
		lacksConjugate := func(theirs geometry.Transform) bool {
			return !slices.ContainsFunc(s.group, func(ours geometry.Transform) bool { return theirs.Then(t) == t.Then(ours) })
		}
		return t.Apply(other.shift) == s.shift && len(other.group) == len(s.group) && !slices.ContainsFunc(other.group, lacksConjugate)
	})
}

// unknowns returns about how many variables a subproblem's cells take.
func (s *periodicSearch) unknowns() int { return s.area() * s.Period / len(s.group) }

// shortcuts returns subproblems in smaller boxes or with more symmetry, the smallest first. They
// are tried because a solver loses its way in a large box, however many small solutions that holds.
func (s *periodicSearch) shortcuts(fullUnknowns int) (all []*periodicSearch) {
	maxUnknowns := min(fullUnknowns/2, 600) // a brief run cannot hope to settle more
	symmetries := []Symmetry{s.Symmetry}
	if s.Symmetry.IsNone() {
		symmetries = append(symmetries, Symmetry{groups: [][]geometry.Transform{
			geometry.D2LeftRight, geometry.D2TopBottom, geometry.D2Diagonal, geometry.D2Antidiagonal,
			geometry.C2, geometry.C4, geometry.D4Axes, geometry.D4Diagonals, geometry.D8,
		}})
	}
	for _, b := range s.smallerBoxes() {
		for _, symmetry := range symmetries {
			smaller := *s
			smaller.box, smaller.Symmetry = b, symmetry
			cases, _ := smaller.cases() // a symmetry that does not suit gives none
			all = append(all, slices.DeleteFunc(cases, func(c *periodicSearch) bool { return c.unknowns() > maxUnknowns })...)
		}
	}
	slices.SortStableFunc(all, func(a, b *periodicSearch) int { return cmp.Compare(a.unknowns(), b.unknowns()) })
	return all
}

// smallerBoxes returns the search's own box, and some within it. Their sides are both odd
// and even, since the centre of a symmetry is a cell in one and between cells in the other.
func (s *periodicSearch) smallerBoxes() []box {
	boxes := []box{s.box}
	for _, side := range []int{5, 7, 8, 11, 12, 15, 16} {
		b := box{s.corner, min(side, s.width), min(side, s.height)}
		if s.bounded || !s.Symmetry.IsNone() { // the box must keep its centre
			spareX, spareY := (s.width-b.width+1)/2, (s.height-b.height+1)/2
			b = box{geometry.Plus(s.corner, point(spareX, spareY)), s.width - 2*spareX, s.height - 2*spareY}
		}
		// On a board the box must keep clear of the edges, to behave as on the plane.
		if !slices.Contains(boxes, b) && (!s.bounded || b.width < s.width && b.height < s.height) {
			boxes = append(boxes, b)
		}
	}
	return boxes
}

// encode requires each generation to follow from the one before, and the last to be the first one, shifted.
func (s *periodicSearch) encode(ctx context.Context) *encoding {
	e := &encoding{search: &s.satSearch}
	e.symmetries = slices.DeleteFunc(slices.Clone(s.symmetriesOf(s.box)), func(t geometry.Transform) bool { return !slices.Contains(s.group, t) })
	layers := make([]layer, s.Period+1)
	for generation := range s.Period {
		layers[generation] = e.newLayer(s.box, s.group)
	}
	// The first layer must fit in the box after its shift, too.
	for number := range layers[0].lits {
		if !s.contains(geometry.Plus(s.cell(number), s.shift)) {
			layers[0].lits[number] = sat.False
		}
	}
	layers[s.Period] = layer{box{geometry.Plus(s.corner, s.shift), s.width, s.height}, layers[0].lits}
	e.setFirst(layers[0], fmt.Sprintf("A pattern with period %d that moves by (%d, %d)", s.Period, s.shift.X, s.shift.Y))
	for generation, before := range layers[:s.Period] {
		e.requireStep(ctx, generation, before, layers[generation+1].at, s.grown(1))
	}
	// The pattern must not recur sooner. If it did, a prime number of shorter periods would make up the whole.
	common := geometry.GCD(int64(s.Period/law.Of(s.Rule).MinPeriod()), geometry.GCD(int64(s.Far), int64(s.Near)))
	for prime := int64(2); prime <= common; prime++ {
		if common%prime != 0 || !big.NewInt(prime).ProbablyPrime(0) {
			continue
		}
		shift := grid.Point{X: s.shift.X / prime, Y: s.shift.Y / prime}
		var differences []sat.Lit
		for cell := range s.cells { // generation 0 is still in the box after a part of its shift
			differences = append(differences, e.Differs(layers[s.Period/int(prime)].at(cell), layers[0].at(geometry.Minus(cell, shift))))
		}
		e.Add(differences...)
	}
	for _, side := range s.anchors() {
		e.Add(litsWithin(side, layers)...)
	}
	e.breakSymmetry = func() { s.preferGreatest(e, layers) }
	return e
}

// confirm checks that a solution stays in the box, and first recurs after the period, with the right shift.
func (s *periodicSearch) confirm(decoded []geometry.Cells) (Find, error) {
	cells := decoded[0]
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
		transforms = s.symmetriesOf(s.box)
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
	if geometry.IsPlainTorus(s.Rule.Grid()) {
		return box{s.board.transformed(grid.Point{}, t), s.board.width, s.board.height}
	} else if s.bounded { // next to an edge a pattern may behave differently, so each position is another find
		return box{s.board.transformed(grid.Point{}, t), 1, 1}
	}
	// All that the find covers, in the period that starts with this phase, must fit in the box.
	swept := append(slices.Concat(f.phases[:generation+1]...).Moved(f.Shift), slices.Concat(f.phases[generation:]...)...)
	around := boxAround(swept.Transformed(t))
	offsets := box{geometry.Minus(s.corner, around.corner), max(s.width-around.width+1, 0), max(s.height-around.height+1, 0)}
	if len(s.anchors()) < 2 || offsets.area() == 0 {
		return offsets
	}
	return box{s.frontCorner(offsets), 1, 1}
}
