package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// SATOptions are what the searches by SAT have in common.
type SATOptions struct {
	Limits
	// Rule is nil for Life. If it has a bounded grid, that is the box.
	Rule          *rule.Rule
	Width, Height int
	Symmetry      Symmetry
	// The population of the generation that is returned; a MaxPopulation of 0 is no limit.
	MinPopulation, MaxPopulation int
	Count                        int // how many different finds are wanted; 0 means 1

	Solver sat.Solver
	// Export, if not nil, is given the whole problem as one formula before it is solved.
	Export func(*sat.Formula) error
	// Progress, if not nil, is told how many finds there are after each.
	Progress func(finds int)

	alwaysSolve bool // for tests: use the solver even on a small board
}

// A Find is a solution that a simulation has confirmed.
type Find struct {
	Pattern       *pattern.Pattern
	Shift         grid.Point // how far a spaceship moves in its period
	Apgcode, Name string     // of an oscillator or spaceship on the open plane; not all have a name

	phases []geometry.Cells // from generation 0 to the period; of a parent, generation 0 alone
}

// A subproblem is a part of a search that one formula covers: one box, symmetry group and direction.
type subproblem interface {
	// encode returns the formula, which is incomplete if ctx ends.
	encode(ctx context.Context) *encoding
	// confirm checks a solution of the formula by simulation.
	confirm(geometry.Cells) (Find, error)
	// equivalents yields every solution that would count as the same as an earlier find.
	equivalents(Find) iter.Seq[geometry.Cells]
}

// A satSearch is checked options, and what the subproblems of one search share.
type satSearch struct {
	SATOptions                    // MaxPopulation is never 0
	transitions  [2]*sat.Function // the rule, from even and from odd generations
	board        box              // the rule's grid, if bounded is true
	bounded      bool
	formulaBytes float64 // about what the largest subproblem takes; checkSize sets it
}

// newSATSearch checks the options, and compiles the rule.
func newSATSearch(o SATOptions) (s satSearch, err error) {
	o.MaxPopulation = cmp.Or(o.MaxPopulation, math.MaxInt32)
	g := o.Rule.Grid()
	tables, err := tablesOf(o.Rule)
	switch {
	case err != nil:
		return s, err
	case g.Edges() != grid.Open && !g.Bounded():
		return s, refuse("a search takes the open plane or a bounded board, and not %s", g.Describe())
	case o.MinPopulation > o.MaxPopulation:
		return s, refuse("no population is at least %d and at most %d", o.MinPopulation, o.MaxPopulation)
	}
	width, height := g.Size()
	s = satSearch{SATOptions: o, board: box{g.Corner(), int(width), int(height)}, bounded: g.Bounded()}
	s.transitions = [2]*sat.Function{{Table: tables[0][:]}, {Table: tables[1][:]}}
	if tables[0] == tables[1] { // so that the implicants are found only once
		s.transitions[1] = s.transitions[0]
	}
	return s, o.Solver.Check()
}

// checkSize sets formulaBytes, and refuses formulas that memory cannot hold before they are built.
func (s *satSearch) checkSize(b box, generations, cases int) error {
	cells := (float64(b.width) + 2) * (float64(b.height) + 2)
	literals := cells * float64(generations) * float64(max(s.transitions[0].Size(), s.transitions[1].Size())+16)
	literals += sat.BetweenSize(int(min(cells, math.MaxInt32)), s.MinPopulation, s.MaxPopulation)
	s.formulaBytes = sat.LitBytes * literals
	if s.Export != nil { // it needs all the cases at once
		literals *= float64(cases)
	}
	err := s.memory().Check(fmt.Sprintf("the problem for a box of %v", b), sat.LitBytes*literals)
	if err == nil && literals > math.MaxInt32 {
		return refuse("a box of %v over %d generations is more than a solver can number; take a smaller box, or fewer generations", b, generations)
	}
	return err
}

// prepare checks the size of the cases, the largest of which spans the given box and generations.
// Then it gives their disjunction to s.Export, if that is set.
func prepare[P subproblem](ctx context.Context, s *satSearch, cases []P, b box, generations int) error {
	if err := s.checkSize(b, generations, len(cases)); err != nil || s.Export == nil {
		return err
	}
	var formulas []*sat.Formula
	for _, c := range cases {
		formulas = append(formulas, &c.encode(ctx).Formula)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return s.Export(sat.Any(formulas...))
}

// A solverRun is a subproblem that is waiting for the solver.
type solverRun struct {
	subproblem
	isCase       bool // and not a shortcut
	maxConflicts int  // 0 is no limit
}

// solve collects finds from each subproblem in turn, until that has no more. Spare threads
// work ahead on later ones. The cases between them cover every solution. The shortcuts cover
// some and are much easier; if there are any, every subproblem first gets a brief run.
func solve[P subproblem](ctx context.Context, s *satSearch, cases, shortcuts []P) (r Result[Find], err error) {
	const briefConflicts = 5000 // and not a time, so that the finds are always the same
	var queue []solverRun
	if len(shortcuts) > 0 && s.Solver.HasConflictLimit() {
		for i, p := range slices.Concat(cases, shortcuts) {
			queue = append(queue, solverRun{p, i < len(cases), briefConflicts})
		}
	}
	for _, c := range cases {
		queue = append(queue, solverRun{c, true, 0})
	}
	workers := max(1, min(s.workers(), int(float64(s.memory())/s.formulaBytes)))
	openCases := len(cases)
	for len(r.Finds) < max(s.Count, 1) && openCases > 0 && err == nil {
		runs, known := slices.Clone(queue), r.Finds // the commits change both
		err = inOrder(ctx, workers, len(runs), func(ctx context.Context, _, task int) (commit, error) {
			run := runs[task]
			find, err := s.findAnother(ctx, run, known, s.memory()/budget.Bytes(min(workers, len(runs))))
			gaveUp := errors.Is(err, sat.ErrGaveUp)
			if err != nil && !gaveUp {
				return nil, err
			}
			return func() error {
				if find != nil {
					r.Finds = append(r.Finds, *find)
					return errStop // every later run must exclude it
				}
				queue = slices.DeleteFunc(queue, func(other solverRun) bool { return other == run || !gaveUp && other.subproblem == run.subproblem })
				if run.isCase && !gaveUp {
					openCases--
					return errStop // so that it is not run again without a limit
				}
				return nil
			}, nil
		})
		if s.Progress != nil {
			s.Progress(len(r.Finds))
		}
	}
	r.Complete = openCases == 0
	return r, ignoreCancellation(ctx, err)
}

// findAnother returns a solution that differs from the known finds, or nil if the run's subproblem has none.
func (s *satSearch) findAnother(ctx context.Context, run solverRun, known []Find, memory budget.Bytes) (*Find, error) {
	e := run.encode(ctx)
	for _, f := range known {
		for cells := range run.equivalents(f) {
			e.exclude(cells)
			if err := errors.Join(ctx.Err(), memory.Check("excluding what has been found", sat.LitBytes*float64(e.Size()))); err != nil {
				return nil, err
			}
		}
	}
	model, err := s.Solver.Solve(ctx, &e.Formula, sat.Limits{Memory: memory, Conflicts: run.maxConflicts})
	if model == nil {
		return nil, err
	}
	cells := e.decode(model)
	if len(cells) < max(s.MinPopulation, 1) || len(cells) > s.MaxPopulation {
		return nil, errUnconfirmed
	}
	f, err := run.confirm(cells)
	f.Pattern = patternOf(s.Rule, cells)
	return &f, err
}
