package search

import (
	"context"
	"errors"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
)

// Many generations at once are hard for a solver, and one is easy. So an ancestor is first sought as
// a chain of parents, each with few cells. That often finds one, but proves nothing if it does not.
const (
	maxChainWidth      = 32 // how many patterns are kept in each generation
	maxChainPopulation = 64 // of one that is kept
	chainParents       = 8  // how many are sought for each
	chainConflicts     = 1000
)

// giveAncestor gives the problem its first find, if the target repeats or a chain of parents leads to one.
func giveAncestor(ctx context.Context, p *problem) error {
	for _, guess := range []func(*parentSearch, context.Context) ([]geometry.Cells, error){(*parentSearch).earlierPhase, (*parentSearch).chain} {
		for number, sub := range p.cases {
			c := sub.(*parentSearch)
			ancestors, err := guess(c, ctx)
			if err != nil {
				return err
			}
			for _, cells := range ancestors {
				if f, err := p.confirmed(c, []geometry.Cells{cells}); err == nil && c.box.holds(cells) && c.box.preserves(cells, c.group) {
					p.finds, p.given = []Find{f}, []solution{{len(p.shortcuts) + number, f.phases}}
					return nil
				}
			}
		}
	}
	return nil
}

// earlierPhase returns the ancestor that the target has if it repeats.
func (s *parentSearch) earlierPhase(ctx context.Context) ([]geometry.Cells, error) {
	phases, shift, _ := s.follow(ctx, geometry.List(s.target)) // a target that is too large to follow may still have an ancestor
	if len(phases) == 0 {
		return nil, ctx.Err()
	}
	periods := (s.generations + len(phases) - 1) / len(phases)
	phase := phases[periods*len(phases)-s.generations]
	return []geometry.Cells{phase.Moved(geometry.Times(shift, -int64(periods)))}, nil
}

// chain returns some ancestors in the subproblem's box, fewest cells first.
func (s *parentSearch) chain(ctx context.Context) ([]geometry.Cells, error) {
	width := min(s.generations*s.generations/2, maxChainWidth)
	ancestors := []geometry.Cells{geometry.List(s.target)}
	for generation := s.generations - 1; generation >= 0; generation-- {
		children, seen := ancestors, map[string]bool{}
		ancestors = nil
		for _, child := range children {
			if len(seen) == width || len(child) > maxChainPopulation {
				break
			}
			key := orientationKey(child)
			if seen[key] {
				continue
			}
			seen[key] = true
			parents, err := s.smallParents(ctx, child, generation)
			if err != nil {
				return nil, err
			}
			ancestors = append(ancestors, parents...)
		}
		slices.SortStableFunc(ancestors, func(a, b geometry.Cells) int { return len(a) - len(b) })
	}
	return ancestors, nil
}

// smallParents returns a few parents, in a given generation. It allows them ever more cells, until it has enough.
func (s *parentSearch) smallParents(ctx context.Context, child geometry.Cells, generation int) (parents []geometry.Cells, err error) {
	limits := s.limits()
	limits.Conflicts = chainConflicts
	for most := len(child); most <= 2*len(child)+2 && len(parents) < chainParents; most += 1 + len(child)/4 {
		e := s.encodeNear(ctx, child, generation, most)
		if ctx.Err() != nil { // the formula may be incomplete
			return nil, ctx.Err()
		}
		for _, parent := range parents {
			e.exclude(parent)
		}
		for session := s.Solver.Open(&e.Formula); len(parents) < chainParents; {
			model, err := session.Solve(ctx, limits)
			if err != nil && !errors.Is(err, sat.ErrGaveUp) {
				return nil, err
			} else if model == nil {
				break
			}
			parent := e.decode(model)[0]
			parents = append(parents, parent)
			e.exclude(parent)
		}
	}
	return parents, nil
}

// encodeNear asks for a parent of at most so many cells, each of which touches one of the child's.
func (s *parentSearch) encodeNear(ctx context.Context, child geometry.Cells, generation, most int) *encoding {
	e := &encoding{search: &s.satSearch}
	e.first = e.newLayer(s.box, s.group)
	for number := range e.first.lits {
		if !isWithin(1, s.box.cell(number), child) {
			e.first.lits[number] = sat.False
		}
	}
	e.Between(e.first.lits, 1, most)
	e.requireStep(ctx, generation, e.first, func(cell grid.Point) sat.Lit { return sat.Constant(child.Has(cell)) }, s.constrainedArea(s.box))
	return e
}
