package hash

import (
	"slices"
	"sync/atomic"

	"lifelab.example/life/internal/base/budget"
)

// Much of HashLife's time goes on waiting for memory. So the recursion takes many
// nodes of a level together, a stage at a time, and their waits overlap. A batch holds
// its nodes through a collection, so it is smaller where memory is tight.
func batchSizeFor(limit budget.Bytes) int { return int(min(max(limit>>15, 16), 256)) }

// A desk is the lists with which one level of the recursion works.
type desk struct {
	late           []uint32 // the places of the results that were not yet known
	missing        []id
	keys           []key
	joined, nine   []id
	results, later []id
}

// stampAt returns the stamp of the results of a level, in the step in progress.
func (u *universe) stampAt(level int) stamp {
	if u.oddStart {
		return oddStep
	}
	return stamp(min(u.exponent, level-2) + 1)
}

// resolve fills results with the middle half of each node of the given level,
// 2^exponent generations later or as many as its size allows. It returns nil if it
// had to stop, having added the nodes to those that it holds.
func (w *worker) resolve(results, nodes []id, level int) []id {
	d, wanted, chunks := &w.desks[level], w.stampAt(level), w.nodes.chunks
	results, d.late = sized(results, len(nodes)), sized(d.late, len(nodes))
	late, count := d.late, uint32(0)
	for i, n := range nodes {
		result, found := chunks[n>>chunkBits][n%chunkSize].recall()
		results[i], late[count] = result, uint32(i)
		count += oneIf(uint64(found^wanted)*uint64(n) != 0) // empty space is its own result
	}
	if count == 0 {
		return results
	}
	missing := d.missing[:0]
	for _, i := range late[:count] {
		node := w.node(nodes[i])
		if old, found := node.recall(); found != wanted && found != claimed && atomic.CompareAndSwapUint64(&node.memo, memoOf(old, found), memoOf(empty, claimed)) {
			missing = append(missing, nodes[i])
		}
	}
	d.missing = missing
	done := w.workOut(missing, level)
	for _, i := range late[:count] {
		node := w.node(nodes[i])
		result, found := node.recall()
		if found != wanted {
			if done = done && w.await(node, level); !done {
				w.held = append(w.held, nodes...)
				return nil
			}
			result, _ = node.recall()
		}
		results[i] = result
	}
	return results
}

// workOut gives their results to nodes that have been claimed, or hands them to
// another worker. If it has to stop, it gives up its claims.
func (w *worker) workOut(nodes []id, level int) (done bool) {
	d, wanted := &w.desks[level], w.stampAt(level)
	for len(nodes) > 0 {
		nodes = w.share(nodes, level)
		batch := nodes[:min(w.batchSize, len(nodes))]
		var results []id
		if !w.stopping.Load() {
			results = w.advance(d, batch, level-1)
		}
		if results == nil || w.starved {
			for _, n := range nodes {
				w.node(n).remember(empty, 0)
			}
			w.held = append(w.held, nodes...)
			return false
		}
		for i, n := range batch {
			w.node(n).remember(results[i], wanted)
		}
		nodes = nodes[len(batch):]
	}
	return true
}

