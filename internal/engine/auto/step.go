package auto

import (
	"context"
	"math/big"
	"time"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/engine/hash"
	"lifelab.example/life/internal/model/law"
)

const (
	// reportEvery is how often a direct engine pauses to report progress.
	reportEvery = 100 * time.Millisecond
	// firstDirectStep is even, as the tile engine likes. firstDenseStep is a multiple of that engine's usual passes.
	firstDirectStep, firstDenseStep = 2, 12
)

// Step advances by n generations. After an error the cells are those of r.Generation().
func (r *Runner) Step(ctx context.Context, n *big.Int) error {
	if r.engine == nil {
		if err := r.loadFirstEngine(ctx); err != nil {
			return err
		}
	}
	target := new(big.Int).Add(r.generation, n)
	r.race = race{first: r.Generation(), target: target, isOver: len(r.kinds) == 1}
	defer func() { r.race = race{} }()
	// By chance, a board can come back to a state and then leave it another way.
	if r.rule.Grid().Bounded() && r.options.Chance == nil {
		return r.runSkippingCyclesTo(ctx, target)
	}
	if r.rule.Grid().Edges() == grid.Open && len(r.kinds) == 1 && law.Of(r.rule).Family() != "" && !r.isOnHashLife() {
		return r.runSkippingMovesTo(ctx, target)
	}
	return r.raceTo(ctx, target)
}

// runAloneTo steps to a generation with no change of engine.
func (r *Runner) runAloneTo(ctx context.Context, target *big.Int) error {
	if r.isOnHashLife() {
		return r.runHashTo(ctx, target)
	}
	return r.runDirectTo(ctx, target, 0)
}

func (r *Runner) isOnHashLife() bool                 { return r.kind.Name == hash.Kind.Name }
func (r *Runner) isBefore(target *big.Int) bool      { return r.generation.Cmp(target) < 0 }
func (r *Runner) remaining(target *big.Int) *big.Int { return new(big.Int).Sub(target, r.generation) }

func (r *Runner) reportProgress() {
	if r.options.Progress != nil {
		r.options.Progress(r.Generation())
	}
}

// runDirectTo runs a direct engine to a generation, or until about a time limit if that
// is not 0. It sizes its steps to take reportEvery, or half the limit if that is less.
func (r *Runner) runDirectTo(ctx context.Context, target *big.Int, limit time.Duration) error {
	start := time.Now()
	interval := reportEvery
	if limit != 0 {
		interval = min(interval, limit/2)
	}
	for r.isBefore(target) {
		began := time.Now()
		err := r.stepDirect(ctx, r.remaining(target))
		r.reportProgress()
		switch step, took := r.directStep, time.Since(began); {
		case err != nil || !r.isBefore(target):
			return err
		case took < interval/16:
			step.Lsh(step, uint(max(3, step.BitLen()/8))) // a settled pattern takes any step at once
		case took < interval/2:
			step.Lsh(step, 1)
		case took > 2*interval && step.BitLen() > 2:
			step.Rsh(step, 1).SetBit(step, 0, 0) // halved, and still even
		}
		if limit != 0 && time.Since(start) >= limit {
			break
		}
	}
	return nil
}
