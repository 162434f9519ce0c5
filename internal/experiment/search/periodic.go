package search

import (
	"context"
	"fmt"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
)

// Periodic looks for oscillators or spaceships: patterns that first recur after the
// velocity's period, moved by its distances in any direction. Every generation from 0 to
// the period fits in the box.
func Periodic(ctx context.Context, q Question, v Velocity) (Answer, error) {
	steps, err := q.steps()
	if err != nil {
		return Answer{}, err
	}
	s := periodic{Question: q, steps: steps, period: v.Period, stride: strideOf(q.Rule), turns: objects.NewClassifier(q.Rule, 0).Symmetries()}
	if s.box, s.bounded = q.board(); !s.bounded {
		s.box = box{width: q.Width, height: q.Height}
	}
	switch {
	case s.width < 1 || s.height < 1 || v.Period < 1:
		return Answer{}, refuse("the box and the period must each be at least 1")
	case s.bounded && v.Far > 0:
		return Answer{}, refuse("a spaceship needs open edges, and not %s", q.Rule.Grid().Describe())
	case v.Period%s.stride != 0:
		return Answer{}, refuse("every period is even under %v, where empty space itself flashes on and off", q.Rule)
	}
	courses, err := s.courses(v)
	if err != nil {
		return Answer{}, err
	}
	p := plan{cases: approaches(courses)}
	if p.bytes, err = q.need(steps, s.box, v.Period, len(courses)); err != nil {
		return Answer{}, err
	} else if err := q.pose(ctx, p.cases); err != nil {
		return Answer{}, unlessEnded(ctx, err)
	}
	p.shortCuts = s.shortCuts(v, courses)
	return q.solve(ctx, p)
}

type periodic struct {
	Question
	box
	steps          [2]*sat.Function
	bounded        bool
	period, stride int                  // only generations a stride apart can be equal
	turns          []geometry.Transform // the rule's own
}

// A course is one way for a find to move, and the symmetry that it keeps on the way.
type course struct {
	*periodic
	shift grid.Point
	group []geometry.Transform
}

// courses returns the cases that need solving: no two are images of each other. Travel
// along the shorter side comes first, since slow ships are most often wide and short.
func (s *periodic) courses(v Velocity) (courses []course, err error) {
	groups, err := s.Symmetry.within(s.box)
	if err != nil {
		return nil, err
	}
	first := point(v.Far, v.Near)
	if s.width > s.height {
		first = point(v.Near, v.Far)
	}
	for _, direction := range square {
		for _, group := range groups {
			c := course{s, direction.Apply(first), group}
			steers := slices.ContainsFunc(group, func(t geometry.Transform) bool { return t.Apply(c.shift) != c.shift })
			if !steers && !slices.ContainsFunc(courses, func(known course) bool { return s.isImage(known, c) }) {
				courses = append(courses, c)
			}
		}
	}
	if len(courses) == 0 {
		return nil, refuse("nothing with the symmetry %v can move at %v: a spaceship can only be mirrored in its line of travel", s.Symmetry, v)
	}
	return courses, nil
}

// isImage reports whether a symmetry of both the rule and the box turns one course into another.
func (s *periodic) isImage(a, b course) bool {
	return slices.ContainsFunc(s.placeTurns(), func(t geometry.Transform) bool {
		lacks := func(inA geometry.Transform) bool {
			return !slices.ContainsFunc(b.group, func(inB geometry.Transform) bool { return inA.Then(t) == t.Then(inB) })
		}
		return t.Apply(a.shift) == b.shift && len(a.group) == len(b.group) && !slices.ContainsFunc(a.group, lacks)
	})
}

// placeTurns returns the turns about the box's centre that change neither the rule, the box nor how its edges are joined.
func (s *periodic) placeTurns() []geometry.Transform {
	g := s.Rule.Grid()
	if g.Shifted() || !slices.Contains([]grid.Edges{grid.Open, grid.Dead, grid.Torus}, g.Edges()) {
		return noSymmetry
	}
	board, _ := s.board()
	return slices.DeleteFunc(slices.Clone(s.turns), func(t geometry.Transform) bool { return !s.has(t) || !board.has(t) })
}

// anchored reports whether finds are pushed into the top-left corner, which spares the
// solver from ruling out each of them in every place.
func (s *periodic) anchored() bool { return !s.bounded && s.Symmetry.IsNone() }

func (c *course) puzzle(ctx context.Context) *puzzle {
	s, p := c.periodic, &puzzle{grid: c.Rule.Grid(), steps: c.steps}
	p.turns = slices.DeleteFunc(slices.Clone(s.placeTurns()), func(t geometry.Transform) bool { return !slices.Contains(c.group, t) })
	layers := make([]layer, s.period+1)
	for generation := range s.period {
		layers[generation] = p.newLayer(s.box, c.group)
	}
	for number := range layers[0].lits {
		if _, stays := s.number(geometry.Plus(s.cell(number), c.shift)); !stays {
			layers[0].lits[number] = sat.False
		}
	}
	layers[s.period] = layers[0]
	layers[s.period].corner = geometry.Plus(s.corner, c.shift)
	p.begin(layers[0], s.Question, fmt.Sprintf("A pattern with period %d that moves by (%d, %d)", s.period, c.shift.X, c.shift.Y))
	for generation, before := range layers[:s.period] {
		p.step(ctx, generation, before, layers[generation+1].at, s.grown(1))
	}
	for generation, shift := range s.shorterPeriods(c.shift) {
		var differences []sat.Lit
		for cell := range s.cells { // generation 0 is still in the box after a part of its shift
			differences = append(differences, p.Differs(layers[generation].at(cell), layers[0].at(geometry.Minus(cell, shift))))
		}
		p.Add(differences...)
	}
	if s.anchored() {
		for _, edge := range []box{{s.corner, s.width, 1}, {s.corner, 1, s.height}} {
			var touches []sat.Lit
			for cell := range edge.cells {
				for _, l := range layers {
					touches = append(touches, l.at(cell))
				}
			}
			p.Add(touches...)
		}
	}
	return p
}

// shorterPeriods yields each period and shift, a prime number of which would make up the whole.
func (s *periodic) shorterPeriods(shift grid.Point) func(func(int, grid.Point) bool) {
	return func(yield func(int, grid.Point) bool) {
		rest := geometry.GCD(int64(s.period/s.stride), geometry.GCD(max(shift.X, -shift.X), max(shift.Y, -shift.Y)))
		for prime := int64(2); prime <= rest; prime++ {
			if rest%prime == 0 && !yield(s.period/int(prime), grid.Point{X: shift.X / prime, Y: shift.Y / prime}) {
				return
			}
			for rest%prime == 0 {
				rest /= prime
			}
		}
	}
}
