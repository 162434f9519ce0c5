package objects

import (
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
)

// maxFastPeriod is the longest that ClassifyFast finds. It covers all but about one object in a million of Life's ash.
const maxFastPeriod = 4

// scratch is what ClassifyFast reuses, since a census calls it thousands of times a second.
type scratch struct {
	joined  unionFind      // the indices of the cells, or later of the wholes, in groups
	next    []int32        // for each cell, the next of its group, or 0
	patch   geometry.Cells // the cells of a new shape
	group   geometry.Cells // the group that is being looked up
	wholes  []wholeGroup
	objects []Object // the parts of all the groups
}

// A wholeGroup is a group of cells that repeats, before it is split into objects.
type wholeGroup struct {
	Object
	cluster *cluster // nil if it is known to be one object
	box     sweptBox
}

func (c *cluster) at(first grid.Point) wholeGroup {
	whole := Object{c.whole, first}
	return wholeGroup{whole, c, whole.sweptBox()}
}

func (g *wholeGroup) move(by grid.Point) {
	g.Offset = geometry.Plus(g.Offset, by)
	for axis, distance := range [2]int64{by.X, by.Y} {
		g.box.low[axis] += distance
		g.box.high[axis] += distance
	}
}

// ClassifyFast is a short cut for everyday ash. If it returns true, the objects are all
// that there is and will never disturb each other; they are valid until the next
// call. False proves nothing.
//
// It steps no cells that it has met before: it groups them by distance, looks each
// group up, and joins the groups that could come near each other.
func (c *Classifier) ClassifyFast(cells geometry.Cells) (objects []Object, settled bool) {
	s := &c.scratch
	if s.wholes, settled = c.appendGroups(s.wholes[:0], cells); !settled {
		return nil, false
	}
	return c.classifyWholes()
}

// maxCachedShapes bounds the shapes of patches that are remembered.
const maxCachedShapes = 1 << 14

// ClassifyPatches is ClassifyFast for a patchwork and some single objects that are already known. None of those
// may reach into one neighbourhood with another, or with the patchwork. The objects come back in no particular order.
func (c *Classifier) ClassifyPatches(cells geometry.Patchwork, known []Object) (objects []Object, settled bool) {
	s := &c.scratch
	if s.wholes, settled = c.appendGroups(s.wholes[:0], cells.Rest); !settled {
		return nil, false
	}
	for i := range cells.Patches {
		patch := &cells.Patches[i]
		groups := c.shapes[patch.Shape]
		if groups == nil {
			s.patch = patch.Shape.AppendCells(s.patch[:0])
			if groups, settled = c.appendGroups(nil, s.patch); !settled {
				return nil, false
			}
			if len(c.shapes)%maxCachedShapes == 0 {
				c.shapes = map[geometry.Shape][]wholeGroup{}
			}
			c.shapes[patch.Shape] = groups
		}
		for j := range groups {
			s.wholes = append(s.wholes, groups[j])
			s.wholes[len(s.wholes)-1].move(patch.Corner)
		}
	}
	for _, o := range known {
		s.wholes = append(s.wholes, wholeGroup{Object: o, box: o.sweptBox()})
	}
	return c.classifyWholes()
}

// classifyWholes joins those of the scratch's groups that could come near each other, and returns the objects of them all.
func (c *Classifier) classifyWholes() (objects []Object, settled bool) {
	s := &c.scratch
	for {
		joined, collide := s.joinNeighbours()
		if collide || joined && !c.mergeJoined() {
			return nil, false
		}
		if !joined {
			break
		}
	}
	s.objects = s.objects[:0]
	for i := range s.wholes {
		if whole := &s.wholes[i]; whole.cluster == nil {
			s.objects = append(s.objects, whole.Object)
		} else {
			s.objects = whole.cluster.appendParts(s.objects, whole.Offset)
		}
	}
	return s.objects, true
}

// joinNeighbours joins the indices of wholes that have one velocity and come near each
// other. It reports whether any do, and whether two with different velocities may collide.
func (s *scratch) joinNeighbours() (joined, collide bool) {
	wholes := s.wholes
	s.joined = newUnionFind(s.joined, len(wholes))
	for i := range wholes {
		a := &wholes[i]
		if a.isStill() {
			continue
		}
		for j := range wholes {
			b := &wholes[j]
			if !a.box.overlaps(&b.box) || j <= i && !b.isStill() { // b is a itself, or the pair has been seen
				continue
			}
			if from, until := encounter(a.Object, b.Object); from > until || until < 0 {
				continue
			}
			if !a.SameVelocity(b.Motion) {
				return joined, true
			}
			if a.Moves() || shareNeighbour(a.Object, b.Object) {
				s.joined.join(int32(i), int32(j))
				joined = true
			}
		}
	}
	return joined, false
}

// mergeJoined replaces each set of joined wholes by one, in the place of its first, and reports whether all of those repeat.
func (c *Classifier) mergeJoined() bool {
	s := &c.scratch
	s.chainJoined()
	merged := s.wholes[:0]
	for root, whole := range s.wholes {
		if s.joined[root] != int32(root) {
			continue
		}
		if s.next[root] != 0 {
			s.group = whole.appendCells(s.group[:0])
			for i := s.next[root]; i != 0; i = s.next[i] {
				s.group = s.wholes[i].appendCells(s.group)
			}
			found := c.cluster(Frame{Cells: geometry.Sorted(s.group)}, maxFastPeriod)
			if found == nil {
				return false
			}
			whole = found.at(s.group[0])
		}
		merged = append(merged, whole)
	}
	s.wholes = merged
	return true
}

// appendCells adds the object's cells in generation 0 to a list.
func (o Object) appendCells(cells geometry.Cells) geometry.Cells {
	for _, at := range o.Phases[0] {
		cells = append(cells, geometry.Plus(at, o.Offset))
	}
	return cells
}

// shareNeighbour reports whether, in some generation, one neighbourhood holds cells of two objects that stay put.
func shareNeighbour(a, b Object) bool {
	apart := geometry.Minus(b.Offset, a.Offset)
	for generation := range geometry.LCM(a.Period, b.Period) {
		for _, p := range a.Phases[generation%a.Period] {
			for _, q := range b.Phases[generation%b.Period] {
				if max(uint64(q.X+apart.X-p.X+2), uint64(q.Y+apart.Y-p.Y+2)) <= 4 {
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
	const margin, endless = 1, math.MaxInt64 / 4
	for axis, offset := range [2]int64{o.Offset.X, o.Offset.Y} {
		b.low[axis], b.high[axis] = offset+int64(math.Floor(o.low[axis]))-margin, offset+int64(math.Ceil(o.high[axis]))+margin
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

// chainJoined makes each group of joined indices a chain through next, from its root, which is the lowest.
func (s *scratch) chainJoined() {
	s.next = slices.Grow(s.next[:0], len(s.joined))[:len(s.joined)]
	clear(s.next)
	for i := int32(len(s.joined)) - 1; i > 0; i-- {
		if root := s.joined.root(i); root != i {
			s.next[i], s.next[root] = s.next[root], i
		}
	}
}

// appendGroups groups cells by distance, and appends each group's motion. It reports whether all of them repeat.
func (c *Classifier) appendGroups(wholes []wholeGroup, cells geometry.Cells) (_ []wholeGroup, repeat bool) {
	s := &c.scratch
	s.joined = newUnionFind(s.joined, len(cells))
	s.joined.joinNear(cells)
	s.chainJoined()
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
			return wholes, false
		}
		wholes = append(wholes, found.at(first))
	}
	return wholes, true
}
