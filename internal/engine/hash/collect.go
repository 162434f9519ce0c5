package hash

import "math/bits"

// A keepSet marks the items of an arena that a collection keeps, and gives their new numbers.
type keepSet struct {
	marks  []uint64
	before []uint32 // the number of marks in the words before each
	count  uint32
}

func newKeepSet(items uint32) keepSet {
	k := keepSet{marks: make([]uint64, items/64+1)}
	k.add(0)
	return k
}

func (k *keepSet) has(i uint32) bool { return k.marks[i/64]>>(i%64)&1 == 1 }

func (k *keepSet) add(i uint32) {
	k.marks[i/64] |= 1 << (i % 64)
	k.count++
}

func (k *keepSet) rank() {
	k.before = make([]uint32, len(k.marks))
	for i, word := range k.marks[:len(k.marks)-1] {
		k.before[i+1] = k.before[i] + uint32(bits.OnesCount64(word))
	}
}

func (k *keepSet) renumbered(i uint32) uint32 {
	return k.before[i/64] + uint32(bits.OnesCount64(k.marks[i/64]&(1<<(i%64)-1)))
}

// A collection is the choice of what to keep.
type collection struct {
	*store
	keep        [2]keepSet // of nodes, and of leaves
	withResults bool
}

func (c *collection) set(n id) (*keepSet, uint32) { return &c.keep[n/leafBit], uint32(n &^ leafBit) }

func (c *collection) mark(n id) {
	set, number := c.set(n)
	if set.has(number) {
		return
	}
	if set.add(number); n&leafBit != 0 {
		return
	}
	node := c.node(n)
	for _, child := range node.children() {
		c.mark(child)
	}
	if c.withResults {
		c.mark(id(node.memo))
	}
}

func (c *collection) bytes() int64 {
	return int64(c.keep[0].count)*nodeBytes + int64(c.keep[1].count)*leafBytes
}

func (c *collection) renumbered(n id) id {
	set, number := c.set(n)
	return id(set.renumbered(number)) | n&leafBit
}

// compact slides what is kept to the front of each arena.
func (c *collection) compact() {
	c.keep[0].rank()
	c.keep[1].rank()
	compactArena(&c.leaves, &c.keep[1], func(*leaf) {})
	compactArena(&c.nodes, &c.keep[0], func(n *node) {
		old := n.children()
		n.key = keyOf(c.renumbered(old[0]), c.renumbered(old[1]), c.renumbered(old[2]), c.renumbered(old[3]))
		result, s := n.recall()
		if set, number := c.set(result); set.has(number) {
			n.memo = memoOf(c.renumbered(result), s)
		} else {
			n.memo = 0
		}
	})
}

func compactArena[T any](a *arena[T], keep *keepSet, renumber func(*T)) {
	kept := uint32(0)
	for i := range a.count.Load() {
		if keep.has(i) {
			*a.at(kept) = *a.at(i)
			renumber(a.at(kept))
			kept++
		}
	}
	a.count.Store(kept)
}

// collect frees what the pattern and the interrupted step do not need. It keeps
// their results too, unless that would leave too little room to work in.
func (u *universe) collect() error {
	u.dropLots()
	capacity := u.capacity()
	var c collection
	for _, withResults := range []bool{true, false} {
		c = collection{&u.store, [2]keepSet{newKeepSet(u.nodes.count.Load()), newKeepSet(u.leaves.count.Load())}, withResults}
		c.mark(u.root)
		for _, w := range u.workers {
			for _, n := range w.held {
				c.mark(n)
				c.mark(id(u.node(n).memo))
			}
		}
		if c.bytes() < capacity*3/4 {
			break
		}
	}
	c.compact()
	u.root = c.renumbered(u.root)
	u.indexNodes()
	u.indexLeaves()
	// With less than an eighth free, the time would all go on collecting.
	return u.config.Memory.Check("the pattern's tree", float64(c.bytes())*8/7*float64(u.config.Memory)/float64(capacity))
}

func (u *universe) isFull() bool { return u.bytes() > u.capacity() }

// capacity is the part of the limit that nodes and leaves may take. The rest is for
// slabs that are not yet full, and for tables while they are replaced.
func (u *universe) capacity() int64 {
	const most = (1<<30 - 1<<24) * nodeBytes // their table leaves a bit for tags, even after a step has overshot
	return max(min(int64(u.config.Memory)/8*7, most), 1)
}
