// Package settle holds the loop that waits for a pattern to settle.
//
// Counting cells is cheap and examining them is dear. So a [Run] samples the
// population at a fixed interval, and its caller looks at the cells only when the
// samples have stood still or followed a [Trend]. The cells alone decide. A [Batch]
// is a Run for the many small patterns of a census or a search.
package settle

// A Run steps one pattern and records its population. It counts time in samples, from 0.
type Run struct {
	Populations []int64 // one for each sample so far
	// Window is what [Run.WidenWindow] last returned. Setting it to 0 starts the doubling afresh.
	Window int64

	advance   func() (population int64, err error)
	unchanged int64 // how many samples in a row have equalled the one before
}

// Start begins a run at sample 0, in the memory of the last run. The function
// advance steps the pattern to its next sample, and returns its population there.
func (r *Run) Start(population int64, advance func() (int64, error)) {
	*r = Run{Populations: append(r.Populations[:0], population), advance: advance}
}

// Now returns the number of the latest sample.
func (r *Run) Now() int64 { return int64(len(r.Populations) - 1) }

// Population returns the latest sample.
func (r *Run) Population() int64 { return r.Populations[r.Now()] }

// Until takes samples up to the one numbered last. After each it calls look, if
// that is not nil, which can stop the run early.
func (r *Run) Until(last int64, look func() (stop bool, err error)) error {
	for r.Now() < last {
		population, err := r.advance()
		if err != nil {
			return err
		}
		r.unchanged++
		if population != r.Population() {
			r.unchanged = 0
		}
		r.Populations = append(r.Populations, population)
		if look == nil {
			continue
		}
		if stop, err := look(); stop || err != nil {
			return err
		}
	}
	return nil
}

// AtDoubling reports whether the latest sample is number 0 or a power of two, and not before first.
// Looks that are made only then take a bounded share of the time, however long the run.
func (r *Run) AtDoubling(first int64) bool { return isDoubling(r.Now(), first) }

func isDoubling(n, first int64) bool { return n >= first && n&(n-1) == 0 }

// WidenWindow returns for how many generations to follow the cells in this look for objects. Their
// period may be a multiple of the population's, so each look has twice the last one's window, up to limit.
func (r *Run) WidenWindow(atLeast, limit int64) int64 {
	r.Window = max(atLeast, min(2*r.Window, limit))
	return r.Window
}

// PeriodicSince returns the first sample from which the population has had a period.
func (r *Run) PeriodicSince(period int64) int64 {
	first := r.Now() - period
	for first >= 0 && r.Populations[first] == r.Populations[first+period] {
		first--
	}
	return first + 1
}
