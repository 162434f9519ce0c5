package sat

import (
	"cmp"
	"context"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/fault"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/experiment/sat/cdcl"
)

// The embedded solver works in rounds. A problem that lasts is split into parts, each a copy of the solver with one more
// variable fixed, and in a round every part does the same work. The splits depend only on the conflicts so
// far, so threads change nothing but how long a round takes. Work is counted as cdcl.Solver does.
const (
	pollWork  = 1 << 18 // between looks for cancellation: about a millisecond
	roundWork = 1 << 23
	maxParts  = 64
	// Each further part takes this many conflicts.
	minPartConflicts, partConflictsPerVariable = 20_000, 100
)

// An embedded is the state of the embedded solver in a session.
type embedded struct {
	*translation
	parts     []*part // between them they have every solution that is left
	conflicts int64   // of all parts so far
}

// A part is the assignments in which some variables have given values.
type part struct {
	*cdcl.Solver
	splits int // how many variables those are
	answer cdcl.Answer
}

func newEmbedded(ctx context.Context, f *Formula, memory budget.Bytes) (*embedded, error) {
	t, solver, err := translate(ctx, f, memory)
	if err != nil {
		return nil, err
	}
	return &embedded{translation: t, parts: []*part{{Solver: solver}}}, nil
}

// solve returns the solution of the first part to have one after a round, or nil if none has any.
func (e *embedded) solve(ctx context.Context, l Limits) (Model, error) {
	var solvers []*cdcl.Solver
	for _, p := range e.parts {
		solvers = append(solvers, p.Solver)
	}
	if err := e.update(ctx, solvers...); err != nil {
		return nil, err
	}
	for began := e.conflicts; len(e.parts) > 0; {
		if l.Conflicts > 0 && e.conflicts-began >= int64(l.Conflicts) {
			return nil, ErrGaveUp
		}
		spare, err := e.spareBytes(l.Memory)
		if err != nil {
			return nil, err
		}
		e.split(spare)
		before := e.conflicts
		if err := e.round(ctx, l); err != nil {
			return nil, err
		}
		e.parts = slices.DeleteFunc(e.parts, func(p *part) bool { return p.answer == cdcl.Unsatisfiable })
		l.publish(e.conflicts-before, e.shareDone())
		for _, p := range e.parts {
			if p.answer == cdcl.Satisfiable {
				return e.model(p.Solver)
			}
		}
	}
	return nil, nil
}

// round lets each part work.
func (e *embedded) round(ctx context.Context, l Limits) error {
	work := int64(roundWork)
	if l.Conflicts > 0 && len(e.parts) == 1 { // so that it is not passed by much
		work = pollWork
	}
	var group errgroup.Group
	group.SetLimit(max(l.Threads, 1))
	for _, p := range e.parts {
		e.conflicts -= p.Conflicts
		group.Go(func() error {
			return fault.Catch(func() (err error) {
				p.answer, err = search(ctx, p.Solver, work)
				return err
			})
		})
	}
	err := group.Wait()
	for _, p := range e.parts {
		e.conflicts += p.Conflicts
	}
	return err
}

// search is the solver's Search, but stops when ctx ends.
func search(ctx context.Context, s *cdcl.Solver, work int64, assumptions ...cdcl.Lit) (cdcl.Answer, error) {
	for limit := s.Work + work; s.Work < limit; {
		if err := parallel.Poll(ctx); err != nil {
			return cdcl.Undecided, err
		}
		if answer := s.Search(min(pollWork, work), assumptions...); answer != cdcl.Undecided {
			return answer, nil
		}
	}
	return cdcl.Undecided, nil
}

// split halves the largest parts, until there are as many as the conflicts so far have earned, or memory is short.
// A large problem earns them slowly: it may be only a long series of easy ones, which every part would have to solve.
func (e *embedded) split(spareBytes float64) {
	price := max(minPartConflicts, partConflictsPerVariable*int64(e.variables))
	for int64(len(e.parts)) < min(1+e.conflicts/price, maxParts) {
		p := slices.MinFunc(e.parts, func(a, b *part) int { return cmp.Compare(a.splits, b.splits) })
		spareBytes -= 4 * float64(p.Bytes()) // both halves will grow
		if spareBytes < 0 {
			return
		}
		p.splits++
		e.parts = append(e.parts, &part{Solver: p.Split(), splits: p.splits})
	}
}

// spareBytes returns how much memory is left. If there is none, the parts first forget what they have learnt.
func (e *embedded) spareBytes(memory budget.Bytes) (float64, error) {
	need := func() float64 {
		bytes := e.sharedBytes + 4*float64(len(e.formula.lits))
		for _, p := range e.parts {
			bytes += float64(p.Bytes())
		}
		return bytes
	}
	if need() > float64(memory) {
		for _, p := range e.parts {
			p.Forget()
		}
	}
	return float64(memory) - need(), memory.Check(Solver{}.String(), need())
}

// shareDone returns the share of all assignments that is in no part.
func (e *embedded) shareDone() float64 {
	share := 1.0
	for _, p := range e.parts {
		share -= math.Ldexp(1, -p.splits)
	}
	return max(share, 0)
}
