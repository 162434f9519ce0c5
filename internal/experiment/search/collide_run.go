package search

import (
	"context"
	"slices"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/engine/tile"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// A collider runs placements on one goroutine.
type collider struct {
	*CollideOptions
	dish        *tile.BatchStepper
	classifier  *objects.Classifier
	limits      identify.Limits
	cells       geometry.Cells
	populations []int64
}

func newCollider(o *CollideOptions) (*collider, error) {
	memory := o.memory() / 4 / budget.Bytes(o.workers())
	dish, err := tile.NewBatchStepper(kernel.New(law.Of(o.Rule).Kind.(*law.Table)), memory)
	return &collider{
		CollideOptions: o, dish: dish, classifier: objects.NewClassifier(o.Rule, 0),
		limits: identify.Limits{Generations: 4*int64(o.Generations) + 4096, Work: 100_000_000, Threads: 1, MaxMemory: int64(memory)},
	}, err
}

// tryRow runs a pairing at each offset of one row.
func (c *collider) tryRow(ctx context.Context, p *pairing, row int) (found Collisions, err error) {
	for column := range p.offsets.width {
		offset := p.offsets.cell(row*p.offsets.width + column)
		parts := [2]geometry.Cells{p.parts[0], p.parts[1].Moved(offset)}
		if areNear(parts) {
			continue
		}
		whole := geometry.Sorted(slices.Concat(parts[0], parts[1]))
		v, err := c.run(ctx, whole)
		if err != nil {
			return found, err
		}
		if found.Placements++; v.Kind == identify.Undecided {
			found.Unsettled++
		}
		if !c.Want.admits(v) || c.metSooner(ctx, parts, p.periods) {
			continue
		}
		find := Collision{Pattern: &pattern.Pattern{Cells: pattern.Cells(whole.AtOrigin().Tree()), Rule: c.Rule}, Ages: p.ages, Turn: p.turn, Offset: offset}
		if holds, err := c.examine(ctx, &find, parts, v.Watched); err != nil {
			return found, err
		} else if holds {
			found.Finds = append(found.Finds, find)
		}
	}
	return found, nil
}

const (
	// beat is how often the population is taken: a multiple of the common periods.
	beat = 12
	// firstLook is the beat at which rarer periods and growth are first looked for.
	firstLook = 32
	// mostAwake tiles are a square of 450 cells a side that boils all over.
	mostAwake = 256
)

// run returns a rough verdict: the kind, the objects, and how they move. Populations
// only say when to look at the cells.
func (c *collider) run(ctx context.Context, start geometry.Cells) (v identify.Verdict, err error) {
	if err := c.dish.Fill(start); err != nil {
		return v, err
	}
	c.populations = append(c.populations[:0], int64(len(start)))
	steady, last := 0, (c.Generations+beat-1)/beat
	for beats := 1; beats <= last && ctx.Err() == nil && (beats == 1 || c.dish.Awake() < mostAwake+len(start)); beats++ {
		if err := c.dish.Step(beat); err != nil {
			return v, err
		}
		c.populations = append(c.populations, c.dish.Count())
		if steady++; c.populations[beats] != c.populations[beats-1] {
			steady = 0
		}
		if c.dish.Awake() == 0 || steady >= 2 && steady&(steady-1) == 0 || beats == last {
			c.cells = c.dish.AppendCells(c.cells[:0])
			if parts, settled := c.classifier.ClassifyFast(c.cells); settled {
				return verdictOn(parts, int64(beats)*beat), nil
			}
		}
		if (beats >= firstLook && beats&(beats-1) == 0 || beats == last) && c.hasTrend() {
			c.cells = c.dish.AppendCells(c.cells[:0])
			v, err = c.limits.Pattern(ctx, &pattern.Pattern{Cells: pattern.Cells(c.cells.Tree()), Rule: c.Rule})
			v.Watched += int64(beats) * beat
			return v, err
		}
	}
	return identify.Verdict{Kind: identify.Undecided}, ctx.Err()
}

// hasTrend reports whether the population has been repeating, or growing steadily.
func (c *collider) hasTrend() bool {
	beats := max(len(c.populations)/4, firstLook/2)
	_, repeats := objects.FindTrend(c.populations, 0, beats)
	_, grows := objects.FindTrend(c.populations, 1, beats)
	return repeats || grows
}

func verdictOn(parts []objects.Object, generation int64) identify.Verdict {
	v := identify.Verdict{Kind: identify.Dies, Watched: generation}
	together := true
	for _, o := range parts {
		v.Kind, v.Objects = identify.Settles, append(v.Objects, identify.Count{Apgcode: o.Code(), Count: 1})
		together = together && o.KeepsPaceWith(parts[0].Motion)
	}
	if together && len(parts) > 0 {
		v.Period = parts[0].Period
	}
	return v
}
