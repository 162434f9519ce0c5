package hash

import "sync/atomic"

// joinAll is findNode for many keys, and returns the nodes in joined's memory. It guesses each
// from its bucket, and searches properly only where the guess is wrong. It is a pipeline: while
// it checks one group of keys, it prefetches the next group's nodes, and the buckets of the one after.
func (w *worker) joinAll(joined []id, keys []key) []id {
	joined, w.probes = resized(joined, len(keys)), resized(w.probes, len(keys))
	probes, t, chunks := w.probes[:len(keys)], w.nodes.table, w.nodes.chunks
	for fetched, guessed, checked := 0, 0, 0; checked < len(keys); { // the keys that each stage has done
		end := min(fetched+prefetchDepth, len(keys))
		for i := fetched; i < end; i++ {
			probes[i] = t.probe(keys[i].hash())
		}
		if fetched < end {
			t.prefetch(probes[fetched:end])
		}
		if guessed < fetched {
			w.nodes.guess(joined[guessed:fetched], probes[guessed:fetched])
		}
		for i := checked; i < guessed; i++ {
			if k := &chunks[joined[i]>>chunkBits][joined[i]%chunkSize].key; (k.north^keys[i].north)|(k.south^keys[i].south) != 0 {
				joined[i] = w.findNode(keys[i], probes[i])
			}
		}
		fetched, guessed, checked = end, fetched, guessed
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
			if atomic.CompareAndSwapUint32(&t.slots[at], 0, tag|reserved.next) {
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
	if cells[0]|cells[1]|cells[2]|cells[3] == 0 {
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
			if atomic.CompareAndSwapUint32(&t.slots[at], 0, tag|reserved.next) {
				reserved.next++
				return id(reserved.next-1) | leafBit
			}
			slot = atomic.LoadUint32(&t.slots[at])
		}
		if number := slot ^ tag; number <= t.mask && *w.leaf(id(number)) == *cells {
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
