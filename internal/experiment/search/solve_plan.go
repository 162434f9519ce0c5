package search

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/geometry"
)

// In batches, a subproblem is split into cubes: the solutions in which some variables have given values. A batch is one
// cube, which a new solver has for a number of conflicts. If that is not enough, it names the variables to split it by.
const (
	roundBatches = 256
	splitters    = 2
)

// batchConflicts is a few seconds of work. It is a variable for the sake of tests.
var batchConflicts = 200_000

// A cube is literals that must all hold.
type cube = []sat.Lit

// A satPlan is the state of a search by SAT between two rounds.
type satPlan struct {
	Open      [][]cube   `json:"open"` // by subproblem: a stack of those that are left
	Solutions []solution `json:"solutions"`
	Minimal   bool       `json:"minimal"` // the least population has been proved

	problem problem // its finds are those of the solutions
	round   []satBatch
}

// A satBatch is the input of a batch.
type satBatch struct {
	Subproblem int        `json:"subproblem"`
	Cube       cube       `json:"cube"`
	Known      []solution `json:"known"`
	Improve    bool       `json:"improve"` // it seeks fewer cells than the known find has, and not another find
}

// A satResult is what a batch gives.
type satResult struct {
	Solution []geometry.Cells `json:"solution"`
	Open     bool             `json:"open"`     // the cube may have more,
	SplitBy  []sat.Lit        `json:"split_by"` // and is to be split by these variables
}

func (p problem) all() []subproblem { return slices.Concat(p.shortcuts, p.cases) }

// findsOf checks solutions that have been read, and returns their finds.
func (p problem) findsOf(solutions ...solution) (finds []Find, err error) {
	all, layers := p.all(), map[int][]layer{}
	for _, s := range solutions {
		if s.Subproblem < 0 || s.Subproblem >= len(all) {
			return nil, errNotOfTheSearch
		}
		if layers[s.Subproblem] == nil {
			layers[s.Subproblem] = all[s.Subproblem].encode(context.Background()).decoded()
		}
		if !slices.EqualFunc(layers[s.Subproblem], s.Phases, func(l layer, cells geometry.Cells) bool { return isList(cells) && l.holds(cells) }) {
			return nil, errNotOfTheSearch
		}
		f, err := p.confirmed(all[s.Subproblem], s.Phases)
		if err != nil {
			return nil, errWrongFind
		}
		finds = append(finds, f)
	}
	return finds, nil
}

// NewPlan returns the plan whose JSON was saved, or the first.
func (j SATJob) NewPlan(saved []byte) (job.Plan, error) {
	posed, err := j.pose()
	if err != nil {
		return nil, err
	}
	p := &satPlan{problem: posed}
	if saved == nil {
		p.openAll()
		p.Solutions = posed.given
	} else if err := json.Unmarshal(saved, p); err != nil {
		return nil, err
	} else if len(p.Open) != len(posed.all()) {
		return nil, errNotOfTheSearch
	}
	p.problem.finds, err = posed.findsOf(p.Solutions...)
	p.chooseRound()
	return p, err
}

func (p *satPlan) openAll() { p.Open = slices.Repeat([][]cube{{nil}}, len(p.problem.all())) }

func (p *satPlan) isImproving() bool { return p.problem.Minimise && !p.Minimal }

// shareLeft returns the share of the cases' assignments that is in open cubes.
func (p *satPlan) shareLeft() (share float64) {
	for _, c := range slices.Concat(p.Open[len(p.problem.shortcuts):]...) {
		share += math.Ldexp(1, -min(len(c), 1000))
	}
	return share / float64(len(p.problem.cases))
}

// chooseRound takes cubes from the top of each subproblem's stack in turn, so that all advance and the stacks stay short.
func (p *satPlan) chooseRound() {
	p.round = nil
	for depth, more := 0, true; more && len(p.round) < roundBatches; depth++ {
		more = false
		for number, stack := range p.Open {
			if depth < len(stack) {
				p.round = append(p.round, satBatch{number, stack[len(stack)-1-depth], p.Solutions, p.isImproving() && len(p.problem.finds) > 0})
				more = true
			}
		}
	}
}