// advance returns the results of nodes whose children are of the given level, or nil.
func (w *worker) advance(d *desk, batch []id, level int) []id {
	if level == w.leafLevel {
		d.keys = sized(d.keys, len(batch))
		for i, n := range batch {
			d.keys[i] = w.node(n).key
		}
		d.later = w.stepLeaves(d.later, d.keys, 1<<min(w.exponent, level-1))
		return d.later
	}
	w.overlap(d, batch)
	if d.results = w.resolve(d.results, d.nine, level); d.results == nil {
		return nil
	}

	d.keys = d.keys[:4*len(batch)]
	for i := range batch {
		r, k := (*[9]id)(d.results[9*i:]), (*[4]key)(d.keys[4*i:])
		k[0], k[1] = keyOf(r[0], r[1], r[3], r[4]), keyOf(r[1], r[2], r[4], r[5])
		k[2], k[3] = keyOf(r[3], r[4], r[6], r[7]), keyOf(r[4], r[5], r[7], r[8])
	}
	// At full speed both rounds advance time; otherwise only the first does.
	if w.exponent < level-1 {
		d.later = w.middles(d.later, d.keys, level-1)
	} else {
		d.joined = w.joinAll(d.joined, d.keys)
		if d.later = w.resolve(d.later, d.joined, level); d.later == nil {
			w.held = append(w.held, d.nine...)
			return nil
		}
	}

	d.keys = d.keys[:len(batch)]
	for i := range batch {
		q := (*[4]id)(d.later[4*i:])
		d.keys[i] = keyOf(q[0], q[1], q[2], q[3])
	}
	d.joined = w.joinAll(d.joined, d.keys)
	return d.joined
}

// overlap lists in d.nine the nine squares of half the side that cover each node.
func (w *worker) overlap(d *desk, batch []id) {
	d.keys, d.nine = sized(d.keys, 5*len(batch)), sized(d.nine, 9*len(batch))
	for i, n := range batch {
		k, s := w.node(n).key, (*[9]id)(d.nine[9*i:])
		s[0], s[2], s[6], s[8] = id(k.north), id(k.north>>32), id(k.south), id(k.south>>32)
		nw, ne, sw, se := w.node(s[0]).key, w.node(s[2]).key, w.node(s[6]).key, w.node(s[8]).key
		north, south := nw.between(ne), sw.between(se)
		keys := (*[5]key)(d.keys[5*i:])
		keys[0], keys[1], keys[2], keys[3], keys[4] = north, nw.over(sw), north.over(south), ne.over(se), south
	}
	d.joined = w.joinAll(d.joined, d.keys)
	for i := range batch {
		between, s := (*[5]id)(d.joined[5*i:]), (*[9]id)(d.nine[9*i:])
		s[1], s[3], s[4], s[5], s[7] = between[0], between[1], between[2], between[3], between[4]
	}
}

func sized[T any](list []T, length int) []T {
	if length > cap(list) {
		list = slices.Grow(list[:0], length)
	}
	return list[:length]
}

// middles returns the middle half of each square of four nodes or leaves of a level. It spoils the keys.
func (w *worker) middles(list []id, keys []key, level int) []id {
	if level == w.leafLevel {
		return w.stepLeaves(list, keys, 0)
	}
	for i, k := range keys {
		keys[i] = w.middle(k)
	}
	return w.joinAll(list, keys)
}

// stepLeaves returns the middle half of each square of four leaves, some generations later.
func (w *worker) stepLeaves(list []id, keys []key, generations int) []id {
	list = sized(list, len(keys))
	for first := 0; first < len(keys); first += stride {
		end := min(first+stride, len(keys))
		w.stepStride(list[first:end], keys[first:end], generations)
	}
	return list
}

func (w *worker) stepStride(results []id, keys []key, generations int) {
	for _, k := range keys {
		for _, quarter := range k.children() {
			atomic.LoadUint64(&w.leaf(quarter)[0]) // into the cache, all together
		}
	}
	var stepped [stride]leaf
	w.places = sized(w.places, len(keys))
	for i, k := range keys {
		if k != (key{}) {
			quarters := [4]*leaf{w.leaf(id(k.north)), w.leaf(id(k.north >> 32)), w.leaf(id(k.south)), w.leaf(id(k.south >> 32))}
			stepped[i] = *w.rule.step(quarters, generations, int(oneIf(w.oddStart)))
		}
		w.places[i] = w.leaves.place(hashLeaf(&stepped[i]))
	}
	w.leaves.fetch(w.places)
	w.leaves.guess(results, w.places)
	for i, p := range w.places {
		results[i] = w.intern(&stepped[i], p)
	}
}
