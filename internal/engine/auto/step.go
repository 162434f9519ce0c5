package auto

import (
	"context"
	"math/big"
	"slices"
	"time"

	"lifelab.example/life/internal/engine/hash"
	"lifelab.example/life/internal/model/quad"
)

const (
	// reportEvery is how often a direct engine pauses to report progress.
	reportEvery = 100 * time.Millisecond
	// firstDirectStep is even, as the tile engine likes, and a multiple of the dense engine's usual passes.
	firstDirectStep = 12
	firstHashStep   = 256
	// compareEvery is the distance between the generations of a bounded board that are compared.
	// It is a multiple of the common periods, and long enough to hide the cost.
	compareEvery = 3840
)

// Step advances by n generations. After an error the cells are those of r.Generation().
func (r *Runner) Step(ctx context.Context, n *big.Int) error {
	if r.engine == nil {
		if err := r.loadFirstEngine(ctx); err != nil {
			return err
		}
	}
	target := new(big.Int).Add(r.generation, n)
	if len(r.kinds) > 1 {
		return r.raceTo(ctx, target)
	}
	return r.runAloneTo(ctx, target)
}

// runAloneTo steps to a generation with no change of engine.
func (r *Runner) runAloneTo(ctx context.Context, target *big.Int) error {
	switch {
	case r.isOnHashLife():
		return r.runHashTo(ctx, target, nil)
	case r.rule.Grid().Bounded() && r.options.Chance == nil: // by chance, a board can come back to a state and then leave it another way
		return r.runSkippingCyclesTo(ctx, target)
	}
	return r.runDirectTo(ctx, target, 0)
}

func (r *Runner) isOnHashLife() bool                 { return r.kind.Name == hash.Kind.Name }
func (r *Runner) isBefore(target *big.Int) bool      { return r.generation.Cmp(target) < 0 }
func (r *Runner) remaining(target *big.Int) *big.Int { return new(big.Int).Sub(target, r.generation) }

// stepEngine has the engine step n generations. If the time limit is not 0 and
// passes first, the engine does fewer, which is no error.
func (r *Runner) stepEngine(ctx context.Context, n *big.Int, limit time.Duration) error {
	limited := ctx
	if limit != 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	r.tree = nil // first, since the engine may need its memory
	done, err := r.engine.Step(limited, n)
	r.generation.Add(r.generation, done)
	if r.options.Progress != nil {
		r.options.Progress(r.Generation())
	}
	if err != nil && err == limited.Err() { //nolint:errorlint // engines return it as it is
		return ctx.Err()
	}
	return err
}

// runDirectTo runs a direct engine to a generation, or until about a time limit if that
// is not 0. It sizes its steps to take reportEvery, or a quarter of the limit if that is less.
func (r *Runner) runDirectTo(ctx context.Context, target *big.Int, limit time.Duration) error {
	start := time.Now()
	interval := reportEvery
	if limit != 0 {
		interval = min(interval, limit/4)
	}
	step := big.NewInt(firstDirectStep)
	for r.isBefore(target) && (limit == 0 || time.Since(start) < limit) {
		began := time.Now()
		n := slices.MinFunc([]*big.Int{step, r.remaining(target)}, (*big.Int).Cmp)
		if err := r.stepEngine(ctx, n, 0); err != nil {
			return err
		}
		switch took := time.Since(began); {
		case took < interval/16:
			step.Lsh(step, uint(max(3, step.BitLen()/8))) // a settled pattern takes any step at once
		case took < interval/2:
			step.Lsh(step, 1)
		case took > 2*interval && step.BitLen() > 2:
			step.Rsh(step, 1).SetBit(step, 0, 0) // halved, and still even
		}
	}
	return nil
}

// runSkippingCyclesTo runs a bounded board to a generation, and skips the whole cycles that
// remain once it has come back to an earlier state. It finds that by Brent's method, on the cells.
func (r *Runner) runSkippingCyclesTo(ctx context.Context, target *big.Int) error {
	var saved quad.Tree
	var savedRound int64
	for round := int64(1); r.remaining(target).Cmp(big.NewInt(2*compareEvery)) > 0; round++ {
		if err := r.runDirectTo(ctx, new(big.Int).Add(r.generation, big.NewInt(compareEvery)), 0); err != nil {
			return err
		}
		cells, err := r.Cells()
		if err != nil || 3*cells.Bytes() > int64(r.options.Memory) { // there is no room for a saved copy
			break
		}
		if savedRound > 0 && cells.Equal(saved) {
			left, period := r.remaining(target), big.NewInt((round-savedRound)*compareEvery)
			r.generation.Sub(target, left.Mod(left, period))
			break
		}
		if round >= 2*savedRound {
			saved, savedRound = cells, round
		}
	}
	return r.runDirectTo(ctx, target, 0)
}

// runHashTo runs HashLife to a generation, in steps that at least double. If timeLeft
// is not nil, it limits each step, and the run ends early when it gives no more time.
func (r *Runner) runHashTo(ctx context.Context, target *big.Int, timeLeft func() time.Duration) error {
	maxStep, one := big.NewInt(firstHashStep), big.NewInt(1)
	for r.isBefore(target) {
		began := time.Now()
		var limit time.Duration
		if timeLeft != nil {
			limit = timeLeft()
			if limit <= 0 {
				return nil
			}
		}
		// Each step leaves a multiple of maxStep to go. So the small steps come first, while the
		// pattern is young, and none comes late to displace the large ones' cached results.
		step := r.remaining(target)
		step.Sub(step, one).Mod(step, maxStep).Add(step, one)
		if err := r.stepEngine(ctx, step, limit); err != nil {
			return err
		}
		maxStep.Lsh(maxStep, 1)
		if time.Since(began) < time.Millisecond {
			// Even a trivial step builds a node for each level of the tree, so vast runs need fewer steps.
			maxStep.Lsh(maxStep, uint(maxStep.BitLen()/64))
		}
	}
	return nil
}
