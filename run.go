package life

import (
	"context"
	"math/big"
	"time"

	"lifelab.example/life/internal/engine/hash"
	"lifelab.example/life/internal/model/quad"
)

// maxStepBits leaves room in a tree's depth for the pattern to spread.
const maxStepBits = quad.MaxLevel / 2

// reportEvery is how often a direct engine pauses to report progress.
const reportEvery = 100 * time.Millisecond

// runTo steps until a generation, in the way that the engines allow.
func (u *Universe) runTo(ctx context.Context, target *big.Int) error {
	switch {
	case len(u.kinds) > 1:
		return u.raceTo(ctx, target)
	case u.isHashing():
		return u.leapTo(ctx, target, nil)
	case u.Rule().Grid().Bounded():
		return u.cycleTo(ctx, target)
	}
	return u.walkTo(ctx, target, 0)
}

func (u *Universe) isHashing() bool { return u.kind.Name == hash.Kind.Name }

func (u *Universe) remaining(target *big.Int) *big.Int { return new(big.Int).Sub(target, u.generation) }

// advance has the engine step up to n generations, and stop after a time if that is not 0.
func (u *Universe) advance(ctx context.Context, n *big.Int, limit time.Duration) error {
	limited := ctx
	if limit != 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	// The tree is dropped first, since the engine may need its memory.
	u.tree = nil
	done, err := u.engine.Step(limited, n)
	u.generation.Add(u.generation, done)
	if u.progress != nil {
		u.progress(u.Generation())
	}
	if err != nil && err == limited.Err() { //nolint:errorlint // engines return it as it is
		return ctx.Err()
	}
	return err
}

// walkTo runs a direct engine until a generation, or for about a time if that is not 0.
// It goes in steps that are sized to take reportEvery.
func (u *Universe) walkTo(ctx context.Context, target *big.Int, limit time.Duration) error {
	start := time.Now()
	pace := reportEvery
	if limit != 0 {
		pace = min(pace, limit/4)
	}
	for step := big.NewInt(firstWalk); u.generation.Cmp(target) < 0 && (limit == 0 || time.Since(start) < limit); {
		began := time.Now()
		if err := u.advance(ctx, lesser(step, u.remaining(target)), 0); err != nil {
			return err
		}
		if took := time.Since(began); took < pace/16 {
			step.Lsh(step, uint(max(3, step.BitLen()/8))) // a settled pattern takes any step at once
		} else if took < pace/2 {
			step.Lsh(step, 1)
		} else if took > 2*pace && step.BitLen() > 2 {
			step.Rsh(step, 1).SetBit(step, 0, 0)
		}
	}
	return nil
}

// firstWalk is even, as the tile engine likes, and a multiple of the dense engine's usual passes.
const firstWalk = 12

func lesser(a, b *big.Int) *big.Int {
	if a.Cmp(b) < 0 {
		return a
	}
	return b
}

// lap is the distance between the generations of a bounded board that are compared.
// It is a multiple of the common periods, and long enough to hide the cost.
const lap = 3840

// cycleTo runs a bounded board, and skips the whole cycles that remain once it has
// come back to an earlier state. It finds that by Brent's method, on the cells.
func (u *Universe) cycleTo(ctx context.Context, target *big.Int) error {
	var mark quad.Tree
	for laps, marked := int64(1), int64(0); u.remaining(target).Cmp(big.NewInt(2*lap)) > 0; laps++ {
		if err := u.walkTo(ctx, new(big.Int).Add(u.generation, big.NewInt(lap)), 0); err != nil {
			return err
		}
		cells, err := u.cells()
		if err != nil || 3*cells.Bytes() > int64(u.memory) { // there is no room for the mark
			break
		}
		if marked > 0 && cells.Equal(mark) {
			left := u.remaining(target)
			u.generation.Sub(target, left.Mod(left, big.NewInt((laps-marked)*lap)))
			break
		}
		if laps >= 2*marked {
			mark, marked = cells, laps
		}
	}
	return u.walkTo(ctx, target, 0)
}

// leapTo runs HashLife until a generation, in steps that grow as fast as they
// succeed. If allowed is not nil, it gives the time for each step, and one that
// takes longer ends the run early.
func (u *Universe) leapTo(ctx context.Context, target *big.Int, allowed func() time.Duration) error {
	for next := big.NewInt(firstLeap); u.generation.Cmp(target) < 0; {
		limit, began := time.Duration(0), time.Now()
		if allowed != nil {
			if limit = allowed(); limit <= 0 {
				return nil
			}
		}
		// Each step leaves a multiple of next. The odd generations so go first, while the
		// pattern is young, and no small step comes late to displace the large ones' results.
		step, one := u.remaining(target), big.NewInt(1)
		step.Sub(step, one).Mod(step, next).Add(step, one)
		if err := u.advance(ctx, step, limit); err != nil {
			return err
		}
		if next.Lsh(next, 1); time.Since(began) < time.Millisecond {
			next.Lsh(next, uint(next.BitLen()/64)) // every step rebuilds a path of its own depth
		}
	}
	return nil
}

const firstLeap = 256
