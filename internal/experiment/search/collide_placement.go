package search

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A collider runs placements on one goroutine.
type collider struct {
	*CollideOptions
	batch  *settle.Batch
	limits identify.Limits
}

func newCollider(o *CollideOptions) (*collider, error) {
	memory := o.memory() / 4 / budget.Bytes(o.workers())
	batch, err := settle.NewBatch(o.Rule, memory, settle.Schedule{Generations: int64(o.Generations), ClassifyAtEnd: true})
	limits := identify.Limits{Generations: 4*int64(o.Generations) + 4096, Work: 100_000_000, Threads: 1, MaxMemory: int64(memory)}
	return &collider{o, batch, limits}, err
}

// tryRow runs a pairing at each offset of one row.
func (c *collider) tryRow(ctx context.Context, r row) (found Collisions, err error) {
	for column := range r.offsets.width {
		offset := r.offsets.cell(r.number*r.offsets.width + column)
		parts := [2]geometry.Cells{r.parts[0], r.parts[1].Moved(offset)}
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
		if !c.Goal.admits(v) || c.metSooner(ctx, parts, r.periods) {
			continue
		}
		find := Collision{Pattern: patternOf(c.Rule, whole.AtOrigin()), Ages: r.ages, Transform: r.transform, Offset: offset}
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

// run returns a rough verdict on the given cells: the kind, the objects, and their common period.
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
	v, err := c.limits.Pattern(ctx, patternOf(c.Rule, b.Cells()))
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

// examine reports whether the parts affect each other within a given number of generations, and a full
// identification then confirms that they reach the goal. It sets the find's key and Verdict.
func (c *collider) examine(ctx context.Context, find *Collision, parts [2]geometry.Cells, generations int64) (holds bool, err error) {
	before, generation := c.firstContact(ctx, parts, generations)
	if before == nil {
		return false, ctx.Err()
	}
	var shapes []string
	for _, t := range c.batch.Classifier.Symmetries() {
		shapes = append(shapes, fmt.Sprint(generation%int64(law.Of(c.Rule).MinPeriod()), before.Transformed(t).AtOrigin()))
	}
	find.key = slices.Min(shapes)
	if find.Verdict, err = c.limits.Pattern(ctx, find.Pattern); err != nil || !c.Goal.admits(find.Verdict) {
		return false, err
	} else if c.Goal.Kind != "" || c.Goal.Among {
		return true, nil
	}
	code, err := finalCode(ctx, c.batch.Classifier, find.Pattern, find.Verdict) // the right parts may be wrongly arranged
	return code == c.Goal.code, err
}

// metSooner reports whether two parts that repeat would have affected each other on their way here.
func (c *collider) metSooner(ctx context.Context, parts [2]geometry.Cells, periods [2]int) bool {
	var alone [2]objects.Object
	for i, part := range parts {
		alone[i].Motion = c.batch.Classifier.Follow(part, int64(periods[i]))
		if alone[i].Motion == nil {
			return false
		}
	}
	// Go back an even number of generations, to before they could first have been near each other.
	back := 2 * int64(math.Ceil(-objects.FirstEncounter(alone[0], alone[1])/2))
	before, _ := c.firstContact(ctx, [2]geometry.Cells{alone[0].At(-back), alone[1].At(-back)}, back-1)
	return before != nil
}

// firstContact returns the cells and the number of the last generation in which two parts are just
// what they would be alone. The cells are nil if neither affects the other within the limit.
func (c *collider) firstContact(ctx context.Context, parts [2]geometry.Cells, generations int64) (geometry.Cells, int64) {
	for generation := int64(0); generation <= generations && min(len(parts[0]), len(parts[1])) > 0 && ctx.Err() == nil; generation++ {
		next := [2]geometry.Cells{c.batch.Classifier.Step(parts[0], generation), c.batch.Classifier.Step(parts[1], generation)}
		if areNear(parts) {
			whole := geometry.Sorted(slices.Concat(parts[0], parts[1]))
			if !slices.Equal(c.batch.Classifier.Step(whole, generation), geometry.Sorted(slices.Concat(next[0], next[1]))) {
				return whole, generation
			}
		}
		parts = next
	}
	return nil, 0
}

// areNear reports whether some cell sees both parts.
func areNear(parts [2]geometry.Cells) bool {
	around := boxAround(parts[0]).grown(2)
	for _, cell := range parts[1] {
		if !around.contains(cell) {
			continue
		}
		for y := cell.Y - 2; y <= cell.Y+2; y++ {
			i, _ := slices.BinarySearchFunc(parts[0], grid.Point{X: cell.X - 2, Y: y}, geometry.Compare)
			if i < len(parts[0]) && parts[0][i].Y == y && parts[0][i].X <= cell.X+2 {
				return true
			}
		}
	}
	return false
}
