package identify

import (
	"maps"
	"math"
	"slices"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/internal/model/geometry"
)

// findEmitter looks, in a pattern that grows linearly, for a gun, puffer or rake: one part that
// repeats, in place or moving, and accounts for all the growth with the objects that it emits.
func (a *analysis) findEmitter(trend settle.Trend) *Verdict {
	period := trend.Period + trend.Period%2
	v := a.findEmitterWithin(trend, min(max(period, 32), 128))
	if v == nil && period >= 96 && a.work < a.Work {
		return a.findEmitterWithin(trend, 512) // a Cordership takes that long to show that it is one object
	}
	return v
}

// findEmitterWithin is findEmitter with one window for separating objects. The emitter
// is taken to be the cells that do not repeat by themselves within it.
func (a *analysis) findEmitterWithin(trend settle.Trend, window int64) *Verdict {
	from := a.later(a.universe, a.waitForEmission(trend.Period, window))
	before := a.separate(from, window)
	if len(before.Active) == 0 {
		return nil
	}
	u := a.later(from, window)
	// A gun's parts may be idle for a long while, so all that stays put counts.
	fixed := slices.DeleteFunc(slices.Clone(before.Objects), objects.Object.Moves)
	gun := geometry.Sorted(append(objects.Union(fixed, 0), before.Active...))
	period, shift := a.recurrence(u, gun, trend.Period, false)
	if period == 0 {
		period, shift = a.recurrence(u, before.Active, trend.Period, true)
	}
	// What its spaceships have yet to pass is no part of a gun, if the outlook shows that they miss it.
	isFar := func(o objects.Object) bool {
		return geometry.Distance(geometry.Minus(o.At(0)[0], before.Active[0])) > a.Now()/8
	}
	if period == 0 && a.Now() >= minUnexplainedGrowth && a.lookedAhead > 24*a.span && slices.ContainsFunc(fixed, isFar) {
		gun = geometry.Sorted(append(objects.Union(slices.DeleteFunc(fixed, isFar), 0), before.Active...))
		period, shift = a.recurrence(u, gun, trend.Period, false)
	}
	if period == 0 {
		return nil
	}
	after := a.separate(a.later(from, period), window)
	v := a.describeEmitter(before.Objects, after.Objects, period, shift, trend)
	if v != nil {
		v.CatagolueCode = a.growthCode(before, period, trend)
	}
	return v
}

// growthCode returns Catagolue's code for an emitter, or "" if its period is too long to have one. The code is
// made from the population without the ash, which matters only if some of that swells and shrinks.
func (a *analysis) growthCode(found objects.Separation, period int64, trend settle.Trend) string {
	if trend.Period >= objects.MaxGrowthPeriod {
		return ""
	}
	bound := min(2*geometry.LCM(period, trend.Period)+1, objects.MaxGrowthPeriod) // a higher one finds the same periods
	varies := func(o objects.Object) bool {
		return slices.ContainsFunc(o.Phases, func(phase geometry.Cells) bool { return len(phase) != len(o.Phases[0]) })
	}
	if slices.ContainsFunc(found.Objects, varies) {
		alone := orAbort(a.classifier.Growth(a.ctx, objects.Joined(found.ActiveGroups...), int(bound), a.MaxMemory/2))
		if math.Abs(alone.Rate*float64(trend.Period)/trend.Gain()-1) < 1e-6 { // or else it needs parts that were idle
			return alone.Code
		}
	}
	populations := make([]int64, 3*bound)
	for i := range populations {
		populations[i] = trend.PredictAfter(int64(i)).Int64()
	}
	return objects.GrowthOf(populations).Code
}

// waitForEmission returns how many generations to wait so that the second window from then is the one in
// the period in which the population rises most. A slow gun spends much of its period with only gliders under way.
func (a *analysis) waitForEmission(period, window int64) (wait int64) {
	best := int64(math.MinInt64)
	for offset := int64(0); offset+2*window <= period; offset += 2 {
		start := a.Now() - period + offset
		if gain := a.Populations[start+2*window] - a.Populations[start+window]; gain > best {
			wait, best = offset, gain
		}
	}
	return wait
}

