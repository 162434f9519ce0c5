// Package identify says what becomes of a pattern: whether it dies, stands still,
// repeats, moves, settles or grows, and which objects it leaves.
//
//	v, err := identify.Pattern(ctx, p)
//	fmt.Println(v.Kind, v.Lifespan) // settles 5206
//
// Populations only tell it when to look. Every repetition is confirmed on the cells.
// Objects are told apart under any rule with two states and range 1, and under Generations and Larger than
// Life; under other rules a pattern is judged as a whole. Under a History or Super rule only the live cells count.
package identify

import (
	"context"

	"lifelab.example/life/internal/model/chance"
	"lifelab.example/life/pattern"
)

// Limits say how far to look. The zero Limits give up after a few seconds. No limit
// is one of time, so a verdict is the same on every machine.
type Limits struct {
	// Generations is how many to watch, one by one; 0 means 2^17.
	Generations int64
	// Work is about how many live cells to step, summed over the generations. If it
	// is 0 there is no such limit where Generations is given, and else it is 400 million.
	Work int64

	Threads   int   // 0 means every core
	MaxMemory int64 // in bytes; 0 means 4 GiB
	// Progress, if not nil, is now and then told how many generations have been
	// watched, and what share of the limits that has used.
	Progress func(generations int64, share float64)
}

const (
	defaultGenerations = 1 << 17
	defaultWork        = 400_000_000
)

// Pattern returns the verdict on a pattern, under its rule and on its rule's grid.
func Pattern(ctx context.Context, p *pattern.Pattern) (Verdict, error) {
	return Limits{}.Pattern(ctx, p)
}

// Pattern returns the verdict on a pattern, which is [Undecided] if the limits are reached first.
// It refuses a pattern with [pattern.Chance], whose repeating would prove nothing.
func (l Limits) Pattern(ctx context.Context, p *pattern.Pattern) (v Verdict, err error) {
	if p.Chance != nil && !chance.Settings(*p.Chance).IsCertain() {
		return v, chance.Settings(*p.Chance).Refuse("identify")
	}
	defer func() {
		r := recover()
		if stopped, ok := r.(aborted); ok {
			err = stopped.err
		} else if r != nil {
			panic(r)
		}
	}()
	a := newAnalysis(ctx, withoutTrail(p), l)
	v = *a.watch()
	v.Watched = a.Now()
	v.Is3D = p.Rule.Grid().Depth() > 0
	a.leaveOutObstacles(&v)
	a.addFigures(&v)
	if !v.Proved || v.Lifespan > v.Watched {
		v.LookedAhead = a.lookedAhead
	}
	return v, nil
}

// aborted is the panic that ends an analysis. Nearly every step of one can fail, by cancellation or lack
// of memory, and none can recover. So, as in encoding/json, the error goes straight up to [Limits.Pattern].
type aborted struct{ err error }

// abortOn ends the analysis if there is an error.
func abortOn(err error) {
	if err != nil {
		panic(aborted{err})
	}
}

// orAbort returns a call's value, or ends the analysis with its error.
func orAbort[T any](value T, err error) T {
	abortOn(err)
	return value
}
