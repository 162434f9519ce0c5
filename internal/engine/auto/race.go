package auto

import (
	"context"
	"errors"
	"math/big"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/hash"
)

// A race is one step of a Runner, in which a direct engine and HashLife take turns. Where memory allows,
// each keeps its own cells through the other's turn, so a turn that gains nothing undoes nothing.
type race struct {
	ledger
	first, target *big.Int // generations
	hashLife      *hashRun // or nil
	isOver        bool     // one engine has run out of memory, so the other does the rest alone
}

// These are rough costs of a leaf of the tree, on a direct engine.
const (
	secondsPerLeaf       = 100e-9 // for a generation
	switchSecondsPerLeaf = 8e-6
	bytesPerLeaf         = 16 << 10
)

// raceTo steps to a generation, which is at most the race's target.
func (r *Runner) raceTo(ctx context.Context, until *big.Int) error {
	for r.isBefore(until) && !r.race.isOver {
		var err error
		if r.isOnHashLife() {
			err = r.takeHashTurn(ctx, until, max(shortRun, r.leavingTime())-r.hashDebt)
		} else if turn := r.nextHashTurn(); turn > 0 && r.isReadyForHashLife(until, turn) {
			err = r.takeHashTurn(ctx, until, turn)
		} else if turn > 0 {
			err = r.takeDirectTurn(ctx, r.handover(until, turn))
		} else {
			err = r.takeDirectTurn(ctx, until)
		}
		if err != nil {
			return err
		}
	}
	return r.runAloneTo(ctx, until)
}

// nextHashTurn returns how much time HashLife may lose in a turn now, or 0.
func (r *Runner) nextHashTurn() float64 {
	const soupLifetime = 1 << 14 // HashLife finds little that repeats in varied cells, in fewer generations
	if r.isVaried && r.generationsLeft() < soupLifetime {
		return 0
	}
	// What HashLife has lost does not count if it now looks much the faster, as it may once a pattern has grown.
	if h := r.race.hashLife; h != nil && h.lastPace > 0 && r.race.gained == 0 {
		isFaster := 2*h.lastPace*floatDifference(r.race.target, h.generation) < r.race.worth(r.generationsLeft())
		if turn := r.race.timeLeft(r.generationsLeft())/2 - h.spent; isFaster && turn > 0 {
			return min(max(turn, shortRun), maxTurn*r.race.direct)
		}
	}
	return r.race.hashTurn(r.generationsLeft(), r.switchTime())
}

func (r *Runner) generationsLeft() float64 { return floatDifference(r.race.target, r.generation) }

// handover returns the generation at which HashLife should take over for a turn. That is soon, and leaves it a
// multiple of its step to go: each bit of a remainder would cost it a pass over the whole pattern.
func (r *Runner) handover(until *big.Int, turn float64) *big.Int {
	step := big.NewInt(firstHashStep)
	if h := r.race.hashLife; h != nil {
		step.Set(h.maxStep)
	}
	for step.BitLen() > 1 && r.race.worth(toFloat(step)) > turn/8 {
		step.Rsh(step, 1)
	}
	return step.Mod(r.remaining(until), step).Add(step, r.generation)
}

// isReadyForHashLife reports whether HashLife can go on from its own cells, or else take over the present ones.
func (r *Runner) isReadyForHashLife(until *big.Int, turn float64) bool {
	h := r.race.hashLife
	return h != nil && !h.isFarBehind(r.generation, r.race.latest.pace) || !r.isBefore(r.handover(until, turn))
}

// takeDirectTurn runs the direct engine for a turn, and times it.
func (r *Runner) takeDirectTurn(ctx context.Context, until *big.Int) error {
	first, watch := r.Generation(), startStopwatch()
	if err := r.runDirectTo(ctx, until, inSeconds(r.race.directTurn())); err != nil {
		return r.retire(ctx, err, hash.Kind)
	}
	r.race.addDirect(watch.seconds(), floatDifference(r.generation, first), floatDifference(r.generation, r.race.first))
	if h := r.race.hashLife; h != nil && h.isFarBehind(r.generation, r.race.latest.pace) && h.engine.Bytes() > int64(r.options.Memory/16) {
		r.race.hashLife = nil
	}
	return nil
}

// HashLife keeps the cells for as long as it is clearLead times as fast as the direct engine last was.
const clearLead = 4

// switchTime returns about how long a change of engine takes.
func (r *Runner) switchTime() float64 { return r.leaves * switchSecondsPerLeaf }

// leavingTime returns how long HashLife must have run for a change of engine to be cheap beside that.
func (r *Runner) leavingTime() float64 { return 8 * r.switchTime() }

