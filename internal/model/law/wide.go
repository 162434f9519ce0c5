package law

import "slices"

// Wide is a rule that sums weights over a neighbourhood of any size: Larger than
// Life and its relatives. States above 1 fade as in Generations.
type Wide struct {
	Range int    // no neighbour is further than this along either axis
	Spans []Span // the neighbourhood, with the centre if it counts
	// Triangular says that cells with odd x+y see the neighbourhood upside down.
	Triangular bool
	// StateWeights is what a cell in each state adds, times the weight of its place.
	StateWeights    []uint8
	Birth, Survival Intervals
}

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
func (w *Wide) Total() (total int) {
	for _, span := range w.Spans {
		total += span.Weight * (span.To - span.From + 1)
	}
	return total
}

// Extremes returns bounds on the count.
func (w *Wide) Extremes() (lowest, highest int) {
	heaviest := int(slices.Max(w.StateWeights))
	for _, span := range w.Spans {
		most := span.Weight * (span.To - span.From + 1) * heaviest
		lowest, highest = lowest+min(most, 0), highest+max(most, 0)
	}
	return lowest, highest
}

// Turns returns, in order, the lowest count and each at which a Phase may give
// another answer than for the count before.
func (w *Wide) Turns() []int {
	lowest, highest := w.Extremes()
	turns, total := []int{lowest}, w.Total()
	for _, in := range slices.Concat(w.Birth, w.Survival) {
		turns = append(turns, in.Low, in.High+1, total-in.High, total-in.Low+1)
	}
	slices.Sort(turns)
	return slices.DeleteFunc(slices.Compact(turns), func(count int) bool { return count < lowest || count > highest })
}

// Phase returns whether a count gives birth to a dead cell or keeps a live one, on
// the step from a generation of the given parity. Where birth needs no neighbours
// it is in terms of differences from the background, as in [Table.Phases].
func (w *Wide) Phase(parity int) func(alive bool, count int) bool {
	thrives := func(alive bool, count int) bool {
		if alive {
			return w.Survival.Has(count)
		}
		return w.Birth.Has(count)
	}
	switch total := w.Total(); {
	case !thrives(false, 0):
		return thrives
	case thrives(true, total):
		return func(alive bool, count int) bool { return !thrives(!alive, total-count) }
	case parity == 0:
		return func(alive bool, count int) bool { return !thrives(alive, count) }
	default:
		return func(alive bool, count int) bool { return thrives(!alive, total-count) }
	}
}
