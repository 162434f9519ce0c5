package search

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// EaterBounds say how far the reaction between an eater and its prey may go.
type EaterBounds struct {
	// Generations is how long it may last. For a spaceship, that is counted from the last generation before the box can affect it.
	Generations int
	// Margin is how far it may spread past the rectangle around the box and the prey.
	Margin int
}

// DefaultEaterBounds are the usual ones.
var DefaultEaterBounds = EaterBounds{Generations: 24, Margin: 3}

// An eaterSearch is the search for a still life that absorbs a pattern, its prey. A copy with a placement is a subproblem.
type eaterSearch struct {
	satSearch
	EaterBounds
	prey  []geometry.Cells // all its phases if it is a spaceship, and otherwise the given one
	shift grid.Point       // of a spaceship in its period
	box   box              // of the still life
	group []geometry.Transform
	placement
}

// Eater looks for still lifes in the options' box that absorb a pattern, in the orientation that it has, and are then whole again.
// A spaceship comes from far away, on any lane. Any other pattern starts anywhere that does not touch the still life.
// A find is the two together, but its population and symmetry are those of the still life.
func Eater(ctx context.Context, o SATOptions, prey pattern.Cells, bounds EaterBounds) (Result[Find], error) {
	p, err := poseEater(ctx, o, prey, bounds)
	if err != nil {
		return Result[Find]{}, ignoreCancellation(ctx, err)
	}
	return p.exportAndSolve(ctx)
}

func poseEater(ctx context.Context, o SATOptions, prey pattern.Cells, bounds EaterBounds) (p problem, err error) {
	base, err := newSATSearch(o)
	if err != nil {
		return p, err
	}
	s := &eaterSearch{satSearch: base, EaterBounds: bounds, box: box{width: o.Width, height: o.Height}}
	if _, err := stillLifeTable(o.Rule); err != nil {
		return p, err
	}
	switch {
	case s.bounded:
		return p, refuse("an eater needs open edges, and not %s", o.Rule.Grid().Describe())
	case o.Width < 1 || o.Height < 1 || bounds.Generations < 1 || bounds.Margin < 0:
		return p, refuse("the box and the generations must each be at least 1, and the margin at least 0")
	}
	groups, err := o.Symmetry.within(s.box)
	if err != nil {
		return p, err
	}
	if err := s.setPrey(ctx, prey); err != nil {
		return p, err
	}
	around := boxAround(geometry.Sorted(slices.Concat(s.prey...)))
	largest := box{width: o.Width + around.width, height: o.Height + around.height}.grown(2 + bounds.Margin)
	if err := s.checkSize(largest, bounds.Generations, 1); err != nil {
		return p, err
	}
	p.satSearch = &s.satSearch
	p.settings = func() SATJob {
		return SATJob{Search: "eater", Pattern: s.prey[0], Margin: bounds.Margin, Generations: bounds.Generations}
	}
	if p.cases, err = s.cases(groups); err != nil {
		return p, err
	}
	if err := s.checkSize(largest, bounds.Generations, len(p.cases)); err != nil {
		return p, err
	}
	p.shortcuts, err = s.shortcuts(groups)
	return p, err
}

// setPrey sets prey and shift, or refuses a pattern that needs no eater.
func (s *eaterSearch) setPrey(ctx context.Context, prey pattern.Cells) error {
	cells, err := s.listGiven(prey)
	if err != nil {
		return err
	}
	cells = cells.AtOrigin()
	if s.prey, s.shift, err = s.follow(ctx, cells); err != nil || s.shift != (grid.Point{}) {
		return err
	}
	s.prey = []geometry.Cells{cells}
	return nil
}

// cases returns a subproblem for each placement and symmetry group.
func (s *eaterSearch) cases(groups [][]geometry.Transform) (cases []subproblem, err error) {
	placements, err := s.placements()
	for _, place := range placements {
		for _, group := range groups {
			c := *s
			c.placement, c.group = place, group
			cases = append(cases, &c)
		}
	}
	return cases, err
}

