// Package beam minimises a sum of small tables, called factors, over Boolean variables
// such as the cells of a board.
//
// It assigns the variables in the order of their numbers. Partial assignments that agree
// on the frontier, the variables that later factors still depend on, have the same future,
// so only the cheapest is kept. That is dynamic programming, and exact. When more are
// left than the beam is wide, the costliest are pruned, and the cheapest of those is a
// lower bound on all that was missed.
package beam

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"

	"lifelab.example/life/internal/base/parallel"
)

// A Factor is one term of the sum. Bit i of an index into Costs is the value of Vars[i].
type Factor struct {
	Vars  []int32 // all different
	Costs []int32 // from 0 to Forbidden
}

// Forbidden is the cost of values that break a constraint.
const Forbidden = 1 << 29

// MaxWidth is the widest beam: a node's path has 24 bits for an index into the beam, which may exceed its width a little.
const MaxWidth = 1 << 23

// ErrTooWide says that the frontier does not fit in a word.
var ErrTooWide = errors.New("the frontier has more than 64 variables")

// A Search is a problem, and how hard to try.
type Search struct {
	Variables int
	Factors   []Factor
	Below     int32  // only assignments that cost less are wanted; at most Forbidden
	Width     int    // how many partial assignments to keep
	Seed      uint64 // decides ties
}

// Memory returns about the most bytes that a search takes.
func Memory(variables, width int) float64 {
	const nodeBytes, tablesPerStep = 6 * 16, 2.5
	return float64(width)*(nodeBytes+float64(variables)*4/checkpointSteps) + float64(variables)*tablesPerStep*float64(int(4)<<miniBucketSize(width))
}

// miniBucketSize returns how many variables a mini-bucket may have (its i-bound), so that
// making the tables takes a small part of the search's time.
func miniBucketSize(width int) int { return min(max(bits.Len(uint(width)), 11), 16) }

// Run returns the cheapest assignment that it finds, or nil, and a cost below which there is none.
func (s Search) Run(ctx context.Context) (values []bool, lowerBound int32, err error) {
	steps, baseCost, err := compile(ctx, s.Variables, s.Factors, miniBucketSize(s.Width))
	if err != nil || baseCost >= s.Below {
		return nil, baseCost, err
	}
	b := beam{nodes: []node{{cost: baseCost}}, minCost: baseCost, below: s.Below, minPruned: s.Below, random: rand.NewPCG(s.Seed, 0)}
	var checkpoints [][]uint32
	for i := range steps {
		if err := parallel.Poll(ctx); err != nil {
			return nil, 0, err
		}
		if i > 0 && i%checkpointSteps == 0 {
			checkpoints = append(checkpoints, b.checkpoint())
		}
		b.expand(&steps[i])
		if len(b.nodes) == 0 {
			return nil, b.minPruned, nil
		}
		b.prune(s.Width)
	}
	// The last frontier is empty, so one node is left. Its values are read back through the checkpoints.
	values = make([]bool, s.Variables)
	path := b.nodes[0].path
	for i := range slices.Backward(values) {
		values[i] = path&1 == 1
		path >>= 1
		if i > 0 && i%checkpointSteps == 0 {
			path = checkpoints[i/checkpointSteps-1][path]
		}
	}
	return values, min(b.minPruned, b.nodes[0].cost), nil
}
