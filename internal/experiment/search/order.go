package search

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"lifelab.example/life/internal/experiment/job"
)

// workers returns how many tasks run at once.
func (l Limits) workers() int {
	count, _ := job.Local{Threads: l.Threads}.Workers()
	return count
}

// errEnough is what collect returns to stop inOrder.
var errEnough = errors.New("enough has been found")

// inOrder does numbered tasks side by side, and collects their results in order, so
// that a search which stops early stops at the same place with any number of workers.
// If ctx ends first, it collects those that were waiting for their turn.
func inOrder[R any](ctx context.Context, workers, tasks int, do func(ctx context.Context, worker, task int) (R, error), collect func(R) error) error {
	running, stop := context.WithCancel(ctx)
	defer stop()
	type outcome struct {
		result R
		err    error
	}
	var (
		mutex              sync.Mutex
		started, collected int
		waiting            = map[int]outcome{}
		failure            error
		all                sync.WaitGroup
	)
	take := func(task int) {
		o := waiting[task]
		if delete(waiting, task); o.err == nil {
			o.err = collect(o.result)
		}
		if failure = o.err; failure != nil {
			stop()
		}
	}
	for worker := range min(workers, tasks) {
		all.Go(func() {
			mutex.Lock()
			defer mutex.Unlock()
			for started < tasks && running.Err() == nil {
				task := started
				started++
				mutex.Unlock()
				result, err := do(running, worker, task)
				if mutex.Lock(); err == nil || running.Err() == nil {
					waiting[task] = outcome{result, err}
				}
				for ; failure == nil && hasKey(waiting, collected); collected++ {
					take(collected)
				}
			}
		})
	}
	all.Wait()
	for _, task := range slices.Sorted(maps.Keys(waiting)) {
		if failure == nil {
			take(task)
		}
	}
	switch {
	case errors.Is(failure, errEnough):
		return nil
	case failure == nil && collected < tasks:
		return ctx.Err()
	}
	return failure
}

func hasKey[K comparable, V any](m map[K]V, key K) bool {
	_, has := m[key]
	return has
}
