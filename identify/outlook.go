package identify

import (
	"errors"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/hash"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// An outlook is the pattern's far future, as HashLife finds it: samples at 1, 2, 4 and so on
// generations after the first, taken as they are asked for. It ends at a horizon, or when HashLife has
// made a fixed number of nodes, which is the same on every machine.
type outlook struct {
	samples []sample
	engine  engine.Engine // at the last sample; nil once the outlook has ended
}

// A sample is the pattern in one generation.
type sample struct {
	generation int64
	cells      quad.Tree
}

const (
	// The horizon leaves a slow spaceship time to cross the pattern many times.
	minHorizon, horizonPerSpan = 1 << 24, 1024
	// HashLife may fill a byte for so many units of Limits.Work, up to a limit.
	workPerHashByte, maxHashBytes = 16, 24 << 20
)

// startHashLife returns HashLife at a sample, or nil if it cannot run the rule on its board or has no room.
func (a *analysis) startHashLife(s sample) engine.Engine {
	l := law.Of(a.start.Rule())
	if a.space.grid.Edges() != grid.Open || hash.Kind.Refuses(l, a.space.grid) != "" {
		return nil
	}
	e, err := hash.Kind.New(a.ctx, s.cells, engine.Config{
		Law: l, Parity: int(a.start.Generation().Bit(0)) ^ int(s.generation&1), Threads: 1, StopWhenFull: true,
		Memory: min(budget.Bytes(a.Work/workPerHashByte), maxHashBytes, budget.OrDefault(a.MaxMemory)/4),
	})
	if !fits(err) {
		return nil
	}
	return e
}

// fits reports whether there is no error, and ends the analysis on any but a full memory.
func fits(err error) bool {
	if !errors.Is(err, budget.ErrExceeded) {
		abortOn(err)
	}
	return err == nil
}

// advance steps an engine, which may be nil, on from the sample that it is at.
func (a *analysis) advance(e engine.Engine, from sample, generations int64) (to sample, ok bool) {
	if e == nil {
		return to, false
	}
	_, err := e.Step(a.ctx, big.NewInt(generations))
	if err == nil {
		to.cells, err = e.Cells()
	}
	to.generation = from.generation + generations
	return to, fits(err)
}

// leap returns the pattern some generations after a sample, if HashLife has room to find it.
func (a *analysis) leap(from sample, generations int64) (sample, bool) {
	return a.advance(a.startHashLife(from), from, generations)
}

// future yields the outlook's samples that are still to come. It starts a new outlook if there are none.
func (a *analysis) future(yield func(index int, s sample) bool) {
	o := &a.outlook
	if len(o.samples) == 0 || o.engine == nil && a.last().generation <= a.Now() {
		now := sample{a.Now(), quad.Tree(orAbort(a.universe.Pattern()).Cells)}
		*o = outlook{[]sample{now}, a.startHashLife(now)}
	}
	for i := 0; i < len(o.samples) || a.extendOutlook(); i++ {
		if o.samples[i].generation > a.Now() && !yield(i, o.samples[i]) {
			return
		}
	}
}

// last returns the outlook's furthest sample.
func (a *analysis) last() sample { return a.outlook.samples[len(a.outlook.samples)-1] }

// extendOutlook adds a sample twice as far off as the last, and reports whether it could.
func (a *analysis) extendOutlook() bool {
	o := &a.outlook
	distance := a.last().generation - o.samples[0].generation
	if distance >= max(minHorizon, horizonPerSpan*a.span) {
		o.engine = nil
	}
	next, ok := a.advance(o.engine, a.last(), max(distance, 1))
	if !ok {
		o.engine = nil
		return false
	}
	o.samples = append(o.samples, next)
	a.lookedAhead = max(a.lookedAhead, next.generation)
	return true
}

// follows reports whether a sample has the population that a trend, found in this generation, predicts.
func (a *analysis) follows(s sample, trend settle.Trend) bool {
	return s.cells.Population().Cmp(trend.PredictAfter(s.generation-a.Now())) == 0
}

// firstBreak returns the index of the outlook's first sample that does not follow a trend, or 0 if they all do.
func (a *analysis) firstBreak(trend settle.Trend) int {
	for i, s := range a.future {
		if !a.follows(s, trend) {
			return i
		}
	}
	return 0
}

// lastHolding bisects the generations between the outlook's sample at an index, of which something
// is not true, and the one before. It returns the last of which it is.
func (a *analysis) lastHolding(index int, holds func(sample) bool) (last sample, ok bool) {
	last = a.outlook.samples[index-1]
	for step := (a.outlook.samples[index].generation - last.generation) / 2; step > 0; step /= 2 {
		middle, ok := a.leap(last, step)
		if !ok {
			return last, false
		}
		if middle.generation <= a.Now() || holds(middle) {
			last = middle
		}
	}
	return last, true
}
