package objects

// A Trend is the simplest law that the last part of a series of populations obeys:
// taken every Period steps, they are, from each start, a polynomial of some degree.
// It is only a reason to look at the cells.
type Trend struct {
	Period, Degree int
}

// FindTrend returns the trend of a degree with the shortest period, if there is one
// that has held for two periods and at least for some steps.
func FindTrend(populations []int64, degree, steps int) (Trend, bool) {
	for period := 1; ; period++ {
		trend := Trend{period, degree}
		first := len(populations) - max(2*period, steps)
		if first < degree*period+period {
			return Trend{}, false
		}
		holds := true
		for t := first; t < len(populations) && holds; t++ {
			holds = trend.difference(populations, t, degree+1) == 0
		}
		if holds {
			return trend, trend.Gain(populations) > 0
		}
	}
}

// Gain returns the highest difference, on average: for degree 1, the growth in a period.
// It may vary from phase to phase, as when many spaceships swell and shrink together.
func (t Trend) Gain(populations []int64) (gain float64) {
	for step := len(populations) - t.Period; step < len(populations); step++ {
		gain += float64(t.difference(populations, step, t.Degree))
	}
	return gain / float64(t.Period)
}

// difference returns the finite difference of an order that ends at a step.
func (t Trend) difference(populations []int64, step, order int) int64 {
	if order == 0 {
		return populations[step]
	}
	return t.difference(populations, step, order-1) - t.difference(populations, step-t.Period, order-1)
}

// Predict returns the population some periods after the last, for a degree up to 2.
func (t Trend) Predict(populations []int64, periods int64) int64 {
	last := len(populations) - 1
	population := populations[last]
	for order, weight := range []int64{periods, periods * (periods + 1) / 2}[:t.Degree] {
		population += weight * t.difference(populations, last, order+1)
	}
	return population
}
