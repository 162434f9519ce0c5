// Package sweep measures what becomes of random soups, across densities, rules, boards and chance.
//
//	s, err := sweep.New(sweep.Settings{Densities: []float64{0.1, 0.5, 0.9}, Seed: 1})
//	points, err := s.Run(ctx, 24, sweep.Limits{})
//
// A result depends only on the settings and the number of runs. It is the same as that of "life sweep".
package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/job"
	inner "lifelab.example/life/internal/experiment/sweep"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// Settings say which soups are run: every board, at every density, with every sync and every noise.
type Settings struct {
	// Boards is Life on a torus of 256x256, if it is empty.
	Boards []Board
	// Densities are the shares of cells that start alive. If there are none, they go from 0.02 to 0.95, or in a sweep over chance are just 0.35.
	Densities []float64
	// Syncs are the probabilities that a cell follows the rule, and Noises that it is then flipped. If there are none, there is no such chance.
	Syncs, Noises []float64
	// Run n of each point is the [pattern.Soup] with the seed Seed + n.
	Seed int64
	// Generations is how long a run has to settle. 0 means 15,000.
	Generations int64
	// Library has the files of those rules that were read from one. It may be nil.
	Library rule.Library
}

// A Board is a rule with its grid, and the size of its soups.
type Board struct {
	Rule *rule.Rule
	// Width and Height are needed only where the grid is unbounded.
	Width, Height int64
}

// A Sweep is settings that have been checked. Only [New] makes one.
type Sweep job.Handle

// New returns the sweep with some settings, or says what is wrong with them.
func New(settings Settings) (*Sweep, error) {
	s := inner.Sweep{Densities: distinct(settings.Densities), Syncs: distinct(settings.Syncs), Noises: distinct(settings.Noises)}
	s.Seed, s.Generations = settings.Seed, cmp.Or(settings.Generations, inner.DefaultGenerations)
	if s.Densities == nil && max(len(s.Syncs), len(s.Noises)) > 1 {
		s.Densities = []float64{inner.DefaultChanceDensity}
	} else if s.Densities == nil {
		s.Densities = inner.DefaultDensities()
	}
	boards := settings.Boards
	if len(boards) == 0 {
		torus, _ := grid.New(grid.Torus, inner.DefaultSide, inner.DefaultSide) // it is a valid size
		boards = []Board{{Rule: rule.Life().WithGrid(torus)}}
	}
	for _, b := range boards {
		width, height := law.Of(b.Rule).Room(b.Rule.Grid()).Size()
		width, height = cmp.Or(b.Width, width), cmp.Or(b.Height, height)
		if width == 0 || height == 0 {
			return nil, fmt.Errorf("%v is on %s, so its soups need a width and a height", b.Rule, b.Rule.Grid().Describe())
		}
		if err := s.AddBoard(settings.Library, b.Rule, width, height); err != nil {
			return nil, err
		}
	}
	if err := s.Validate(); err != nil {
		return nil, err
	}
	return new(Sweep(job.NewHandle(s))), nil
}

// distinct returns each of some values once, rising.
func distinct(values []float64) []float64 {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// Limits say what a run may use. They never change its result.
type Limits struct {
	Threads   int   // 0 means every core
	MaxMemory int64 // in bytes; 0 means 4 GiB
	// Progress, if not nil, is now and then told how many runs are done, of all the points together.
	Progress func(runs int64)
}

// A Point is what became of the soups of one board, density, sync and noise.
type Point struct {
	Rule                 string // with its grid
	Width, Height        int64
	Density, Sync, Noise float64

	// Each of the Runs died out, froze, ended in a cycle, or was still active at the limit.
	Runs, Died, Froze, Cycled, Active int64
	// FinalDensity is the mean share of live cells at the end. Its StandardError is NaN for one run.
	FinalDensity, StandardError float64
	// Activity is the mean share of cells that change in a generation, at the end.
	Activity float64
	// MedianLifespan is in generations. It is NaN if half of the runs, or more, were still active.
	MedianLifespan float64
}

// Run runs so many soups at each point. If it fails or is cancelled, the points are those of the runs that were done.
func (s *Sweep) Run(ctx context.Context, runs int64, l Limits) (points []Point, err error) {
	if s == nil || job.Handle(*s).Job() == nil {
		return nil, errors.New("the sweep was not made by sweep.New")
	} else if runs < 0 || runs > job.MaxTrials {
		return nil, fmt.Errorf("a point cannot have %d runs", runs)
	}
	report, err := job.Trials{Job: job.Handle(*s).Job(), Count: runs}.Run(ctx, job.LocalEnv(l.Threads, l.MaxMemory, l.Progress))
	if report == nil {
		return nil, err
	}
	unknown := new(math.NaN())
	for _, r := range report.(*inner.Report).Rows {
		points = append(points, Point{
			Rule: r.Rule, Width: r.Width, Height: r.Height, Density: r.Density, Sync: r.Sync, Noise: r.Noise,
			Runs: r.Runs, Died: r.Died, Froze: r.Froze, Cycled: r.Cycled, Active: r.Active,
			FinalDensity: r.FinalDensity, StandardError: *cmp.Or(r.Stderr, unknown), Activity: r.Activity, MedianLifespan: *cmp.Or(r.MedianLifespan, unknown),
		})
	}
	return points, err
}
