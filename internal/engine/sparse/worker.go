package sparse

import (
	"math/bits"
	"slices"

	"lifelab.example/life/internal/engine/quartet"
)

// A worker is one thread's share of a generation.
type worker struct {
	steppers [2]*quartet.Stepper // for the step to each phase
	waker    waker
	unlinked []change // to blocks whose neighbours may have to be made, which only one thread can do
	_        [64]byte // keeps workers out of each other's cache lines
}

// A change is the quartets of a block that a step has changed.
type change struct {
	*block
	quartets quartet.Set
}

func (w *world) addWorker() {
	first := quartet.NewStepper(w.config.Law, w.config.Parity)
	second := first
	if w.config.Law.DependsOnParity() {
		second = quartet.NewStepper(w.config.Law, 1-w.config.Parity)
	}
	w.workers = append(w.workers, &worker{steppers: [2]*quartet.Stepper{second, first}})
}

// threadsFor goes up in powers of two, since the pool starts afresh whenever the number changes.
func (w *world) threadsFor(blocks int) int {
	threads := w.config.ThreadsFor(blocks, minBlocksPerThread)
	if threads < w.config.Threads {
		return 1 << (bits.Len(uint(threads)) - 1)
	}
	return threads
}

// step computes a block's due quartets in one phase, and returns those that changed.
func (b *block) step(stepper *quartet.Stepper, to int) quartet.Set {
	due := quartet.Set(b.due[to])
	b.due[to] = 0
	return stepper.Step(b.own(to), &b.quartets[1-to], due)
}

func (w *world) stepAlone(blocks []*block, to int) {
	stepper, k := w.workers[0].steppers[to], waker{woken: w.awake[1-to]}
	for _, b := range blocks {
		if changed := b.step(stepper, to); changed != 0 {
			w.passOn(change{b, changed}, to, &k)
		}
	}
	w.awake[1-to] = k.woken
}

// stepInParallel gives each thread a stretch of the blocks. Those that it wakes
// follow one another in the next list, so a block tends to stay in one core's cache.
func (w *world) stepInParallel(blocks []*block, to, threads int) {
	for len(w.workers) < threads {
		w.addWorker()
	}
	w.pool.Run(threads, func(thread int) {
		self := w.workers[thread]
		self.waker, self.unlinked = waker{woken: self.waker.woken[:0], isShared: true}, self.unlinked[:0]
		for _, b := range blocks[thread*len(blocks)/threads : (thread+1)*len(blocks)/threads] {
			switch c := (change{b, b.step(self.steppers[to], to)}); {
			case c.quartets == 0:
			case slices.Contains(b.neighbours[to][:], nil):
				self.unlinked = append(self.unlinked, c)
			default:
				w.passOn(c, to, &self.waker)
			}
		}
	})
	for _, worker := range w.workers[:threads] {
		for _, c := range worker.unlinked {
			for which := range c.neighbours[to] { // so that next time it need not wait
				w.neighbour(c.block, to, which)
			}
			w.passOn(c, to, &worker.waker)
		}
		w.awake[1-to] = append(w.awake[1-to], worker.waker.woken...)
	}
}
