package job

import (
	"cmp"
	"iter"
	"slices"
)

// A Batch is some consecutive trials of one series: soups of a census, or runs at
// one point of a sweep.
type Batch struct {
	Series int   `json:"series"`
	First  int64 `json:"first"`
	Count  int64 `json:"count"`
}

// MaxTrials is the most in a series.
const MaxTrials = 1 << 50

// Remaining yields the batches that bring each series up to some trials, given those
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
				if first < end && !yield(Batch{series, first, end - first}) {
					return
				}
			}
		}
	}
}
