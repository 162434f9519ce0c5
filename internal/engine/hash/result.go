package hash

import (
	"slices"
	"sync/atomic"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/parallel"
)

// batchSizeFor returns how many nodes of a level the recursion takes together. Much of
// HashLife's time goes on waiting for memory, and within a batch the waits overlap. A batch's
// nodes survive a garbage collection, so it is smaller where memory is tight.
func batchSizeFor(limit budget.Bytes) int { return int(min(max(limit>>15, 16), 256)) }

// A frame is the lists that a worker uses at one level of the recursion, kept to spare allocations.
type frame struct {
	pending  []id      // the nodes that this worker has claimed, or has been given, to compute
	requests []request // the nodes whose results the level above is waiting for

	// A batch has two stages, and each needs the results of some squares of the level below.
	corners       []id     // each node's children
	betweens      []lookup // and the five squares between those
	firstResults  []id     // of the betweens, and then of the corners
	quarters      []lookup // the four squares that each node's first results make
	secondResults []id
}

// A request is a node whose result was not cached, and where in a list that result goes.
type request struct {
	index uint32
	node  id
}

// stampAt returns the stamp of the results of a level, in the step in progress.
func (u *universe) stampAt(level int) stamp {
	if u.oddStart {
		return oddStep
	}
	return stamp(min(u.exponent, level-2) + 1)
}

// request notes that a node's result is needed, and claims the node unless someone has.
func (w *worker) request(f *frame, r request, wanted stamp) {
	if r.node == empty { // there was no room for it
		return
	}
	f.requests = append(f.requests, r)
	if w.node(r.node).claim(wanted, w.isAlone()) {
		f.pending = append(f.pending, r.node)
	}
}

// readResults checks the lookups of some keys, and puts their nodes' cached results in results. It requests the others.
func (w *worker) readResults(f *frame, results []id, lookups []lookup, keys []key, wanted stamp) {
	nodes := w.nodes.chunks
	for i := range lookups {
		l := &lookups[i]
		n := nodes.at(uint32(l.node))
		if k := keys[l.index]; n.differsFrom(k) {
			l.node = w.findNode(k, l.probe)
			n = nodes.at(uint32(l.node))
		}
		result, found := n.cachedResult()
		results[l.index] = result
		if found != wanted {
			w.request(f, request{l.index, l.node}, wanted)
		}
	}
}

// answerRequests puts into results those that were requested of a level. It computes
// those that it has claimed, and waits for the rest. If the step stops, it returns false.
func (w *worker) answerRequests(results []id, level int) bool {
	f, wanted := &w.frames[level], w.stampAt(level)
	requests, pending := f.requests, f.pending
	f.requests, f.pending = requests[:0], pending[:0]
	if !w.computeResults(pending, level) {
		return false
	}
	for _, r := range requests {
		n := w.node(r.node)
		if _, found := n.cachedResult(); found != wanted && !w.awaitResult(n, level) {
			return false
		}
		results[r.index], _ = n.cachedResult()
	}
	return true
}

// computeResults computes and caches the results of claimed nodes, but for those that it gives to other workers.
// A result is the node's middle half, 2^exponent generations later or as many as its size allows.
// If the step stops, it releases its claims, adds the nodes in use to w.gcRoots, and returns false.
func (w *worker) computeResults(nodes []id, level int) (done bool) {
	wanted := w.stampAt(level)
	for len(nodes) > 0 {
		if len(nodes) >= w.minNodesToShare {
			nodes = w.shareWork(nodes, level)
		}
		batch := nodes[:min(w.batchSize, len(nodes))]
		var results []id
		parallel.Yield()
		if !w.stopping.Load() {
			results = w.computeBatch(&w.frames[level], batch, level-1)
		}
		isAlone := w.isAlone()
		if results == nil || w.outOfRoom {
			for _, n := range nodes {
				w.node(n).cacheResult(empty, 0, isAlone)
			}
			w.gcRoots = append(w.gcRoots, nodes...)
			return false
		}
		for i, n := range batch {
			w.node(n).cacheResult(results[i], wanted, isAlone)
		}
		nodes = nodes[len(batch):]
	}
	return true
}

// computeBatch returns the results of nodes whose children are of the given level, or nil if the step stops.
func (w *worker) computeBatch(f *frame, batch []id, level int) []id {
	if level == w.leafLevel {
		keys := w.keys[:len(batch)]
		for i, n := range batch {
			keys[i] = w.node(n).key
		}
		w.results = w.stepLeaves(w.results, keys, 1<<min(w.exponent, level-1))
		return w.results
	}
	f.quarters = f.quarters[:0]
	if !w.firstStage(f, batch, level) || !w.secondStage(f, len(batch), level) {
		w.gcRoots = append(w.gcRoots, f.corners...)
		for _, l := range slices.Concat(f.betweens, f.quarters) {
			w.gcRoots = append(w.gcRoots, l.node)
		}
		return nil
	}
	keys := w.keys[:len(batch)]
	for i := range keys {
		q := (*[4]id)(f.secondResults[4*i:])
		keys[i] = keyOf(q[0], q[1], q[2], q[3])
	}
	w.results = w.joinAll(w.results, keys)
	return w.results
}

