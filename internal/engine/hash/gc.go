package hash

import "math/bits"

// A markSet marks the items of an arena that are kept, and gives their numbers after compacting.
type markSet struct {
	marks  []uint64
	before []uint32 // the number of marks in the words before each
	count  uint32
}

func newMarkSet(items uint32) markSet {
	k := markSet{marks: make([]uint64, items/64+1)}
	k.add(0)
	return k
}

func (k *markSet) has(i uint32) bool { return k.marks[i/64]>>(i%64)&1 == 1 }

func (k *markSet) add(i uint32) {
	k.marks[i/64] |= 1 << (i % 64)
	k.count++
}

// rank fills before, which renumbered needs, once all is marked.
func (k *markSet) rank() {
	k.before = make([]uint32, len(k.marks))
	for i, word := range k.marks[:len(k.marks)-1] {
		k.before[i+1] = k.before[i] + uint32(bits.OnesCount64(word))
	}
}

func (k *markSet) renumbered(i uint32) uint32 {
	return k.before[i/64] + uint32(bits.OnesCount64(k.marks[i/64]&(1<<(i%64)-1)))
}

// A collector is the state of one garbage collection, which marks and then compacts. No step runs meanwhile.
type collector struct {
	*store
	keep        [2]markSet // of nodes, and of leaves
	withResults bool       // whether marking a node marks its cached result
}

// locate returns the marks for a node or a leaf, and its number among them.
func (c *collector) locate(n id) (*markSet, uint32) { return &c.keep[n/leafBit], uint32(n &^ leafBit) }

// mark keeps a node or leaf, and all that it is made of.
func (c *collector) mark(n id) {
	marks, number := c.locate(n)
	if marks.has(number) {
		return
	}
	marks.add(number)
	if n&leafBit != 0 {
		return
	}
	node := c.node(n)
	for _, child := range node.children() {
		c.mark(child)
	}
	if c.withResults {
		c.mark(id(node.cache))
	}
}

func (c *collector) bytes() int64 {
	return int64(c.keep[0].count)*nodeBytes + int64(c.keep[1].count)*leafBytes
}

func (c *collector) renumbered(n id) id {
	marks, number := c.locate(n)
	return id(marks.renumbered(number)) | n&leafBit
}

// compact slides what is kept to the front of each arena, and forgets the results that are not.
func (c *collector) compact() {
	c.keep[0].rank()
	c.keep[1].rank()
	compactArena(&c.leaves, &c.keep[1], func(*leaf) {})
	compactArena(&c.nodes, &c.keep[0], func(n *node) {
		old := n.children()
		n.key = keyOf(c.renumbered(old[0]), c.renumbered(old[1]), c.renumbered(old[2]), c.renumbered(old[3]))
		result, s := n.cachedResult()
		if marks, number := c.locate(result); marks.has(number) {
			n.cache = packResult(c.renumbered(result), s)
		} else {
			n.cache = 0
		}
	})
}

func compactArena[T any](a *arena[T], keep *markSet, renumber func(*T)) {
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

// collectGarbage frees what the pattern and the interrupted step do not need. It keeps their cached
// results too, unless that would leave too little room to work in. It fails if too little is freed.
func (u *universe) collectGarbage() error {
	u.dropReservations()
	maxBytes := u.maxBytes()
	var c collector
	for _, withResults := range []bool{true, false} {
		c = collector{&u.store, [2]markSet{newMarkSet(u.nodes.count.Load()), newMarkSet(u.leaves.count.Load())}, withResults}
		c.mark(u.root)
		for _, w := range u.workers {
			for _, n := range w.gcRoots {
				c.mark(n)
				c.mark(id(u.node(n).cache))
			}
		}
		if c.bytes() < maxBytes*3/4 {
			break
		}
	}
	c.compact()
	u.root = c.renumbered(u.root)
	u.rehashNodes()
	u.rehashLeaves()
	// With less than an eighth free, the time would all go on collecting.
	return u.config.Memory.Check("the pattern's tree", float64(c.bytes())*8/7*float64(u.config.Memory)/float64(maxBytes))
}

func (u *universe) isFull() bool { return u.bytes() > u.maxBytes() }

// maxBytes returns the part of the memory limit that nodes and leaves may take. The rest
// is for slabs that are not yet full, and for tables while they are replaced.
func (u *universe) maxBytes() int64 {
	const ceiling = (1<<30 - 1<<24) * nodeBytes // their table leaves a bit for tags, even after a step has overshot
	return max(min(int64(u.config.Memory)/8*7-u.depthBytes(), ceiling), 1)
}

// depthBytes returns what the recursion's stack and lists take in a tree that is deeper than usual.
func (u *universe) depthBytes() int64 {
	const usualLevels, levelBytes = 64, 5 << 10
	return int64(max(u.level-usualLevels, 0)) * levelBytes
}
