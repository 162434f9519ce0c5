// Package gang runs a few tasks side by side, thousands of times a second.
//
// A generation can take less time than waking a thread does, so between rounds the
// workers spin for a moment before they sleep. Each prefers the task of its own
// number, whose data is in its cache, and then takes any that is left, so a worker
// that the system has not scheduled holds nobody up.
package gang

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// patience is how many times a worker looks for a new round before it sleeps:
// some hundreds of microseconds.
const patience = 1 << 18

// A Gang is for one goroutine to call Run on, and then Dismiss. The zero Gang is ready.
type Gang struct {
	crew *crew
}

type crew struct {
	task     func(share int)
	round    atomic.Uint64 // the top bit says stop
	finished atomic.Uint64 // tasks of all rounds
	workers  []worker
	exited   sync.WaitGroup
}

type worker struct {
	claimed atomic.Uint64 // the last round in which this worker's task was taken
	asleep  atomic.Bool
	alarm   chan struct{}
	_       [128]byte // keeps workers out of each other's cache lines
}

const stop = 1 << 63

// Run calls task once for each share from 0 to shares-1, and returns when all are done.
func (g *Gang) Run(shares int, task func(share int)) {
	if shares == 1 {
		task(0)
		return
	}
	if g.crew == nil || len(g.crew.workers) != shares {
		g.Dismiss()
		g.crew = hire(shares)
	}
	c := g.crew
	c.task = task
	round := c.round.Add(1)
	c.wake()
	c.work(0, round)
	for spins := 1; c.finished.Load() < round*uint64(shares); spins++ {
		yieldNowAndThen(spins)
	}
}

// Dismiss ends the workers' goroutines. Run starts new ones when it needs them.
func (g *Gang) Dismiss() {
	if c := g.crew; c != nil {
		c.round.Or(stop)
		c.wake()
		c.exited.Wait()
		g.crew = nil
	}
}

func hire(shares int) *crew {
	c := &crew{workers: make([]worker, shares)}
	for i := 1; i < shares; i++ { // the caller is worker 0
		c.workers[i].alarm = make(chan struct{}, 1)
		c.exited.Go(func() {
			for round := c.await(i, 0); round&stop == 0; round = c.await(i, round) {
				c.work(i, round)
			}
		})
	}
	return c
}

func (c *crew) wake() {
	for i := range c.workers {
		if w := &c.workers[i]; w.asleep.Load() && w.asleep.Swap(false) {
			select {
			case w.alarm <- struct{}{}:
			default: // one is ringing already
			}
		}
	}
}

// await returns the first round that it sees after the given one.
func (c *crew) await(self int, last uint64) uint64 {
	w := &c.workers[self]
	for spins := 1; ; spins++ {
		if round := c.round.Load(); round != last {
			return round
		}
		if yieldNowAndThen(spins); spins < patience {
			continue
		}
		if w.asleep.Store(true); c.round.Load() == last {
			<-w.alarm
		}
		spins = 0
	}
}

func (c *crew) work(self int, round uint64) {
	for i := range c.workers {
		share := (self + i) % len(c.workers)
		if w := &c.workers[share]; w.claimed.Load() == round-1 && w.claimed.CompareAndSwap(round-1, round) {
			c.task(share)
			c.finished.Add(1)
		}
	}
}

// yieldNowAndThen lets other goroutines run when there are more than cores.
func yieldNowAndThen(spins int) {
	if spins%(1<<14) == 0 {
		runtime.Gosched()
	}
}
