package search

import (
	"context"
	"slices"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// A collider runs placements on one goroutine.
type collider struct {
	*CollideOptions
	batch      *settle.Batch
	classifier *objects.Classifier // the batch's
	limits     identify.Limits
}

func newCollider(o *CollideOptions) (*collider, error) {
	memory := o.memory() / 4 / budget.Bytes(o.workers())
	batch, err := settle.NewBatch(o.Rule, memory, settle.Schedule{Generations: int64(o.Generations), ClassifyAtEnd: true})
	limits := identify.Limits{Generations: 4*int64(o.Generations) + 4096, Work: 100_000_000, Threads: 1, MaxMemory: int64(memory)}
	return &collider{o, batch, batch.Classifier, limits}, err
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
		found.Placements++
		if v.Kind == identify.Undecided {
			found.Unsettled++
		}
		if !c.Goal.admits(v) || c.metSooner(ctx, parts, p.periods) {
			continue
		}
		find := Collision{Pattern: &pattern.Pattern{Cells: pattern.Cells(whole.AtOrigin().Tree()), Rule: c.Rule}, Ages: p.ages, Transform: p.transform, Offset: offset}
		holds, err := c.examine(ctx, &find, parts, v.Watched)
		if err != nil {
			return found, err
		}
		if holds {
			found.Finds = append(found.Finds, find)
		}
	}
	return found, nil
}

const (
	// firstTrendLook is the sample at which rarer periods and growth are first looked for.
	firstTrendLook = 32
	// maxAwake is how many awake tiles, beyond one for each starting cell, make a collision
	// count as exploding: a square of 450 cells a side that is active all over.
	maxAwake = 256
)

// run returns a rough verdict on some cells: the kind, the objects, and their common period.
// What the fast classifier cannot decide goes to identify, once the population shows a trend.
func (c *collider) run(ctx context.Context, start geometry.Cells) (identify.Verdict, error) {
	b := c.batch
	hasTrend := false
	ash, settled, err := b.Settle(start, func() (stop bool, err error) {
		hasTrend = (b.AtDoubling(firstTrendLook) || b.AtEnd()) && c.hasTrend()
		return hasTrend || b.AwakeTiles() >= maxAwake+len(start), ctx.Err()
	})
	if settled {
		return verdictOn(ash, b.Generation()), ctx.Err()
	}
	if err != nil || !hasTrend {
		return identify.Verdict{Kind: identify.Undecided}, err
	}
	v, err := c.limits.Pattern(ctx, &pattern.Pattern{Cells: pattern.Cells(b.Cells().Tree()), Rule: c.Rule})
	v.Watched += b.Generation()
	return v, err
}

// hasTrend reports whether the population has been repeating, or growing steadily.
func (c *collider) hasTrend() bool {
	samples := max((c.batch.Now()+1)/4, firstTrendLook/2)
	_, repeats := c.batch.FindTrend(0, samples)
	_, grows := c.batch.FindTrend(1, samples)
	return repeats || grows
}

// verdictOn returns the rough verdict on objects that were found settled in a generation.
// Its Period is the first object's, if they all have one velocity.
func verdictOn(ash []objects.Object, generation int64) identify.Verdict {
	if len(ash) == 0 {
		return identify.Verdict{Kind: identify.Dies, Watched: generation}
	}
	v := identify.Verdict{Kind: identify.Settles, Watched: generation, Period: ash[0].Period}
	for _, o := range ash {
		v.Objects = append(v.Objects, identify.Count{Apgcode: o.Code(), Count: 1})
		if !o.SameVelocity(ash[0].Motion) {
			v.Period = 0
		}
	}
	return v
}
