// Package search finds patterns to order: the densest still life on a board, every
// still life of some size, oscillators, spaceships, parents, and collisions.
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
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Limits say what a search may use. The number of threads does not change the result
// of a search that runs to its end.
type Limits struct {
	Threads   int   // 0 means every core
	MaxMemory int64 // in bytes; 0 means 4 GiB
}

func (l Limits) memory() budget.Bytes { return budget.OrDefault(l.MaxMemory) }

// An Outcome says how a search ended.
type Outcome string

// The outcomes.
const (
	Found   Outcome = "found"
	None    Outcome = "none" // proved, within the search's bounds
	Timeout Outcome = "timeout"
)

// OutcomeOf sums up a search, given whether it looked everywhere.
func OutcomeOf(finds int, complete bool) Outcome {
	switch {
	case finds > 0:
		return Found
	case complete:
		return None
	}
	return Timeout
}

// A QuestionError says that a search was asked for something that makes no sense.
type QuestionError struct{ error }

func refuse(format string, args ...any) error { return QuestionError{fmt.Errorf(format, args...)} }

// tablesOf returns the tables that step from even and from odd generations.
func tablesOf(r *rule.Rule) ([2]*law.Table, error) {
	if !objects.Supports(r) {
		return [2]*law.Table{}, refuse("a search needs a rule with two states that looks only at the nearest cells, and %v is not one", r)
	}
	return law.Of(r).Kind.(*law.Table).Phases(), nil
}

// strideOf returns what every period is a multiple of: 2 where empty space flashes on and off.
func strideOf(r *rule.Rule) int {
	if law.Of(r).Strobes() {
		return 2
	}
	return 1
}

// steadyTable returns the table of a rule that can have still lifes.
func steadyTable(r *rule.Rule) (*law.Table, error) {
	tables, err := tablesOf(r)
	if err == nil && strideOf(r) > 1 {
		return nil, refuse("nothing is still under %v, where empty space itself flashes on and off", r)
	}
	return tables[0], err
}

var errUnconfirmed = errors.New("the search found a pattern that fails its check by simulation; this is a fault in life")

// history returns some cells and the generations after them. It runs them on the
// engines, which share nothing with the searches.
func history(r *rule.Rule, cells geometry.Cells, generations int) ([]geometry.Cells, error) {
	u, err := life.New(&pattern.Pattern{Cells: pattern.Cells(cells.Tree()), Rule: r}, life.WithThreads(1))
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

// confirm checks that some cells become others in one generation.
func confirm(r *rule.Rule, cells, next geometry.Cells) error {
	phases, err := history(r, cells, 1)
	if err == nil && !slices.Equal(phases[1], next) {
		return errUnconfirmed
	}
	return err
}

// cellsAtOrigin lists some cells, which may be too far away to list where they are.
func cellsAtOrigin(cells pattern.Cells) geometry.Cells {
	if b := cells.Bounds(); !b.Empty() {
		cells = cells.Translate(new(big.Int).Neg(b.X), new(big.Int).Neg(b.Y))
	}
	return geometry.List(cells)
}

func point(x, y int) grid.Point { return grid.Point{X: int64(x), Y: int64(y)} }

// unlessEnded drops the error that only says that a context has ended.
func unlessEnded(ctx context.Context, err error) error {
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}
