package wastage

import (
	"context"
	"math"
	"slices"

	"lifelab.example/life/internal/model/law"
)

// A market finds the prices. Each window leans towards its cheaper choices, and each
// price moves until the windows on both sides want the shared cells equally often. The
// leaning is then made sharper, by stages, until only the cheapest choices count.
type market struct {
	traders []*trader
	links   []*link
}

// A trader is all the windows of one kind.
type trader struct {
	count   int
	choices []choice
	links   [4]*link // to the left, right, top and bottom
}

type choice struct {
	alive  law.Set
	shared [4]uint8 // the six cells on each side
	weight float64  // at the start of the stage
}

const sharings = 1 << 6

// A link is the prices between two kinds of window. The window before it pays.
type link struct {
	prices  [sharings]float64
	factors [2][sharings]float64 // on the weights after and before it, for this stage's changes
	traders [2][]*trader         // after and before it
	axis    int
}

func newMarket(rule *law.Table, axes [2]axis) *market {
	m, known := new(market), map[[3]int]*link{}
	for y, down := range axes[1].kinds {
		for x, across := range axes[0].kinds {
			t := &trader{count: axes[0].counts[x] * axes[1].counts[y], choices: choices(rule, across, down)}
			for side, number := range slices.Concat(across.links[:], down.links[:]) {
				key := [3]int{side / 2, number, [2]int{y, x}[side/2]}
				if known[key] == nil {
					known[key] = &link{axis: side / 2}
					m.links = append(m.links, known[key])
				}
				if t.links[side] = known[key]; number >= 0 {
					t.links[side].traders[side%2] = append(t.links[side].traders[side%2], t)
				}
			}
			m.traders = append(m.traders, t)
		}
	}
	return m
}

func choices(rule *law.Table, across, down kind) (stable []choice) {
	var outside law.Set
	for place := range 9 {
		if across.outside[place%3] || down.outside[place/3] {
			outside |= law.SetOf(place)
		}
	}
	rightColumns := func(s law.Set) uint8 { return uint8(s>>2&0b110000 | s>>1&0b1100 | s&0b11) }
	for alive := range law.Everywhere + 1 {
		if alive&outside == 0 && rule[alive] == alive.Has(law.C) {
			stable = append(stable, choice{alive: alive, shared: [4]uint8{rightColumns(alive >> 1), rightColumns(alive), uint8(alive >> 3), uint8(alive % sharings)}})
		}
	}
	return stable
}

// costs returns what each choice pays, less the cell that it gains.
func (t *trader) costs() []float64 {
	costs := make([]float64, len(t.choices))
	for i, c := range t.choices {
		if c.alive.Has(law.C) {
			costs[i] = -1
		}
		for side, l := range t.links {
			costs[i] += float64(side%2*2-1) * l.prices[c.shared[side]]
		}
	}
	return costs
}

// A choice that costs one cell more is e^sharpness times less wanted.
const (
	firstSharpness = 4.0
	lastSharpness  = 6000.0
	sharpening     = 1.5
)

// settle does some rounds of trading at each sharpness.
func (m *market) settle(ctx context.Context, rounds int) error {
	for sharpness := firstSharpness; sharpness < lastSharpness && rounds > 0; sharpness *= sharpening {
		m.openStage(sharpness)
		for range rounds {
			if err := ctx.Err(); err != nil {
				return err
			}
			for _, l := range m.links {
				l.balance()
			}
		}
		for _, l := range m.links {
			for i, factor := range l.factors[0] {
				l.prices[i] += math.Log(factor) / sharpness
			}
		}
	}
	return nil
}

func (m *market) openStage(sharpness float64) {
	const negligible = 200 // as a power of e; smaller weights would be slow to multiply
	for _, l := range m.links {
		for i := range sharings {
			l.factors[0][i], l.factors[1][i] = 1, 1
		}
	}
	for _, t := range m.traders {
		costs := t.costs()
		best := slices.Min(costs)
		for i, cost := range costs {
			t.choices[i].weight = math.Exp(-min(sharpness*(cost-best), negligible))
		}
	}
}

// rare is a demand too small to move a price.
const rare = 1e-9

func (l *link) balance() {
	if len(l.traders[0]) == 0 {
		return
	}
	var demand [2][sharings]float64
	for end, traders := range l.traders {
		for _, t := range traders {
			t.addDemand(&demand[end], 2*l.axis+end)
		}
	}
	onBothEnds := slices.ContainsFunc(l.traders[0], func(t *trader) bool { return slices.Contains(l.traders[1], t) })
	for i := range sharings {
		// The square root would even the demand. Going further spreads a change faster,
		// except where a window feels it from both sides.
		root := math.Sqrt((demand[1][i] + rare) / (demand[0][i] + rare))
		change := math.Sqrt(root)
		if !onBothEnds {
			change *= root
		}
		l.factors[0][i] *= change
		l.factors[1][i] /= change
	}
}

// addDemand adds how many of the windows want each way to fill one side.
func (t *trader) addDemand(demand *[sharings]float64, side int) {
	var own [sharings]float64
	left, right, top, bottom := &t.links[0].factors[0], &t.links[1].factors[1], &t.links[2].factors[0], &t.links[3].factors[1]
	total := 0.0
	for i := range t.choices {
		c := &t.choices[i]
		weight := c.weight * left[c.shared[0]%sharings] * right[c.shared[1]%sharings] * top[c.shared[2]%sharings] * bottom[c.shared[3]%sharings]
		own[c.shared[side]%sharings] += weight
		total += weight
	}
	scale := float64(t.count) / total
	for i, weight := range own {
		demand[i] += weight * scale
	}
}
