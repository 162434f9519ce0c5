package search

import (
	"context"
	"fmt"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/ash"
	"lifelab.example/life/internal/budget"
	"lifelab.example/life/internal/engine/tile"
	"lifelab.example/life/internal/kernel"
	"lifelab.example/life/pattern"
)

// A collider runs placements on one goroutine.
type collider struct {
	*CollideOptions
	dish        *tile.Dish
	sieve       *ash.Sieve
	limits      identify.Limits
	cells       ash.Cells
	populations []int64
}

func newCollider(o *CollideOptions) (*collider, error) {
	memory := o.memory() / 4 / budget.Bytes(o.workers())
	dish, err := tile.NewDish(kernel.New(ash.LawOf(o.Rule).Table), memory)
	return &collider{
		CollideOptions: o, dish: dish, sieve: ash.NewSieve(o.Rule, 0),
		limits: identify.Limits{Generations: 4*int64(o.Generations) + 4096, Work: 100_000_000, Threads: 1, MaxMemory: int64(memory)},
	}, err
}

// tryRow runs a pairing at each offset of one row.
func (c *collider) tryRow(ctx context.Context, p *pairing, row int) (found Collisions, err error) {
	for column := range p.offsets.width {
		offset := p.offsets.cell(row*p.offsets.width + column)
		parts := [2]ash.Cells{p.parts[0], p.parts[1].Moved(offset)}
		if areNear(parts) {
			continue
		}
		whole := ash.Sorted(slices.Concat(parts[0], parts[1]))
		v, err := c.run(ctx, whole)
		if err != nil {
			return found, err
		}
		if found.Placements++; v.Kind == identify.Undecided {
			found.Unsettled++
		}
		if !c.Want.admits(v) {
			continue
		}
		find := Collision{Pattern: &pattern.Pattern{Cells: whole.AtOrigin().Pattern(), Rule: c.Rule}, Ages: p.ages, Turn: p.turn, Offset: offset}
		if holds, err := c.examine(ctx, &find, parts, v.Watched); err != nil {
			return found, err
		} else if holds {
			found.Finds = append(found.Finds, find)
		}
	}
	return found, nil
}

// areNear reports whether some cell sees both parts.
func areNear(parts [2]ash.Cells) bool {
	around := boxAround(parts[0]).grown(2)
	for _, cell := range parts[1] {
		if _, inside := around.number(cell); !inside {
			continue
		}
		for y := cell.Y - 2; y <= cell.Y+2; y++ {
			i, _ := slices.BinarySearchFunc(parts[0], grid.Point{X: cell.X - 2, Y: y}, ash.Compare)
			if i < len(parts[0]) && parts[0][i].Y == y && parts[0][i].X <= cell.X+2 {
				return true
			}
		}
	}
	return false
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
func (c *collider) run(ctx context.Context, start ash.Cells) (v identify.Verdict, err error) {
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
			if objects, settled := c.sieve.Glance(c.cells); settled {
				return verdictOn(objects, int64(beats)*beat), nil
			}
		}
		if (beats >= firstLook && beats&(beats-1) == 0 || beats == last) && c.hasTrend() {
			c.cells = c.dish.AppendCells(c.cells[:0])
			v, err = c.limits.Pattern(ctx, &pattern.Pattern{Cells: c.cells.Pattern(), Rule: c.Rule})
			v.Watched += int64(beats) * beat
			return v, err
		}
	}
	return identify.Verdict{Kind: identify.Undecided}, ctx.Err()
}

// hasTrend reports whether the population has been repeating, or growing steadily.
func (c *collider) hasTrend() bool {
	beats := max(len(c.populations)/4, firstLook/2)
	_, repeats := ash.FindTrend(c.populations, 0, beats)
	_, grows := ash.FindTrend(c.populations, 1, beats)
	return repeats || grows
}

func verdictOn(objects []ash.Object, generation int64) identify.Verdict {
	v := identify.Verdict{Kind: identify.Dies, Watched: generation}
	together := true
	for _, o := range objects {
		v.Kind, v.Objects = identify.Settles, append(v.Objects, identify.Count{Apgcode: o.Code(), Count: 1})
		together = together && o.KeepsPaceWith(objects[0].Motion)
	}
	if together && len(objects) > 0 {
		v.Period = objects[0].Period
	}
	return v
}

// examine reports whether the parts meet within some generations, and whether a fresh
// run from the start bears the rough verdict out. It fills in the find.
func (c *collider) examine(ctx context.Context, find *Collision, parts [2]ash.Cells, generations int64) (holds bool, err error) {
	before, generation := c.contact(ctx, parts, generations)
	if before == nil {
		return false, ctx.Err()
	}
	var shapes []string
	for _, t := range c.sieve.Turns() {
		shapes = append(shapes, fmt.Sprint(generation%int64(strideOf(c.Rule)), before.Turned(t).AtOrigin()))
	}
	find.key = slices.Min(shapes)
	if find.Verdict, err = c.limits.Pattern(ctx, find.Pattern); err != nil || !c.Want.admits(find.Verdict) {
		return false, err
	}
	return c.Want.isArranged(ctx, c.sieve, find.Pattern, find.Verdict)
}

// contact returns the last generation in which two parts are just what they would be alone, or nil if that lasts.
func (c *collider) contact(ctx context.Context, parts [2]ash.Cells, generations int64) (ash.Cells, int64) {
	for generation := int64(0); generation <= generations && min(len(parts[0]), len(parts[1])) > 0 && ctx.Err() == nil; generation++ {
		next := [2]ash.Cells{c.sieve.Step(parts[0], generation), c.sieve.Step(parts[1], generation)}
		if areNear(parts) {
			whole := ash.Sorted(slices.Concat(parts[0], parts[1]))
			if !slices.Equal(c.sieve.Step(whole, generation), ash.Sorted(slices.Concat(next[0], next[1]))) {
				return whole, generation
			}
		}
		parts = next
	}
	return nil, 0
}
