package sweep

import (
	"context"
	"errors"
	"hash/maphash"
	"math/big"
	"slices"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/auto"
	"lifelab.example/life/internal/engine/stochastic"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

const (
	// sampleEvery is the generations between the samples of a board: a multiple of the common periods.
	sampleEvery = 24
	// maxLookAhead bounds the wait, past the limit, for a glider to come round.
	maxLookAhead = 1 << 22
	// maxCountPeriod is the longest period of the sampled counts, in samples, that is waited for.
	maxCountPeriod = 40
)

// A simulation is a soup on an engine, and the generation that it has reached. Its first error makes the rest of its methods do nothing.
type simulation struct {
	engine.Engine
	ctx        context.Context
	generation int64
	err        error
}

// newSimulation loads a soup. The seed is that of the trial's chance, if it has any.
func (t trial) newSimulation(ctx context.Context, soup quad.Tree, seed int64) *simulation {
	l := law.Of(t.rule)
	kind, why := auto.FastestDirect(l, t.rule.Grid())
	if why != "" {
		return &simulation{err: errors.New("cannot run " + t.Rule + ": " + why)}
	}
	if t.hasChance() {
		kind = stochastic.Over(kind, t.chance(seed), new(big.Int))
	}
	// Two simulations are in use at a time.
	e, err := kind.New(ctx, soup, engine.Config{Law: l, Grid: t.rule.Grid(), Threads: 1, Memory: budget.OrDefault(t.maxMemory) / 2})
	return &simulation{Engine: e, ctx: ctx, err: err}
}

func (r *simulation) step(generations int64) {
	if r.err == nil {
		_, r.err = r.Step(r.ctx, big.NewInt(generations))
		r.generation += generations
	}
}

func (r *simulation) cells() (cells quad.Tree) {
	if r.err == nil {
		cells, r.err = r.Cells()
	}
	return cells
}

// film returns the cells now, and after each of so many steps.
func (r *simulation) film(steps int) []quad.Tree {
	frames := []quad.Tree{r.cells()}
	for range steps {
		r.step(1)
		frames = append(frames, r.cells())
	}
	return frames
}

var hashSeed = maphash.MakeSeed() // no result depends on it

// hash is equal for equal boards, and rarely otherwise.
func (r *simulation) hash() (hash uint64) {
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
// is not taken for active, it goes on past the limit while a count of its cells stays periodic.
func (t trial) runOnBoard(ctx context.Context, soup quad.Tree) (Run, error) {
	r := t.newSimulation(ctx, soup, 0)
	seen := map[uint64]int64{} // generations, by the hashes of their boards
	var counts periodicity
	var atLimit Run
	for nextKept := int64(0); r.err == nil; {
		hash := r.hash()
		if earlier, ok := seen[hash]; ok && !slices.Contains(t.collisions, hash) {
			run, repeats, err := t.findStart(r, soup, earlier)
			if err != nil || repeats && run.Generations <= t.limit {
				return run, err
			} else if repeats {
				break
			}
			// Two boards had one hash, and the search has moved the simulation on.
			t.collisions = append(t.collisions, hash)
			return t.runOnBoard(ctx, soup)
		}
		if r.generation >= nextKept { // later ones are kept more sparsely, which bounds the memory
			seen[hash] = r.generation
			nextKept = r.generation + hashSpacing(r.generation)
		}
		next := r.generation + sampleEvery
		if r.generation > t.limit+maxLookAhead || r.generation > t.limit && !counts.holds(t.sampleCount(r)) {
			break
		}
		if r.generation <= t.limit && t.limit < next {
			r.step(t.limit - r.generation)
			atLimit = newRun(false, t.limit, r.film(t.distinctSteps()))
			if next < r.generation { // the second step has passed a sample
				next += sampleEvery
			}
		}
		r.step(next - r.generation)
	}
	return atLimit, r.err
}

// sampleCount returns a count that repeats once a board has only oscillators and spaceships: the population.
// Margolus rules and those of one dimension often conserve that, even in chaos, so for them it makes a step and counts the changes.
func (t trial) sampleCount(r *simulation) int64 {
	l := law.Of(t.rule)
	if _, isMargolus := l.Kind.(*law.Margolus); !isMargolus && !l.IsLine() {
		return r.Population().Int64()
	}
	frames := r.film(1)
	return frames[0].Differences(frames[1]).Int64()
}

// hashSpacing returns the generations between the hashes that are kept, which grows with the generation.
func hashSpacing(generation int64) int64 { return sampleEvery * (1 + generation>>16) }

// findStart finds where a cycle begins. It is given a simulation that seems to be back where it was in an earlier
// generation. It replays the soup beside it, to the first generation in which the two are equal.
func (t trial) findStart(r *simulation, soup quad.Tree, earlier int64) (run Run, repeats bool, err error) {
	period := r.generation - earlier
	from := max(0, earlier-hashSpacing(earlier)*int64(t.distinctSteps())) // with two steps, a sample may have been passed
	replay := t.newSimulation(r.ctx, soup, 0)
	replay.step(from)
	r.step((period - (earlier-from)%period) % period)
	for !repeats && replay.generation <= earlier && replay.err == nil && r.err == nil {
		repeats = replay.hash() == r.hash() && replay.cells().Equal(r.cells())
		if start := replay.generation; repeats {
			run = newRun(true, start, replay.film(t.distinctSteps()))
		}
		replay.step(1)
		r.step(1)
	}
	return run, repeats, errors.Join(replay.err, r.err)
}

// A periodicity tracks the periods with which the sampled counts could still repeat.
type periodicity struct {
	counts []int64
	failed [1 + maxCountPeriod]bool // for each period, whether a sample has ruled it out
}

// holds takes the next count, and reports whether all so far could repeat.
func (c *periodicity) holds(count int64) (holds bool) {
	c.counts = append(c.counts, count)
	last := len(c.counts) - 1
	for period := 1; period <= maxCountPeriod; period++ {
		c.failed[period] = c.failed[period] || last >= period && c.counts[last] != c.counts[last-period]
		holds = holds || !c.failed[period]
	}
	return holds
}
