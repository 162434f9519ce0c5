package objects

import (
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
)

// HasReplicators reports whether several small groups of the cells, each far from the others, turn into copies of themselves when they are alone.
func (c *Classifier) HasReplicators(f Frame) bool {
	const (
		isolation = 24 // it keeps a replicator with whatever tames it, as in HighLife's bomber
		maxCells  = 400
		wanted    = 3
	)
	groups := slices.DeleteFunc(f.nearGroups(isolation*c.Reach()), func(group Frame) bool {
		return len(group.Cells) > maxCells || c.cluster(group, maxFastPeriod) != nil
	})
	slices.SortStableFunc(groups, func(a, b Frame) int { return len(a.Cells) - len(b.Cells) })
	found := 0
	for i, group := range groups {
		if min(len(groups), 2*wanted)-i < wanted-found {
			break
		}
		if c.replicates(group) {
			found++
		}
		if found == wanted {
			return true
		}
	}
	return false
}

// replicates reports whether some cells soon become two or more moved copies of themselves, and nothing else.
func (c *Classifier) replicates(first Frame) bool {
	const maxGenerations, maxCopies = 512, 64
	size := len(first.Cells)
	for f, generation := first, int64(0); generation < maxGenerations && len(f.Cells) > 0 && len(f.Cells) <= maxCopies*size; {
		f = c.stepFrame(f, generation)
		generation++
		if len(f.Cells) > size && len(f.Cells)%size == 0 && generation%c.minPeriod == 0 && f.isTiledBy(first) {
			return true
		}
	}
	return false
}

// isTiledBy reports whether a frame is just moved copies of another. Its first cell that is not yet in a copy must start one.
func (f Frame) isTiledBy(part Frame) bool {
	covered := map[grid.Point]bool{}
	for _, start := range f.Cells {
		if covered[start] {
			continue
		}
		moved := part.Moved(geometry.Minus(start, part.Cells[0]))
		if !f.Holds(moved) || slices.ContainsFunc(moved.Cells, func(at grid.Point) bool { return covered[at] }) {
			return false
		}
		for _, at := range moved.Cells {
			covered[at] = true
		}
	}
	return true
}
