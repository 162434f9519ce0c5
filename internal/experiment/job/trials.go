package job

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"sort"
	"time"
)

// Trials is the experiment that brings each series of a job up to Count trials.
type Trials struct {
	Job   Job
	Count int64
}

// Run does the batches that the store lacks. The report is a [FullReport] of those
// and the stored ones, or nil if there are none.
func (t Trials) Run(ctx context.Context, env Env) (Report, error) {
	var held Saved
	if env.Store != nil {
		if err := env.Store.Begin(t.Job); err != nil {
			return nil, err
		}
		held = env.Store.Held()
	}
	total := cmp.Or(held.Total, t.Job.NewTotal())
	sizes := t.Job.BatchSizes()
	left := float64(t.Count) * float64(len(sizes))
	for _, b := range held.Done {
		left -= float64(max(0, min(b.First+b.Count, t.Count)-b.First))
	}
	if held.Trials() > 0 && env.OnResume != nil {
		env.OnResume(held.Trials(), left)
	}

	began := time.Now()
	done := 0.0
	seconds := held.Seconds // up to the end of the last batch
	report := func() Report { return total.Report(seconds) }
	collect := func(b Batch, result Result) error {
		if env.Store != nil {
			if err := env.Store.Add(b, result); err != nil {
				return err
			}
		}
		total.Add(b, result)
		done += float64(b.Count)
		seconds = held.Seconds + time.Since(began).Seconds()
		env.Publish(Progress{Done: done, Share: done / left, Report: report})
		return nil
	}
	if env.Runner == nil {
		env.Runner = env.Local.Run
	}
	env.Publish(Progress{Report: report})
	err := env.Runner(ctx, t.Job, Remaining(sizes, t.Count, held.Done), collect)
	if done == 0 && held.Trials() == 0 {
		return nil, err
	}
	return report(), err
}

// A Batch is a range of consecutive trials of one series: soups of a census, or runs at
// one point of a sweep.
type Batch struct {
	Series int   `json:"series"`
	First  int64 `json:"first"`
	Count  int64 `json:"count"`
	// Input is what a batch of a [Search] is about. Only [Rounds] sets it.
	Input string `json:"input,omitempty"`
}

// Fits reports whether a job with the given batch sizes can have the batch.
func (b Batch) Fits(sizes []int64) bool {
	if b.Series < 0 || b.Series >= len(sizes) || b.First < 0 || b.First > MaxTrials {
		return false
	}
	size := sizes[b.Series]
	return 0 < b.Count && b.Count <= size-b.First%size
}

// Batches do not overlap, and are in the order of their series and then of their trials.
type Batches []Batch

// Trials returns how many trials they hold.
func (all Batches) Trials() (count int64) {
	for _, b := range all {
		count += b.Count
	}
	return count
}

// Has reports whether one of them holds a trial.
func (all Batches) Has(series int, trial int64) bool {
	next := sort.Search(len(all), func(i int) bool {
		return cmp.Or(cmp.Compare(all[i].Series, series), cmp.Compare(all[i].First, trial)) > 0
	})
	return next > 0 && all[next-1].Series == series && trial < all[next-1].First+all[next-1].Count
}

// MaxTrials is the most in a series.
const MaxTrials = 1 << 50

// Remaining yields the batches that bring each series up to a given number of trials, given those
// that are done. All the series advance together, so an early stop leaves some of each.
func Remaining(sizes []int64, trials int64, done []Batch) iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		next := make([]int64, len(sizes))    // for each series, the first trial not yet looked at
		ahead := make([][]Batch, len(sizes)) // for each series, the done batches from there on
		for _, b := range slices.SortedFunc(slices.Values(done), func(a, b Batch) int { return cmp.Compare(a.First, b.First) }) {
			ahead[b.Series] = append(ahead[b.Series], b)
		}
		for more := true; more; {
			more = false
			for series, size := range sizes {
				first := next[series]
				for len(ahead[series]) > 0 && ahead[series][0].First <= first {
					first = max(first, ahead[series][0].First+ahead[series][0].Count)
					ahead[series] = ahead[series][1:]
				}
				end := min(trials, first-first%size+size)
				if len(ahead[series]) > 0 {
					end = min(end, ahead[series][0].First)
				}
				next[series] = max(first, end)
				more = more || first < end
				if first < end && !yield(Batch{Series: series, First: first, Count: end - first}) {
					return
				}
			}
		}
	}
}
