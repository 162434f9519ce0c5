package sat

import (
	"context"
	"slices"

	"lifelab.example/life/internal/experiment/sat/cdcl"
)

// The work that the search for cores may do, as cdcl.Solver counts it.
const (
	coreWork   = 1 << 28 // to find one
	shrinkWork = 1 << 17 // to show that one can do without a literal
)

// An objective is a cost to be made least: floor, plus the weights of the terms that are true.
type objective struct {
	floor int
	terms []term
	best  int // the cost that a model must beat
}

// A term is a literal that has a cost. In a core, which is terms that cannot all be false, they have one weight.
type term struct {
	lit    Lit
	weight int
}

// Minimise gives found ever better models of the formula: each has fewer of the literals true than the last, and the first
// has fewer than a given number. If it returns nil, it has proved that there is no better one. It adds to the
// formula, and must be the session's first use.
func (s *Session) Minimise(ctx context.Context, lits []Lit, below int, l Limits, found func(Model) error) error {
	o := newObjective(lits, below)
	improve := func(m Model) error {
		if cost := m.count(lits); cost < o.best {
			o.best = cost
			return found(m)
		}
		return nil
	}
	if s.solver.IsEmbedded() {
		if err := s.start(ctx, l); err != nil {
			return err
		}
		if err := s.raiseFloor(ctx, o, l, improve); err != nil {
			return err
		}
	}
	return s.descend(ctx, o, l, improve)
}

func newObjective(lits []Lit, below int) *objective {
	open, certain := withoutConstants(lits)
	o := &objective{floor: certain, best: below}
	places := map[Lit]int{}
	for _, lit := range open {
		if _, known := places[lit]; !known {
			places[lit] = len(o.terms)
			o.terms = append(o.terms, term{lit: lit})
		}
		o.terms[places[lit]].weight++
	}
	return o
}

func (m Model) count(lits []Lit) (count int) {
	for _, lit := range lits {
		if m.Holds(lit) {
			count++
		}
	}
	return count
}

// descend asks for a model that beats the best, until there is none.
func (s *Session) descend(ctx context.Context, o *objective, l Limits, improve func(Model) error) error {
	var lits []Lit
	for _, t := range o.terms {
		lits = append(lits, slices.Repeat([]Lit{t.lit}, t.weight)...)
	}
	var atLeast []Lit
	for o.floor < o.best {
		if gap := o.best - o.floor; gap <= len(lits) {
			if atLeast == nil {
				if err := l.Memory.Check("counting the cells", LitBytes*BetweenSize(len(lits), 0, gap-1)); err != nil {
					return err
				}
				atLeast = s.formula.totalizer(lits, gap, true)
			}
			s.formula.Add(-atLeast[gap])
		}
		m, err := s.Solve(ctx, l)
		if m == nil {
			return err
		}
		if err := improve(m); err != nil {
			return err
		}
	}
	return nil
}

// raiseFloor moves cost from the terms to the floor, for as long as that is easy. It assumes that all terms are false. If some
// cannot be, it pays for one of them, and counts any more with new terms. This is Morgado, Dodaro and Marques-Silva's OLL.
func (e *embedded) raiseFloor(ctx context.Context, o *objective, l Limits, improve func(Model) error) error {
	solver := e.parts[0].Solver
	var cores [][]term // their new terms wait until the others can all be false, so that cores stay small
	for o.floor < o.best {
		if err := e.update(ctx, solver); err != nil {
			return err
		}
		if _, err := e.spareBytes(l.Memory); err != nil {
			return err
		}
		var assumptions []cdcl.Lit
		for _, t := range o.terms {
			assumptions = append(assumptions, e.lit(-t.lit))
		}
		before := solver.Conflicts
		answer, err := search(ctx, solver, coreWork, assumptions...)
		l.publish(solver.Conflicts-before, 0)
		if err != nil {
			return err
		}
		switch answer {
		case cdcl.Unsatisfiable:
			core, err := shrink(ctx, solver)
			if err != nil {
				return err
			}
			cores = append(cores, e.pay(o, core))
			continue
		case cdcl.Satisfiable:
			m, err := e.model(solver)
			if err != nil {
				return err
			}
			if err := improve(m); err != nil || o.floor >= o.best {
				return err
			}
		case cdcl.Undecided:
		}
		for _, core := range cores {
			e.countExcess(o, core)
		}
		cores = nil
		if answer == cdcl.Undecided {
			solver.Reset()
			break
		}
	}
	return nil
}

// shrink returns the solver's core, without the assumptions that it can quickly be shown not to need.
func shrink(ctx context.Context, solver *cdcl.Solver) ([]cdcl.Lit, error) {
	core := solver.Core()
	for _, lit := range slices.Clone(core) {
		place := slices.Index(core, lit)
		if place < 0 {
			continue
		}
		solver.Reset()
		answer, err := search(ctx, solver, shrinkWork, slices.Delete(slices.Clone(core), place, place+1)...)
		if err != nil {
			return nil, err
		} else if answer == cdcl.Unsatisfiable {
			core = solver.Core()
		}
	}
	solver.Reset()
	return core, nil
}

// pay moves the least weight of a core's terms from each of them, and adds it once to the floor. It returns what it has moved.
func (e *embedded) pay(o *objective, core []cdcl.Lit) (moved []term) {
	if len(core) == 0 { // there is no model at all
		o.floor = o.best
		return nil
	}
	var places []int
	weight := o.best - o.floor
	for i, t := range o.terms {
		if slices.Contains(core, e.lit(-t.lit)) {
			places = append(places, i)
			weight = min(weight, t.weight)
		}
	}
	for _, i := range places {
		o.terms[i].weight -= weight
		moved = append(moved, term{o.terms[i].lit, weight})
	}
	o.terms = slices.DeleteFunc(o.terms, func(t term) bool { return t.weight == 0 })
	o.floor += weight
	return moved
}

// countExcess adds a term for each true literal of a core after the first, for as many as a better model could have.
func (e *embedded) countExcess(o *objective, core []term) {
	var lits []Lit
	for _, t := range core {
		lits = append(lits, t.lit)
	}
	atLeast := e.formula.totalizer(lits, 1+o.best-o.floor, true)
	for _, lit := range atLeast[2 : len(atLeast)-1] {
		o.terms = append(o.terms, term{lit, core[0].weight})
	}
}
