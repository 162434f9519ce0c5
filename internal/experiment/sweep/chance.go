package sweep

import (
	"context"
	"fmt"
	"slices"

	"lifelab.example/life/internal/engine/stochastic"
	"lifelab.example/life/internal/model/chance"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

// listsChance reports whether the sweep was given values of sync or noise.
func (s Sweep) listsChance() bool { return len(s.Syncs)+len(s.Noises) > 0 }

func (s Sweep) syncs() []float64 { return orOnly(s.Syncs, 1) }

func (s Sweep) noises() []float64 { return orOnly(s.Noises, 0) }

// orOnly returns a list or, if that is empty, one value.
func orOnly(values []float64, only float64) []float64 {
	if len(values) == 0 {
		return []float64{only}
	}
	return values
}

// checkChance says which board cannot take its sync or noise, if any cannot.
func (s Sweep) checkChance(rules []*rule.Rule) error {
	for series := range s.points() {
		p, r := s.Point(series), rules[series/s.pointsPerBoard()]
		if err := p.chance(0).Check(law.Of(r), r.Grid()); err != nil {
			return fmt.Errorf("%s: %w", p.Rule, err)
		}
	}
	return nil
}

// canBeCritical reports whether the estimate of a critical point suits every rule. It is made
// for two dimensions, and counts stored cells, which are not the true ones where empty space flashes.
func (s Sweep) canBeCritical() bool {
	rules, _ := s.rules() // a job is validated before it runs
	return !slices.ContainsFunc(rules, func(r *rule.Rule) bool { return law.Of(r).DependsOnParity() || law.Of(r).IsLine() || law.Of(r).Is3D() })
}

func (p Point) chance(seed int64) chance.Settings {
	return chance.Settings{Sync: p.Sync, Noise: p.Noise, Seed: uint64(seed)}
}

func (p Point) hasChance() bool { return !p.chance(0).IsCertain() }

// runByChance runs until no cell is due to change. By chance a board can come back
// to a state and then leave it another way, so nothing else counts as settling.
func (t trial) runByChance(ctx context.Context, soup quad.Tree, seed int64) (Run, error) {
	r := t.newSimulation(ctx, soup, seed)
	r.step(t.limit)
	last := r.film(stochastic.FrozenAfter + 1)
	if r.err != nil {
		return Run{}, r.err
	}
	generations := t.limit
	since, isFrozen := r.Engine.(*stochastic.Board).Frozen()
	if isFrozen = isFrozen && int64(since) <= t.limit; isFrozen {
		generations = int64(since)
		last = last[(t.limit-generations)%2:] // under B0 the stored cells of a frozen board alternate
	}
	return newRun(isFrozen, generations, last[:1+t.distinctSteps()]), nil
}
