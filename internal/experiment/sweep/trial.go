package sweep

import (
	"context"

	"lifelab.example/life"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// An Outcome is how a run ended.
type Outcome string

// The outcomes. The first three are settled.
const (
	Died   Outcome = "died"
	Froze  Outcome = "froze"
	Cycled Outcome = "cycled" // with oscillators, or spaceships that hit nothing
	Active Outcome = "active" // at the limit
)

// Outcomes lists them all.
var Outcomes = []Outcome{Died, Froze, Cycled, Active}

// A Run is what became of one soup.
type Run struct {
	Outcome Outcome `json:"outcome"`
	// Generations is the first from which the run repeats, or else the limit.
	Generations int64 `json:"generations"`
	// Population is that of this generation, and Changes is how many cells differ in the next.
	// Where a rule has two steps, Changes is the mean of both, rounded up.
	Population int64 `json:"population"`
	Changes    int64 `json:"changes"`
}

// A trial is all that a run needs but its seed.
type trial struct {
	Point
	rule             *rule.Rule
	limit, maxMemory int64
	collisions       []uint64 // hashes that two different boards had
}

// run makes the soup with a seed, and runs it until it settles or reaches the limit.
func (t trial) run(ctx context.Context, seed int64) (Run, error) {
	soup, err := pattern.Soup{Width: t.Width, Height: t.Height, Depth: t.rule.Grid().Depth(), Density: t.Density, Seed: uint64(seed), MaxMemory: t.maxMemory}.Cells(ctx)
	if err != nil {
		return Run{}, err
	}
	if t.hasChance() {
		return t.runByChance(ctx, quad.Tree(soup), seed)
	}
	if t.rule.Grid().Bounded() {
		return t.runOnBoard(ctx, quad.Tree(soup))
	}
	return t.runOnPlane(ctx, &pattern.Pattern{Cells: soup, Rule: t.rule})
}

// runOnPlane has identify find the lifespan, since on the plane escaping spaceships keep the whole from ever repeating.
func (t trial) runOnPlane(ctx context.Context, p *pattern.Pattern) (Run, error) {
	// It takes a while after a run has settled to see that it has.
	v, err := identify.Limits{Generations: t.limit + t.limit/4 + 128, Threads: 1, MaxMemory: t.maxMemory}.Pattern(ctx, p)
	if err != nil {
		return Run{}, err
	}
	settled, generations := v.Proved && v.Lifespan <= t.limit, t.limit
	if settled {
		generations = v.Lifespan
	}
	u, err := life.NewContext(ctx, p, life.WithThreads(1), life.WithMaxMemory(t.maxMemory))
	if err != nil {
		return Run{}, err
	}
	var last []quad.Tree
	for _, step := range []int64{generations, 1, 1}[:1+t.distinctSteps()] {
		if err := u.Step(ctx, uint64(step)); err != nil {
			return Run{}, err
		}
		if p, err = u.Pattern(); err != nil {
			return Run{}, err
		}
		last = append(last, quad.Tree(p.Cells))
	}
	return newRun(settled, generations, last), nil
}

// distinctSteps returns how many different steps the rule makes in turn: 1 or 2.
func (t trial) distinctSteps() int {
	if law.Of(t.rule).HasTwoSteps() {
		return 2
	}
	return 1
}

// newRun sums up a run from its last generation, and those after each of the rule's distinct steps.
func newRun(settled bool, generations int64, last []quad.Tree) Run {
	r := Run{Active, generations, last[0].Population().Int64(), 0}
	for i, next := range last[1:] {
		r.Changes += last[i].Differences(next).Int64()
	}
	steps := int64(len(last) - 1)
	r.Changes = (r.Changes + steps - 1) / steps
	if settled {
		r.Outcome = r.settledOutcome()
	}
	return r
}

// settledOutcome returns the outcome of a run that is known to have settled.
func (r Run) settledOutcome() Outcome {
	switch {
	case r.Population == 0 && r.Changes == 0: // on a ring, an empty generation may be followed by a full one
		return Died
	case r.Changes == 0:
		return Froze
	}
	return Cycled
}
