package hash

import "sync/atomic"

// joinAll returns the nodes with the given children, in a list that it reuses. It guesses
// each from its bucket, and searches properly only where the guess is wrong. While it
// checks one stride, the next one's nodes are on their way, and the buckets of the one after.
func (w *worker) joinAll(joined []id, keys []key) []id {
	joined, w.places = sized(joined, len(keys)), sized(w.places, len(keys))
	places, t, chunks := w.places[:len(keys)], w.nodes.table, w.nodes.chunks
	for fetched, guessed, checked := 0, 0, 0; checked < len(keys); {
		end := min(fetched+stride, len(keys))
		for i := fetched; i < end; i++ {
			places[i] = t.place(keys[i].hash())
		}
		if fetched < end {
			t.fetch(places[fetched:end])
		}
		if guessed < fetched {
			w.nodes.guess(joined[guessed:fetched], places[guessed:fetched])
		}
		for i := checked; i < guessed; i++ {
			if k := &chunks[joined[i]>>chunkBits][joined[i]%chunkSize].key; (k.north^keys[i].north)|(k.south^keys[i].south) != 0 {
				joined[i] = w.find(keys[i], places[i])
			}
		}
		fetched, guessed, checked = end, fetched, guessed
	}
	return joined
}

// find returns the node with the given children, which it makes if there is none.
// A worker that has no room for it is starved, and gets empty instead.
func (w *worker) find(k key, p place) id {
	if k.north|k.south == 0 {
		return empty
	}
	t, l := &w.nodes.table, &w.nodeLot
	for at, tag := p.at&t.mask, p.tag; ; at = (at + 1) & t.mask {
		slot := atomic.LoadUint32(&t.slots[at])
		if slot == 0 {
			if l.next == l.end && !w.noteLot(w.nodes.take(l)) {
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
func (w *worker) intern(cells *leaf, p place) id {
	if cells[0]|cells[1]|cells[2]|cells[3] == 0 {
		return empty
	}
	t, l := &w.leaves.table, &w.leafLot
	for at, tag := p.at&t.mask, p.tag; ; at = (at + 1) & t.mask {
		slot := atomic.LoadUint32(&t.slots[at])
		if slot == 0 {
			if l.next == l.end && !w.noteLot(w.leaves.take(l)) {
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

// noteLot stops the step if no lot could be taken, or if it was one too many for the memory.
func (w *worker) noteLot(taken bool) bool {
	if w.starved = w.starved || !taken; w.starved || w.isFull() {
		w.stopping.Store(true)
	}
	return taken
}

// withRoom does a search between steps, and enlarges the store if that finds no room.
func (u *universe) withRoom(search func(*worker) id) id {
	for w := u.workers[0]; ; u.enlarge() {
		w.starved = false
		if found := search(w); !w.starved {
			return found
		}
	}
}

func (u *universe) join(k key) id {
	return u.withRoom(func(w *worker) id { return w.find(k, w.nodes.place(k.hash())) })
}
