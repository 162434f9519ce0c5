package auto

import (
	"context"
	"math"
	"math/big"

	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/hash"
)

// A hashRun is HashLife on its way to a generation, in steps that at least double.
type hashRun struct {
	engine     engine.Cacher
	generation *big.Int
	maxStep    *big.Int

	spent, lastSpent float64 // the seconds of the step in progress, and of the one before
	lastPace         float64 // that one's seconds for a generation
	isGaining        bool    // and whether that was well below the pace before it
}

const firstHashStep = 256

func newHashRun(e engine.Engine, generation *big.Int) *hashRun {
	return &hashRun{engine: e.(engine.Cacher), generation: new(big.Int).Set(generation), maxStep: big.NewInt(firstHashStep)}
}

// step takes one step towards a generation. If the limit, in seconds, is not 0 and passes
// first, that is no error, and the next call goes on from the results found so far.
func (h *hashRun) step(ctx context.Context, target *big.Int, limit float64) error {
	watch, limited := startStopwatch(), ctx
	if limit != 0 {
		var cancel context.CancelFunc
		limited, cancel = watch.withLimit(ctx, limit)
		defer cancel()
	}
	// Each step leaves a multiple of maxStep to go. So the small steps come first, while the
	// pattern is young, and none comes late to displace the large ones' cached results.
	one, n := big.NewInt(1), new(big.Int).Sub(target, h.generation)
	n.Sub(n, one).Mod(n, h.maxStep).Add(n, one)
	done, err := h.engine.Step(limited, n)
	h.generation.Add(h.generation, done)
	h.spent += watch.seconds()
	switch {
	case err != nil && err == limited.Err(): //nolint:errorlint // engines return it as it is
		return ctx.Err()
	case err != nil || h.generation.Cmp(target) == 0:
		return err
	}
	h.maxStep.Lsh(h.maxStep, 1)
	pace := h.spent / toFloat(done)
	h.isGaining = pace < 0.7*h.lastPace
	h.spent, h.lastSpent, h.lastPace = 0, h.spent, pace
	if h.lastSpent < 0.001 {
		// Even a trivial step builds a node for each level of the tree, so vast runs need fewer steps.
		h.maxStep.Lsh(h.maxStep, uint(h.maxStep.BitLen()/64))
	}
	return nil
}

// timeLeft estimates the time to reach a generation. If HashLife is gaining, each step takes little longer than the last.
func (h *hashRun) timeLeft(target *big.Int) float64 {
	generations := floatDifference(target, h.generation)
	if h.isGaining {
		return 1.5 * h.lastSpent * math.Log2(1+generations/toFloat(h.maxStep))
	}
	return h.lastPace * generations
}

// leastTimeLeft is timeLeft if all goes well: each step takes longer than the last, but by less and less.
func (h *hashRun) leastTimeLeft(target *big.Int) float64 {
	const firstGrowth, fading = 0.8, 0.8 // a growth is a power of two
	if h.lastPace == 0 {
		return 0
	}
	step, growth := 1.5*max(h.lastSpent, h.spent), firstGrowth
	total := step - h.spent
	for range int(math.Log2(1 + floatDifference(target, h.generation)/toFloat(h.maxStep))) {
		step *= math.Exp2(growth)
		growth *= fading
		total += step
	}
	return total
}

// stepTimeLeft returns how much longer the step in progress may take, and be little slower than the last.
func (h *hashRun) stepTimeLeft() float64 { return 2.5*h.lastSpent - h.spent }

// isFarBehind reports whether HashLife should skip to the direct engine's generation, given that engine's pace.
// Its results serve best in an unbroken run, so it does not skip a few steps, unless it is very slow at them.
func (h *hashRun) isFarBehind(generation *big.Int, directPace float64) bool {
	const verySlow, fewSteps, manySteps = 12, 3, 32
	steps := floatDifference(generation, h.generation) / toFloat(h.maxStep)
	return steps > manySteps || steps > fewSteps && h.lastPace > verySlow*directPace
}

// follow makes the runner's cells those of a run of HashLife, which must not be behind.
func (r *Runner) follow(h *hashRun) {
	r.engine, r.kind = h.engine, hash.Kind
	if r.isBefore(h.generation) {
		r.tree = nil
		r.generation.Set(h.generation)
		r.reportProgress()
	}
}

// runHashTo runs HashLife to a generation.
func (r *Runner) runHashTo(ctx context.Context, target *big.Int) (err error) {
	for h := newHashRun(r.engine, r.generation); err == nil && r.isBefore(target); r.follow(h) {
		r.tree = nil // first, since the engine may need its memory
		err = h.step(ctx, target, 0)
	}
	return err
}
