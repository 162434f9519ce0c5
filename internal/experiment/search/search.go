// Package search finds patterns to order: the densest still life on a board, every
// still life of a given size, oscillators, spaceships, parents, and collisions.
//
// Every search takes any rule with two states and range 1. When its context ends it
// returns what it has, which is not an error. Each find is run before it is returned.
package search

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Limits say what a search may use; a MaxMemory of 0 means 4 GiB. The number of threads
// does not change the result of a search that runs to its end.
type Limits job.Local

func (l Limits) memory() budget.Bytes { return budget.OrDefault(l.MaxMemory) }

func (l Limits) workers() int {
	count, _ := job.Local(l).Workers()
	return count
}

// An Outcome says how a search ended.
type Outcome string

// The outcomes.
const (
	Found   Outcome = "found"
	None    Outcome = "none" // proved, within the search's bounds
	Timeout Outcome = "timeout"
)

// A Result is what a search found.
type Result[F any] struct {
	Finds    []F
	Complete bool // there are no others within the search's bounds
	Minimal  bool // the finds were to have the least population, and it is proved that they do
}

// Outcome sums the search up.
func (r Result[F]) Outcome() Outcome {
	switch {
	case len(r.Finds) > 0:
		return Found
	case r.Complete:
		return None
	}
	return Timeout
}

// An OptionsError says that a search's options are invalid.
type OptionsError struct{ error }

func (e OptionsError) Unwrap() error { return e.error }

// refuse returns an OptionsError.
func refuse(format string, args ...any) error { return OptionsError{fmt.Errorf(format, args...)} }

var errUnconfirmed = errors.New("the search found a pattern that fails its check by simulation; this is a fault in life")

// ignoreCancellation returns err, or nil if it only says that ctx has ended.
func ignoreCancellation(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

// tablesOf returns the tables that step from even and from odd generations, or refuses the rule.
func tablesOf(r *rule.Rule) ([2]*law.Table, error) {
	if family := law.Of(r).Family(); family != "" {
		return [2]*law.Table{}, refuse("a search cannot take %v, which is %s; it needs one rule with two states, on the eight nearest squares", r, family)
	}
	table, ok := law.Of(r).TwoStateTable()
	if !ok {
		return [2]*law.Table{}, refuse("a search needs a rule with two states that looks only at the nearest cells, and %v is not one", r)
	}
	return table.Phases(), nil
}

// stillLifeTable returns the table of a rule that can have still lifes, and refuses any other.
func stillLifeTable(r *rule.Rule) (*law.Table, error) {
	tables, err := tablesOf(r)
	if err == nil && law.Of(r).Strobes() {
		return nil, refuse("nothing is still under %v, where empty space itself flashes on and off", r)
	}
	return tables[0], err
}

// simulate returns the given cells and the generations after them. It runs them on the
// engines, which share nothing with the searches, and so can check a find.
func simulate(r *rule.Rule, cells geometry.Cells, generations int) ([]geometry.Cells, error) {
	return simulateFrom(r, cells, 0, generations)
}

// simulateFrom is simulate for cells of a later generation, which matters if empty space flashes.
func simulateFrom(r *rule.Rule, cells geometry.Cells, first, generations int) ([]geometry.Cells, error) {
	start := patternOf(r, cells)
	start.Generation = big.NewInt(int64(first))
	u, err := life.New(start, life.WithThreads(1))
	if err != nil {
		return nil, err
	}
	phases := []geometry.Cells{cells}
	for range generations {
		// A find is worth the moment that this takes, even when time is up.
		if err := u.Step(context.Background(), 1); err != nil {
			return nil, err
		}
		p, err := u.Pattern()
		if err != nil {
			return nil, err
		}
		phases = append(phases, geometry.List(p.Cells))
	}
	return phases, nil
}

// confirmStep checks that one set of cells becomes another in one generation.
func confirmStep(r *rule.Rule, cells, next geometry.Cells) error {
	phases, err := simulate(r, cells, 1)
	if err == nil && !slices.Equal(phases[1], next) {
		return errUnconfirmed
	}
	return err
}

func patternOf(r *rule.Rule, cells geometry.Cells) *pattern.Pattern {
	return &pattern.Pattern{Cells: pattern.Cells(cells.Tree()), Rule: r}
}

// cellsAtOrigin lists the given cells after moving them to (0, 0), since their own coordinates may overflow.
func cellsAtOrigin(cells pattern.Cells) geometry.Cells {
	return geometry.List(pattern.Cells(quad.Tree(cells).AtOrigin()))
}

func point(x, y int) grid.Point { return grid.Point{X: int64(x), Y: int64(y)} }
