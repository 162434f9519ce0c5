package objects

import (
	"math/bits"
	"slices"

	"lifelab.example/life/internal/model/geometry"
)

// A lineage steps cells while it tracks which affect which. Each cell starts with its index as a
// label, and passes that on. Labels are joined when cells with different ones make a live cell together.
type lineage struct {
	unionFind
	Frame
	labels []int32 // of each of the cells
}

func newLineage(f Frame) *lineage {
	return &lineage{newUnionFind(nil, len(f.Cells)), f, newUnionFind(nil, len(f.Cells))}
}

// A labelSet is the live places of a neighbourhood that have one label.
type labelSet struct {
	label  int32
	places int // a [law.Set] or, under a weighted rule, their part of the count; either way, sets are joined by adding
}

// step advances by a generation. It calls suppressed for each place that ends up dead among cells of
// several labels, though some subset of them would make it live. The sets are valid during the call.
func (l *lineage) step(c *Classifier, generation int64, suppressed func(*step, []labelSet)) {
	if c.weighted != nil {
		l.stepWeighted(c.weighted, suppressed)
		return
	}
	step := &c.steps[generation&1]
	cells, labels := make(geometry.Cells, 0, len(l.Cells)+4), make([]int32, 0, len(l.Cells)+4)
	sets := make([]labelSet, 0, 9)
	eachNeighbourhood(l.Cells, &step.anySubset, func(n *neighbourhood) {
		sets = sets[:0]
		for rest := n.alive & c.relevant; rest != 0; rest &= rest - 1 {
			label := l.labels[n.index(bits.TrailingZeros16(uint16(rest)))]
			sets = addLabelSet(sets, labelSet{l.root(label), int(rest & -rest)})
		}
		if step.table[n.alive] {
			l.joinAll(sets)
			cells = append(cells, n.at)
			labels = append(labels, sets[0].label)
		} else if len(sets) > 1 {
			suppressed(step, sets)
		}
	})
	l.Cells, l.labels = cells, labels
}

// addLabelSet merges a set into the one with the same label, or else appends it.
func addLabelSet(sets []labelSet, more labelSet) []labelSet {
	for i := range sets {
		if sets[i].label == more.label {
			sets[i].places += more.places
			return sets
		}
	}
	return append(sets, more)
}

// A unionFind holds the parent of each label. The root of a group is its lowest label.
type unionFind []int32

// newUnionFind returns labels that are each alone. It reuses the memory of buffer.
func newUnionFind(buffer unionFind, size int) unionFind {
	u := slices.Grow(buffer[:0], size)
	for i := range int32(size) {
		u = append(u, i)
	}
	return u
}

func (u unionFind) root(label int32) int32 {
	for u[label] != label {
		u[label] = u[u[label]]
		label = u[label]
	}
	return label
}

func (u unionFind) join(a, b int32) {
	a, b = u.root(a), u.root(b)
	u[max(a, b)] = min(a, b)
}

// joinAll joins the labels of all the sets.
func (u unionFind) joinAll(sets []labelSet) {
	for _, other := range sets[1:] {
		u.join(sets[0].label, other.label)
	}
}

// groups gathers cells by the roots of their labels. Where each cell's label is its index, u itself will do for labels.
func (u unionFind) groups(f Frame, labels []int32) (groups []Frame) {
	sizes := make([]int32, len(u))   // of each root's group
	numbers := make([]int32, len(u)) // of each root's group, from 1
	for i := range f.Cells {
		sizes[u.root(labels[i])]++
	}
	for i, at := range f.Cells {
		root := u.root(labels[i])
		if numbers[root] == 0 {
			groups = append(groups, Frame{Cells: make(geometry.Cells, 0, sizes[root])})
			numbers[root] = int32(len(groups))
		}
		groups[numbers[root]-1].add(at, f.State(i))
	}
	return groups
}
