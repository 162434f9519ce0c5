package objects

import (
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A weightedRule steps the rules that have dying states or a longer range: Generations and Larger than
// Life. A cell's fate depends on a weighted count of its neighbours; in a table, the weights are powers of two.
type weightedRule struct {
	reach        int64
	states       int
	spans        []law.Span
	stateWeights []uint8
	thrives      func(alive bool, count int) bool

	// These are buffers.
	group   []cell
	changes []int // how the count changes from one place of a row to the next
}

// newWeightedRule returns nil for a law that is no such count, or under which empty space does not stay empty.
func newWeightedRule(l *law.Law) *weightedRule {
	if l.HasB0() {
		return nil
	}
	if r, ok := l.Kind.(*law.Ranged); ok && !r.Triangular && r.StateWeights[0] == 0 {
		return &weightedRule{reach: int64(r.Range), states: l.States, spans: r.Spans, stateWeights: r.StateWeights, thrives: tabulated(r)}
	}
	table, ok := l.Kind.(*law.Table)
	if !ok {
		return nil
	}
	w := &weightedRule{reach: 1, states: l.States, stateWeights: make([]uint8, l.States), thrives: func(_ bool, count int) bool { return table[count] }}
	w.stateWeights[1] = 1
	relevant := relevantPlaces(table)
	for place, offset := range geometry.BlockOffsets {
		if relevant.Has(place) {
			w.spans = append(w.spans, law.Span{DY: int(offset.Y), From: int(offset.X), To: int(offset.X), Weight: int(law.SetOf(place))})
		}
	}
	return w
}

// tabulated returns whether a count gives birth or survival, from a table unless there are too many counts.
func tabulated(r *law.Ranged) func(alive bool, count int) bool {
	const maxCounts = 1 << 12
	thrives := r.Phase(0)
	lowest, highest := r.Extremes()
	if highest-lowest > maxCounts {
		return thrives
	}
	born, survives := make([]bool, highest-lowest+1), make([]bool, highest-lowest+1)
	for i := range born {
		born[i], survives[i] = thrives(false, lowest+i), thrives(true, lowest+i)
	}
	return func(alive bool, count int) bool {
		if alive {
			return survives[count-lowest]
		}
		return born[count-lowest]
	}
}

// countUnit is what a count is multiplied by in a [labelSet], to leave room for the state of the place itself.
const countUnit = 256

// lives reports whether a place is in state 1 next, given a sum of [labelSet] places.
func (w *weightedRule) lives(places int) bool {
	state := places & (countUnit - 1)
	return state <= 1 && w.thrives(state == 1, (places-state)/countUnit)
}

// stepWeighted is [lineage.step] for a weighted rule. If suppressed is nil, it joins all cells that share a neighbourhood.
func (l *lineage) stepWeighted(w *weightedRule, suppressed func(*step, []labelSet)) {
	next := make([]cell, 0, len(l.Cells)+len(l.Cells)/4)
	for _, runs := range nearRuns(l.Cells, 2*w.reach) {
		w.group = w.group[:0]
		for _, r := range runs {
			for i := r.first; i < r.end; i++ {
				w.group = append(w.group, cell{l.Cells[i], l.State(i), l.labels[i]})
				if first := w.group[0].label; suppressed == nil && l.labels[i] != first {
					l.join(first, l.labels[i])
				}
			}
		}
		next = l.appendNext(next, w, w.group, suppressed)
	}
	l.Frame, l.labels = sortedFrame(next), make([]int32, len(next))
	for i, c := range next {
		l.labels[i] = c.label
	}
}

// appendNext appends what becomes of a group of cells that no other is near.
func (l *lineage) appendNext(next []cell, w *weightedRule, group []cell, suppressed func(*step, []labelSet)) []cell {
	label := l.root(group[0].label)
	isMixed := slices.ContainsFunc(group, func(c cell) bool { return c.label != label && l.root(c.label) != label })
	w.eachPlace(group, func(at grid.Point, state uint8, count int) {
		later := cell{at, law.Fade(state, w.thrives(state == 1, count), w.states), label}
		if isMixed {
			sets := l.labelSetsAround(w, group, at)
			if later.state == 1 {
				l.joinAll(sets)
			} else if len(sets) > 1 {
				suppressed(&step{lives: w.lives}, sets)
			}
			if later.state != 0 {
				later.label = sets[0].label
			}
		}
		if later.state != 0 {
			next = append(next, later)
		}
	})
	return next
}

// labelSetsAround returns what the cells of each label add to a place. That of the place's own cell comes first.
func (l *lineage) labelSetsAround(w *weightedRule, group []cell, at grid.Point) (sets []labelSet) {
	for _, own := range cellsInRow(group, at.Y, at.X, at.X) {
		sets = append(sets, labelSet{l.root(own.label), int(own.state)})
	}
	for _, span := range w.spans {
		for _, c := range cellsInRow(group, at.Y+int64(span.DY), at.X+int64(span.From), at.X+int64(span.To)) {
			if weight := span.Weight * int(w.stateWeights[c.state]); weight != 0 {
				sets = addLabelSet(sets, labelSet{l.root(c.label), weight * countUnit})
			}
		}
	}
	return sets
}

// cellsInRow returns the cells of a sorted list that are in a row, from one column to another.
func cellsInRow(cells []cell, y, left, right int64) []cell {
	compare := func(c cell, at grid.Point) int { return geometry.Compare(c.Point, at) }
	first, _ := slices.BinarySearchFunc(cells, grid.Point{X: left, Y: y}, compare)
	count, _ := slices.BinarySearchFunc(cells[first:], grid.Point{X: right + 1, Y: y}, compare)
	return cells[first:][:count]
}

// eachPlace visits, in reading order, every place within reach of some cells, with its state and its count.
func (w *weightedRule) eachPlace(cells []cell, visit func(at grid.Point, state uint8, count int)) {
	top := cells[0].Y - 2*w.reach
	rows := make([][]cell, cells[len(cells)-1].Y+2*w.reach-top+1)
	for i, c := range cells {
		rows[c.Y-top] = cells[i-len(rows[c.Y-top]) : i+1]
	}
	for y := w.reach; y < int64(len(rows))-w.reach; y++ {
		around := rows[y-w.reach : y+w.reach+1]
		left, changes := w.countChanges(around)
		own, count := rows[y], 0
		for i, change := range changes {
			count += change
			at, state := grid.Point{X: left + int64(i), Y: top + y}, uint8(0)
			if len(own) > 0 && own[0].X == at.X {
				state, own = own[0].state, own[1:]
			}
			visit(at, state, count)
		}
	}
}

// countChanges returns how the count changes along the middle one of some rows, from a column on. They are valid until the next call.
func (w *weightedRule) countChanges(rows [][]cell) (left int64, changes []int) {
	left, right := int64(math.MaxInt64), int64(math.MinInt64)
	for _, row := range rows {
		if len(row) > 0 {
			left, right = min(left, row[0].X-w.reach), max(right, row[len(row)-1].X+w.reach)
		}
	}
	if left > right {
		return 0, nil
	}
	w.changes = append(w.changes[:0], make([]int, right-left+2)...)
	changes = w.changes
	for _, span := range w.spans {
		for _, c := range rows[int(w.reach)+span.DY] {
			x, weight := int(c.X-left), span.Weight*int(w.stateWeights[c.state])
			changes[x-span.To] += weight
			changes[x-span.From+1] -= weight
		}
	}
	return left, changes[:len(changes)-1]
}

// symmetries returns the transforms that leave the weights as they are.
func (w *weightedRule) symmetries() []geometry.Transform {
	weights := map[grid.Point]int{}
	for _, span := range w.spans {
		for x := span.From; x <= span.To; x++ {
			weights[grid.Point{X: int64(x), Y: int64(span.DY)}] += span.Weight
		}
	}
	return symmetriesThat(func(t geometry.Transform) bool {
		for at, weight := range weights {
			if weights[t.Apply(at)] != weight {
				return false
			}
		}
		return true
	})
}
