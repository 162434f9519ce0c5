package job

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/fault"
	"lifelab.example/life/internal/base/parallel"
)

// Local says what an experiment may use of this machine.
type Local struct {
	Threads   int // 0 means every core
	MaxMemory int64
}

// LocalEnv returns the Env of this machine for the limits of a public package. The progress function may be nil.
func LocalEnv(threads int, maxMemory int64, progress func(trials int64)) Env {
	env := Env{Local: Local{max(threads, 0), int64(budget.OrDefault(maxMemory))}}
	if progress != nil {
		env.OnProgress = func(p Progress) { progress(int64(p.Done)) }
	}
	return env
}

// Workers returns how many batches run at once, and the memory for each.
func (l Local) Workers() (count int, memory int64) {
	count = min(cmp.Or(l.Threads, runtime.GOMAXPROCS(0)), runtime.GOMAXPROCS(0))
	return count, l.MaxMemory / int64(count)
}

// Run is the [Runner] that uses this machine's threads.
func (l Local) Run(ctx context.Context, j Job, batches iter.Seq[Batch], collect func(Batch, Result) error) error {
	workers, ctx := errgroup.WithContext(ctx)
	pull, stop := iter.Pull(batches)
	defer stop()
	var pulling, collecting sync.Mutex
	count, memory := l.Workers()
	work := func() error {
		run, err := j.NewWorker(memory)
		for err == nil && parallel.Poll(ctx) == nil {
			pulling.Lock()
			batch, ok := pull()
			pulling.Unlock()
			if !ok {
				return nil
			}
			var result Result
			if result, err = run(ctx, batch); err == nil {
				collecting.Lock()
				err = fault.Catch(func() error { return collect(batch, result) })
				collecting.Unlock()
			}
		}
		return cmp.Or(err, ctx.Err())
	}
	for range count {
		workers.Go(func() error { return fault.Catch(work) })
	}
	return workers.Wait()
}
