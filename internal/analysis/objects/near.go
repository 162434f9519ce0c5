package objects

import (
	"slices"

	"lifelab.example/life/internal/model/geometry"
)

// A run is the cells of a list from the index first up to end. They are in one row, and each is near the one before.
type run struct{ first, end int }

// nearRuns groups the cells that are at most a distance apart each way. Each group is in reading order.
func nearRuns(cells geometry.Cells, distance int64) (groups [][]run) {
	var runs []run
	for i, at := range cells {
		if i == 0 || at.Y != cells[i-1].Y || at.X-cells[i-1].X > distance {
			runs = append(runs, run{first: i})
		}
		runs[len(runs)-1].end = i + 1
	}
	joined := newUnionFind(nil, len(runs))
	behind := make([]int, distance) // in each of the rows above a run, the first run that may be near it
	for i, r := range runs {
		for row, j := range behind {
			from := cells[r.first]
			from.X -= distance
			from.Y -= int64(row) + 1
			for geometry.Compare(cells[runs[j].end-1], from) < 0 {
				j++
			}
			behind[row] = j
			for ; cells[runs[j].first].Y == from.Y && cells[runs[j].first].X <= cells[r.end-1].X+distance; j++ {
				joined.join(int32(i), int32(j))
			}
		}
	}
	numbers := make([]int, len(runs)) // of each root's group
	for i, r := range runs {
		root := joined.root(int32(i))
		if int(root) == i {
			numbers[i] = len(groups)
			groups = append(groups, nil)
		}
		groups[numbers[root]] = append(groups[numbers[root]], r)
	}
	return groups
}

// nearGroups divides a frame into groups of cells that are at most a distance apart each way.
func (f Frame) nearGroups(distance int64) (groups []Frame) {
	for _, runs := range nearRuns(f.Cells, distance) {
		var group Frame
		for _, r := range runs {
			for i := r.first; i < r.end; i++ {
				group.add(f.Cells[i], f.State(i))
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// ClassifyApart is a short cut like [Classifier.ClassifyFast], for any rule and for periods up
// to a limit. It finds the cells settled if each group of them repeats, and stays clear of the others.
func (c *Classifier) ClassifyApart(f Frame, maxPeriod int64) (objects []Object, settled bool) {
	const maxGroups = 2000 // every pair is tried
	groups := f.nearGroups(2 * c.Reach())
	if len(groups) > maxGroups {
		return nil, false
	}
	var wholes []Object
	for _, group := range groups {
		found := c.cluster(group, maxPeriod)
		if found == nil {
			return nil, false
		}
		whole := Object{found.whole, group.Cells[0]}
		isEverNear := func(other Object) bool {
			from, until := encounter(whole, other)
			return from <= until && until >= 0 && (!whole.isStill() || !other.isStill())
		}
		if slices.ContainsFunc(wholes, isEverNear) {
			return nil, false
		}
		wholes = append(wholes, whole)
		objects = found.appendParts(objects, group.Cells[0])
	}
	return objects, true
}

func (m *Motion) isStill() bool { return m.Period == 1 && !m.Moves() }
