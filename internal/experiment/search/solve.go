package search

import (
	"context"
	"errors"
	"iter"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// An Answer is what a search by SAT found.
type Answer struct {
	Finds []*pattern.Pattern
	// Complete says that there are no others within the bounds.
	Complete bool
}

// Outcome sums the answer up.
func (a Answer) Outcome() Outcome { return OutcomeOf(len(a.Finds), a.Complete) }

// A find is an answer to a puzzle, and what a run has shown of it.
type find struct {
	phases []geometry.Cells // from generation 0
	shift  grid.Point
}

// An approach is one way to put a question, or a part of it, to a solver.
type approach interface {
	// puzzle is not whole if ctx ends.
	puzzle(ctx context.Context) *puzzle
	// check runs what the puzzle gave.
	check(geometry.Cells) (find, error)
	// same yields all that the puzzle could give which would count as an earlier find.
	same(find) iter.Seq[geometry.Cells]
}

// A plan is the approaches to a question.
type plan struct {
	// cases between them hold every answer.
	cases []approach
	// shortCuts hold some, and are much easier. They get a brief try.
	shortCuts []approach
	bytes     float64 // what the largest puzzle needs
}

// briefTry is a number of conflicts, and not a time, so that every run finds the same.
const briefTry = 5000

// pose shows the problem to whoever asked for it.
func (q Question) pose(ctx context.Context, cases []approach) error {
	if q.Posed == nil {
		return nil
	}
	var formulas []*sat.Formula
	for _, c := range cases {
		formulas = append(formulas, &c.puzzle(ctx).Formula)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return q.Posed(sat.Any(formulas...))
}

// A try is an approach, and how far to go with it.
type try struct {
	approach
	conflicts int // 0 is to the end
}

// tries puts first a brief look at each case, which settles most small questions.
func (p plan) tries(s sat.Solver) (tries []try) {
	if len(p.shortCuts) > 0 && s.HasConflictLimit() {
		for _, a := range slices.Concat(p.cases, p.shortCuts) {
			tries = append(tries, try{a, briefTry})
		}
	}
	for _, a := range p.cases {
		tries = append(tries, try{a, 0})
	}
	return tries
}

// solve takes finds from the first try until it has no more, and then from the next.
// Spare threads work ahead on later ones.
func (q Question) solve(ctx context.Context, p plan) (a Answer, err error) {
	type result struct {
		try
		found  *find
		gaveUp bool
	}
	var finds []find
	tries, open := p.tries(q.Solver), slices.Clone(p.cases)
	workers := max(1, min(q.workers(), int(float64(q.memory())/p.bytes)))
	for len(finds) < max(q.Count, 1) && len(open) > 0 && err == nil {
		left, known := slices.Clone(tries), finds
		err = inOrder(ctx, workers, len(left), func(ctx context.Context, _, task int) (r result, err error) {
			r.try = left[task]
			if r.found, err = q.attempt(ctx, r.try, known, q.memory()/budget.Bytes(min(workers, len(left)))); errors.Is(err, sat.ErrGaveUp) {
				r.gaveUp, err = true, nil
			}
			return r, err
		}, func(r result) error {
			if r.found != nil {
				finds = append(finds, *r.found)
				return errEnough
			}
			tries = slices.DeleteFunc(tries, func(t try) bool { return t == r.try || t.approach == r.approach && !r.gaveUp })
			if !r.gaveUp && slices.Contains(open, r.approach) {
				open = slices.DeleteFunc(open, func(a approach) bool { return a == r.approach })
				return errEnough // so that it is not tried again at length
			}
			return nil
		})
		if q.Progress != nil {
			q.Progress(len(finds))
		}
	}
	for _, f := range finds {
		a.Finds = append(a.Finds, &pattern.Pattern{Cells: pattern.Cells(f.phases[0].Tree()), Rule: q.Rule})
	}
	a.Complete = len(open) == 0
	return a, unlessEnded(ctx, err)
}

// attempt returns a find that is new, or nil if the try's puzzle has none.
func (q Question) attempt(ctx context.Context, t try, known []find, memory budget.Bytes) (*find, error) {
	p := t.puzzle(ctx)
	for _, f := range known {
		for cells := range t.same(f) {
			p.exclude(cells)
			if err := errors.Join(ctx.Err(), memory.Check("excluding what has been found", sat.LitBytes*float64(p.Size()))); err != nil {
				return nil, err
			}
		}
	}
	model, err := q.Solver.Solve(ctx, &p.Formula, sat.Limits{Memory: memory, Conflicts: t.conflicts})
	if model == nil {
		return nil, err
	}
	cells := p.read(model)
	if len(cells) < max(q.MinPopulation, 1) || len(cells) > q.mostCells() {
		return nil, errUnconfirmed
	}
	f, err := t.check(cells)
	return &f, err
}
