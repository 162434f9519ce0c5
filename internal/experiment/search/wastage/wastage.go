// Package wastage turns "most live cells" into "least waste", for any rule.
//
// A still life is a choice of cells for each 3x3 window, on which overlapping windows
// agree. Give each pair of neighbouring windows a price for each way to fill their six
// shared cells, which one pays and the other is paid. The prices cancel, whatever they
// are, so the population is a constant less the sum of how far each window falls short
// of its best bargain: its waste. Waste is never negative, which makes that constant an
// upper bound, and tells a search at once when it has lost something for good.
//
// Chu and Stuckey gave such a table for Life. Here the prices are computed, as those
// that make the bound lowest: the dual of a linear programme.
package wastage

import (
	"context"
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
)

// Unit is the waste of one live cell.
const Unit = 1 << 12

// Unstable is the waste of a window that a still life cannot have.
const Unstable = math.MaxInt32

// dearest is far past any useful price, and keeps the sums small.
const dearest = 1000

// A Window holds the waste of each set of live places.
type Window [law.Everywhere + 1]int32

// A Table holds the windows of a board whose first cell is (0, 0).
type Table struct {
	// Ceiling is Unit times the population of any still life, plus its waste.
	Ceiling int64
	// Rim is how many rings of windows have their centres outside the board.
	Rim int

	axes    [2]axis
	windows []Window
}

// At returns the window around a cell.
func (t *Table) At(x, y int) *Window {
	return &t.windows[t.axes[1].kindAt[y+t.Rim]*len(t.axes[0].kinds)+t.axes[0].kindAt[x+t.Rim]]
}

// Derive returns a table for a rule in which empty space stays empty, and for open,
// dead or wrapped edges. More effort gives a lower ceiling; any gives a true one.
func Derive(ctx context.Context, rule *law.Table, size [2]int, edges grid.Edges, effort int) (*Table, error) {
	t := new(Table)
	if edges == grid.Open {
		t.Rim = 1
	}
	for i, side := range size {
		t.axes[i] = newAxis(side, t.Rim, edges == grid.Torus)
	}
	m := newMarket(rule, t.axes)
	if err := m.settle(ctx, effort); err != nil {
		return nil, err
	}
	// Whole prices cancel exactly, so no rounding can make the bound false.
	for _, l := range m.links {
		for i, price := range l.prices {
			if l.prices[i] = 0; math.Abs(price) < dearest {
				l.prices[i] = math.Round(Unit*price) / Unit
			}
		}
	}
	t.windows = make([]Window, len(m.traders))
	for i, trader := range m.traders {
		costs := trader.costs()
		best := slices.Min(costs)
		t.Ceiling -= int64(Unit*best) * int64(trader.count)
		for alive := range t.windows[i] {
			t.windows[i][alive] = Unstable
		}
		for j, choice := range trader.choices {
			t.windows[i][choice.alive] = int32(Unit * (costs[j] - best))
		}
	}
	return t, nil
}

// An axis sorts the windows along one side into kinds. Far from the edges they share
// their prices, so the work does not grow with the board.
type axis struct {
	kindAt []int
	kinds  []kind
	counts []int
}

type kind struct {
	links   [2]int  // to the windows before and after, or -1
	outside [3]bool // which of its lines are off the board
}

// depth is how many links from an edge have prices of their own.
const depth = 17

func newAxis(side, rim int, wraps bool) (a axis) {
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
		k := kind{links: [2]int{link(i - 1), link(i)}}
		for line := range k.outside {
			at := i - rim + line - 1
			k.outside[line] = !wraps && (at < 0 || at >= side)
		}
		number := slices.Index(a.kinds, k)
		if number < 0 {
			number, a.kinds, a.counts = len(a.kinds), append(a.kinds, k), append(a.counts, 0)
		}
		a.kindAt = append(a.kindAt, number)
		a.counts[number]++
	}
	return a
}
