// Package wastage turns "most live cells" into "least waste", for any rule.
//
// A still life is a choice of cells for each 3x3 window, on which overlapping windows
// agree. Give each pair of neighbouring windows a Lagrange multiplier for each way to fill
// their six shared cells, which is added to one window's cost and taken from the other's.
// The multipliers cancel, whatever they are, so the population is a constant less the sum
// of each window's waste: how far its cost is above its minimum. Waste is never negative, so
// that constant is an upper bound, and a search sees at once when it has lost cells for good.
//
// Chu and Stuckey gave such a table for Life. Here the multipliers are computed to make the
// bound low, which is the dual of the problem's linear programming relaxation.
package wastage

import (
	"context"
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
)

// Unit is the waste that costs one live cell.
const Unit = 1 << 12

// A Window holds one window's waste for each set of its cells that may be alive.
// It is math.MaxInt32 for a set that a still life cannot have.
type Window [law.Everywhere + 1]int32

// A Table holds the windows of a board whose first cell is (0, 0).
type Table struct {
	// Ceiling is the upper bound. For every still life, it equals Unit*population + waste.
	Ceiling int64
	// Rim is how many rings of windows have their centres outside the board.
	Rim int

	axes    [2]axis
	windows []Window // one for each class, row by row
}

// At returns the window around a cell.
func (t *Table) At(x, y int) *Window {
	return &t.windows[t.axes[1].classAt[y+t.Rim]*len(t.axes[0].classes)+t.axes[0].classAt[x+t.Rim]]
}

// Derive returns a table for a rule in which empty space stays empty, and for open,
// dead or wrapped edges. More effort gives a lower ceiling; any gives a true one.
func Derive(ctx context.Context, rule *law.Table, width, height int, edges grid.Edges, effort int) (*Table, error) {
	t := new(Table)
	if edges == grid.Open {
		t.Rim = 1
	}
	t.axes = [2]axis{newAxis(width, t.Rim, edges == grid.Torus), newAxis(height, t.Rim, edges == grid.Torus)}
	d := newDual(rule, t.axes)
	if err := d.anneal(ctx, effort); err != nil {
		return nil, err
	}
	// Multiples of 1/Unit cancel exactly, so no rounding can make the bound false.
	const maxMultiplier = 1000 // far past any useful one; it keeps the sums small
	for _, l := range d.links {
		for i, multiplier := range l.multipliers {
			l.multipliers[i] = 0
			if math.Abs(multiplier) < maxMultiplier {
				l.multipliers[i] = math.Round(Unit*multiplier) / Unit
			}
		}
	}
	t.windows = make([]Window, len(d.classes))
	for i, class := range d.classes {
		costs := class.costs()
		best := slices.Min(costs)
		t.Ceiling -= int64(Unit*best) * int64(class.count)
		t.windows[i] = Window(slices.Repeat([]int32{math.MaxInt32}, len(Window{})))
		for j, config := range class.configs {
			t.windows[i][config.alive] = int32(Unit * (costs[j] - best))
		}
	}
	return t, nil
}

// An axis sorts the positions of windows along one side into classes. Far from the edges
// they share their multipliers, so the work does not grow with the board.
type axis struct {
	classAt []int // for each position, an index into classes
	classes []axisClass
	counts  []int // how many positions each class has
}

type axisClass struct {
	links   [2]int  // the numbers of the links before and after the window, or -1 for none
	outside [3]bool // which of the window's three lines are off the board
}

func newAxis(side, rim int, wraps bool) (a axis) {
	const depth = 17 // how many links from each edge have multipliers of their own
	links := side + 2*rim - 1
	link := func(i int) int {
		switch {
		case wraps:
			return 0
		case i < 0 || i >= links:
			return -1
		case i < links-depth:
			return min(i, depth)
		}
		return i
	}
	for i := range links + 1 {
		class := axisClass{links: [2]int{link(i - 1), link(i)}}
		for line := range class.outside {
			at := i - rim + line - 1
			class.outside[line] = !wraps && (at < 0 || at >= side)
		}
		number := slices.Index(a.classes, class)
		if number < 0 {
			number = len(a.classes)
			a.classes, a.counts = append(a.classes, class), append(a.counts, 0)
		}
		a.classAt = append(a.classAt, number)
		a.counts[number]++
	}
	return a
}
