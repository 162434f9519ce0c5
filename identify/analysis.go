package identify

import (
	"cmp"
	"context"
	"math"
	"math/big"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// An analysis watches one pattern. Its Run takes a sample in every generation, so Now
// is the generation. Its methods return a nil verdict while there is none yet.
type analysis struct {
	Limits
	settle.Run
	ctx      context.Context
	start    *life.Universe // the pattern as it was given; never stepped
	universe *life.Universe // the pattern in generation Now
	span     int64          // the longer side of the pattern at the start, up to maxSpan
	work     int64          // done so far, in the units of Limits.Work
	scatter  int64          // of the frame that was listed last

	space      space
	classifier *objects.Classifier // nil unless objects can be told apart under the rule

	outlook     outlook
	lookedAhead int64 // the furthest generation of any outlook

	first, latest  checkpoint // generation 0, and the last power of two
	nextLook       int64      // the first generation in which to look for a trend again
	nextGrowthLook int64      // the same, for a trend of growth
	hasGrown       bool       // linear growth has been seen, with no gun, puffer or rake to explain it
	watchesAll     bool       // such growth is reported only once all the Generations are watched
}

// maxSpan leaves room for sums of positions in an int64.
const maxSpan = 1 << 50

// What things cost, in units of stepping one live cell on tiles.
const (
	generationWork       = 300 // any generation, however small
	generalWork          = 10  // stepping a live cell where the rule or the edges rule out tiles
	scatteredWork        = 4   // extra, for stepping a cell that is far from the one before
	listingWork          = 4   // putting a cell in a frame
	scatteredListingWork = 150 // extra, for listing a cell that is far from the one before
	tracingWork          = 12  // following a cell for a generation, to separate objects
	generalTracingWork   = 36  // the same, under Generations or Larger than Life
	leapingCells         = 4   // this many cost one, when they are not looked at on the way
	denseCells           = 100 // this many of a dense board's cells, alive or not, cost one
)

func newAnalysis(ctx context.Context, p *pattern.Pattern, l Limits) *analysis {
	watchesAll := l.Generations > 0 && l.Work == 0
	if l.Generations <= 0 {
		l.Generations = defaultGenerations
		l.Work = cmp.Or(l.Work, defaultWork)
	}
	l.Work = cmp.Or(l.Work, math.MaxInt64/2)
	a := &analysis{Limits: l, ctx: ctx, space: newSpace(p.Rule), nextLook: 32, watchesAll: watchesAll}
	placed := pattern.Pattern{Cells: p.Cells, Rule: p.Rule, Generation: p.Generation}
	if box := p.Cells.Bounds(); !box.Empty() {
		x, y := geometry.LocalOrigin(box.X, box.Y, p.Rule.Grid())
		placed.Cells = p.Cells.Translate(x.Neg(x), y.Neg(y))
		a.span = maxSpan
		if max(box.Width.BitLen(), box.Height.BitLen()) < 50 {
			a.span = max(box.Width.Int64(), box.Height.Int64())
		}
	}
	a.universe = orAbort(life.NewContext(ctx, &placed, life.WithThreads(l.Threads), life.WithMaxMemory(l.MaxMemory/2)))
	a.start = orAbort(a.universe.Clone())
	if objects.Classifies(p.Rule) {
		a.classifier = objects.NewClassifier(p.Rule, int(a.universe.Generation().Bit(0)))
	}
	a.Start(a.universe.Population().Int64(), func() (int64, error) {
		abortOn(a.universe.Step(ctx, 1))
		return a.universe.Population().Int64(), nil
	})
	return a
}

// watch steps the pattern until there is a verdict, or a limit is reached.
func (a *analysis) watch() *Verdict {
	if a.span == maxSpan || a.universe.Population().Cmp(big.NewInt(a.Work/listingWork/4)) > 0 {
		return &Verdict{Kind: Undecided}
	}
	v := a.observe()
	if v == nil && a.work < a.Work {
		abortOn(a.Until(a.Generations, func() (stop bool, err error) {
			if a.Progress != nil {
				a.Progress(a.Now(), min(1, max(float64(a.Now())/float64(a.Generations), float64(a.work)/float64(a.Work))))
			}
			v = a.observe()
			return v != nil || a.work >= a.Work, nil
		}))
	}
	if v == nil {
		return a.lastLook()
	}
	return v
}

// observe counts the work of the current generation, and makes the checks that are due in it.
func (a *analysis) observe() *Verdict {
	now, population := a.Now(), a.Population()
	if population == 0 && !a.space.law.FillsEmptyBoard(a.space.grid) {
		return &Verdict{Kind: Dies, Proved: true, Lifespan: now}
	}
	switch width, height := a.space.grid.Size(); {
	case a.universe.Engine() == "line" || a.universe.Engine() == "blocks":
		a.work += generationWork + population
	case a.space.grid.Depth() > 0:
		a.work += generationWork + stepWork3D(a.space.grid, population)
	case a.universe.Engine() == "dense":
		a.work += generationWork + width*height/denseCells
	case a.canSeparate() && objects.Supports(a.start.Rule()):
		a.work += generationWork + population + scatteredWork*a.scatter
	default:
		a.work += generationWork + generalWork*population
	}
	if v := a.findCycle(); v != nil || now < a.nextLook || now%2 == 1 {
		return v
	}
	a.nextLook = now + now/8
	return a.followTrend()
}

// canSeparate reports whether the rule and the board let objects be followed apart from each other.
func (a *analysis) canSeparate() bool {
	return a.classifier != nil && a.space.grid.Edges() == grid.Open
}

// followTrend tests on the cells what the latest populations suggest: settled objects, or growth.
func (a *analysis) followTrend() *Verdict {
	steady := max(24, a.Now()/8)
	if trend, ok := a.FindTrend(0, steady); ok {
		if !a.canSeparate() {
			return nil
		}
		// The least window allows for gliders, whose population has period 1. The limit is made even.
		return a.trySettled(a.WidenWindow(4*trend.Period, a.Now()/16*2))
	}
	if a.space.grid.Bounded() || a.Now() < a.nextGrowthLook {
		return nil
	}
	for degree := 1; degree <= 2; degree++ {
		if trend, ok := a.FindTrend(degree, 2*steady); ok {
			return a.tryGrowth(trend)
		}
	}
	return nil
}

// frameOf lists a universe's cells, and counts the work.
func (a *analysis) frameOf(u *life.Universe) frame {
	cells := orAbort(u.Pattern()).Cells
	population := cells.Population().Int64()
	abortOn(a.checkMemory(frameBytes * float64(population)))
	f := a.space.frameAt(cells, u.Generation())
	a.scatter = f.scatter()
	a.work += listingWork*population + scatteredListingWork*a.scatter
	return f
}

// checkMemory returns an error unless the bytes needed, and the populations, fit in half of MaxMemory.
func (a *analysis) checkMemory(need float64) error {
	return (budget.OrDefault(a.MaxMemory) / 2).Check("identifying the pattern", need+16*float64(len(a.Populations)))
}

// later returns a copy of a universe, a given number of generations on, and counts the work.
func (a *analysis) later(u *life.Universe, generations int64) *life.Universe {
	clone := orAbort(u.Clone())
	a.work += generations * (u.Population().Int64() / leapingCells)
	abortOn(clone.Step(a.ctx, uint64(generations)))
	return clone
}

// firstPassing returns the first generation from low to high in which the pattern passes
// a test. It is known to pass in high, and in each generation after one in which it does.
func (a *analysis) firstPassing(low, high int64, passes func(u *life.Universe, generation int64) bool) int64 {
	base, baseGeneration := a.start, int64(0)
	// The answer is usually near low, so the steps start small.
	for step := int64(0); low < high; step = 2*step + 1 {
		middle := low + min(step, (high-low)/2)
		if u := a.later(base, middle-baseGeneration); passes(u, middle) {
			high = middle
		} else {
			base, baseGeneration = u, middle
			low = middle + 1
		}
	}
	return low
}
