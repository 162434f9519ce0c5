package search

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// examine reports whether the parts affect each other within some generations, and a full
// identification then confirms that they reach the goal. It sets the find's key and Verdict.
func (c *collider) examine(ctx context.Context, find *Collision, parts [2]geometry.Cells, generations int64) (holds bool, err error) {
	before, generation := c.firstContact(ctx, parts, generations)
	if before == nil {
		return false, ctx.Err()
	}
	var shapes []string
	for _, t := range c.classifier.Symmetries() {
		shapes = append(shapes, fmt.Sprint(generation%int64(law.Of(c.Rule).MinPeriod()), before.Transformed(t).AtOrigin()))
	}
	find.key = slices.Min(shapes)
	if find.Verdict, err = c.limits.Pattern(ctx, find.Pattern); err != nil || !c.Goal.admits(find.Verdict) {
		return false, err
	} else if c.Goal.Kind != "" || c.Goal.Among {
		return true, nil
	}
	code, err := finalCode(ctx, c.classifier, find.Pattern, find.Verdict) // the right parts may be wrongly arranged
	return code == c.Goal.code, err
}

// metSooner reports whether two parts that repeat would have affected each other on their way here.
func (c *collider) metSooner(ctx context.Context, parts [2]geometry.Cells, periods [2]int) bool {
	var alone [2]objects.Object
	for i, part := range parts {
		alone[i].Motion = c.classifier.Follow(part, int64(periods[i]))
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
		next := [2]geometry.Cells{c.classifier.Step(parts[0], generation), c.classifier.Step(parts[1], generation)}
		if areNear(parts) {
			whole := geometry.Sorted(slices.Concat(parts[0], parts[1]))
			if !slices.Equal(c.classifier.Step(whole, generation), geometry.Sorted(slices.Concat(next[0], next[1]))) {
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
		if _, inside := around.number(cell); !inside {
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
