package search

import (
	"context"
	"slices"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// Limits on a pattern that a search starts from.
const (
	maxGivenSide   = 1000
	maxGivenPeriod = 2000
)

// listGiven lists the cells of a pattern that a search starts from, or refuses it.
func (s *satSearch) listGiven(cells pattern.Cells) (geometry.Cells, error) {
	const maxCoordinateBits = 60
	switch b := cells.Bounds(); {
	case b.Empty():
		return nil, refuse("the pattern is empty")
	case !b.Width.IsInt64() || !b.Height.IsInt64() || max(b.Width.Int64(), b.Height.Int64()) > maxGivenSide || max(b.X.BitLen(), b.Y.BitLen()) > maxCoordinateBits:
		return nil, refuse("the pattern is %v; this search takes one of up to %dx%[2]d, near (0, 0)", b, maxGivenSide)
	}
	return geometry.List(cells), nil
}

// follow returns the phases of cells that come back within maxGivenPeriod, and how far they have then moved. For other cells it returns none.
func (s *satSearch) follow(ctx context.Context, cells geometry.Cells) (phases []geometry.Cells, shift grid.Point, err error) {
	const cellBytes = 16
	u, err := life.New(patternOf(s.Rule, cells), life.WithThreads(1))
	if err != nil {
		return nil, shift, err
	}
	maxPopulation := 1000 + 20*len(cells) // past that, it is taken to grow for ever
	listed := 0
	for phase := cells; len(phases) < maxGivenPeriod && len(phase) > 0 && len(phase) <= maxPopulation; {
		phases = append(phases, phase)
		listed += len(phase)
		if err := s.memory().Check("following the pattern", cellBytes*float64(listed)); err != nil {
			return nil, shift, err
		}
		if err := u.Step(ctx, 1); err != nil {
			return nil, shift, err
		}
		p, err := u.Pattern()
		if err != nil {
			return nil, shift, err
		}
		phase = geometry.List(p.Cells)
		shift, recurs := cells.ShiftTo(phase)
		if recurs && len(phases)%law.Of(s.Rule).MinPeriod() == 0 && (!s.bounded || slices.Equal(phase, cells)) {
			return phases, shift, nil
		}
	}
	return nil, shift, nil
}
