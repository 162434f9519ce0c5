package settle

import "math/big"

// A Trend says that the latest populations, taken every Period samples from any start, are
// a polynomial of some Degree: 0 if they repeat, 1 for linear growth and 2 for quadratic.
type Trend struct {
	Period      int64
	Degree      int
	populations []int64 // of the run, up to the sample at which the trend was found
}

// FindTrend returns the trend of a degree with the shortest period, if one has held for two
// periods and for at least minSamples. It is false if the trend's Gain is not positive.
func (r *Run) FindTrend(degree int, minSamples int64) (Trend, bool) {
	count := int64(len(r.Populations))
	for period := int64(1); ; period++ {
		trend := Trend{period, degree, r.Populations}
		sample := count - max(2*period, minSamples)
		if sample < int64(degree+1)*period {
			return Trend{}, false
		}
		for sample < count && trend.difference(sample, degree+1) == 0 {
			sample++
		}
		if sample == count {
			return trend, trend.Gain() > 0
		}
	}
}

// Gain returns the finite difference of the trend's degree: for degree 1, the growth in a period. It is
// a mean over the last period, since it varies by phase when many spaceships swell and shrink together.
func (t *Trend) Gain() (gain float64) {
	count := int64(len(t.populations))
	for sample := count - t.Period; sample < count; sample++ {
		gain += float64(t.difference(sample, t.Degree))
	}
	return gain / float64(t.Period)
}

// difference returns the finite difference of an order, with a step of one period, that ends at a sample.
func (t *Trend) difference(sample int64, order int) int64 {
	if order == 0 {
		return t.populations[sample]
	}
	return t.difference(sample, order-1) - t.difference(sample-t.Period, order-1)
}

// PredictAfter returns the population any number of samples after the trend was found, for a degree up to 2.
func (t *Trend) PredictAfter(samples int64) *big.Int {
	periods := (samples + t.Period - 1) / t.Period
	from := int64(len(t.populations)-1) + samples - periods*t.Period
	population, weight := big.NewInt(t.populations[from]), big.NewInt(1)
	for order := range int64(t.Degree) {
		weight.Mul(weight, big.NewInt(periods+order)).Div(weight, big.NewInt(order+1))
		population.Add(population, new(big.Int).Mul(weight, big.NewInt(t.difference(from, int(order)+1))))
	}
	return population
}
