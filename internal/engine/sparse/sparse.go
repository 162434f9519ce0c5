// Package sparse is the general engine for rules of range 1 on the plane. It steps only what can change.
//
// Cells lie in small blocks of quartets, as package quartet has them. A block keeps two generations,
// the odd one a cell right of and below the even one. A quartet is stepped only if one of the four that
// it is made from differs from two generations before. So still lifes and blinkers cost nothing, and a
// lone ant costs a dozen look-ups.
package sparse

import (
	"context"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/quartet"
)

const (
	// minBlocksPerThread is the number of blocks that makes another thread worth using.
	minBlocksPerThread = 256
	// batchPerThread is how many blocks are stepped between looks at the context and at the memory.
	batchPerThread = 4096
)

// A world is the engine. Its phase is 0 at first, and flips in each generation.
type world struct {
	config           engine.Config
	originX, originY *big.Int
	phase            int

	blocks    []*block // mostly in the order of memory; past its length are empty ones, to be used again
	byPlace   map[grid.Point]*block
	sweepAt   int // the number of blocks at which to look for empty ones
	maxBlocks int // that fit in memory

	awake    [2][]*block // those with quartets due, in the step to each phase
	finished int         // how many of the awake blocks an interrupted generation has stepped
	workers  []*worker
	pool     parallel.Pool
}

func (w *world) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	defer w.pool.Stop()
	return engine.StepLoop(ctx, n, func(limit uint64) (done uint64, settled bool, err error) {
		if done = w.stepFew(min(limit, batchPerThread)); done == 0 {
			if err := w.stepGeneration(ctx); err != nil {
				return 0, false, err
			}
			done = 1
		}
		return done, len(w.awake[0])+len(w.awake[1]) == 0, nil
	})
}

// stepFew makes up to so many generations while only a few blocks are awake, and returns how many it made.
// A lone ant's generation is so short that the checks in stepGeneration would take much of its time.
func (w *world) stepFew(limit uint64) (done uint64) {
	const few = 8
	if w.finished > 0 || w.config.ShareSmallWork && w.config.Threads > 1 {
		return 0
	}
	steppers, room := w.workers[0].steppers, min(w.sweepAt, w.maxBlocks)
	wakers := [2]waker{{woken: w.awake[0]}, {woken: w.awake[1]}}
	phase := w.phase
	for ; done < limit && len(wakers[1-phase].woken) <= few && len(w.blocks) < room; done++ {
		phase = 1 - phase
		for _, b := range wakers[phase].woken {
			due := quartet.Set(b.due[phase])
			b.due[phase] = 0
			if changed := steppers[phase].Step(b.own(phase), &b.quartets[1-phase], due); changed != 0 {
				w.passOn(change{b, changed}, phase, &wakers[1-phase])
			}
		}
		wakers[phase].woken = wakers[phase].woken[:0]
	}
	w.awake, w.phase = [2][]*block{wakers[0].woken, wakers[1].woken}, phase
	return done
}

// stepGeneration writes only the other phase, so it can stop part of the way and go on later.
func (w *world) stepGeneration(ctx context.Context) error {
	to := 1 - w.phase
	for w.finished < len(w.awake[to]) {
		if len(w.blocks) > w.maxBlocks {
			return w.checkMemory(float64(len(w.blocks)))
		}
		if w.finished > 0 {
			if err := parallel.Poll(ctx); err != nil {
				return err
			}
		}
		batch := w.awake[to][w.finished:]
		batch = batch[:min(len(batch), batchPerThread*w.config.Threads)]
		if threads := w.pool.Tune(w.threadsFor(len(w.awake[to])), len(batch)); threads > 1 {
			w.stepInParallel(batch, to, threads)
		} else {
			w.stepAlone(batch, to)
		}
		w.finished += len(batch)
	}
	w.awake[to], w.finished, w.phase = w.awake[to][:0], 0, to
	if len(w.blocks) >= w.sweepAt {
		w.sweep()
	}
	return nil
}
