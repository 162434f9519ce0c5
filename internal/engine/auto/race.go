package auto

import (
	"context"
	"errors"
	"math"
	"math/big"
	"time"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine/hash"
)

// Nothing in a pattern says whether HashLife will be a million times faster than a
// direct engine or fifty times slower, so the two take turns. The direct engine's turn
// measures how long it takes for a generation. HashLife then runs until it has fallen
// behind that pace by more than a time budget. So it wastes at most the budget, which is
// in proportion to the turn before; and turns double, so that switching costs little.
type race struct {
	directTurn    time.Duration // the length of the direct engine's next turn
	directSeconds float64       // for one generation on the direct engine; 0 if not yet known
	hashBudget    time.Duration // how far HashLife may fall behind
}

const (
	firstDirectTurn = 10 * time.Millisecond
	// A run that will end this soon is not worth a change of engine.
	shortRun = 250 * time.Millisecond
	// maxSlowdown bounds what a slowing pace adds to the estimate of the time left, as a multiple of it.
	maxSlowdown = 16
	// For a pattern that starts on HashLife: a guess at the direct engine's pace, and a budget.
	secondsPerLeaf  = 100e-9
	firstHashBudget = time.Second
)

// raceTo steps to a generation with the direct engine and HashLife in turns. Once
// either has run out of memory, the other does the rest alone.
func (r *Runner) raceTo(ctx context.Context, target *big.Int) error {
	for r.isBefore(target) {
		takeTurn, other := r.takeDirectTurn, hash.Kind
		if r.isOnHashLife() {
			takeTurn, other = r.takeHashTurn, r.kinds[0]
		}
		shouldSwitch, err := takeTurn(ctx, target)
		outOfMemory := errors.Is(err, budget.ErrExceeded)
		if err != nil && !outOfMemory {
			return err
		}
		if !outOfMemory && !shouldSwitch {
			continue
		}
		switch switchErr := r.switchTo(ctx, other); {
		case switchErr == nil && !outOfMemory:
			continue
		case switchErr == nil: // the other engine goes on alone
		case !errors.Is(switchErr, budget.ErrExceeded):
			return switchErr
		case outOfMemory: // the cells fit in neither
			return err
		case r.engine == nil: // they did not fit in the other engine, so they go back
			if err := r.switchTo(ctx, r.kind); err != nil {
				return err
			}
		}
		return r.runAloneTo(ctx, target)
	}
	return nil
}

// takeDirectTurn times the direct engine for a turn, and reports whether so much is left that HashLife should try.
func (r *Runner) takeDirectTurn(ctx context.Context, target *big.Int) (shouldSwitch bool, err error) {
	first, began := r.Generation(), time.Now()
	if err := r.runDirectTo(ctx, target, max(r.race.directTurn, firstDirectTurn)); err != nil || !r.isBefore(target) {
		return false, err
	}
	took := time.Since(began)
	done, left := floatDifference(r.generation, first), floatDifference(target, r.generation)
	pace, lastPace := took.Seconds()/done, r.race.directSeconds
	secondsLeft := pace * left
	// A pace that has slowed, as a growing pattern's does, is taken to go on slowing linearly.
	if lastPace > 0 && pace > lastPace {
		secondsLeft += min((pace-lastPace)/done*left/2*left, maxSlowdown*secondsLeft)
	}
	// The more time HashLife could save, the larger its budget: from a sixteenth of
	// this turn, if one more would end the run, up to four times this turn.
	budgetInTurns := min(4, math.Sqrt(secondsLeft/took.Seconds())/16)
	r.race = race{directTurn: 2 * took, directSeconds: pace, hashBudget: time.Duration(float64(took) * budgetInTurns)}
	return secondsLeft > shortRun.Seconds() && secondsLeft > took.Seconds(), nil
}

// takeHashTurn runs HashLife while it keeps within its time budget, and reports whether it stopped short of the target.
func (r *Runner) takeHashTurn(ctx context.Context, target *big.Int) (shouldSwitch bool, err error) {
	if r.race.directSeconds == 0 {
		cells, err := r.Cells()
		if err != nil {
			return false, err
		}
		r.race.directSeconds = float64(cells.LeafCount()) * secondsPerLeaf
		r.race.hashBudget = firstHashBudget
	}
	first, began := r.Generation(), time.Now()
	err = r.runHashTo(ctx, target, func() time.Duration {
		const maxSeconds = 1e9 // it fits in a Duration
		directWouldTake := min(maxSeconds, r.race.directSeconds*floatDifference(r.generation, first))
		return r.race.hashBudget + time.Duration(directWouldTake*float64(time.Second)) - time.Since(began)
	})
	return r.isBefore(target), err
}

// floatDifference returns a - b as the nearest finite float. It must not be negative.
func floatDifference(a, b *big.Int) float64 {
	f, _ := new(big.Int).Sub(a, b).Float64()
	return min(f, math.MaxFloat64)
}