// takeHashTurn runs HashLife until it has fallen short of a clear lead by the turn's time.
// Then the direct engine has the cells, to be timed again, unless it would take too long to load them.
func (r *Runner) takeHashTurn(ctx context.Context, until *big.Int, turn float64) error {
	first, watch := r.Generation(), startStopwatch()
	defer func() {
		took, gained := watch.seconds(), floatDifference(r.generation, first)
		r.race.addHash(took, gained)
		if r.isOnHashLife() {
			r.hashDebt = max(r.hashDebt+took-r.race.worth(gained)/clearLead, 0)
		}
	}()
	h, err := r.enterHashLife(ctx)
	for err == nil && r.isBefore(until) {
		used := watch.seconds() - r.race.worth(floatDifference(h.generation, first))/clearLead
		hopeful := r.race.hopefulTurn(r.generationsLeft(), h.timeLeft(r.race.target))
		r.race.hashAtBest = h.leastTimeLeft(r.race.target)
		if !r.isOnHashLife() && r.race.isHopeless(r.generationsLeft(), used) {
			return nil
		}
		if left := max(turn-used, min(hopeful-used, h.stepTimeLeft())); left > minTurn/2 {
			r.tree = nil // since the engine may need its memory
			err = h.step(ctx, until, left)
			lead := r.race.worth(floatDifference(h.generation, r.generation))
			if r.isOnHashLife() || lead > warmUp+r.switchTime() || h.generation.Cmp(until) == 0 {
				r.follow(h)
			}
			continue
		}
		if !r.isOnHashLife() {
			return nil
		}
		if _, err = r.Cells(); err != nil {
			break
		}
		if r.hashDebt+r.race.hash+watch.seconds()+minTurn > r.leavingTime() {
			return r.leaveHashLife(ctx)
		}
		turn = max(r.leavingTime()-r.hashDebt, 2*watch.seconds())
	}
	switch {
	case !errors.Is(err, budget.ErrExceeded):
		return err
	case r.isOnHashLife() && r.engine != nil:
		return r.retire(ctx, err, r.kinds[0])
	}
	r.race.hashLife, r.race.isOver = nil, true
	return r.restore(ctx)
}

// enterHashLife returns the race's HashLife, which it starts from the present cells if there is none.
func (r *Runner) enterHashLife(ctx context.Context) (*hashRun, error) {
	if r.race.latest.pace == 0 {
		r.race.latest.pace = r.leaves * secondsPerLeaf
	}
	h := r.race.hashLife
	if h != nil && !h.isFarBehind(r.generation, r.race.latest.pace) {
		return h, nil
	}
	if r.isOnHashLife() {
		r.race.hashLife = newHashRun(r.engine, r.generation)
		return r.race.hashLife, nil
	}
	cells, err := r.Cells()
	if err != nil {
		return nil, err
	}
	var e engine.Engine
	switch {
	case r.leaves*bytesPerLeaf > float64(r.options.Memory)/16: // there is no room for both
		r.race.hashLife = nil
		err = r.switchTo(ctx, hash.Kind)
		e = r.engine
	case h != nil:
		h.generation.Set(r.generation)
		h.spent, h.isGaining = 0, false
		return h, h.engine.Reload(ctx, cells, int(r.generation.Bit(0)))
	default:
		e, err = hash.Kind.New(ctx, cells, r.config())
	}
	if err != nil {
		return nil, err
	}
	r.race.hashLife = newHashRun(e, r.generation)
	return r.race.hashLife, nil
}

// leaveHashLife gives the cells to the direct engine. If they do not fit, the race is over.
func (r *Runner) leaveHashLife(ctx context.Context) error {
	const growth = 4 // of the direct engine, before HashLife is far behind
	if float64(r.race.hashLife.engine.Bytes())+growth*r.leaves*bytesPerLeaf > float64(r.options.Memory) {
		r.race.hashLife = nil
	}
	r.race.isWarm = false
	err := r.switchTo(ctx, r.directKind())
	if !errors.Is(err, budget.ErrExceeded) {
		return err
	}
	if r.race.hashLife != nil {
		r.follow(r.race.hashLife)
	}
	r.race.hashLife, r.race.isOver = nil, true
	return r.restore(ctx)
}

// retire is given the error of the engine in use. If that is a full memory, and the
// other engine can load the cells, it ends the race and returns nil.
func (r *Runner) retire(ctx context.Context, err error, other engine.Kind) error {
	if !errors.Is(err, budget.ErrExceeded) {
		return err
	}
	r.race.hashLife, r.race.isOver = nil, true
	if switchErr := r.switchTo(ctx, other); !errors.Is(switchErr, budget.ErrExceeded) {
		return switchErr
	}
	return err
}

// restore puts the cells back into the engine that last held them, if a switch has failed.
func (r *Runner) restore(ctx context.Context) error {
	if r.engine != nil {
		return nil
	}
	return r.switchTo(ctx, r.kind)
}

// toFloat returns a count of generations, or 0 if it is negative. It is small enough to be multiplied by a time.
func toFloat(n *big.Int) float64 {
	f, _ := n.Float64()
	return min(max(f, 0), 1e200)
}

func floatDifference(a, b *big.Int) float64 { return toFloat(new(big.Int).Sub(a, b)) }
