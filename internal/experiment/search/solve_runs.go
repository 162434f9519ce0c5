package search

import (
	"context"
	"errors"
	"maps"
	"slices"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/sat"
)

// briefConflicts is the length of a subproblem's first run. It is not a time, so that the finds are always the same.
const briefConflicts = 2000

// A collector gathers the finds of a problem. Its cases and shortcuts are those that may have more.
type collector struct {
	problem
	wanted int
	// paused lets the solver go on, after a find or a limit, with all that it has learnt.
	paused map[subproblem]*attempt
}

// solve collects as many finds as are wanted, or all that there are.
func (p problem) solve(ctx context.Context) (r Result[Find], err error) {
	if (p.Store != nil || p.Runner != nil) && hasBatches {
		return p.solveInBatches(ctx)
	}
	c := collector{problem: p, wanted: max(p.Count, 1), paused: map[subproblem]*attempt{}}
	if p.Minimise {
		r.Minimal, err = c.minimise(ctx)
	}
	if err == nil {
		err = c.takeTurns(ctx)
	}
	r.Finds, r.Complete = c.finds, len(c.cases) == 0
	return r, ignoreCancellation(ctx, err)
}

func (c *collector) wantsMore() bool { return len(c.cases) > 0 && len(c.finds) < c.wanted }

// takeTurns gives the subproblems ever longer runs, so that a hard one does not hide the finds of an easy one.
// The cases get as long as the shortcuts do, taken together. Another solver would start afresh, so it has one such round at most.
func (c *collector) takeTurns(ctx context.Context) error {
	takesTurns := c.Solver.IsEmbedded() || c.Solver.HasConflictLimit() && len(c.shortcuts) > 0
	for conflicts := briefConflicts; takesTurns && c.wantsMore() && len(c.cases)+len(c.shortcuts) > 1; conflicts *= 2 {
		if err := c.collect(ctx, &c.shortcuts, conflicts); err != nil {
			return err
		}
		if err := c.collect(ctx, &c.cases, conflicts*max(1, len(c.shortcuts)/len(c.cases))); err != nil {
			return err
		}
		takesTurns = c.Solver.IsEmbedded()
	}
	return c.collect(ctx, &c.cases, 0)
}

// collect gives the solver each subproblem of a list, until it meets a limit on conflicts, or else has
// no more solutions and leaves the list. Spare threads work ahead on later ones.
func (c *collector) collect(ctx context.Context, list *[]subproblem, conflicts int) (err error) {
	for queue := slices.Clone(*list); err == nil && len(queue) > 0 && c.wantsMore(); {
		tasks, known, paused := queue, c.finds, maps.Clone(c.paused) // the commits change them
		limits, workers, maxPaused := c.share(len(tasks))
		limits.Conflicts = conflicts
		err = inOrder(ctx, workers, len(tasks), func(ctx context.Context, _, task int) (commit, error) {
			a := paused[tasks[task]]
			if a == nil {
				a = &attempt{subproblem: tasks[task]}
			}
			find, err := a.findAnother(ctx, known, limits)
			gaveUp := errors.Is(err, sat.ErrGaveUp)
			if err != nil && !gaveUp {
				return nil, err
			}
			return func() error {
				if find != nil {
					c.finds = append(c.finds, *find)
					c.paused = map[subproblem]*attempt{a.subproblem: a} // how far the others have got depends on the threads
					return errStop                                      // every later run must exclude it
				}
				queue = queue[1:]
				delete(c.paused, a.subproblem)
				if !gaveUp {
					*list = slices.DeleteFunc(slices.Clone(*list), func(p subproblem) bool { return p == a.subproblem })
				} else if len(c.paused) < maxPaused {
					c.paused[a.subproblem] = a
				}
				return nil
			}, nil
		})
		c.publish(func(p *SATProgress) { p.Finds = len(c.finds) })
	}
	return err
}

// share returns the limits for each of some runs, how many may go at once, and how many attempts may be kept between runs.
// The memory of a run does not depend on the threads, since it can change the solver's course.
func (c *collector) share(runs int) (limits sat.Limits, workers, maxPaused int) {
	limits = c.limits()
	open := len(c.cases) + len(c.shortcuts)
	if open == 1 {
		return limits, 1, 1
	}
	const learntBytes = 16 << 20 // enough for a solver to work well
	whole := float64(c.memory())
	each := min(whole, max(whole/float64(2*open), c.formulaBytes+learntBytes))
	room := int(whole / each)
	workers = min(c.workers(), runs, room-room/2)
	progress := limits.Progress
	limits.Progress = func(conflicts int64, _ float64) { progress(conflicts, 0) }
	limits.Memory = budget.Bytes(each)
	limits.Threads /= workers
	return limits, workers, room / 2
}

// minimise leaves the collector with one find, if there are any, and reports whether it has proved that none has fewer cells.
func (c *collector) minimise(ctx context.Context) (proved bool, err error) {
	first := *c
	first.wanted = 1
	err = first.takeTurns(ctx)
	c.problem, c.paused = first.problem, map[subproblem]*attempt{}
	for i := 0; err == nil && i < len(c.cases); i++ {
		c.publish(func(p *SATProgress) { p.Least = c.finds[0].Population() })
		a := attempt{subproblem: c.cases[i]}
		err = a.improve(ctx, c.finds[0].Population(), c.limits(), func(f Find) {
			c.finds = []Find{f}
			c.publish(func(p *SATProgress) { p.Least = f.Population() })
		})
	}
	return err == nil, err
}
