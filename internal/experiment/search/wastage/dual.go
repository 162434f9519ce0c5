package wastage

import (
	"context"
	"math"
	"slices"

	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/law"
)

// A dual finds the multipliers, by message passing with annealing. Each window gives its
// configurations the weights e^(-beta*cost), and each multiplier moves until the windows on
// both sides have the same marginal distribution over their shared cells. Beta, the inverse
// temperature, then rises by stages, until only the cheapest configurations count.
type dual struct {
	classes []*windowClass
	links   []*link
}

// A windowClass is all the windows that have the same links, and the same cells off the board.
type windowClass struct {
	count   int
	configs []config
	links   [4]*link // to the left, right, top and bottom
}

// A config is a way to fill a window that leaves its centre unchanged.
type config struct {
	alive  law.Set
	shared [4]uint8 // the six cells that it shares through each link
	weight float64  // with the multipliers as they were at the start of the stage
}

const overlapStates = 1 << 6 // the ways to fill six shared cells

// A link holds the multipliers between neighbouring windows. They are added to the cost
// of the window before it, on the left or above, and subtracted from that of the one after.
type link struct {
	multipliers [overlapStates]float64
	messages    [2][overlapStates]float64 // this stage's changes, as factors on the weights after and before it
	classes     [2][]*windowClass         // after and before it
	axis        int                       // 0 between columns, and 1 between rows
}

func newDual(rule *law.Table, axes [2]axis) *dual {
	d := new(dual)
	known := map[[3]int]*link{} // by axis, number along it, and class across it
	for y, down := range axes[1].classes {
		for x, across := range axes[0].classes {
			w := &windowClass{count: axes[0].counts[x] * axes[1].counts[y], configs: stableConfigs(rule, across, down)}
			for side, number := range slices.Concat(across.links[:], down.links[:]) {
				key := [3]int{side / 2, number, [2]int{y, x}[side/2]}
				if known[key] == nil {
					known[key] = &link{axis: side / 2}
					d.links = append(d.links, known[key])
				}
				w.links[side] = known[key]
				if number >= 0 {
					w.links[side].classes[side%2] = append(w.links[side].classes[side%2], w)
				}
			}
			d.classes = append(d.classes, w)
		}
	}
	return d
}

// stableConfigs returns the configurations of a window, in which cells off the board are dead.
func stableConfigs(rule *law.Table, across, down axisClass) (stable []config) {
	var outside law.Set
	for place := range 9 {
		if across.outside[place%3] || down.outside[place/3] {
			outside |= law.SetOf(place)
		}
	}
	rightColumns := func(s law.Set) uint8 { return uint8(s>>2&0b110000 | s>>1&0b1100 | s&0b11) }
	for alive := range law.Everywhere + 1 {
		if alive&outside == 0 && rule[alive] == alive.Has(law.C) {
			stable = append(stable, config{alive: alive, shared: [4]uint8{rightColumns(alive >> 1), rightColumns(alive), uint8(alive >> 3), uint8(alive % overlapStates)}})
		}
	}
	return stable
}

// costs returns the cost of each configuration: its multipliers, less 1 if its centre is alive.
func (w *windowClass) costs() []float64 {
	costs := make([]float64, len(w.configs))
	for i, c := range w.configs {
		if c.alive.Has(law.C) {
			costs[i] = -1
		}
		for side, l := range w.links {
			costs[i] += float64(side%2*2-1) * l.multipliers[c.shared[side]]
		}
	}
	return costs
}

// anneal optimises the multipliers, with a given number of rounds of updates to every link at each beta.
func (d *dual) anneal(ctx context.Context, rounds int) error {
	const firstBeta, lastBeta, growth = 4.0, 6000.0, 1.5
	for beta := firstBeta; beta < lastBeta && rounds > 0; beta *= growth {
		d.startStage(beta)
		for range rounds {
			if err := parallel.Poll(ctx); err != nil {
				return err
			}
			for _, l := range d.links {
				l.update()
			}
		}
		for _, l := range d.links {
			for i, factor := range l.messages[0] {
				l.multipliers[i] += math.Log(factor) / beta
			}
		}
	}
	return nil
}

// startStage computes the weights for a new beta, and resets the messages.
func (d *dual) startStage(beta float64) {
	const negligible = 200 // as a power of e; smaller weights would be slow to multiply
	ones := [overlapStates]float64(slices.Repeat([]float64{1}, overlapStates))
	for _, l := range d.links {
		l.messages[0], l.messages[1] = ones, ones
	}
	for _, w := range d.classes {
		costs := w.costs()
		best := slices.Min(costs)
		for i, cost := range costs {
			w.configs[i].weight = math.Exp(-min(beta*(cost-best), negligible))
		}
	}
}

// update changes the link's messages so that the marginals on its two sides come closer.
func (l *link) update() {
	const rare = 1e-9 // a marginal too small to move a multiplier
	if len(l.classes[0]) == 0 {
		return
	}
	var marginal [2][overlapStates]float64
	for end, classes := range l.classes {
		for _, w := range classes {
			w.addMarginal(&marginal[end], 2*l.axis+end)
		}
	}
	onBothEnds := slices.ContainsFunc(l.classes[0], func(w *windowClass) bool { return slices.Contains(l.classes[1], w) })
	for i := range overlapStates {
		// The square root would make the marginals equal. Over-relaxing spreads a change
		// faster, but one that reaches a window from both sides must be damped.
		root := math.Sqrt((marginal[1][i] + rare) / (marginal[0][i] + rare))
		change := math.Sqrt(root)
		if !onBothEnds {
			change *= root
		}
		l.messages[0][i] *= change
		l.messages[1][i] /= change
	}
}

// addMarginal adds the expected number of the class's windows that fill one side in each way.
func (w *windowClass) addMarginal(marginal *[overlapStates]float64, side int) {
	var own [overlapStates]float64
	left, right := &w.links[0].messages[0], &w.links[1].messages[1]
	top, bottom := &w.links[2].messages[0], &w.links[3].messages[1]
	total := 0.0
	for i := range w.configs {
		c := &w.configs[i]
		weight := c.weight * left[c.shared[0]%overlapStates] * right[c.shared[1]%overlapStates] * top[c.shared[2]%overlapStates] * bottom[c.shared[3]%overlapStates]
		own[c.shared[side]%overlapStates] += weight
		total += weight
	}
	scale := float64(w.count) / total
	for i, weight := range own {
		marginal[i] += weight * scale
	}
}