func (p *satPlan) IsOver() bool {
	return p.shareLeft() == 0 || !p.isImproving() && len(p.problem.finds) >= max(p.problem.Count, 1)
}

func (p *satPlan) Batches() int { return len(p.round) }

func (p *satPlan) Input(batch int) string {
	text, _ := json.Marshal(p.round[batch]) // it is plain data
	return string(text)
}

// Ends is true of a find, since every later batch must know it.
func (p *satPlan) Ends(r job.Result) bool { return r.(satResult).Solution != nil }

func (p *satPlan) Next(_ context.Context, results []job.Result, _ int64) (job.Plan, error) {
	next := *p
	next.Open = slices.Clone(p.Open)
	for _, b := range p.round[:len(results)] {
		next.Open[b.Subproblem] = slices.Clip(next.Open[b.Subproblem][:len(next.Open[b.Subproblem])-1])
	}
	for i, result := range slices.Backward(results) {
		b, r := p.round[i], result.(satResult)
		if r.Open {
			next.Open[b.Subproblem] = append(next.Open[b.Subproblem], split(b.Cube, r.SplitBy)...)
		}
		if r.Solution != nil {
			if err := next.add(solution{b.Subproblem, r.Solution}); err != nil {
				return nil, err
			}
		}
	}
	if next.isImproving() && next.shareLeft() == 0 {
		next.Minimal = true
		if len(next.problem.finds) > 0 { // there may be others as small
			next.openAll()
		}
	}
	next.chooseRound()
	return &next, nil
}

// add takes in a solution, in place of the last one if the plan is improving on that.
func (p *satPlan) add(s solution) error {
	finds, err := p.problem.findsOf(s)
	if err != nil {
		return err
	}
	if p.isImproving() {
		p.Solutions, p.problem.finds = nil, nil
	}
	p.Solutions = append(slices.Clip(p.Solutions), s)
	p.problem.finds = slices.Concat(p.problem.finds, finds)
	return nil
}

// split returns a cube with each choice of values for some variables.
func split(c cube, variables []sat.Lit) []cube {
	if len(variables) == 0 {
		return []cube{c}
	}
	return slices.Concat(split(append(slices.Clip(c), variables[0]), variables[1:]), split(append(slices.Clip(c), -variables[0]), variables[1:]))
}

// NewWorker returns what solves cubes on one goroutine.
func (j SATJob) NewWorker(maxMemory int64) (job.Worker, error) {
	p, err := j.pose()
	return func(ctx context.Context, b job.Batch) (job.Result, error) {
		var input satBatch
		if err := json.Unmarshal([]byte(b.Input), &input); err != nil {
			return nil, err
		}
		// Splitting does not help a problem that is merely large, so that gets longer runs.
		conflicts := batchConflicts * (1 + int(p.gates)/2000) * (1 + len(input.Cube)/16)
		return p.runBatch(ctx, input, sat.Limits{Conflicts: conflicts, Memory: budget.OrDefault(maxMemory)})
	}, err
}

func (p problem) runBatch(ctx context.Context, b satBatch, limits sat.Limits) (r satResult, err error) {
	if err := limits.Memory.Check("the problem", p.formulaBytes); err != nil {
		return r, err
	}
	known, err := p.findsOf(b.Known...)
	if err != nil || b.Subproblem < 0 || b.Subproblem >= len(p.all()) || b.Improve && len(known) == 0 {
		return r, errNotOfTheSearch
	}
	a := attempt{subproblem: p.all()[b.Subproblem], cube: b.Cube}
	if b.Improve {
		err = a.improve(ctx, known[0].Population(), limits, func(Find) {})
	} else {
		_, err = a.findAnother(ctx, known, limits)
	}
	r.Solution, r.Open = a.solution, a.solution != nil && !b.Improve
	if errors.Is(err, sat.ErrGaveUp) {
		r.Open, r.SplitBy = true, a.session.Splitters(splitters, a.variables)
		return r, nil
	}
	return r, err
}

// ParseResult reads a result from another machine or a file. Its solution is checked when the round is over.
func (SATJob) ParseResult(_ job.Batch, data []byte) (job.Result, error) {
	var r satResult
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, err
	} else if len(r.SplitBy) > splitters {
		return nil, errNotOfTheSearch
	}
	return r, nil
}
