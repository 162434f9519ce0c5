package search

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"sync"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/experiment/job"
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
	Count                        int  // how many different finds are wanted; 0 means 1
	Minimise                     bool // only finds with the least population are wanted

	Solver sat.Solver
	// If there is a Store or a Runner, the search is done in batches, by the embedded solver. Its finds may then be others.
	Store  job.Store
	Runner job.Runner
	// Export, if not nil, is given the whole problem as one formula before it is solved.
	Export func(*sat.Formula) error
	// Progress, if not nil, is called often, and from one goroutine at a time.
	Progress func(SATProgress)

	alwaysSolve bool // for tests: use the solver even on a small board
}

// SATProgress says how far a search has got.
type SATProgress struct {
	Finds     int
	Least     int     // the population of the best find so far, if it is being minimised
	Conflicts int64   // of the embedded solver
	Share     float64 // of the assignments, which has been ruled out; 0 until one subproblem is left
}

// A meter gathers the progress of a search's threads.
type meter struct {
	sync.Mutex
	SATProgress
}

// publish changes the progress, and reports it.
func (s *satSearch) publish(change func(*SATProgress)) {
	s.meter.Lock()
	defer s.meter.Unlock()
	change(&s.meter.SATProgress)
	if s.Progress != nil {
		s.Progress(s.meter.SATProgress)
	}
}

// limits returns those of a solver that runs alone.
func (s *satSearch) limits() sat.Limits {
	return sat.Limits{Memory: s.memory(), Threads: s.workers(), Progress: func(conflicts int64, share float64) {
		s.publish(func(p *SATProgress) {
			p.Conflicts += conflicts
			p.Share = share
		})
	}}
}

// A Find is a solution that a simulation has confirmed.
type Find struct {
	Pattern       *pattern.Pattern
	Shift         grid.Point // how far a spaceship moves in its period
	Apgcode, Name string     // of an oscillator or spaceship on the open plane; not all have a name

	// Generations is how long the pattern of an eater takes to become the still life alone.
	Generations int

	phases []geometry.Cells // the first is what was solved for, whose population counts
}

// Population returns the number of cells that is limited or minimised: of an eater, that of the still life.
func (f Find) Population() int { return len(f.phases[0]) }

// A subproblem is a part of a search that one formula covers: one box, symmetry group and direction.
type subproblem interface {
	// encode returns the formula, which is incomplete if ctx ends.
	encode(ctx context.Context) *encoding
	// confirm checks a solution of the formula by simulation. It is given what the encoding decodes.
	confirm([]geometry.Cells) (Find, error)
	// equivalents yields every solution that would count as the same as an earlier find.
	equivalents(Find) iter.Seq[geometry.Cells]
}

// A satSearch is checked options, and what the subproblems of one search share.
type satSearch struct {
	SATOptions                      // MaxPopulation is never 0
	transitions    [2]*sat.Function // the rule, from even and from odd generations
	board          box              // the rule's grid, if bounded is true
	bounded        bool
	mayBeEmpty     bool // the empty pattern is an answer
	ruleSymmetries []geometry.Transform
	meter          *meter
	// checkSize sets these, to about what the largest subproblem has and takes.
	gates, formulaBytes float64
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
	s = satSearch{SATOptions: o, board: box{g.Corner(), int(width), int(height)}, bounded: g.Bounded(), meter: new(meter)}
	s.ruleSymmetries = objects.NewClassifier(o.Rule, 0).Symmetries()
	s.transitions = [2]*sat.Function{functionOf(tables[0]), functionOf(tables[1])}
	if tables[0] == tables[1] { // so that gates of all generations can be compared
		s.transitions[1] = s.transitions[0]
	}
	return s, o.Solver.Check()
}

// checkSize sets formulaBytes, and refuses formulas that memory cannot hold before they are built.
func (s *satSearch) checkSize(b box, generations, cases int) error {
	cells := (float64(b.width) + 2) * (float64(b.height) + 2)
	gates := cells * float64(generations)
	literals := 16*gates + sat.BetweenSize(int(min(cells, math.MaxInt32)), s.MinPopulation, s.MaxPopulation)
	if !s.Solver.IsEmbedded() || s.Export != nil { // the gates become clauses
		literals += gates * float64(max(s.transitions[0].Size(), s.transitions[1].Size()))
	}
	s.gates = gates
	s.formulaBytes = sat.LitBytes*literals + sat.GateBytes*gates
	if s.Export == nil { // which needs all the cases at once
		cases = 1
	}
	literals *= float64(cases)
	err := s.memory().Check(fmt.Sprintf("the problem for a box of %v", b), s.formulaBytes*float64(cases))
	if err == nil && literals > math.MaxInt32 {
		return refuse("a box of %v over %d generations is more than a solver can number; take a smaller box, or fewer generations", b, generations)
	}
	return err
}

// A solution is what has been decoded from a subproblem. These are numbered with the shortcuts first.
type solution struct {
	Subproblem int              `json:"subproblem"`
	Phases     []geometry.Cells `json:"phases"`
}

// A problem is a search that is ready to be solved.
type problem struct {
	*satSearch
	cases     []subproblem  // between them they have every solution
	shortcuts []subproblem  // they have some, and are easier
	finds     []Find        // so far
	given     []solution    // those of the finds that are known from the start
	settings  func() SATJob // returns those that are not in SATOptions
}

func subproblems[P subproblem](all []P) (converted []subproblem) {
	for _, p := range all {
		converted = append(converted, p)
	}
	return converted
}

// export gives the disjunction of the cases to p.Export, if that is set.
func (p problem) export(ctx context.Context) error {
	if p.Export == nil {
		return nil
	}
	var formulas []*sat.Formula
	for _, c := range p.cases {
		formulas = append(formulas, &c.encode(ctx).Formula)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return p.Export(sat.Any(formulas...))
}

// exportAndSolve is the whole of a search that has no steps of its own.
func (p problem) exportAndSolve(ctx context.Context) (r Result[Find], err error) {
	if err := p.export(ctx); err != nil {
		return r, ignoreCancellation(ctx, err)
	}
	return p.solve(ctx)
}

// confirmed checks what has been decoded from a solution of a subproblem.
func (s *satSearch) confirmed(p subproblem, phases []geometry.Cells) (Find, error) {
	population := len(phases[0])
	if population < s.MinPopulation || population > s.MaxPopulation || population == 0 && !s.mayBeEmpty {
		return Find{}, errUnconfirmed
	}
	f, err := p.confirm(phases)
	if f.Pattern == nil {
		f.Pattern = patternOf(s.Rule, phases[0])
	}
	return f, err
}
