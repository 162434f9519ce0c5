package objects

import (
	"math"
	"slices"

	"lifelab.example/life/internal/model/geometry"
)

// maxFastPeriod is the longest that ClassifyFast finds. It covers all but about one object in a million of Life's ash.
const maxFastPeriod = 4

// scratch is what ClassifyFast reuses, since a census calls it thousands of times a second.
type scratch struct {
	joined  unionFind      // the indices of the cells, in groups
	next    []int32        // for each cell, the next of its group, or 0
	group   geometry.Cells // the group that is being looked up
	wholes  []wholeGroup
	objects []Object // the parts of all the groups
}

// A wholeGroup is a group of cells that repeats, before it is split into objects.
type wholeGroup struct {
	Object
	root int32 // the index of its first cell
	box  sweptBox
}

// ClassifyFast is a short cut for everyday ash. If it returns true, the objects are all
// that there is and will never disturb each other; they are valid until the next
// call. False proves nothing.
//
// It steps no cells that it has met before: it groups them by distance, looks each
// group up, and joins the groups that could come near each other.
func (c *Classifier) ClassifyFast(cells geometry.Cells) (objects []Object, settled bool) {
	s := &c.scratch
	s.joined = newUnionFind(s.joined, len(cells))
	s.joined.joinNear(cells)
	for again := true; again; {
		if !c.lookUpGroups(cells) {
			return nil, false
		}
		again = false
		for i := range s.wholes {
			a := &s.wholes[i]
			if a.Period == 1 && !a.Moves() {
				continue
			}
			for j := range s.wholes {
				b := &s.wholes[j]
				if !a.box.overlaps(&b.box) || i == j {
					continue
				}
				if from, until := encounter(a.Object, b.Object); from > until || until < 0 {
					continue
				}
				if !a.SameVelocity(b.Motion) {
					return nil, false
				}
				if a.Moves() || shareNeighbour(a.Object, b.Object) {
					s.joined.join(a.root, b.root)
					again = true
				}
			}
		}
	}
	return s.objects, true
}

// shareNeighbour reports whether, in some generation, one neighbourhood holds cells of two objects that stay put.
func shareNeighbour(a, b Object) bool {
	apart := geometry.Minus(b.Offset, a.Offset)
	for generation := range geometry.LCM(a.Period, b.Period) {
		for _, p := range a.Phases[generation%a.Period] {
			for _, q := range b.Phases[generation%b.Period] {
				if uint64(q.X+apart.X-p.X+2) <= 4 && uint64(q.Y+apart.Y-p.Y+2) <= 4 {
					return true
				}
			}
		}
	}
	return false
}

// A sweptBox holds, with a margin, every place that an object will ever affect; a spaceship's is
// endless ahead. Few of them overlap, and to see that is much quicker than to call encounter.
type sweptBox struct{ low, high [2]int64 }

func (o Object) sweptBox() (b sweptBox) {
	const margin, endless = 2, math.MaxInt64 / 4
	for axis, offset := range [2]int64{o.Offset.X, o.Offset.Y} {
		b.low[axis], b.high[axis] = offset+int64(o.low[axis])-margin, offset+int64(o.high[axis])+margin
		if o.velocity[axis] < 0 {
			b.low[axis] = -endless
		} else if o.velocity[axis] > 0 {
			b.high[axis] = endless
		}
	}
	return b
}

func (b *sweptBox) overlaps(other *sweptBox) bool {
	return (b.high[0]-other.low[0])|(other.high[0]-b.low[0])|(b.high[1]-other.low[1])|(other.high[1]-b.low[1]) >= 0
}

// joinNear joins the indices of cells that are in one neighbourhood, so at most two apart each way.
func (u unionFind) joinNear(cells geometry.Cells) {
	var behind [3]int // in a cell's row and the two above, the first cell that may be near it
	for i, at := range cells {
		own := int32(i) // its root
		for row := range behind {
			y, j := at.Y-int64(row), behind[row]
			for cells[j].Y < y || cells[j].Y == y && cells[j].X < at.X-2 {
				j++
			}
			behind[row] = j
			for ; j < i && cells[j].Y == y && cells[j].X <= at.X+2; j++ {
				other := u.root(int32(j))
				u[max(own, other)] = min(own, other)
				own = min(own, other)
			}
		}
	}
}

// lookUpGroups fills the scratch with each group's motion and its parts, and
// reports whether all of them repeat.
func (c *Classifier) lookUpGroups(cells geometry.Cells) bool {
	s := &c.scratch
	// Each group is a chain through next, from its root, which is its first cell.
	s.next = slices.Grow(s.next[:0], len(cells))[:len(cells)]
	clear(s.next)
	for i := int32(len(cells)) - 1; i > 0; i-- {
		if root := s.joined.root(i); root != i {
			s.next[i], s.next[root] = s.next[root], i
		}
	}
	s.wholes, s.objects = s.wholes[:0], s.objects[:0]
	for root, first := range cells {
		if s.joined[root] != int32(root) {
			continue
		}
		s.group = append(s.group[:0], first)
		for i := s.next[root]; i != 0; i = s.next[i] {
			s.group = append(s.group, cells[i])
		}
		found := c.cluster(Frame{Cells: s.group}, maxFastPeriod)
		if found == nil {
			return false
		}
		whole := Object{found.whole, first}
		s.wholes = append(s.wholes, wholeGroup{whole, int32(root), whole.sweptBox()})
		s.objects = found.appendParts(s.objects, first)
	}
	return true
}
