package search

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"lifelab.example/life/internal/base/fault"
	"lifelab.example/life/internal/base/parallel"
)

// A commit records the result of one task of inOrder.
type commit func() error

// errStop is what a commit returns to end inOrder early, without an error.
var errStop = errors.New("enough has been found")

// inOrder runs numbered tasks in parallel, and calls their commits one at a time in the
// order of the numbers. So a search that stops early stops at the same task with any number
// of workers. If ctx ends first, the tasks that have finished are still committed.
func inOrder(ctx context.Context, workers, tasks int, run func(ctx context.Context, worker, task int) (commit, error)) error {
	var mutex sync.Mutex
	pending := map[int]commit{} // of the finished tasks, while an earlier one is still running
	committed := 0
	finish := func(task int, c commit) error {
		mutex.Lock()
		defer mutex.Unlock()
		pending[task] = c
		for c := pending[committed]; c != nil; c = pending[committed] {
			delete(pending, committed)
			if err := c(); err != nil {
				return err // and no later task is committed, since this one is not counted
			}
			committed++
		}
		return nil
	}
	var started atomic.Int64
	group, running := errgroup.WithContext(ctx)
	for worker := range min(workers, tasks) {
		work := func() (err error) {
			for err == nil && parallel.Poll(running) == nil {
				task := int(started.Add(1)) - 1
				if task >= tasks {
					break
				}
				if c, failure := run(running, worker, task); failure == nil {
					err = finish(task, c)
				} else if running.Err() == nil { // it counts only if no earlier task stops the search
					err = finish(task, func() error { return failure })
				}
			}
			return err
		}
		group.Go(func() error { return fault.Catch(work) })
	}
	err := group.Wait()
	for _, task := range slices.Sorted(maps.Keys(pending)) {
		if err == nil {
			err = pending[task]()
		}
	}
	if errors.Is(err, errStop) || err == nil && committed == tasks {
		return nil
	}
	return cmp.Or(err, ctx.Err())
}
