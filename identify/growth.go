package identify

import (
	"math"
	"slices"

	"lifelab.example/life/internal/analysis/objects"
)

// tryGrowth tests a trend of growth further on, and says what sort it is.
func (q *inquiry) tryGrowth(trend objects.Trend) (*Verdict, error) {
	if lasts, err := q.lasts(trend); !lasts {
		return nil, err
	}
	if trend.Degree == 2 {
		return q.quadratic(2)
	}
	if q.classifier != nil && q.isOpen() {
		if v, err := q.findEngine(trend); v != nil || err != nil {
			return v, err
		}
	}
	// Growth that nothing explains may yet stop, or something left over from the start may get out of an engine's way.
	q.hasGrown, q.nextGrowth = true, 2*q.now
	if q.watchesAll || q.now < patience && q.work < q.Work/4 && q.nextGrowth < q.Generations {
		return nil, nil
	}
	return &Verdict{Kind: Grows, Order: 1}, nil
}

const patience = 4096

// lasts reports whether a trend holds far ahead: for long enough that a stream of
// gliders would have crossed the pattern, and met whatever waits for it, a few times.
func (q *inquiry) lasts(trend objects.Trend) (bool, error) {
	horizon := min(4*q.now+24*q.span+1024, 1<<20)
	if trend.Degree == 2 {
		horizon = min(horizon, 2*q.now+256)
	}
	// Where that is too much work, less will do, down to one crossing.
	for least := min(horizon, max(q.now, 4*q.span)); horizon/leapingCells > q.Work/max(1, trend.Predict(q.populations, horizon/int64(trend.Period))); {
		if horizon = horizon * 3 / 4; horizon < least {
			return false, nil
		}
	}
	period, u := int64(trend.Period), q.universe
	for done, periods := int64(0), int64(1); done*period < horizon; done, periods = periods, 2*periods {
		var err error
		if u, err = q.later(u, (periods-done)*period); err != nil {
			return false, err
		}
		if u.Population().Int64() != trend.Predict(q.populations, periods) {
			q.nextGrowth = q.now + done*period
			return false, nil
		}
	}
	return true, nil
}

// quadratic tells a breeder, whose cells are mostly in separate objects, from a
// pattern that fills space or boils.
func (q *inquiry) quadratic(order float64) (*Verdict, error) {
	v := &Verdict{Kind: Grows, Order: order}
	if q.classifier == nil || !q.isOpen() || q.now%q.space.stride != 0 {
		return v, nil
	}
	const window, largestObject = 8, 100
	scene, ok, err := q.separate(q.universe, window)
	inObjects := 0
	for _, o := range scene.Objects {
		if cells := len(o.Phases[0]); cells <= largestObject {
			inObjects += cells
		}
	}
	if ok && 3*int64(inObjects) > 2*q.population() {
		v.Kind = Breeder
	}
	return v, err
}

// lastLook is for when the limits are reached.
func (q *inquiry) lastLook() (*Verdict, error) {
	if q.hasGrown {
		if _, holds := objects.FindTrend(q.populations, 1, int(q.now/4)); holds {
			return &Verdict{Kind: Grows, Order: 1}, nil
		}
	}
	if order, ok := q.measuredOrder(); ok && order > 1.7 {
		return q.quadratic(order)
	} else if ok {
		return &Verdict{Kind: Grows, Order: order}, nil
	}
	if q.classifier != nil && q.isOpen() && q.now%q.space.stride == 0 {
		// The population of many different oscillators takes too long to repeat.
		window := min(q.now/4, q.Work/(4*tracingWork*q.population()), 2048) / 2 * 2
		if window > 0 {
			watched := q.now
			if v, err := q.trySettledWithin(window); v != nil && v.Lifespan <= watched || err != nil {
				return v, err
			}
			q.now = watched
		}
	}
	return &Verdict{Kind: Undecided}, nil
}

// measuredOrder reports whether the highest population so far has grown steadily
// through the last three doublings of time, and if so as what power of it.
func (q *inquiry) measuredOrder() (float64, bool) {
	const least, tolerance = 256, 0.35
	if q.now < least || q.space.grid.Bounded() {
		return 0, false
	}
	var gains [3]float64
	for i := range gains {
		gains[i] = float64(slices.Max(q.populations[:q.now>>i+1]) - slices.Max(q.populations[:q.now>>(i+1)+1]))
	}
	order, before := math.Log2(gains[0]/gains[1]), math.Log2(gains[1]/gains[2])
	doubled := slices.Max(q.populations) > 2*slices.Max(q.populations[:q.now/8])
	return min(math.Round(10*order)/10, 2), doubled && order > 0.3 && math.Abs(order-before) < tolerance
}
