// Package job cuts a long experiment into batches, and runs them on every core.
//
// A batch's result depends only on the job and the batch, and results merge in any
// order. That alone gives equal answers at any thread count, resuming, and safe
// retries on other machines.
package job

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"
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

// A Job is an experiment whose batches each give an R. Its settings and its results
// are plain data, which survives a trip through JSON.
type Job[R any] interface {
	// Kind names the sort of job, in files and messages.
	Kind() string
	// BatchSizes returns, for each series, the most trials in a batch.
	BatchSizes() []int64
	// NewWorker checks the settings, and returns what runs batches on one goroutine.
	NewWorker(maxMemory int64) (Worker[R], error)
	// Check refuses a result, from elsewhere, that cannot be that of a batch.
	Check(Batch, R) error
}

// A Worker runs a batch, whole or not at all.
type Worker[R any] func(context.Context, Batch) (R, error)

// Remaining yields the batches that bring each series up to some trials, given those
// that are done. All the series advance together, so an early stop leaves some of each.
func Remaining(sizes []int64, trials int64, done []Batch) iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		next, skipped := make([]int64, len(sizes)), make([][]Batch, len(sizes))
		for _, b := range slices.SortedFunc(slices.Values(done), func(a, b Batch) int { return cmp.Compare(a.First, b.First) }) {
			skipped[b.Series] = append(skipped[b.Series], b)
		}
		for more := true; more; {
			more = false
			for series, size := range sizes {
				first, ahead := next[series], skipped[series]
				for ; len(ahead) > 0 && ahead[0].First <= first; ahead = ahead[1:] {
					first = max(first, ahead[0].First+ahead[0].Count)
				}
				end := min(trials, first-first%size+size)
				if len(ahead) > 0 {
					end = min(end, ahead[0].First)
				}
				if next[series], skipped[series] = max(first, end), ahead; first < end {
					if more = true; !yield(Batch{series, first, end - first}) {
						return
					}
				}
			}
		}
	}
}

// Local says what a job may use of this machine.
type Local struct {
	Threads   int // 0 means every core
	MaxMemory int64
}

// Workers returns how many batches run at once, and the memory for each.
func (l Local) Workers() (count int, memory int64) {
	count = min(cmp.Or(l.Threads, runtime.GOMAXPROCS(0)), runtime.GOMAXPROCS(0))
	return count, l.MaxMemory / int64(count)
}

// Run does some batches, and gives each result to collect, one at a time. It stops
// at the first error.
func Run[R any](ctx context.Context, l Local, j Job[R], batches iter.Seq[Batch], collect func(Batch, R) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	pull, stop := iter.Pull(batches)
	defer stop()
	var pulling, collecting sync.Mutex
	work := func(memory int64) error {
		run, err := j.NewWorker(memory)
		for err == nil && ctx.Err() == nil {
			pulling.Lock()
			batch, ok := pull()
			if pulling.Unlock(); !ok {
				break
			}
			var result R
			if result, err = run(ctx, batch); err == nil {
				collecting.Lock()
				err = collect(batch, result)
				collecting.Unlock()
			}
		}
		return err
	}
	var workers sync.WaitGroup
	count, memory := l.Workers()
	for range count {
		workers.Go(func() {
			if err := work(memory); err != nil {
				fail(err)
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}
