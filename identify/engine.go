package identify

import (
	"maps"
	"math"
	"slices"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
)

// findEngine looks, in a pattern that grows steadily, for one part that repeats, in
// place or moving, and accounts for all the growth with the objects that it adds.
// The engine is the cells that are not objects on their own.
func (q *inquiry) findEngine(trend objects.Trend) (*Verdict, error) {
	period := int64(trend.Period + trend.Period%2)
	v, err := q.findEngineWithin(trend, min(max(period, 32), 128))
	if v == nil && err == nil && period >= 96 && q.work < q.Work {
		return q.findEngineWithin(trend, 512) // a Cordership takes that long to show that it is one object
	}
	return v, err
}

func (q *inquiry) findEngineWithin(trend objects.Trend, window int64) (*Verdict, error) {
	from, err := q.later(q.universe, q.quietBefore(trend, window))
	if err != nil {
		return nil, err
	}
	before, ok, err := q.separate(from, window)
	if !ok || len(before.Active) == 0 {
		return nil, err
	}
	u, err := q.later(from, window)
	if err != nil {
		return nil, err
	}
	// A gun's parts may be idle for a long while, so all that stays put counts.
	fixed := slices.DeleteFunc(slices.Clone(before.Objects), func(o objects.Object) bool { return o.Moves() })
	for i, engine := range []geometry.Cells{geometry.Sorted(append(objects.Union(fixed, 0), before.Active...)), before.Active} {
		period, shift, err := q.recurrence(u, engine, trend, i > 0)
		if err != nil {
			return nil, err
		}
		if period > 0 {
			return q.describeEngine(from, before, trend, &Verdict{Period: period, DX: shift.X, DY: shift.Y, Order: 1})
		}
	}
	return nil, nil
}

// quietBefore returns how long to wait for a window in which the population rises
// the most. A slow gun spends much of its period with only gliders in flight.
func (q *inquiry) quietBefore(trend objects.Trend, window int64) (wait int64) {
	period, best := int64(trend.Period), int64(math.MinInt64)
	for offset := int64(0); offset+2*window <= period; offset += 2 {
		start := q.now - period + offset
		if gain := q.populations[start+2*window] - q.populations[start+window]; gain > best {
			wait, best = offset, gain
		}
	}
	return wait
}

func (q *inquiry) describeEngine(from *life.Universe, before objects.Separation, trend objects.Trend, v *Verdict) (*Verdict, error) {
	u, err := q.later(from, v.Period)
	if err != nil {
		return nil, err
	}
	after, ok, err := q.separate(u, before.Window)
	if !ok {
		return nil, err
	}
	added, motions := map[string]int64{}, map[string]*objects.Motion{}
	for sign, scene := range map[int64]objects.Separation{-1: before, 1: after} {
		for _, o := range scene.Objects {
			added[o.Code()] += sign
			motions[o.Code()] = o.Motion
		}
	}
	maps.DeleteFunc(added, func(_ string, count int64) bool { return count == 0 })
	gain, onlyShips := 0.0, true
	for code, count := range added {
		if count < 0 {
			return nil, nil
		}
		gain, onlyShips = gain+float64(count)*motions[code].MeanPopulation(), onlyShips && motions[code].Moves()
	}
	measured := trend.Gain(q.populations) / float64(trend.Period)
	switch moves := v.DX != 0 || v.DY != 0; {
	case math.Abs(gain/float64(v.Period)/measured-1) > 1e-6 || !moves && !onlyShips:
		return nil, nil
	case !moves:
		v.Kind = Gun
	case onlyShips:
		v.Kind = Rake
	default:
		v.Kind = Puffer
	}
	v.Objects = ranked(q.classifier, added)
	return v, nil
}

// recurrence returns the least period after which all that is in the box of an
// engine comes back, time after time, or 0.
func (q *inquiry) recurrence(start *life.Universe, engine geometry.Cells, trend objects.Trend, moving bool) (period int64, shift grid.Point, err error) {
	f, err := q.frameOf(start)
	if err != nil {
		return 0, shift, err
	}
	first, last := engine.Corners()
	w := crop{first, last, nil}
	w.cells = w.of(f.cells, shift)
	u, done := start, int64(0)
	for _, period := range q.likelyPeriods(int64(trend.Period)) {
		if u, err = q.later(u, period-done); err == nil {
			f, err = q.frameOf(u)
		}
		if done = period; err != nil {
			return 0, shift, err
		}
		for _, shift := range w.findIn(f.cells, moving, period) {
			if keeps, err := q.keepsRecurring(u, w, period, shift); keeps || err != nil {
				return period, shift, err
			}
		}
	}
	return 0, shift, nil
}

// likelyPeriods returns, rising, the divisors of small multiples of the population's
// period. That may be shorter than the engine's, by symmetry, or longer, by the products' own periods.
func (q *inquiry) likelyPeriods(ofPopulation int64) (periods []int64) {
	for multiple := int64(1); multiple <= 12 && (multiple <= 4 || multiple*ofPopulation < 2*q.now); multiple++ {
		for divisor := int64(1); divisor <= 120; divisor++ {
			if whole := multiple * ofPopulation; whole%divisor == 0 && whole/divisor%q.space.stride == 0 {
				periods = append(periods, whole/divisor)
			}
		}
	}
	slices.Sort(periods)
	return slices.Compact(periods)
}

// keepsRecurring is given a universe in which a crop has come back once. It looks
// twice more: at once, and after as long again as the pattern has run.
func (q *inquiry) keepsRecurring(u *life.Universe, w crop, period int64, shift grid.Point) (bool, error) {
	for _, periods := range []int64{1, 2 + q.now/period} {
		later, err := q.later(u, periods*period)
		if err != nil {
			return false, err
		}
		if f, err := q.frameOf(later); err != nil || !slices.Equal(w.cells, w.of(f.cells, geometry.Times(shift, periods+1))) {
			return false, err
		}
	}
	return true, nil
}

// A crop is a box and the cells in it.
type crop struct {
	first, last grid.Point
	cells       geometry.Cells
}

// of returns the cells that are in the box when that is shifted, shifted back.
func (w crop) of(cells geometry.Cells, shift grid.Point) (within geometry.Cells) {
	for _, at := range cells {
		if at = geometry.Minus(at, shift); w.first.X <= at.X && at.X <= w.last.X && w.first.Y <= at.Y && at.Y <= w.last.Y {
			within = append(within, at)
		}
	}
	return within
}

// findIn returns the shifts, of no more than a distance, at which some cells have the crop.
func (w crop) findIn(cells geometry.Cells, moving bool, distance int64) (shifts []grid.Point) {
	for _, at := range cells {
		shift := geometry.Minus(at, w.cells[0])
		if moving == (shift == grid.Point{}) || max(abs(shift.X), abs(shift.Y)) > distance {
			continue
		}
		missing := func(at grid.Point) bool { return !cells.Has(geometry.Plus(at, shift)) }
		if !missing(w.cells[len(w.cells)-1]) && !slices.ContainsFunc(w.cells, missing) && slices.Equal(w.cells, w.of(cells, shift)) {
			shifts = append(shifts, shift)
		}
	}
	return shifts
}
