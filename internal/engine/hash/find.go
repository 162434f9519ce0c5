package hash

import "sync/atomic"

// joinAll returns the nodes with the given children, in a list that it reuses. A search
// waits for a slot, and then for the node that it names. So this guesses every node from
// its bucket, and then fetches every guess, so that those waits overlap. It searches
// properly only where a guess was wrong.
func (w *worker) joinAll(joined []id, keys []key) []id {
	joined, w.hashes = sized(joined, len(keys)), sized(w.hashes, len(keys))
	hashes, chunks := w.hashes[:len(keys)], w.nodes.chunks
	for i, k := range keys {
		hashes[i] = k.hash()
	}
	w.nodes.guess(joined, hashes)
	for _, n := range joined {
		node := &chunks[n>>chunkBits][n%chunkSize] // it may lie in two cache lines
		atomic.LoadUint64(&node.north)
		atomic.LoadUint64(&node.memo)
	}
	for i, guess := range joined {
		if k := &chunks[guess>>chunkBits][guess%chunkSize].key; (k.north^keys[i].north)|(k.south^keys[i].south) != 0 {
			joined[i] = w.find(keys[i], hashes[i])
		}
	}
	return joined
}

// find returns the node with the given children, which it makes if there is none.
// A worker that has no room for it is starved, and gets the wrong node.
func (w *worker) find(k key, hash uint64) id {
	if k.north|k.south == 0 {
		return empty
	}
	t, l := &w.nodes.table, &w.nodeLot
	for at, tag := t.split(hash); ; at = (at + 1) & t.mask {
		slot := atomic.LoadUint32(&t.slots[at])
		if slot == 0 {
			if l.next == l.end && !w.restock(w.nodes.take(l)) {
				return empty
			}
			made := w.node(id(l.next))
			made.key, made.memo = k, 0
			if atomic.CompareAndSwapUint32(&t.slots[at], 0, tag|l.next) {
				l.next++
				return id(l.next - 1)
			}
			slot = atomic.LoadUint32(&t.slots[at]) // another worker was first
		}
		if number := slot ^ tag; number <= t.mask && w.node(id(number)).key == k {
			return id(number)
		}
	}
}

// intern is find for a leaf.
func (w *worker) intern(cells *leaf, hash uint64) id {
	if cells[0]|cells[1]|cells[2]|cells[3] == 0 {
		return empty
	}
	t, l := &w.leaves.table, &w.leafLot
	for at, tag := t.split(hash); ; at = (at + 1) & t.mask {
		slot := atomic.LoadUint32(&t.slots[at])
		if slot == 0 {
			if l.next == l.end && !w.restock(w.leaves.take(l)) {
				return empty
			}
			*w.leaf(id(l.next)) = *cells
			if atomic.CompareAndSwapUint32(&t.slots[at], 0, tag|l.next) {
				l.next++
				return id(l.next-1) | leafBit
			}
			slot = atomic.LoadUint32(&t.slots[at])
		}
		if number := slot ^ tag; number <= t.mask && *w.leaf(id(number)) == *cells {
			return id(number) | leafBit
		}
	}
}

// restock stops the step if no lot could be taken, or if it was one too many for the memory.
func (w *worker) restock(taken bool) bool {
	if w.starved = w.starved || !taken; w.starved || w.isFull() {
		w.stopping.Store(true)
	}
	return taken
}

// surely is for the time between steps, when the store can be enlarged at once.
func (u *universe) surely(search func(*worker) id) id {
	for w := u.workers[0]; ; u.enlarge() {
		w.starved = false
		if found := search(w); !w.starved {
			return found
		}
	}
}

func (u *universe) join(k key) id {
	return u.surely(func(w *worker) id { return w.find(k, k.hash()) })
}
