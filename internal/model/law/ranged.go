package law

import (
	"slices"
	"sort"
)

// Ranged is a rule that sums weights over a neighbourhood of any size: Larger than
// Life and its relatives. States above 1 fade as in Generations.
type Ranged struct {
	Range int    // no neighbour is further than this along either axis
	Spans []Span // the neighbourhood, with the centre if it counts
	// Triangular says that cells with odd x+y see the neighbourhood upside down.
	Triangular bool
	// Anchored says that x and y count from (0, 0) on a board too, as in LifeViewer, and not from its corner.
	Anchored bool
	// StateWeights is what a cell in each state adds, times the weight of its place.
	StateWeights    []uint8
	Birth, Survival Intervals

	firstStepIsOdd bool // as in its Law
}

// Reach returns the neighbourhood's radius. With background, it makes a Ranged a [Kind].
func (r *Ranged) Reach() int { return r.Range }

func (r *Ranged) background() (born, survives bool) { return r.Birth.Has(0), r.Survival.Has(r.Total()) }

// A Span is the places From..To of the row DY, relative to the centre, all of one weight.
type Span struct{ DY, From, To, Weight int }

// An Interval is the counts Low..High.
type Interval struct{ Low, High int }

// Intervals is a set of counts, in order and without overlaps.
type Intervals []Interval

// Has reports whether the set holds a count.
func (s Intervals) Has(count int) bool {
	i, _ := slices.BinarySearchFunc(s, count, func(in Interval, count int) int { return in.High - count })
	return i < len(s) && s[i].Low <= count
}

// Total returns the count when every place adds its weight once.
func (r *Ranged) Total() (total int) {
	for _, span := range r.Spans {
		total += span.Weight * (span.To - span.From + 1)
	}
	return total
}

// Extremes returns bounds on the count.
func (r *Ranged) Extremes() (lowest, highest int) {
	heaviest := int(slices.Max(r.StateWeights))
	for _, span := range r.Spans {
		extreme := span.Weight * (span.To - span.From + 1) * heaviest
		lowest, highest = lowest+min(extreme, 0), highest+max(extreme, 0)
	}
	return lowest, highest
}

// Growth returns how far outside the box of the cells that are not in state 0 a cell can be born.
// It is less than the range where a birth needs more neighbours than the neighbourhood's outer part holds.
func (r *Ranged) Growth() int {
	if len(r.Birth) == 0 {
		return 0
	}
	heaviest := int(slices.Max(r.StateWeights))
	// canBeBorn reports whether it can with live cells only so far off or further, on any one side.
	canBeBorn := func(distance int) bool {
		var sides [4]int
		for _, s := range r.Spans {
			weight := max(s.Weight, 0) * heaviest
			sides[0] += weight * max(0, s.To+1-max(s.From, distance))
			sides[1] += weight * max(0, min(s.To, -distance)+1-s.From)
			if s.DY >= distance {
				sides[2] += weight * (s.To + 1 - s.From)
			} else if s.DY <= -distance {
				sides[3] += weight * (s.To + 1 - s.From)
			}
		}
		return slices.Max(sides[:]) >= r.Birth[0].Low
	}
	return sort.Search(r.Range, func(i int) bool { return !canBeBorn(i + 1) })
}

// Thresholds returns, in order, the lowest count and each at which a Phase may give
// another answer than for the count before.
func (r *Ranged) Thresholds() []int {
	lowest, highest := r.Extremes()
	thresholds := []int{lowest}
	total := r.Total()
	for _, in := range slices.Concat(r.Birth, r.Survival) {
		thresholds = append(thresholds, in.Low, in.High+1, total-in.High, total-in.Low+1)
	}
	slices.Sort(thresholds)
	return slices.DeleteFunc(slices.Compact(thresholds), func(count int) bool { return count < lowest || count > highest })
}

// Phase returns whether a count gives birth to a dead cell or keeps a live one, on
// the step from a generation of the given parity. Under B0 it takes and
// gives cells XORed with the background, as in [Table.Phases].
func (r *Ranged) Phase(parity int) func(alive bool, count int) bool {
	l := Law{Kind: r, FirstStepIsOdd: r.firstStepIsOdd}
	before, after := l.Background(uint(parity)) == 1, l.Background(uint(1-parity)) == 1 // whether the background is alive
	total := r.Total()
	return func(alive bool, count int) bool {
		if before {
			count = total - count
		}
		if alive != before {
			return r.Survival.Has(count) != after
		}
		return r.Birth.Has(count) != after
	}
}