// shortcuts returns the subproblems of smaller boxes and shorter reactions, which are easier and give neater eaters.
func (s *eaterSearch) shortcuts(groups [][]geometry.Transform) (all []subproblem, err error) {
	previous := eaterSearch{}
	for _, step := range []struct{ side, generations int }{{4, 12}, {6, 12}, {8, 16}, {12, 16}} {
		smaller := *s
		smaller.Generations = min(step.generations, s.Generations)
		if s.Symmetry.IsNone() {
			smaller.box = box{width: min(step.side, s.box.width), height: min(step.side, s.box.height)}
		}
		isSame := func(other *eaterSearch) bool {
			return smaller.box == other.box && smaller.Generations == other.Generations
		}
		if isSame(s) || isSame(&previous) {
			continue
		}
		previous = smaller
		cases, err := smaller.cases(groups)
		if err != nil {
			return nil, err
		}
		all = append(all, cases...)
	}
	return all, nil
}

// start returns the prey where the formula begins.
func (s *eaterSearch) start() geometry.Cells { return s.prey[s.phase].Moved(s.offset) }

func (s *eaterSearch) encode(ctx context.Context) *encoding {
	e := &encoding{search: &s.satSearch}
	prey := s.start()
	still := e.newLayer(s.box, s.group)
	e.setFirst(still, fmt.Sprintf("A still life that absorbs a pattern at (%d, %d)", s.offset.X, s.offset.Y))
	e.requireStep(ctx, 0, still, still.at, s.box.grown(1))
	disturbed := boxAround(prey)
	arena := boxAround(geometry.Sorted(append(s.box.corners(), prey...))).grown(s.Margin)
	now := constantLayer(arena, prey)
	for cell := range s.box.cells {
		if isWithin(1, cell, prey) {
			e.Add(-still.at(cell))
		} else {
			now.lits[arena.number(cell)] = still.at(cell)
		}
	}
	for generation := 1; generation <= s.Generations && ctx.Err() == nil; generation++ {
		disturbed = disturbed.grown(1)
		next := constantLayer(arena, nil)
		for cell := range arena.cells {
			next.lits[arena.number(cell)] = still.at(cell)
			if generation < s.Generations && disturbed.contains(cell) {
				next.lits[arena.number(cell)] = e.NewVar()
			}
		}
		e.requireStep(ctx, 0, now, func(cell grid.Point) sat.Lit {
			if !disturbed.contains(cell) {
				return unconstrained
			}
			return next.at(cell)
		}, arena.grown(1))
		now = next
	}
	return e
}

// confirm checks that the still life is still, and that it alone is left after the prey, in its given phase, has met it.
func (s *eaterSearch) confirm(decoded []geometry.Cells) (Find, error) {
	still := decoded[0]
	if err := confirmStep(s.Rule, still, still); err != nil {
		return Find{}, err
	}
	both := geometry.Sorted(slices.Concat(still, s.prey[0].Moved(s.offset)))
	phases, err := simulate(s.Rule, both, s.phase+s.Generations)
	recovery := slices.IndexFunc(phases, func(phase geometry.Cells) bool { return slices.Equal(phase, still) })
	if err == nil && (recovery < 0 || !s.box.holds(still) || len(both) != len(still)+len(s.prey[0])) {
		err = errUnconfirmed
	}
	return Find{Pattern: patternOf(s.Rule, both), Generations: recovery, phases: decoded}, err
}

// equivalents yields a find's still life in every position in the box.
func (s *eaterSearch) equivalents(f Find) iter.Seq[geometry.Cells] {
	return func(yield func(geometry.Cells) bool) {
		cells := f.phases[0].AtOrigin()
		around := boxAround(cells)
		for offset := range (box{s.box.corner, max(s.box.width-around.width+1, 0), max(s.box.height-around.height+1, 0)}).cells {
			if !yield(cells.Moved(offset)) {
				return
			}
		}
	}
}
