// Package parallel has a pool of workers that runs a round of a few tasks, thousands of times a second,
// and a tuner that finds how many of them are worth using.
//
// A generation can take less time than waking a thread does, so between rounds the
// workers spin for a moment before they sleep. Each prefers the task of its own
// number, whose data is in its cache, and then takes any that is left, so a worker
// that the system has not scheduled holds nobody up.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"

	"lifelab.example/life/internal/base/fault"
)

const (
	maxSpins = 1 << 18 // looks for a new round before a worker sleeps: some hundreds of microseconds
	stopBit  = 1 << 63 // set in the round's number to end the workers
)

// A Pool is for one goroutine to call Run on, and then Stop. The zero Pool is ready.
type Pool struct {
	group   *group // nil while no workers are running
	tuner   tuner
	threads int // the most that Run uses, or 0 for one to each task
}

// Tune is called before each round, or each few that go together, with their work in any unit.
// It returns how many threads Run will use, from 1 to most.
func (p *Pool) Tune(most, work int) int {
	p.threads = p.tuner.threads(most, work)
	return p.threads
}

// A group is the running workers of a pool, and the state that they share.
type group struct {
	task     func(i int)   // of the current round
	round    atomic.Uint64 // the current round's number, from 1
	finished atomic.Uint64 // the count of tasks done, in all rounds
	workers  []worker      // one for each task; the first is Run's caller
	exited   sync.WaitGroup
	faults   fault.Relay
}

type worker struct {
	claimed atomic.Uint64 // the last round in which the task of this worker's number was taken
	asleep  atomic.Bool
	wakeUp  chan struct{}
	_       [128]byte // keeps workers out of each other's cache lines
}

// Run calls task once for each i from 0 to tasks-1, in parallel, and returns when all are done. A task's panic is Run's.
func (p *Pool) Run(tasks int, task func(i int)) {
	switch threads := p.threads; {
	case tasks == 1 || threads == 1:
		for i := range tasks {
			task(i)
		}
	case threads == 0 || threads >= tasks:
		p.runRound(tasks, task)
	default:
		p.runRound(threads, func(thread int) {
			for i := thread * tasks / threads; i < (thread+1)*tasks/threads; i++ {
				task(i)
			}
		})
	}
}

// runRound is Run with a thread for each task.
func (p *Pool) runRound(tasks int, task func(i int)) {
	if p.group == nil || len(p.group.workers) != tasks {
		p.stopWorkers()
		p.group = startWorkers(tasks)
	}
	g := p.group
	g.task = task
	round := g.round.Add(1)
	g.wakeSleepers()
	g.runUnclaimedTasks(0, round)
	for spins := 1; g.finished.Load() < round*uint64(tasks); spins++ {
		yieldPeriodically(spins)
	}
	g.faults.Raise()
}

// Stop ends the workers' goroutines. Run starts new ones when it needs them.
func (p *Pool) Stop() {
	p.stopWorkers()
	p.tuner.pause()
}

func (p *Pool) stopWorkers() {
	if g := p.group; g != nil {
		g.round.Or(stopBit)
		g.wakeSleepers()
		g.exited.Wait()
		p.group = nil
	}
}

func startWorkers(count int) *group {
	g := &group{workers: make([]worker, count)}
	for i := 1; i < count; i++ {
		g.workers[i].wakeUp = make(chan struct{}, 1)
		g.exited.Go(func() {
			for round := g.awaitRound(i, 0); round&stopBit == 0; round = g.awaitRound(i, round) {
				g.runUnclaimedTasks(i, round)
			}
		})
	}
	return g
}

func (g *group) wakeSleepers() {
	for i := range g.workers {
		if w := &g.workers[i]; w.asleep.Load() && w.asleep.Swap(false) {
			select {
			case w.wakeUp <- struct{}{}:
			default: // a signal is waiting already
			}
		}
	}
}

// awaitRound spins, and then sleeps, until the round's number is not last, and returns it.
func (g *group) awaitRound(self int, last uint64) uint64 {
	w := &g.workers[self]
	for spins := 1; ; spins++ {
		if round := g.round.Load(); round != last {
			return round
		}
		yieldPeriodically(spins)
		if spins >= maxSpins {
			w.asleep.Store(true)
			if g.round.Load() == last { // a round that began just now may have missed the flag
				<-w.wakeUp
			}
			spins = 0
		}
	}
}

// runUnclaimedTasks runs each task of a round that no other worker has taken, from the task numbered self on.
func (g *group) runUnclaimedTasks(self int, round uint64) {
	for offset := range g.workers {
		i := (self + offset) % len(g.workers)
		if w := &g.workers[i]; w.claimed.Load() == round-1 && w.claimed.CompareAndSwap(round-1, round) {
			g.runTask(i)
			g.finished.Add(1)
		}
	}
}

func (g *group) runTask(i int) {
	defer g.faults.Recover()
	g.task(i)
}

// yieldPeriodically lets other goroutines run now and then, in case there are more than cores.
func yieldPeriodically(spins int) {
	if spins%(1<<14) == 0 {
		runtime.Gosched()
	}
}
