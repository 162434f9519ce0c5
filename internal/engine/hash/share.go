package hash

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// Threads share one store. A worker claims each node before it works out its result,
// so none is done twice. One that has claimed many hands half of them to a worker that
// is idle, or that is waiting for the result of a larger node. A result depends only on
// those of smaller nodes, so no two workers can wait for each other.

// A team is what the workers have in common besides the store.
type team struct {
	workers    []*worker // the first is the caller
	helpers    sync.WaitGroup
	leastShare int    // the number of nodes that repays handing half of them over
	leastRun   uint32 // the number of new nodes after which a run repays starting a helper
	hireAt     uint32 // the count of nodes at which this run will have made them
	stopping   atomic.Bool
	resting    *atomic.Bool // from sharing
}

func (u *universe) formTeam() {
	for range max(u.config.Threads, 1) {
		u.workers = append(u.workers, &worker{universe: u})
	}
	u.workers[0].rule, u.resting = u.format, new(atomic.Bool)
	if u.leastShare, u.leastRun = 8, 1024; u.config.ShareSmallWork {
		u.leastShare, u.leastRun = 2, 0
	}
}

// A worker is one thread's part of the recursion.
type worker struct {
	*universe
	rule             leafRule
	nodeLot, leafLot lot
	starved          bool   // it found no room for a node or leaf, so what it has worked out is wrong
	desks            []desk // for each level
	held             []id   // by the recursion when it last unwound
	places           []place

	_ [cacheLine]byte
	// state is absent, busy or receiving; or a level, which is 3 or more, when it would
	// take smaller nodes; or minus a level, when it has been given some at that desk.
	state atomic.Int32
	_     [cacheLine]byte
}

const (
	absent    = 0 // it has no goroutine
	busy      = 1
	receiving = 2
)

const (
	// patience is how many times a helper looks for work before it ends: about a millisecond.
	patience   = 1 << 19
	checkEvery = 1 << 12
)

// run has the workers find the root's result, and reports whether they did before they had to stop.
func (u *universe) run() (result id, done bool) {
	u.forgetStop()
	u.hireAt = u.nodes.count.Load() + u.leastRun
	first := u.workers[0]
	first.prepare()
	first.state.Store(busy)
	results := first.resolve(nil, []id{u.root}, u.level)
	u.stopping.Store(true)
	u.helpers.Wait()
	if results == nil {
		return empty, false
	}
	return results[0], true
}

// forgetStop lets go of what the workers held when they last stopped.
func (u *universe) forgetStop() {
	for _, w := range u.workers {
		w.starved, w.held = false, w.held[:0]
	}
}

func (w *worker) prepare() {
	if w.rule == nil {
		w.rule = newLeafRule(w.config)
	}
	w.desks = append(w.desks, make([]desk, max(0, w.level+1-len(w.desks)))...)
}

// share hands half of some claimed nodes to each worker that will take them, and returns
// the rest. If that is still many, it starts a helper, to be ready the next time.
func (w *worker) share(nodes []id, level int) []id {
	for _, other := range w.workers {
		if len(nodes) < w.leastShare || w.resting.Load() {
			break
		}
		switch state := other.state.Load(); {
		case state == absent && w.nodes.count.Load() >= w.hireAt && other.state.CompareAndSwap(absent, busy):
			w.helpers.Go(other.help)
			return nodes
		case int(state) > level && other.state.CompareAndSwap(state, receiving):
			d, kept := &other.desks[level], len(nodes)/2
			d.missing, nodes = append(d.missing[:0], nodes[kept:]...), nodes[:kept]
			other.state.Store(-int32(level))
		}
	}
	return nodes
}

func (w *worker) help() {
	w.prepare()
	w.serve(w.level+1, func(spins int) bool { return spins > patience })
	w.state.Store(absent)
}

// await waits for another worker to find a node's result, and reports whether it did.
func (w *worker) await(n *node, level int) bool {
	isKnown := func(int) bool {
		_, found := n.recall()
		return found == w.stampAt(level)
	}
	w.serve(level, isKnown)
	return isKnown(0)
}

// serve takes nodes below a level from other workers, until the step stops or a
// condition holds. That is told how often it has been asked since the last nodes came.
func (w *worker) serve(level int, until func(spins int) bool) {
	w.state.Store(int32(level))
	var seen watch
	for spins := 1; ; spins++ {
		if given := -int(w.state.Load()); given > 0 {
			w.state.Store(busy)
			w.workOut(w.desks[given].missing, given)
			w.state.Store(int32(level))
			spins, seen = 0, watch{}
		} else if (until(spins) || w.stopping.Load()) && w.state.CompareAndSwap(int32(level), busy) {
			return
		} else if spins%checkEvery == 0 {
			w.checkStall(&seen)
		}
	}
}

// A watch is when a waiting worker last saw that nodes were being made.
type watch struct {
	count uint32
	since time.Time
}

// checkStall lets other goroutines run. And if nobody has made a node for a while, the
// system has probably given a worker's core to another program. It would do so again,
// and hold the others up each time, so sharing rests.
func (w *worker) checkStall(seen *watch) {
	const stall, rest = 2 * time.Millisecond, 50 * time.Millisecond
	if count := w.nodes.count.Load(); count != seen.count {
		*seen = watch{count, time.Now()}
	} else if time.Since(seen.since) > stall && !w.resting.Swap(true) {
		resting := w.resting // not the universe, which may be garbage by then
		time.AfterFunc(rest, func() { resting.Store(false) })
	}
	runtime.Gosched()
}
