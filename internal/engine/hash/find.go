package hash

import "sync/atomic"

// A lookup is the search for one of a list of keys or leaves.
type lookup struct {
	probe
	index uint32 // in the list
	node  id     // a guess, until it has been checked
}

// startLookups lists, in lookups' memory, the keys that are not empty space, with a guess at the node of each.
// Those nodes are on their way from memory when it returns, and so are the children of
// the new ones, if withChildren is set. Those must not be leaves.
func (w *worker) startLookups(lookups []lookup, keys []key, withChildren bool) []lookup {
	lookups = resized(lookups, len(keys))
	lookups = lookups[:w.nodes.probeAll(lookups, keys)]
	if !withChildren {
		keys = nil
	}
	w.nodes.guess(lookups, keys)
	return lookups
}

// joinAll is findNode for many keys, and returns the nodes in joined's memory.
func (w *worker) joinAll(joined []id, keys []key) []id {
	w.lookups = w.startLookups(w.lookups, keys, false)
	joined = resized(joined, len(keys))
	clear(joined)
	nodes := w.nodes.chunks
	for _, l := range w.lookups {
		if k := keys[l.index]; nodes.at(uint32(l.node)).differsFrom(k) {
			l.node = w.findNode(k, l.probe)
		}
		joined[l.index] = l.node
	}
	return joined
}

// findNode returns the node with the given children, which it makes if there is none.
// If there is no room for that, it sets w.outOfRoom and returns empty.
func (w *worker) findNode(k key, p probe) id {
	if k.north|k.south == 0 {
		return empty
	}
	t, reserved := &w.nodes.table, &w.reservedNodes
	for at, tag := p.slot&t.mask, p.tag; ; at = (at + 1) & t.mask {
		slot := atomic.LoadUint32(&t.slots[at])
		if slot == 0 {
			if reserved.next == reserved.end && !w.checkRoom(w.nodes.reserve(reserved)) {
				return empty
			}
			made := w.node(id(reserved.next))
			made.key, made.cache = k, 0
			if fill(&t.slots[at], tag|reserved.next, w.isAlone()) {
				reserved.next++
				return id(reserved.next - 1)
			}
			slot = atomic.LoadUint32(&t.slots[at]) // another worker was first
		}
		if number := slot ^ tag; number <= t.mask && w.node(id(number)).key == k {
			return id(number)
		}
	}
}

// findLeaf is findNode for a leaf.
func (w *worker) findLeaf(cells *leaf, p probe) id {
	if isEmpty(cells) {
		return empty
	}
	t, reserved := &w.leaves.table, &w.reservedLeaves
	for at, tag := p.slot&t.mask, p.tag; ; at = (at + 1) & t.mask {
		slot := atomic.LoadUint32(&t.slots[at])
		if slot == 0 {
			if reserved.next == reserved.end && !w.checkRoom(w.leaves.reserve(reserved)) {
				return empty
			}
			*w.leaf(id(reserved.next)) = *cells
			if fill(&t.slots[at], tag|reserved.next, w.isAlone()) {
				reserved.next++
				return id(reserved.next-1) | leafBit
			}
			slot = atomic.LoadUint32(&t.slots[at])
		}
		if number := slot ^ tag; number <= t.mask && isSame(w.leaf(id(number)), cells) {
			return id(number) | leafBit
		}
	}
}

// checkRoom is told whether reserving new numbers succeeded, and returns that.
// It stops the step if not, or if the store has now outgrown its memory.
func (w *worker) checkRoom(reserved bool) bool {
	w.outOfRoom = w.outOfRoom || !reserved
	if w.outOfRoom || w.isFull() {
		w.stopping.Store(true)
	}
	return reserved
}

// retryWithRoom calls findNode or findLeaf between steps, and enlarges the store until that has room.
func (u *universe) retryWithRoom(find func(*worker) id) id {
	w := u.workers[0]
	for {
		w.outOfRoom = false
		if found := find(w); !w.outOfRoom {
			return found
		}
		u.enlarge()
	}
}

// join returns the node with the given children. It is for use between steps.
func (u *universe) join(k key) id {
	return u.retryWithRoom(func(w *worker) id { return w.findNode(k, w.nodes.probe(k.hash())) })
}
