package search

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// The usual values of the fields of [CollideOptions].
const (
	DefaultRange       = 10
	DefaultLead        = 32
	DefaultGenerations = 2000
)

// CollideOptions say what to put together, and how.
type CollideOptions struct {
	Limits
	Parts [2]pattern.Cells
	Rule  *rule.Rule // nil means Life
	Goal  Goal
	// Range is the widest gap between the parts' bounding boxes, along each axis.
	Range int
	// Lead is by how many generations either part may be ahead, if neither repeats.
	// A part that repeats is tried in every phase.
	Lead int
	// Generations is how long a collision has to show what it makes.
	Generations int
	Count       int // how many different finds are wanted; 0 means all
	// Progress, if not nil, is told how many placements are done, and what share of all that is.
	Progress func(placements int, share float64)
}

// A Collision is a placement that gives what was wanted.
type Collision struct {
	Pattern *pattern.Pattern
	Verdict identify.Verdict
	// Each part was run for Ages generations. The second was then turned, and the corner
	// of its bounding box put at Offset from that of the first.
	Ages      [2]int
	Transform geometry.Transform
	Offset    grid.Point

	key string // the cells just before the parts first affect each other, in a canonical form
}

// String says how the parts were placed, and what they give.
func (c Collision) String() string {
	ahead := "in step with the first"
	if c.Ages != [2]int{} {
		ahead = fmt.Sprintf("in its generation %d and the first in %d", c.Ages[1], c.Ages[0])
	}
	var left []string
	for _, o := range c.Verdict.Objects {
		left = append(left, objects.Counted(o.Count, cmp.Or(o.Name, o.Apgcode)))
	}
	result := c.Verdict.String()
	if c.Verdict.Kind == identify.Settles {
		result += " It leaves " + strings.Join(left, ", ") + "."
	}
	return fmt.Sprintf("The second part is at (%d, %d), %s, %s. %s", c.Offset.X, c.Offset.Y, cmp.Or(transformNames[c.Transform], "turned on the hexagons"), ahead, result)
}

var transformNames = map[geometry.Transform]string{
	geometry.Identity: "as it was given", geometry.HalfTurn: "turned half round",
	geometry.Clockwise: "turned clockwise", geometry.Clockwise.Then(geometry.HalfTurn): "turned anticlockwise",
	geometry.LeftRight: "mirrored left to right", geometry.TopBottom: "mirrored top to bottom",
	geometry.Diagonal: "mirrored in the diagonal", geometry.Antidiagonal: "mirrored in the antidiagonal",
}

// Collisions are what a search for collisions found.
type Collisions struct {
	Result[Collision]
	// Placements is how many were run. Unsettled of them were still changing at the end.
	Placements, Unsettled int
	AllPhases             bool // a part repeats, so Lead was not needed
}

// Collide tries two parts in every relative phase, orientation and offset at which they
// start apart. Placements that lead to the same first contact count as one, and those in
// which the parts never affect each other do not count. Nor do spaceships that could not
// have come to where they start without meeting sooner.
func Collide(ctx context.Context, o CollideOptions) (found Collisions, err error) {
	if _, err := tablesOf(o.Rule); err != nil {
		return found, err
	} else if g := o.Rule.Grid(); g.Edges() != grid.Open {
		return found, refuse("collisions are run on the open plane, and not on %s", g.Describe())
	}
	pairings, allPhases, err := o.pairings(ctx)
	found.AllPhases = allPhases
	if err != nil {
		return found, ignoreCancellation(ctx, err)
	}
	colliders := make([]*collider, o.workers())
	for i := range colliders {
		if colliders[i], err = newCollider(&o); err != nil {
			return found, err
		}
	}
	rows := rowsOf(pairings)
	seen := map[string]bool{}
	var rowsDone, bytesKept int
	err = inOrder(ctx, len(colliders), len(rows), func(ctx context.Context, worker, task int) (commit, error) {
		row, err := colliders[worker].tryRow(ctx, rows[task])
		return func() error {
			found.Placements += row.Placements
			found.Unsettled += row.Unsettled
			rowsDone++
			if o.Progress != nil {
				o.Progress(found.Placements, float64(rowsDone)/float64(len(rows)))
			}
			for _, c := range row.Finds {
				if seen[c.key] {
					continue
				}
				seen[c.key] = true
				found.Finds = append(found.Finds, c)
				if len(found.Finds) == o.Count {
					return errStop
				}
				const findBytes = 4096
				bytesKept += findBytes + len(c.key)
			}
			found.Complete = rowsDone == len(rows)
			return (o.memory() / 2).Check("the list of collisions", float64(bytesKept))
		}, err
	})
	return found, ignoreCancellation(ctx, err)
}
