package search

import (
	"context"
	"iter"
	"slices"

	"lifelab.example/life/internal/ash"
	"lifelab.example/life/internal/budget"
	"lifelab.example/life/internal/sat"
	"lifelab.example/life/pattern"
)

// An Outcome says how a search ended.
type Outcome string

// The outcomes.
const (
	Found   Outcome = "found"
	None    Outcome = "none" // proved, within the search's bounds
	Timeout Outcome = "timeout"
)

// OutcomeOf sums up a search, given whether it looked everywhere.
func OutcomeOf(finds int, complete bool) Outcome {
	switch {
	case finds > 0:
		return Found
	case complete:
		return None
	}
	return Timeout
}

// An Answer is what a search by SAT found.
type Answer struct {
	Finds []*pattern.Pattern
	// Complete says that there are no others within the bounds.
	Complete bool
}

// Outcome sums the answer up.
func (a Answer) Outcome() Outcome { return OutcomeOf(len(a.Finds), a.Complete) }

// A judge checks what a puzzle gave, and returns all the answers that would count as the same.
type judge func(puzzle int, cells ash.Cells) (same iter.Seq[ash.Cells], err error)

// pose shows the problem to whoever asked for it.
func (q Question) pose(ctx context.Context, puzzles []*puzzle) error {
	if ctx.Err() != nil || q.Posed == nil {
		return ctx.Err() // a puzzle that was cut short is not the problem
	}
	var formulas []*sat.Formula
	for _, p := range puzzles {
		formulas = append(formulas, &p.Formula)
	}
	return q.Posed(sat.Any(formulas...))
}

// solve takes finds from the first puzzle until it has no more, and then from the next.
// Spare threads work ahead on later ones.
func (q Question) solve(ctx context.Context, puzzles []*puzzle, check judge) (a Answer, err error) {
	type solution struct {
		puzzle int
		model  sat.Model
	}
	spent := make([]bool, len(puzzles))
	for len(a.Finds) < max(q.Count, 1) && !a.Complete && err == nil {
		var found solution
		// The shares do not follow the threads, which would then decide whether a search fits.
		memory, settled := q.memory()/budget.Bytes(max(len(puzzles), 1)), slices.Clone(spent)
		err = inOrder(ctx, q.workers(), len(puzzles), func(ctx context.Context, _, task int) (s solution, err error) {
			if s.puzzle = task; !settled[task] {
				s.model, err = q.Solver.Solve(ctx, &puzzles[task].Formula, memory)
			}
			return s, err
		}, func(s solution) error {
			if found, spent[s.puzzle] = s, s.model == nil; s.model != nil {
				return errEnough
			}
			return nil
		})
		if a.Complete = !slices.Contains(spent, false); found.model != nil {
			err = q.take(&a, puzzles, found.puzzle, found.model, check)
		}
	}
	return a, unlessEnded(ctx, err)
}

// take adds a find to the answer, and keeps every puzzle from giving it again.
func (q Question) take(a *Answer, puzzles []*puzzle, from int, m sat.Model, check judge) error {
	cells := puzzles[from].read(m)
	same, err := check(from, cells)
	if err != nil {
		return err
	} else if len(cells) < max(q.MinPopulation, 1) || len(cells) > q.mostCells() {
		return errUnconfirmed
	}
	if a.Finds = append(a.Finds, &pattern.Pattern{Cells: cells.Pattern(), Rule: q.Rule}); q.Progress != nil {
		q.Progress(len(a.Finds))
	}
	if len(a.Finds) >= q.Count {
		return nil
	}
	for other := range same {
		size := 0
		for _, p := range puzzles {
			p.exclude(other)
			size += p.Size()
		}
		if err := q.memory().Check("excluding what has been found", sat.LitBytes*float64(size)); err != nil {
			return err
		}
	}
	return nil
}
