package identify

import (
	"math"
	"slices"

	"lifelab.example/life/internal/analysis/settle"
)

// minUnexplainedGrowth is how many generations to watch, limits allowing, before reporting growth with no emitter.
const minUnexplainedGrowth = 4096

// tryGrowth tests a trend of growth further on, and says what kind of growth it is.
func (a *analysis) tryGrowth(trend settle.Trend) *Verdict {
	if index := a.firstBreak(trend); index > 0 {
		if broken := a.outlook.samples[index]; !a.canWatchUntil(broken) {
			return a.judgeAfterBreak(trend, index)
		}
		a.nextGrowthLook = a.outlook.samples[index-1].generation
		return nil
	}
	if !a.trendLasts(trend) {
		return nil
	}
	if trend.Degree == 2 {
		return a.describeQuadratic(2)
	}
	if a.canSeparate() {
		if v := a.findEmitter(trend); v != nil {
			return v
		}
	}
	// Growth that nothing explains may yet stop, or something left over from the start may get out of an emitter's way.
	a.hasGrown = true
	a.nextGrowthLook = 2 * a.Now()
	if a.watchesAll || a.Now() < minUnexplainedGrowth && a.work < a.Work/4 && a.nextGrowthLook < a.Generations {
		return nil
	}
	return &Verdict{Kind: Grows, Order: 1}
}

// canWatchUntil reports whether a sample is well within the limits, or so near that nothing is gained by leaping to it.
func (a *analysis) canWatchUntil(s sample) bool {
	population, _ := s.cells.Population().Float64()
	work := float64(s.generation) * (generationWork + generalWork*population)
	return s.generation < 4*a.Now()+1024 || s.generation < a.Generations/2 && work < float64(a.Work)
}

// trendLasts reports whether a trend holds far ahead: for long enough that a stream of
// gliders would have crossed the pattern, and met whatever waits for it, a few times.
// If it breaks, the next look for growth is put off for as long as it was seen to hold.
func (a *analysis) trendLasts(trend settle.Trend) bool {
	horizon := min(4*a.Now()+24*a.span+1024, 1<<20)
	if trend.Degree == 2 {
		horizon = min(horizon, 2*a.Now()+256)
	}
	if a.last().generation >= a.Now()+horizon { // the outlook has shown it
		return true
	}
	// Where that is too much work, less will do, down to one crossing.
	shortest := min(horizon, max(a.Now(), 4*a.span))
	for horizon/leapingCells > a.Work/max(1, trend.PredictAfter(horizon).Int64()) {
		horizon = horizon * 3 / 4
		if horizon < shortest {
			return false
		}
	}
	u := a.universe
	for periods := int64(1); periods/2*trend.Period < horizon; periods *= 2 {
		checked := periods / 2
		u = a.later(u, (periods-checked)*trend.Period)
		if u.Population().Cmp(trend.PredictAfter(periods*trend.Period)) != 0 {
			a.nextGrowthLook = a.Now() + checked*trend.Period
			return false
		}
	}
	return true
}

// describeQuadratic returns the verdict on growth of about order 2. It tells a breeder,
// whose cells are mostly in separate objects, from a pattern that fills space or is chaotic.
func (a *analysis) describeQuadratic(order float64) *Verdict {
	v := &Verdict{Kind: Grows, Order: order}
	if !a.canSeparate() || a.Now()%a.space.minPeriod != 0 {
		return v
	}
	const window, maxObjectCells = 8, 100
	inObjects := 0
	for _, o := range a.separate(a.universe, window).Objects {
		if cells := len(o.Phases[0]); cells <= maxObjectCells {
			inObjects += cells
		}
	}
	if 3*int64(inObjects) > 2*a.Population() {
		v.Kind = Breeder
	}
	return v
}

// lastLook returns the best verdict that can be given once the limits are reached.
func (a *analysis) lastLook() *Verdict {
	watched := a.Now()
	order, grows := a.measuredOrder()
	if a.hasGrown || grows {
		trend, holds := a.FindTrend(1, watched/4)
		if holds && a.firstBreak(trend) > 0 {
			return a.judgeAfterBreak(trend, a.firstBreak(trend))
		}
		if holds && a.hasGrown {
			return &Verdict{Kind: Grows, Order: 1}
		}
	}
	switch grows = grows && !a.stopsGrowing(); {
	case grows && order > 1.7:
		return a.describeQuadratic(order)
	case grows:
		return &Verdict{Kind: Grows, Order: order}
	}
	// It may have settled unnoticed: the population of many different oscillators takes too long to repeat.
	window := min(watched/4, a.Work/(4*tracingWork*max(a.Population(), 1)), 2048) / 2 * 2
	if a.canSeparate() && watched%a.space.minPeriod == 0 && window > 0 {
		if v := a.trySettled(window); v != nil && v.Lifespan <= watched {
			return v
		}
		a.Populations = a.Populations[:watched+1] // what settles past the limit does not count
	}
	return &Verdict{Kind: Undecided}
}

// measuredOrder reports whether the highest population so far has grown steadily
// through the last three doublings of time, and if so as what power of it.
func (a *analysis) measuredOrder() (float64, bool) {
	const minGenerations, tolerance = 256, 0.35
	now := a.Now()
	if now < minGenerations || a.space.grid.Bounded() {
		return 0, false
	}
	var gains [3]float64
	for i := range gains {
		gains[i] = float64(slices.Max(a.Populations[:now>>i+1]) - slices.Max(a.Populations[:now>>(i+1)+1]))
	}
	order, earlierOrder := math.Log2(gains[0]/gains[1]), math.Log2(gains[1]/gains[2])
	doubled := slices.Max(a.Populations) > 2*slices.Max(a.Populations[:now/8])
	return min(math.Round(10*order)/10, 2), doubled && order > 0.3 && math.Abs(order-earlierOrder) < tolerance
}
