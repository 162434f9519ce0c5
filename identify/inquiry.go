package identify

import (
	"cmp"
	"context"
	"math"
	"math/big"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// An inquiry watches one pattern, a generation at a time. Its methods return a nil
// verdict while there is none yet.
type inquiry struct {
	Limits
	ctx         context.Context
	start       *life.Universe // never stepped
	universe    *life.Universe
	now         int64
	populations []int64 // of each generation so far
	work        int64
	scatter     int64 // of the last frame
	span        int64 // the longer side of the pattern at the start

	space      space
	classifier *objects.Classifier // nil if the rule is not one for objects

	first, latest mark
	nextLook      int64 // the generation in which to look for a trend
	nextGrowth    int64 // and not for growth before this one
	window        int64 // in which objects failed to repeat at the last look
	hasGrown      bool  // in proportion to time, with nothing to explain it
	watchesAll    bool  // of the generations, before it calls that growth
}

// A mark is a generation that later ones are compared with.
type mark struct {
	frame
	generation int64
}

// maxSpan leaves room for sums of positions in an int64.
const maxSpan = 1 << 50

func newInquiry(ctx context.Context, p *pattern.Pattern, l Limits) (*inquiry, error) {
	watchesAll := l.Generations > 0 && l.Work == 0
	if l.Generations <= 0 {
		l.Generations, l.Work = defaultGenerations, cmp.Or(l.Work, defaultWork)
	}
	l.Work = cmp.Or(l.Work, math.MaxInt64/2)
	q := &inquiry{Limits: l, ctx: ctx, space: newSpace(p.Rule), nextLook: 32, watchesAll: watchesAll}
	placed := pattern.Pattern{Cells: p.Cells, Rule: p.Rule, Generation: p.Generation}
	if box := p.Cells.Bounds(); !box.Empty() {
		x, y := geometry.LocalOrigin(box.X, box.Y, p.Rule.Grid())
		placed.Cells = p.Cells.Translate(x.Neg(x), y.Neg(y))
		q.span = maxSpan
		if max(box.Width.BitLen(), box.Height.BitLen()) < 50 {
			q.span = max(box.Width.Int64(), box.Height.Int64())
		}
	}
	var err error
	if q.universe, err = life.NewContext(ctx, &placed, life.WithThreads(l.Threads), life.WithMaxMemory(l.MaxMemory/2)); err != nil {
		return nil, err
	}
	if objects.Supports(p.Rule) {
		q.classifier = objects.NewClassifier(p.Rule, int(q.universe.Generation().Bit(0)))
	}
	q.start, err = q.universe.Clone()
	return q, err
}

func (q *inquiry) watch() (*Verdict, error) {
	if population := q.universe.Population(); q.span == maxSpan || population.Cmp(big.NewInt(q.Work/listingWork/4)) > 0 {
		return &Verdict{Kind: Undecided}, nil
	}
	for {
		if v, err := q.observe(); v != nil || err != nil {
			return v, err
		}
		if q.now >= q.Generations || q.work >= q.Work {
			return q.lastLook()
		}
		if err := q.universe.Step(q.ctx, 1); err != nil {
			return nil, err
		}
		if q.now++; q.Progress != nil {
			q.Progress(q.now, min(1, max(float64(q.now)/float64(q.Generations), float64(q.work)/float64(q.Work))))
		}
	}
}

// What things cost, against stepping one live cell on tiles.
const (
	generationWork       = 300
	listingWork          = 4
	scatteredWork        = 4 // for each cell that is far from the one before
	scatteredListingWork = 150
	tracingWork          = 12
	generalWork          = 10
	leapingCells         = 4   // cost one, when they are not looked at on the way
	denseCells           = 100 // of the board, alive or not, cost one
)

func (q *inquiry) population() int64 { return q.populations[q.now] }

// observe looks at the current generation.
func (q *inquiry) observe() (*Verdict, error) {
	population := q.universe.Population().Int64()
	if population == 0 {
		return &Verdict{Kind: Dies, Proved: true, Lifespan: q.now}, nil
	}
	q.populations = append(q.populations, population)
	switch width, height := q.space.grid.Size(); {
	case q.universe.Engine() == "dense":
		q.work += generationWork + width*height/denseCells
	case q.classifier != nil && q.isOpen():
		q.work += generationWork + population + scatteredWork*q.scatter
	default:
		q.work += generationWork + generalWork*population
	}
	if v, err := q.compareWithMarks(); v != nil || err != nil || q.now < q.nextLook || q.now%2 == 1 {
		return v, err
	}
	q.nextLook = q.now + q.now/8
	return q.followTrend()
}

func (q *inquiry) isOpen() bool { return q.space.grid.Edges() == grid.Open }

// followTrend tests what the latest populations suggest.
func (q *inquiry) followTrend() (*Verdict, error) {
	steady := int(max(24, q.now/8))
	if trend, ok := objects.FindTrend(q.populations, 0, steady); ok {
		return q.trySettled(int64(trend.Period))
	}
	for degree := 1; degree <= 2 && !q.space.grid.Bounded() && q.now >= q.nextGrowth; degree++ {
		if trend, ok := objects.FindTrend(q.populations, degree, 2*steady); ok {
			return q.tryGrowth(trend)
		}
	}
	return nil, nil
}

// frameOf lists a universe's cells.
func (q *inquiry) frameOf(u *life.Universe) (frame, error) {
	p, err := u.Pattern()
	if err != nil {
		return frame{}, err
	}
	population := p.Cells.Population().Int64()
	if err := q.checkMemory(frameBytes * float64(population)); err != nil {
		return frame{}, err
	}
	f := newFrame(p.Cells)
	q.scatter = f.scatter()
	q.work += listingWork*population + scatteredListingWork*q.scatter
	return f, nil
}

func (q *inquiry) checkMemory(need float64) error {
	return (budget.OrDefault(q.MaxMemory) / 2).Check("identifying the pattern", need+16*float64(len(q.populations)))
}

// later returns a universe that is some generations ahead of another.
func (q *inquiry) later(u *life.Universe, generations int64) (*life.Universe, error) {
	clone, err := u.Clone()
	if err != nil {
		return nil, err
	}
	q.work += generations * (u.Population().Int64() / leapingCells)
	return clone, clone.Step(q.ctx, uint64(generations))
}

// A test is asked about a universe that stands in some generation.
type test func(u *life.Universe, generation int64) (bool, error)

// firstPassing returns the first generation from low to high that passes a test.
// High is known to pass, and so does each after one that passes.
func (q *inquiry) firstPassing(low, high int64, passes test) (int64, error) {
	base, at := q.start, int64(0)
	// The answer is usually near low, so the steps start small.
	for step := int64(0); low < high; step = 2*step + 1 {
		middle := low + min(step, (high-low)/2)
		u, err := q.later(base, middle-at)
		if err != nil {
			return 0, err
		}
		if passed, err := passes(u, middle); err != nil {
			return 0, err
		} else if passed {
			high = middle
		} else {
			base, at, low = u, middle, middle+1
		}
	}
	return low, nil
}
