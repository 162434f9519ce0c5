package search

import (
	"context"
	"errors"
	"slices"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/sat"
)

// An attempt is a subproblem in the hands of the solver.
type attempt struct {
	subproblem
	encoding *encoding
	session  *sat.Session
	excluded int // how many of the finds the formula excludes
}

// A collector gathers the finds of a search's subproblems.
type collector struct {
	*satSearch
	finds []Find
	cases []subproblem // those that may have more
	// latest is kept, so that the solver goes on from a find with all that it has learnt.
	latest *attempt
}

// solve collects finds from each subproblem in turn, until that has no more. The cases between them cover
// every solution. The shortcuts cover some and are much easier; if there are any, every subproblem first gets a brief run.
func solve[P subproblem](ctx context.Context, s *satSearch, cases, shortcuts []P) (Result[Find], error) {
	const briefConflicts = 5000 // and not a time, so that the finds are always the same
	c := collector{satSearch: s, cases: subproblems(cases)}
	var err error
	if len(shortcuts) > 0 && s.Solver.HasConflictLimit() {
		err = c.collect(ctx, subproblems(slices.Concat(cases, shortcuts)), briefConflicts)
	}
	if err == nil {
		err = c.collect(ctx, slices.Clone(c.cases), 0)
	}
	return Result[Find]{c.finds, len(c.cases) == 0}, ignoreCancellation(ctx, err)
}

func subproblems[P subproblem](all []P) (converted []subproblem) {
	for _, p := range all {
		converted = append(converted, p)
	}
	return converted
}

// wholeMachine returns the limits of a solver that runs alone, after a number of finds.
func (s *satSearch) wholeMachine(finds int) sat.Limits {
	return sat.Limits{Memory: s.memory(), Threads: s.workers(), Progress: func(conflicts int64, share float64) {
		s.publish(SATProgress{Finds: finds, Conflicts: conflicts, Share: share})
	}}
}

// collect gives the solver each subproblem in a queue, until it has no more solutions or a limit on
// conflicts is reached. Spare threads work ahead on later ones, unless the solver can use them itself.
func (c *collector) collect(ctx context.Context, queue []subproblem, conflicts int) (err error) {
	for err == nil && len(queue) > 0 && len(c.cases) > 0 && len(c.finds) < max(c.Count, 1) {
		tasks, known, latest := queue, c.finds, c.latest // the commits change them
		workers, limits := 1, c.wholeMachine(len(known))
		if conflicts > 0 || !c.Solver.IsEmbedded() {
			workers = max(1, min(c.workers(), len(tasks), int(float64(c.memory())/c.formulaBytes)))
			limits = sat.Limits{Memory: c.memory() / budget.Bytes(workers), Conflicts: conflicts}
		}
		c.latest = nil
		err = inOrder(ctx, workers, len(tasks), func(ctx context.Context, _, task int) (commit, error) {
			a := &attempt{subproblem: tasks[task]}
			if task == 0 && latest != nil && latest.subproblem == a.subproblem {
				a = latest
			}
			find, err := c.findAnother(ctx, a, known, limits)
			gaveUp := errors.Is(err, sat.ErrGaveUp)
			if err != nil && !gaveUp {
				return nil, err
			}
			return func() error {
				if find != nil {
					c.finds = append(c.finds, *find)
					c.latest = a
					return errStop // every later run must exclude it
				}
				queue = queue[1:]
				if !gaveUp {
					c.cases = slices.DeleteFunc(c.cases, func(p subproblem) bool { return p == a.subproblem })
				} else if len(c.cases) > 0 && c.cases[0] == a.subproblem {
					c.latest = a // it is the first to be run without a limit
				}
				if len(c.cases) == 0 {
					return errStop
				}
				return nil
			}, nil
		})
		c.publish(SATProgress{Finds: len(c.finds)})
	}
	return err
}

// findAnother returns a solution that differs from the known finds, or nil if the attempt's subproblem has none.
func (s *satSearch) findAnother(ctx context.Context, a *attempt, known []Find, limits sat.Limits) (*Find, error) {
	if a.encoding == nil {
		a.encoding = a.encode(ctx)
		a.session = s.Solver.Open(&a.encoding.Formula)
	}
	e := a.encoding
	for ; a.excluded < len(known); a.excluded++ {
		for cells := range a.equivalents(known[a.excluded]) {
			e.exclude(cells)
			if err := errors.Join(ctx.Err(), limits.Memory.Check("excluding what has been found", sat.LitBytes*float64(e.Size()))); err != nil {
				return nil, err
			}
		}
	}
	if ctx.Err() != nil { // the formula may be incomplete
		return nil, ctx.Err()
	}
	model, err := a.session.Solve(ctx, limits)
	if model == nil {
		return nil, err
	}
	cells := e.decode(model)
	if len(cells) < max(s.MinPopulation, 1) || len(cells) > s.MaxPopulation {
		return nil, errUnconfirmed
	}
	f, err := a.confirm(cells)
	f.Pattern = patternOf(s.Rule, cells)
	return &f, err
}
