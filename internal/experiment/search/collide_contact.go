package search

import (
	"context"
	"fmt"
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
)

// examine reports whether the parts meet within some generations, and whether a fresh
// run from the start bears the rough verdict out. It fills in the find.
func (c *collider) examine(ctx context.Context, find *Collision, parts [2]geometry.Cells, generations int64) (holds bool, err error) {
	before, generation := c.contact(ctx, parts, generations)
	if before == nil {
		return false, ctx.Err()
	}
	var shapes []string
	for _, t := range c.classifier.Symmetries() {
		shapes = append(shapes, fmt.Sprint(generation%int64(strideOf(c.Rule)), before.Transformed(t).AtOrigin()))
	}
	find.key = slices.Min(shapes)
	if find.Verdict, err = c.limits.Pattern(ctx, find.Pattern); err != nil || !c.Want.admits(find.Verdict) {
		return false, err
	}
	return c.Want.isArranged(ctx, c.classifier, find.Pattern, find.Verdict)
}

// metSooner reports whether two parts that repeat would have affected each other on their way here.
func (c *collider) metSooner(ctx context.Context, parts [2]geometry.Cells, periods [2]int) bool {
	var alone [2]objects.Object
	for i, part := range parts {
		if alone[i].Motion = c.classifier.Follow(part, int64(periods[i])); alone[i].Motion == nil {
			return false
		}
	}
	back := 2 * int64(math.Ceil(-objects.FirstEncounter(alone[0], alone[1])/2))
	before, _ := c.contact(ctx, [2]geometry.Cells{alone[0].At(-back), alone[1].At(-back)}, back-1)
	return before != nil
}

// contact returns the last generation in which two parts are just what they would be alone, or nil if that lasts.
func (c *collider) contact(ctx context.Context, parts [2]geometry.Cells, generations int64) (geometry.Cells, int64) {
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
