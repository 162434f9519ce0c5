package ash

import "slices"

// glancePeriod covers all but about one object in a million of Life's ash.
const glancePeriod = 4

// scratch is what Glance reuses, since a census calls it thousands of times a second.
type scratch struct {
	forest  forest
	next    []int32
	group   Cells
	wholes  []Object
	roots   []int32
	objects []Object
}

// Glance is a short cut for everyday ash. If it returns true, the objects are all
// that there is and will never disturb each other; they are valid until the next
// call. False proves nothing.
//
// It runs no cells that it has met before: it groups them by distance, looks each
// group up, and joins the groups that could come near each other.
func (s *Sieve) Glance(cells Cells) (objects []Object, settled bool) {
	w := &s.scratch
	w.forest = newForest(w.forest, len(cells))
	w.forest.joinNear(cells)
	for again := true; again; {
		if !s.lookUpGroups(cells) {
			return nil, false
		}
		again = false
		for i, a := range w.wholes {
			if a.Period == 1 && !a.Moves() {
				continue
			}
			for j, b := range w.wholes {
				if from, until := nearness(a, b); i == j || from > until || until < 0 {
					continue
				} else if !a.KeepsPaceWith(b.Motion) {
					return nil, false
				}
				w.forest.join(w.roots[i], w.roots[j])
				again = true
			}
		}
	}
	return w.objects, true
}

// joinNear joins the cells that some place sees together.
func (f forest) joinNear(cells Cells) {
	var behind [3]int // for each row up to a cell's own, the first that may be near
	for i, at := range cells {
		for row := range behind {
			y, j := at.Y-int64(row), behind[row]
			for cells[j].Y < y || cells[j].Y == y && cells[j].X < at.X-2 {
				j++
			}
			for behind[row] = j; j < i && cells[j].Y == y && cells[j].X <= at.X+2; j++ {
				f.join(int32(i), int32(j))
			}
		}
	}
}

// lookUpGroups fills the scratch with each group's motion and its parts, and
// reports whether all of them repeat.
func (s *Sieve) lookUpGroups(cells Cells) bool {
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
