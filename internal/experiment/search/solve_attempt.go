package search

import (
	"context"
	"errors"

	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
)

// An attempt is a subproblem in the hands of the solver.
type attempt struct {
	subproblem
	cube []sat.Lit // only solutions in which these hold are wanted

	encoding *encoding // nil until the attempt has begun
	session  *sat.Session
	// variables is how many the subproblem has by itself. Those after them depend on the finds.
	variables int
	excluded  int              // how many of the finds the formula excludes
	solution  []geometry.Cells // the last, as it was decoded
}

func (a *attempt) begin(ctx context.Context) error {
	e := a.encode(ctx)
	if ctx.Err() != nil { // the formula may be incomplete
		return ctx.Err()
	}
	if e.breakSymmetry != nil {
		e.breakSymmetry()
	}
	a.encoding, a.session, a.variables = e, e.search.Solver.Open(&e.Formula), e.Variables()
	for _, lit := range a.cube {
		if lit == 0 || max(int(lit), -int(lit)) > a.variables {
			return errNotOfTheSearch
		}
		e.Add(lit)
	}
	return nil
}

// findAnother returns a solution that differs from the known finds, or nil if there is none. If they are minimal, so is it.
func (a *attempt) findAnother(ctx context.Context, known []Find, limits sat.Limits) (*Find, error) {
	if a.encoding == nil {
		if err := a.begin(ctx); err != nil {
			return nil, err
		}
		if a.encoding.search.Minimise && len(known) > 0 {
			a.encoding.Between(a.encoding.first.lits, 0, known[0].Population())
		}
	}
	for e := a.encoding; a.excluded < len(known); a.excluded++ {
		for cells := range a.equivalents(known[a.excluded]) {
			e.exclude(cells)
			if err := errors.Join(ctx.Err(), limits.Memory.Check("excluding what has been found", sat.LitBytes*float64(e.Size()))); err != nil {
				return nil, err
			}
		}
	}
	model, err := a.session.Solve(ctx, limits)
	if model == nil {
		return nil, err
	}
	f, err := a.findOf(model)
	return &f, err
}

// improve gives found ever smaller finds, from below a population. If it returns nil, there is none smaller.
func (a *attempt) improve(ctx context.Context, below int, limits sat.Limits, found func(Find)) error {
	if err := a.begin(ctx); err != nil {
		return err
	}
	return a.session.Minimise(ctx, a.encoding.first.lits, below, limits, func(m sat.Model) error {
		f, err := a.findOf(m)
		if err == nil {
			found(f)
		}
		return err
	})
}

func (a *attempt) findOf(m sat.Model) (Find, error) {
	a.solution = a.encoding.decode(m)
	return a.encoding.search.confirmed(a, a.solution)
}
