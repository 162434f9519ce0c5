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
	uncached     []uint32 // the indices, among the nodes asked for, of those with no cached result
	pending      []id     // the nodes that this worker has claimed, or has been given, to compute
	keys         []key    // the input of joinAll
	joined       []id     // its output
	subsquares   []id     // nine for each node of a batch
	firstResults []id     // the results of the subsquares
	finalResults []id     // the four quarters of each node's result; just above the leaves, the result itself
}

// stampAt returns the stamp of the results of a level, in the step in progress.
func (u *universe) stampAt(level int) stamp {
	if u.oddStart {
		return oddStep
	}
	return stamp(min(u.exponent, level-2) + 1)
}

// findResults returns, in results' memory, the middle half of each node of the given level,
// 2^exponent generations later or as many as its size allows. It computes those that are not
// cached or claimed, and waits for the rest. If the step stops, it adds the nodes to w.gcRoots and returns nil.
func (w *worker) findResults(results, nodes []id, level int) []id {
	f, wanted := &w.frames[level], w.stampAt(level)
	results, f.uncached = resized(results, len(nodes)), resized(f.uncached, len(nodes))
	chunks, uncached := w.nodes.chunks, f.uncached
	count := uint32(0)
	for i, n := range nodes {
		result, found := chunks[n>>chunkBits][n%chunkSize].cachedResult()
		results[i] = result
		uncached[count] = uint32(i)                         // kept only if count moves on, which spares a branch
		count += oneIf(uint64(found^wanted)*uint64(n) != 0) // empty space is its own result
	}
	if count == 0 {
		return results
	}
	pending := f.pending[:0]
	for _, i := range uncached[:count] {
		node := w.node(nodes[i])
		old, found := node.cachedResult()
		if found != wanted && found != claimed && atomic.CompareAndSwapUint64(&node.cache, packResult(old, found), packResult(empty, claimed)) {
			pending = append(pending, nodes[i])
		}
	}
	f.pending = pending
	done := w.computeResults(pending, level)
	for _, i := range uncached[:count] {
		node := w.node(nodes[i])
		result, found := node.cachedResult()
		if found != wanted {
			if !done || !w.awaitResult(node, level) {
				w.gcRoots = append(w.gcRoots, nodes...)
				return nil
			}
			result, _ = node.cachedResult()
		}
		results[i] = result
	}
	return results
}

// computeResults computes and caches the results of claimed nodes, but for those that it
// gives to other workers. If the step stops, it releases its claims and returns false.
func (w *worker) computeResults(nodes []id, level int) (done bool) {
	f, wanted := &w.frames[level], w.stampAt(level)
	for len(nodes) > 0 {
		nodes = w.shareWork(nodes, level)
		batch := nodes[:min(w.batchSize, len(nodes))]
		var results []id
		parallel.Yield()
		if !w.stopping.Load() {
			results = w.computeBatch(f, batch, level-1)
		}
		if results == nil || w.outOfRoom {
			for _, n := range nodes {
				w.node(n).cacheResult(empty, 0)
			}
			w.gcRoots = append(w.gcRoots, nodes...)
			return false
		}
		for i, n := range batch {
			w.node(n).cacheResult(results[i], wanted)
		}
		nodes = nodes[len(batch):]
	}
	return true
}

// computeBatch returns the results of nodes whose children are of the given level, or nil if the step stops.
func (w *worker) computeBatch(f *frame, batch []id, level int) []id {
	if level == w.leafLevel {
		f.keys = resized(f.keys, len(batch))
		for i, n := range batch {
			f.keys[i] = w.node(n).key
		}
		f.finalResults = w.stepLeaves(f.finalResults, f.keys, 1<<min(w.exponent, level-1))
		return f.finalResults
	}
	w.listSubsquares(f, batch)
	f.firstResults = w.findResults(f.firstResults, f.subsquares, level)
	if f.firstResults == nil {
		return nil
	}

	f.keys = f.keys[:4*len(batch)]
	for i := range batch {
		r, k := (*[9]id)(f.firstResults[9*i:]), (*[4]key)(f.keys[4*i:])
		k[0], k[1] = keyOf(r[0], r[1], r[3], r[4]), keyOf(r[1], r[2], r[4], r[5])
		k[2], k[3] = keyOf(r[3], r[4], r[6], r[7]), keyOf(r[4], r[5], r[7], r[8])
	}
	// Those four squares are stepped too in the longest step that the node allows, and else only cut to their middles.
	if w.exponent < level-1 {
		f.finalResults = w.middles(f.finalResults, f.keys, level-1)
	} else {
		f.joined = w.joinAll(f.joined, f.keys)
		f.finalResults = w.findResults(f.finalResults, f.joined, level)
		if f.finalResults == nil {
			w.gcRoots = append(w.gcRoots, f.subsquares...)
			return nil
		}
	}

	f.keys = f.keys[:len(batch)]
	for i := range batch {
		q := (*[4]id)(f.finalResults[4*i:])
		f.keys[i] = keyOf(q[0], q[1], q[2], q[3])
	}
	f.joined = w.joinAll(f.joined, f.keys)
	return f.joined
}

// listSubsquares lists in f.subsquares the nine overlapping squares of half the side that cover each node, in reading order.
func (w *worker) listSubsquares(f *frame, batch []id) {
	f.keys, f.subsquares = resized(f.keys, 5*len(batch)), resized(f.subsquares, 9*len(batch))
	for i, n := range batch {
		k, s := w.node(n).key, (*[9]id)(f.subsquares[9*i:])
		s[0], s[2], s[6], s[8] = id(k.north), id(k.north>>32), id(k.south), id(k.south>>32)
		nw, ne, sw, se := w.node(s[0]).key, w.node(s[2]).key, w.node(s[6]).key, w.node(s[8]).key
		north, south := nw.between(ne), sw.between(se)
		keys := (*[5]key)(f.keys[5*i:])
		keys[0], keys[1], keys[2], keys[3], keys[4] = north, nw.over(sw), north.over(south), ne.over(se), south
	}
	f.joined = w.joinAll(f.joined, f.keys)
	for i := range batch {
		between, s := (*[5]id)(f.joined[5*i:]), (*[9]id)(f.subsquares[9*i:])
		s[1], s[3], s[4], s[5], s[7] = between[0], between[1], between[2], between[3], between[4]
	}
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
	var stepped [prefetchDepth]leaf
	w.probes = resized(w.probes, len(keys))
	for i, k := range keys {
		if k != (key{}) {
			quarters := [4]*leaf{w.leaf(id(k.north)), w.leaf(id(k.north >> 32)), w.leaf(id(k.south)), w.leaf(id(k.south >> 32))}
			stepped[i] = *w.rule.step(quarters, generations, int(oneIf(w.oddStart)))
		}
		w.probes[i] = w.leaves.probe(hashLeaf(&stepped[i]))
	}
	w.leaves.prefetch(w.probes)
	w.leaves.guess(results, w.probes)
	for i, p := range w.probes {
		results[i] = w.findLeaf(&stepped[i], p)
	}
}
