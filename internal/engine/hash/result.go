package hash

import "slices"

// oddStep tags the result of one generation from an odd one, under a rule that flashes.
const oddStep = ^uint32(0)

// Nearly all of HashLife's time goes on waiting for memory. So the recursion takes
// several nodes of a level together, a stage at a time, and their waits overlap.
const batchSize = 32

// A desk is the lists with which one level of the recursion works.
type desk struct {
	missing        []id
	keys           []key
	joined, nine   []id
	results, later []id
}

// resolve fills results with the middle half of each node of the given level,
// 2^exponent generations later or as many as its size allows. It returns nil if it
// had to stop, having added what it held to u.held.
func (u *universe) resolve(results, nodes []id, level int) []id {
	exponent := min(u.exponent, level-2)
	step := uint32(exponent + 1)
	if u.oddStart {
		step = oddStep
	}
	// A node is tagged when it is listed, so that it is listed once.
	d := &u.desks[level]
	missing := d.missing[:0]
	u.node(empty).step = step
	for _, n := range nodes {
		if node := u.node(n); node.step != step {
			node.step, missing = step, append(missing, n)
		}
	}
	for d.missing = missing; len(missing) > 0; missing = missing[min(batchSize, len(missing)):] {
		batch := missing[:min(batchSize, len(missing))]
		if level == u.leafLevel+1 {
			for _, n := range batch {
				node := u.node(n)
				node.result = u.stepLeaves(node.children, 1<<exponent)
			}
		} else if u.isFull() || u.cancelled.Load() || !u.recurse(d, batch, level-1, exponent == level-2) {
			u.giveUp(nodes, missing)
			return nil
		}
	}
	results = sized(results, len(nodes))
	for i, n := range nodes {
		results[i] = u.node(n).result
	}
	return results
}

// giveUp untags the nodes whose results are missing. It holds all the nodes, and the
// results that they have, through the next collection, so that the work is not lost.
func (u *universe) giveUp(nodes, missing []id) {
	for _, n := range missing {
		u.node(n).result, u.node(n).step = empty, 0
	}
	for _, n := range nodes {
		u.held = append(u.held, n, u.node(n).result)
	}
}

// recurse works out the results of nodes whose children are of the given level. At
// full speed both rounds advance time; otherwise only the first does.
func (u *universe) recurse(d *desk, batch []id, level int, fullSpeed bool) bool {
	d.keys, d.nine = sized(d.keys, 5*len(batch)), sized(d.nine, 9*len(batch))
	for i, n := range batch {
		c := &u.node(n).children
		nw, ne, sw, se := &u.node(c[0]).children, &u.node(c[1]).children, &u.node(c[2]).children, &u.node(c[3]).children
		k := (*[5]key)(d.keys[5*i:])
		k[0], k[4] = keyOf(nw[1], ne[0], nw[3], ne[2]), keyOf(sw[1], se[0], sw[3], se[2])
		k[1], k[2], k[3] = keyOf(nw[2], nw[3], sw[0], sw[1]), keyOf(nw[3], ne[2], sw[1], se[0]), keyOf(ne[2], ne[3], se[0], se[1])
	}
	d.joined = u.joinAll(d.joined, d.keys)
	for i, n := range batch {
		c, between, s := &u.node(n).children, (*[5]id)(d.joined[5*i:]), (*[9]id)(d.nine[9*i:])
		s[0], s[1], s[2] = c[0], between[0], c[1]
		s[3], s[4], s[5] = between[1], between[2], between[3]
		s[6], s[7], s[8] = c[2], between[4], c[3]
	}
	if d.results = u.resolve(d.results, d.nine, level); d.results == nil {
		return false
	}

	d.keys = d.keys[:4*len(batch)]
	for i := range batch {
		r, k := (*[9]id)(d.results[9*i:]), (*[4]key)(d.keys[4*i:])
		k[0], k[1] = keyOf(r[0], r[1], r[3], r[4]), keyOf(r[1], r[2], r[4], r[5])
		k[2], k[3] = keyOf(r[3], r[4], r[6], r[7]), keyOf(r[4], r[5], r[7], r[8])
	}
	if !fullSpeed {
		d.later = u.middles(d.later, d.keys, level-1)
	} else {
		d.joined = u.joinAll(d.joined, d.keys)
		if d.later = u.resolve(d.later, d.joined, level); d.later == nil {
			u.held = append(append(u.held, d.nine...), d.results...)
			return false
		}
	}

	d.keys = d.keys[:len(batch)]
	for i := range batch {
		q := (*[4]id)(d.later[4*i:])
		d.keys[i] = keyOf(q[0], q[1], q[2], q[3])
	}
	d.joined = u.joinAll(d.joined, d.keys)
	for i, n := range batch {
		u.node(n).result = d.joined[i]
	}
	return true
}

func sized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// middles returns the middle half of each square of four nodes or leaves of a level. It spoils the keys.
func (u *universe) middles(list []id, keys []key, level int) []id {
	if level == u.leafLevel {
		list = sized(list, len(keys))
		for i, k := range keys {
			list[i] = u.stepLeaves(k.children(), 0)
		}
		return list
	}
	for i, k := range keys {
		keys[i] = u.middle(k.children())
	}
	return u.joinAll(list, keys)
}

// middle returns the middle half of the square that four nodes, not leaves, make.
func (u *universe) middle(c [4]id) key {
	return keyOf(u.node(c[0]).children[3], u.node(c[1]).children[2], u.node(c[2]).children[1], u.node(c[3]).children[0])
}

// stepLeaves returns the middle half of four leaves, some generations later.
func (u *universe) stepLeaves(quarters [4]id, generations int) id {
	if quarters == [4]id{} {
		return empty
	}
	parity := 0
	if u.oddStart {
		parity = 1
	}
	return u.intern(u.rule.step([4]*leaf{u.leaf(quarters[0]), u.leaf(quarters[1]), u.leaf(quarters[2]), u.leaf(quarters[3])}, generations, parity))
}
