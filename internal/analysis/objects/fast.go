package objects

import (
	"math"
	"slices"

	"lifelab.example/life/internal/model/geometry"
)

// glancePeriod covers all but about one object in a million of Life's ash.
const glancePeriod = 4

// scratch is what ClassifyFast reuses, since a census calls it thousands of times a second.
type scratch struct {
	forest  forest
	next    []int32
	group   geometry.Cells
	wholes  []Object
	roots   []int32
	boxes   []territory
	objects []Object
}

// ClassifyFast is a short cut for everyday ash. If it returns true, the objects are all
// that there is and will never disturb each other; they are valid until the next
// call. False proves nothing.
//
// It runs no cells that it has met before: it groups them by distance, looks each
// group up, and joins the groups that could come near each other.
func (s *Classifier) ClassifyFast(cells geometry.Cells) (objects []Object, settled bool) {
	w := &s.scratch
	w.forest = newForest(w.forest, len(cells))
	w.forest.joinNear(cells)
	for again := true; again; {
		if !s.lookUpGroups(cells) {
			return nil, false
		}
		again, w.boxes = false, w.boxes[:0]
		for _, o := range w.wholes {
			w.boxes = append(w.boxes, o.territory())
		}
		for i, a := range w.wholes {
			if a.Period == 1 && !a.Moves() {
				continue
			}
			for j := range w.boxes {
				if !w.boxes[i].meets(&w.boxes[j]) || i == j {
					continue
				}
				b := w.wholes[j]
				if from, until := nearness(a, b); from > until || until < 0 {
					continue
				} else if !a.KeepsPaceWith(b.Motion) {
					return nil, false
				} else if a.Moves() || seeTogether(a, b) {
					w.forest.join(w.roots[i], w.roots[j])
					again = true
				}
			}
		}
	}
	return w.objects, true
}

// seeTogether reports whether, in some generation, a place sees cells of two objects that stay put.
func seeTogether(a, b Object) bool {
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

// A territory is a box, with room to spare, that an object never leaves or sees out of
// from now on. Few of them meet, and to see that is much quicker than nearness.
type territory struct{ low, high [2]int64 }

func (o Object) territory() (t territory) {
	const spare, endless = 2, math.MaxInt64 / 4
	for axis, offset := range [2]int64{o.Offset.X, o.Offset.Y} {
		t.low[axis], t.high[axis] = offset+int64(o.low[axis])-spare, offset+int64(o.high[axis])+spare
		if o.velocity[axis] < 0 {
			t.low[axis] = -endless
		} else if o.velocity[axis] > 0 {
			t.high[axis] = endless
		}
	}
	return t
}

func (t *territory) meets(other *territory) bool {
	return (t.high[0]-other.low[0])|(other.high[0]-t.low[0])|(t.high[1]-other.low[1])|(other.high[1]-t.low[1]) >= 0
}

// joinNear joins the cells that some place sees together.
func (f forest) joinNear(cells geometry.Cells) {
	var behind [3]int // for each row up to a cell's own, the first that may be near
	for i, at := range cells {
		own := int32(i) // its root
		for row := range behind {
			y, j := at.Y-int64(row), behind[row]
			for cells[j].Y < y || cells[j].Y == y && cells[j].X < at.X-2 {
				j++
			}
			for behind[row] = j; j < i && cells[j].Y == y && cells[j].X <= at.X+2; j++ {
				other := f.root(int32(j))
				f[max(own, other)], own = min(own, other), min(own, other)
			}
		}
	}
}

// lookUpGroups fills the scratch with each group's motion and its parts, and
// reports whether all of them repeat.
func (s *Classifier) lookUpGroups(cells geometry.Cells) bool {
	w := &s.scratch
	// Each group is a chain through next, from its root, which is its first cell.
	w.next = slices.Grow(w.next[:0], len(cells))[:len(cells)]
	clear(w.next)
	for i := int32(len(cells)) - 1; i > 0; i-- {
		if root := w.forest.root(i); root != i {
			w.next[i], w.next[root] = w.next[root], i
		}
	}
	w.wholes, w.roots, w.objects = w.wholes[:0], w.roots[:0], w.objects[:0]
	for root, first := range cells {
		if w.forest[root] != int32(root) {
			continue
		}
		w.group = append(w.group[:0], first)
		for i := w.next[root]; i != 0; i = w.next[i] {
			w.group = append(w.group, cells[i])
		}
		c := s.cluster(w.group, glancePeriod)
		if c == nil {
			return false
		}
		w.wholes, w.roots = append(w.wholes, Object{c.whole, first}), append(w.roots, int32(root))
		w.objects = c.appendParts(w.objects, first)
	}
	return true
}