// describeEmitter returns the verdict on an emitter from the objects before and after one of its
// periods. It is nil unless none has gone, and those that were added explain the trend's growth.
func (a *analysis) describeEmitter(before, after []objects.Object, period int64, shift grid.Point, trend settle.Trend) *Verdict {
	added, motions := map[string]int64{}, map[string]*objects.Motion{}
	for _, o := range before {
		added[o.Code()]--
	}
	for _, o := range after {
		added[o.Code()]++
		motions[o.Code()] = o.Motion
	}
	maps.DeleteFunc(added, func(_ string, count int64) bool { return count == 0 })
	gain, onlyShips := 0.0, true
	for code, count := range added {
		if count < 0 {
			return nil
		}
		gain += float64(count) * motions[code].MeanPopulation()
		onlyShips = onlyShips && motions[code].Moves()
	}
	v := &Verdict{Period: period, DX: shift.X, DY: shift.Y, Order: 1, Objects: ranked(a.classifier, added)}
	measured := trend.Gain() / float64(trend.Period)
	switch moves := shift != (grid.Point{}); {
	case math.Abs(gain/float64(period)/measured-1) > 1e-6 || !moves && !onlyShips:
		return nil
	case !moves:
		v.Kind = Gun
	case onlyShips:
		v.Kind = Rake
	default:
		v.Kind = Puffer
	}
	return v
}

// recurrence returns the least period after which all that is in an emitter's bounding box comes
// back, time after time, either moving or in place as asked, and how far it moves. The period is 0 if there is none.
func (a *analysis) recurrence(u *life.Universe, emitter geometry.Cells, populationPeriod int64, moving bool) (period int64, shift grid.Point) {
	var c crop
	c.first, c.last = emitter.Corners()
	c.cells = c.cut(a.frameOf(u).cells, grid.Point{})
	done := int64(0)
	for _, period := range a.likelyPeriods(populationPeriod) {
		u = a.later(u, period-done)
		done = period
		for _, shift := range c.findIn(a.frameOf(u).cells, moving, period) {
			if a.keepsRecurring(u, c, period, shift) {
				return period, shift
			}
		}
	}
	return 0, grid.Point{}
}

// likelyPeriods returns, rising, the divisors of small multiples of the population's
// period. That may be shorter than the emitter's, by symmetry, or longer, by the products' own periods.
func (a *analysis) likelyPeriods(ofPopulation int64) (periods []int64) {
	for multiple := int64(1); multiple <= 12 && (multiple <= 4 || multiple*ofPopulation < 2*a.Now()); multiple++ {
		for divisor := int64(1); divisor <= 120; divisor++ {
			if whole := multiple * ofPopulation; whole%divisor == 0 && whole/divisor%a.space.minPeriod == 0 {
				periods = append(periods, whole/divisor)
			}
		}
	}
	slices.Sort(periods)
	return slices.Compact(periods)
}

// keepsRecurring reports whether a crop that has come back once, in u, does so twice
// more: a period later, and after as long again as the pattern has run.
func (a *analysis) keepsRecurring(u *life.Universe, c crop, period int64, shift grid.Point) bool {
	recursAfter := func(periods int64) bool {
		cells := a.frameOf(a.later(u, periods*period)).cells
		return slices.Equal(c.cells, c.cut(cells, geometry.Times(shift, periods+1)))
	}
	return recursAfter(1) && recursAfter(2+a.Now()/period)
}

// A crop is a box, given by its top-left and bottom-right cells, and the live cells in it.
type crop struct {
	first, last grid.Point
	cells       geometry.Cells
}

// cut returns the cells that are in the box when that is shifted, shifted back.
func (c crop) cut(cells geometry.Cells, shift grid.Point) (within geometry.Cells) {
	for _, cell := range cells {
		if at := geometry.Minus(cell, shift); c.first.X <= at.X && at.X <= c.last.X && c.first.Y <= at.Y && at.Y <= c.last.Y {
			within = append(within, at)
		}
	}
	return within
}

// findIn returns the shifts, up to maxDistance, at which the box holds just the crop's
// cells among the given ones. It tries only the zero shift or, if moving, all but that.
func (c crop) findIn(cells geometry.Cells, moving bool, maxDistance int64) (shifts []grid.Point) {
	for _, at := range cells {
		shift := geometry.Minus(at, c.cells[0])
		if moving == (shift == grid.Point{}) || geometry.Distance(shift) > maxDistance {
			continue
		}
		missing := func(at grid.Point) bool { return !cells.Has(geometry.Plus(at, shift)) }
		if !missing(c.cells[len(c.cells)-1]) && !slices.ContainsFunc(c.cells, missing) && slices.Equal(c.cells, c.cut(cells, shift)) {
			shifts = append(shifts, shift)
		}
	}
	return shifts
}
