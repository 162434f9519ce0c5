// Package beam minimises a sum of small tables over two-valued variables, such as the
// cells of a board.
//
// It sets the variables in the order of their numbers. Partial answers that agree on
// the frontier, the variables that later tables still look at, have the same future,
// so only the cheapest is kept. That is dynamic programming, and exact. When more are
// left than the beam is wide, the dearest are dropped, and the cheapest of those is a
// floor under all that was missed.
package beam

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
)

// A Factor is one term of the sum. Bit i of an index into Costs is the value of Vars[i].
type Factor struct {
	Vars  []int32 // all different
	Costs []int32 // from 0 to Forbidden
}

// Forbidden is the cost of what may not be.
const Forbidden = 1 << 29

// MaxWidth is the widest beam: a trail has 24 bits for a place in one, which may run a little over.
const MaxWidth = 1 << 23

// ErrTooWide says that the frontier does not fit in a word.
var ErrTooWide = errors.New("the frontier has more than 64 variables")

// A Search is a problem, and how hard to try.
type Search struct {
	Variables int
	Factors   []Factor
	Below     int32  // only answers that cost less are wanted; at most Forbidden
	Width     int    // how many partial answers to keep
	Seed      uint64 // decides ties
}

// A Result is what a search found, and what it proved.
type Result struct {
	Values []bool // the cheapest answer found, or nil
	Floor  int32  // no answer costs less
}

// Memory returns about the most bytes that a search takes.
func Memory(variables, width int) float64 {
	const lists, tablesInAStep = 6 * 16, 2.5
	return float64(width)*(lists+float64(variables)*4/trailSteps) + float64(variables)*tablesInAStep*float64(int(4)<<foresight(width))
}

// foresight returns how many variables a table of the look-ahead may have, so that
// making the tables takes a small part of the time.
func foresight(width int) int { return min(max(bits.Len(uint(width)), 11), 16) }

// Run does the search.
func (s Search) Run(ctx context.Context) (Result, error) {
	steps, least, err := plan(ctx, s.Variables, s.Factors, foresight(s.Width))
	if err != nil || least >= s.Below {
		return Result{Floor: least}, err
	}
	f := front{entries: []entry{{cost: least}}, lowest: least, below: s.Below, floor: s.Below, random: rand.NewPCG(s.Seed, 0)}
	var trails [][]uint32
	for i := range steps {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if i > 0 && i%trailSteps == 0 {
			trails = append(trails, f.takeTrails())
		}
		if f.advance(&steps[i]); len(f.entries) == 0 {
			return Result{Floor: f.floor}, nil
		}
		f.narrow(s.Width)
	}
	// The last frontier is empty, so one entry is left.
	last, values := f.entries[0], make([]bool, s.Variables)
	for i, trail := s.Variables-1, last.trail; i >= 0; i-- {
		values[i], trail = trail&1 == 1, trail>>1
		if i > 0 && i%trailSteps == 0 {
			trail = trails[i/trailSteps-1][trail]
		}
	}
	return Result{values, min(f.floor, last.cost)}, nil
}