// firstStage finds the results of the nine overlapping squares of half the side that cover each node.
func (w *worker) firstStage(f *frame, batch []id, level int) (done bool) {
	nodes, keys, corners := w.nodes.chunks, w.keys[:5*len(batch)], resized(f.corners, 4*len(batch))
	for i, n := range batch {
		k, c := nodes.at(uint32(n)).key, (*[4]id)(corners[4*i:])
		c[0], c[1], c[2], c[3] = id(k.north), id(k.north>>32), id(k.south), id(k.south>>32)
		nw, ne, sw, se := nodes.at(uint32(c[0])).key, nodes.at(uint32(c[1])).key, nodes.at(uint32(c[2])).key, nodes.at(uint32(c[3])).key
		north, south := nw.between(ne), sw.between(se)
		b := (*[5]key)(keys[5*i:])
		b[0], b[1], b[2], b[3], b[4] = north, nw.over(sw), north.over(south), ne.over(se), south
	}
	f.corners, f.betweens = corners, w.startLookups(f.betweens, keys, level-1 > w.leafLevel)

	below, wanted, results := &w.frames[level], w.stampAt(level), resized(f.firstResults, 9*len(batch))
	clear(results[:len(keys)])
	for i, n := range corners {
		result, found := nodes.at(uint32(n)).cachedResult()
		results[len(keys)+i] = result
		if uint64(found^wanted)*uint64(n) != 0 { // empty space is its own result
			w.request(below, request{uint32(len(keys) + i), n}, wanted)
		}
	}
	w.readResults(below, results, f.betweens, keys, wanted)
	f.firstResults = results
	return len(below.requests) == 0 || w.answerRequests(results, level)
}

// secondStage joins the nine first results of each of so many nodes into four squares. Those
// are stepped too in the longest step that the node allows, and else only cut to their middles.
func (w *worker) secondStage(f *frame, count, level int) (done bool) {
	keys := w.keys[:4*count]
	for i := range count {
		b, c, k := (*[5]id)(f.firstResults[5*i:]), (*[4]id)(f.firstResults[5*count+4*i:]), (*[4]key)(keys[4*i:])
		k[0], k[1] = keyOf(c[0], b[0], b[1], b[2]), keyOf(b[0], c[1], b[2], b[3])
		k[2], k[3] = keyOf(b[1], b[2], c[2], b[4]), keyOf(b[2], b[3], b[4], c[3])
	}
	if w.exponent < level-1 {
		f.secondResults = w.middles(f.secondResults, keys, level-1)
		return true
	}
	below := &w.frames[level]
	f.quarters = w.startLookups(f.quarters, keys, level-1 > w.leafLevel)
	f.secondResults = resized(f.secondResults, len(keys))
	clear(f.secondResults)
	w.readResults(below, f.secondResults, f.quarters, keys, w.stampAt(level))
	return len(below.requests) == 0 || w.answerRequests(f.secondResults, level)
}

// resized returns a list of the given length, in the old one's memory if it fits. Its contents are arbitrary.
func resized[T any](list []T, length int) []T {
	if length > cap(list) {
		list = slices.Grow(list[:0], length)
	}
	return list[:length]
}

// middles returns the middle half of each square of four nodes or leaves of a level. It overwrites the keys.
func (w *worker) middles(list []id, keys []key, level int) []id {
	if level == w.leafLevel {
		return w.stepLeaves(list, keys, 0)
	}
	for i, k := range keys {
		keys[i] = w.middle(k)
	}
	return w.joinAll(list, keys)
}

// stepLeaves returns the middle half of each square of four leaves, a given number of generations later.
func (w *worker) stepLeaves(list []id, keys []key, generations int) []id {
	list = resized(list, len(keys))
	for first := 0; first < len(keys); first += prefetchDepth {
		end := min(first+prefetchDepth, len(keys))
		w.stepFewLeaves(list[first:end], keys[first:end], generations)
	}
	return list
}

// stepFewLeaves is stepLeaves for up to prefetchDepth squares, whose waits for memory it overlaps.
func (w *worker) stepFewLeaves(results []id, keys []key, generations int) {
	for _, k := range keys {
		for _, quarter := range k.children() {
			atomic.LoadUint64(&w.leaf(quarter)[0]) // only to prefetch it
		}
	}
	lookups := w.lookups[:0]
	for i, k := range keys {
		results[i] = empty
		if k.north|k.south == 0 {
			continue
		}
		quarters := [4]*leaf{w.leaf(id(k.north)), w.leaf(id(k.north >> 32)), w.leaf(id(k.south)), w.leaf(id(k.south >> 32))}
		w.stepped[i] = *w.rule.step(quarters, generations, int(oneIf(w.oddStart)))
		lookups = append(lookups, lookup{probe: w.leaves.probe(hashLeaf(&w.stepped[i])), index: uint32(i)})
	}
	w.leaves.guess(lookups, nil)
	for _, l := range lookups {
		results[l.index] = w.findLeaf(&w.stepped[l.index], l.probe)
	}
	w.lookups = lookups
}
