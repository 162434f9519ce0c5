package sweep

import (
	"context"
	"errors"
	"hash/maphash"
	"math/big"
	"slices"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/dense"
	"lifelab.example/life/internal/engine/general"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

const (
	// beat is how often a board is looked at: a multiple of the common periods.
	beat = 24
	// longestLookAhead bounds the wait, past the limit, for a glider to come round.
	longestLookAhead = 1 << 22
	// calmBeats is the longest period of the population, in beats, that is waited for.
	calmBeats = 40
)

// A runner is an engine and its generation. Its first error makes the rest of its methods do nothing.
type runner struct {
	engine.Engine
	ctx        context.Context
	generation int64
	err        error
}

func (t trial) newRunner(ctx context.Context, soup quad.Tree) *runner {
	kind, l := dense.Kind, law.Of(t.rule)
	if kind.Refuses(l, t.rule.Grid()) != "" {
		kind = general.Kind
	}
	r := &runner{ctx: ctx}
	if why := kind.Refuses(l, t.rule.Grid()); why != "" {
		r.err = errors.New("cannot run " + t.Rule + ": " + why)
		return r
	}
	// Two runners are in use at a time.
	r.Engine, r.err = kind.New(ctx, soup, engine.Config{Law: l, Grid: t.rule.Grid(), Threads: 1, Memory: budget.OrDefault(t.maxMemory) / 2})
	return r
}

func (r *runner) step(generations int64) {
	if r.err == nil {
		_, r.err = r.Step(r.ctx, big.NewInt(generations))
		r.generation += generations
	}
}

func (r *runner) cells() (cells quad.Tree) {
	if r.err == nil {
		cells, r.err = r.Cells()
	}
	return cells
}

var hashSeed = maphash.MakeSeed() // no result depends on it

func (r *runner) hash() (hash uint64) {
	if hasher, ok := r.Engine.(engine.Hasher); ok && r.err == nil {
		return hasher.Hash()
	}
	cells := r.cells()
	left, top := cells.Origin()
	for y, band := range cells.Bands() {
		for _, leaf := range band {
			for p, plane := range leaf.Node.Planes {
				hash += maphash.Comparable(hashSeed, plane) * (1 | maphash.Comparable(hashSeed, [3]int64{left.Int64() + leaf.X, top.Int64() + y, int64(p)}))
			}
		}
	}
	return hash
}

// runOnBoard runs until the board is back in an earlier state. Hashes suggest when; the cells decide.
//
// A glider takes thousands of generations to come round a torus. So that such a run
// is not taken for active, it goes on past the limit while its population stays calm.
func (t trial) runOnBoard(ctx context.Context, soup quad.Tree) (Run, error) {
	r := t.newRunner(ctx, soup)
	seen := map[uint64]int64{}
	var calm calmness
	var atLimit Run
	for kept := int64(0); r.err == nil; {
		hash := r.hash()
		if earlier, ok := seen[hash]; ok && !slices.Contains(t.falseAlarms, hash) {
			run, repeats, err := t.findStart(r, soup, earlier)
			if err != nil || repeats && run.Generations <= t.limit {
				return run, err
			} else if repeats {
				break
			}
			// Two boards had one hash, and the search has moved the runner on.
			t.falseAlarms = append(t.falseAlarms, hash)
			return t.runOnBoard(ctx, soup)
		}
		if r.generation >= kept { // later ones are kept more sparsely, which bounds the memory
			seen[hash], kept = r.generation, r.generation+gap(r.generation)
		}
		if r.generation > t.limit && (!calm.holds(r) || r.generation > t.limit+longestLookAhead) {
			break
		}
		next := r.generation + beat
		if r.generation <= t.limit && t.limit < next {
			r.step(t.limit - r.generation)
			last := r.cells()
			r.step(1)
			atLimit = newRun(false, t.limit, last, r.cells())
		}
		r.step(next - r.generation)
	}
	return atLimit, r.err
}

// gap returns the distance, or more, between the kept hashes around a generation.
func gap(generation int64) int64 { return beat * (1 + generation>>16) }

// findStart is given a runner that seems to be back where it was in an earlier
// generation. It replays the soup beside it, to the first generation in which the two are equal.
func (t trial) findStart(r *runner, soup quad.Tree, earlier int64) (run Run, repeats bool, err error) {
	period, from := r.generation-earlier, max(0, earlier-gap(earlier))
	replay := t.newRunner(r.ctx, soup)
	replay.step(from)
	r.step((period - (earlier-from)%period) % period)
	for ; !repeats && replay.generation <= earlier && replay.err == nil && r.err == nil; r.step(1) {
		var last quad.Tree
		if replay.hash() == r.hash() {
			last = replay.cells()
			repeats = last.Differences(r.cells()).Sign() == 0
		}
		if replay.step(1); repeats {
			run = newRun(true, replay.generation-1, last, replay.cells())
		}
	}
	return run, repeats, errors.Join(replay.err, r.err)
}

// calmness follows the population from beat to beat.
type calmness struct {
	populations []int64
	failed      [1 + calmBeats]bool // for each period
}

// holds takes the next population, and reports whether all so far could repeat.
func (c *calmness) holds(r *runner) (holds bool) {
	if r.err != nil {
		return false
	}
	c.populations = append(c.populations, r.Population().Int64())
	last := len(c.populations) - 1
	for period := 1; period <= calmBeats; period++ {
		c.failed[period] = c.failed[period] || last >= period && c.populations[last] != c.populations[last-period]
		holds = holds || !c.failed[period]
	}
	return holds
}
