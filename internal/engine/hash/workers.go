package hash

import (
	"runtime"
	"sync/atomic"
	"time"

	"lifelab.example/life/internal/base/fault"
)

// Threads share one store. A worker claims each node before it computes its result, so
// none is computed twice. One that has claimed many gives half of them to a worker that
// is idle, or that is waiting for the result of a larger node. A result depends only on
// those of smaller nodes, so no two workers can wait for each other.

// A scheduler is what the workers have in common besides the store. The first worker runs
// on the caller's goroutine; the others, its helpers, get goroutines while there is work.
type scheduler struct {
	workers           []*worker
	helpers           fault.Group
	runningHelpers    atomic.Int32
	minNodesToShare   int          // fewer claimed nodes are not worth dividing
	minNodesForHelper uint32       // a step must have made this many nodes before it starts a helper
	helpersFrom       uint32       // the store's count of nodes at which this step will have made them
	stopping          atomic.Bool  // tells every worker to unwind
	sharingPaused     *atomic.Bool // see checkStall
}

// isAlone reports whether the first worker is the only one that runs. If so it needs no atomic writes, which are slow.
func (s *scheduler) isAlone() bool { return s.runningHelpers.Load() == 0 }

func (u *universe) initWorkers() {
	for range max(u.config.Threads, 1) {
		u.workers = append(u.workers, &worker{universe: u})
	}
	u.workers[0].rule = u.format
	u.sharingPaused = new(atomic.Bool)
	u.minNodesToShare, u.minNodesForHelper = 8, 1024
	if u.config.ShareSmallWork {
		u.minNodesToShare, u.minNodesForHelper = 2, 0
	}
}

// A worker is one thread's part of the recursion.
type worker struct {
	*universe
	rule                          leafRule
	reservedNodes, reservedLeaves reservation

	outOfRoom bool    // a new node or leaf did not fit and empty stood in for it, so the batch must be discarded
	frames    []frame // for each level
	gcRoots   []id    // the nodes that the recursion was using when it last unwound

	// These are scratch space, which no level of the recursion holds while it calls the next.
	keys    []key
	lookups []lookup
	results []id
	stepped [prefetchDepth]leaf

	_     [cacheLine]byte
	state atomic.Int32
	_     [cacheLine]byte
}

// A worker's state is one of these, or a level or its negative. A level, which is 3 or more, says that the
// worker is waiting and accepts nodes below it. -level says that it has been given some, in frames[level].pending.
const (
	absent    = 0 // it has no goroutine
	busy      = 1 // it is computing, and accepts no nodes
	receiving = 2 // another worker is copying nodes to it
)

// findRootResult has the workers find the root's result, and reports whether they did before they had to stop.
func (u *universe) findRootResult() (result id, done bool) {
	u.resetWorkers()
	u.helpersFrom = u.nodes.count.Load() + u.minNodesForHelper
	first := u.workers[0]
	first.prepare()
	first.state.Store(busy)
	defer u.helpers.Wait()
	defer u.stopping.Store(true)
	results := []id{empty}
	first.request(&first.frames[u.level], request{node: u.root}, u.stampAt(u.level))
	done = first.answerRequests(results, u.level)
	return results[0], done
}

// resetWorkers clears what the workers noted when they last had to stop.
func (u *universe) resetWorkers() {
	for _, w := range u.workers {
		w.outOfRoom, w.gcRoots = false, w.gcRoots[:0]
	}
}

// prepare gives the worker its own leafRule, and a frame for each level of the tree.
func (w *worker) prepare() {
	if w.rule == nil {
		w.rule = newLeafRule(w.config)
	}
	w.keys = resized(w.keys, 5*w.batchSize)
	w.frames = append(w.frames, make([]frame, max(0, w.level+1-len(w.frames)))...)
}

// shareWork gives half of the given claimed nodes to each worker that accepts them, and returns
// the rest. If that is still many, it starts a helper, to be ready the next time.
func (w *worker) shareWork(nodes []id, level int) []id {
	for _, other := range w.workers {
		if len(nodes) < w.minNodesToShare || w.sharingPaused.Load() {
			break
		}
		switch state := other.state.Load(); {
		case state == absent && w.nodes.count.Load() >= w.helpersFrom && other.state.CompareAndSwap(absent, busy):
			w.runningHelpers.Add(1)
			w.helpers.Go(other.runHelper)
			return nodes
		case int(state) > level && other.state.CompareAndSwap(state, receiving):
			f, kept := &other.frames[level], len(nodes)/2
			f.pending = append(f.pending[:0], nodes[kept:]...)
			nodes = nodes[:kept]
			other.state.Store(-int32(level))
		}
	}
	return nodes
}

// runHelper is a helper's goroutine. It ends when the step stops, or no work has come for a while.
func (w *worker) runHelper() {
	const maxIdleSpins = 1 << 19 // about a millisecond
	hasPanicked := true
	defer func() {
		if hasPanicked { // the others would wait for ever for the nodes that it has claimed
			w.stopping.Store(true)
		}
		w.runningHelpers.Add(-1)
	}()
	w.prepare()
	w.acceptWork(w.level+1, func(spins int) bool { return spins > maxIdleSpins })
	w.state.Store(absent)
	hasPanicked = false
}

// awaitResult waits for another worker to find a node's result, and reports whether it did.
func (w *worker) awaitResult(n *node, level int) bool {
	isKnown := func(int) bool {
		_, found := n.cachedResult()
		return found == w.stampAt(level)
	}
	w.acceptWork(level, isKnown)
	return isKnown(0)
}

// acceptWork computes the nodes below a level that other workers give it, until the step stops
// or isDone returns true. isDone is told how many times it has been called since nodes last came.
func (w *worker) acceptWork(level int, isDone func(spins int) bool) {
	const spinsPerStallCheck = 1 << 12
	w.state.Store(int32(level))
	var seen progress
	for spins := 1; ; spins++ {
		if given := -int(w.state.Load()); given > 0 {
			w.state.Store(busy)
			f := &w.frames[given]
			w.computeResults(f.pending, given)
			f.pending = f.pending[:0]
			w.state.Store(int32(level))
			spins, seen = 0, progress{}
		} else if (isDone(spins) || w.stopping.Load()) && w.state.CompareAndSwap(int32(level), busy) {
			return
		} else if spins%spinsPerStallCheck == 0 {
			w.checkStall(&seen)
		}
	}
}

// A progress is the store's count of nodes, and when a waiting worker first saw it.
type progress struct {
	count uint32
	since time.Time
}

// checkStall lets other goroutines run. And if nobody has made a node for a while, the
// system has probably given a worker's core to another program. It would do so again,
// and hold the others up each time, so checkStall pauses the sharing of work.
func (w *worker) checkStall(seen *progress) {
	const stall, pause = 2 * time.Millisecond, 50 * time.Millisecond
	if count := w.nodes.count.Load(); count != seen.count {
		*seen = progress{count, time.Now()}
	} else if time.Since(seen.since) > stall && !w.sharingPaused.Swap(true) {
		paused := w.sharingPaused // so that the timer does not keep the universe in memory
		time.AfterFunc(pause, func() { paused.Store(false) })
	}
	runtime.Gosched()
}
