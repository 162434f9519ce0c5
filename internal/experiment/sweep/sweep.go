// Package sweep measures what becomes of random soups, across densities, rules, boards and chance.
package sweep

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// A Sweep is a [job.Job] with a series for each [Point]. Run n of every series is
// the soup with the seed Seed + n, which is also the seed of its chance.
type Sweep struct {
	Boards      []Board   `json:"boards"`
	Densities   []float64 `json:"densities"`
	Seed        int64     `json:"seed"`
	Generations int64     `json:"generations"` // after which a run counts as active
	// Syncs and Noises are nil where there is no such chance.
	Syncs  []float64 `json:"sync,omitempty"`
	Noises []float64 `json:"noise,omitempty"`
	// RuleFiles holds the text of each .rule file that a board needs, by its name.
	RuleFiles map[string]string `json:"rule_files,omitempty"`
	// EmbeddedRule is the @RULE section of the boards' rule, if that came within a pattern's file.
	EmbeddedRule string `json:"embedded_rule,omitempty"`
}

// A Board is a rule with its grid, and the size of the soup: that of the grid, unless it is open.
type Board struct {
	Rule   string `json:"rule"`
	Width  int64  `json:"width"`
	Height int64  `json:"height"`
}

// A Point is what one series runs: a board, with one of each list of values.
type Point struct {
	Board
	Density float64 `json:"density"`
	Sync    float64 `json:"sync"`
	Noise   float64 `json:"noise"`
}

// The limits on a sweep.
const (
	MaxPoints      = 100_000
	MaxGenerations = 1_000_000_000
	MaxSeed        = math.MaxInt64 / 2
)

// With these a sweep shows the shape of Life's curve in a few seconds.
const (
	DefaultSide        = 256
	DefaultSide3D      = 40
	DefaultRuns        = 24
	DefaultGenerations = 15_000
)

// DefaultChanceDensity is the one starting density of a sweep over sync or noise, where none is given.
const DefaultChanceDensity = 0.35

// DefaultDensities has an extra point where Life's curve begins to rise.
func DefaultDensities() []float64 { return append([]float64{0.02}, Range(0.05, 0.95, 0.05)...) }

// Range returns evenly spaced values, rounded so that each is what would be typed for it.
func Range(from, to, step float64) (densities []float64) {
	const digits = 1e12
	for i := 0.0; ; i++ {
		density := math.Round((from+i*step)*digits) / digits
		if density > to {
			return densities
		}
		densities = append(densities, density)
	}
}

// String names the rule and the board.
func (b Board) String() string {
	name, suffix, _ := strings.Cut(b.Rule, ":")
	r, err := rule.Parse(name)
	if err == nil && r.Name() != "" && r.Name() != name {
		name += " (" + r.Name() + ")"
	}
	g, _ := grid.Parse(suffix) // it was checked with the rule
	if g.Bounded() {
		return name + " on " + law.Of(r).Describe(g)
	}
	return fmt.Sprintf("%s, %dx%d on %s", name, b.Width, b.Height, law.Of(r).Describe(g))
}

// depth returns the number of slices in a board of three dimensions, and otherwise 0.
func (b Board) depth() int64 {
	_, suffix, _ := strings.Cut(b.Rule, ":")
	g, _ := grid.Parse(suffix) // it was checked with the rule
	return g.Depth()
}

// layers returns how many times the soup's cells are its width by its height.
func (b Board) layers() int64 { return max(b.depth(), 1) }

// FromForm returns a sweep of the usual densities, with a new seed, under the board's rule on a small torus.
func FromForm(form job.Form) (job.Experiment, error) {
	side, sideErr := form.Count("Size", 4, 1024)
	runs, runsErr := form.Count("Runs", 1, 1000)
	seed, seedErr := form.Count("Seed", 0, MaxSeed)
	torus, err := grid.New(grid.Torus, side, side)
	if law.Of(form.Board.Rule).Is3D() {
		torus, err = grid.New3D(grid.Torus, side, side, side)
	}
	if err := cmp.Or(sideErr, runsErr, seedErr, err); err != nil {
		return nil, err
	}
	s := Sweep{Densities: DefaultDensities(), Seed: seed, Generations: DefaultGenerations}
	torus = law.Of(form.Board.Rule).NearestGrid(torus)
	width, height := torus.Size()
	if err := s.AddBoard(form.Rules, form.Board.Rule.WithGrid(torus), width, height); err != nil {
		return nil, err
	}
	return job.Trials{Job: s, Count: runs}.Run, s.Validate()
}

// DrawSeed returns a new seed, short enough to read out to a class.
func DrawSeed() string { return fmt.Sprint(rand.Int64N(1e6)) }

func (s Sweep) points() int { return len(s.Boards) * s.pointsPerBoard() }

// pointsPerBoard stops counting once there are too many, so that it cannot overflow.
func (s Sweep) pointsPerBoard() int {
	chances := min(len(s.syncs())*len(s.noises()), MaxPoints+1)
	return min(len(s.Densities)*chances, MaxPoints+1)
}

// Point returns what a series runs.
func (s Sweep) Point(series int) Point {
	syncs, noises := s.syncs(), s.noises()
	return Point{
		Board:   s.Boards[series/s.pointsPerBoard()],
		Density: s.Densities[series/len(syncs)/len(noises)%len(s.Densities)],
		Noise:   noises[series/len(syncs)%len(noises)],
		Sync:    syncs[series%len(syncs)],
	}
}

// Kind is "sweep".
func (Sweep) Kind() string { return "sweep" }

// BatchSizes gives a batch about as many cells as eight boards of 256x256.
func (s Sweep) BatchSizes() (sizes []int64) {
	for _, b := range s.Boards {
		size := min(max(8*256*256/max(b.Width, 1)/max(b.Height, 1)/b.layers(), 1), 128)
		sizes = append(sizes, slices.Repeat([]int64{size}, s.pointsPerBoard())...)
	}
	return sizes
}

// Validate says what is wrong with the settings, if anything is.
func (s Sweep) Validate() error {
	switch {
	case s.points() == 0 || s.points() > MaxPoints:
		return fmt.Errorf("a sweep has 1 to %d points, and this has %.0f; take fewer rules, sizes or values, or make several sweeps", MaxPoints,
			float64(len(s.Boards))*float64(len(s.Densities))*float64(len(s.syncs()))*float64(len(s.noises())))
	case s.Generations < 1 || s.Generations > MaxGenerations:
		return fmt.Errorf("a run's generations must be 1 to %d", MaxGenerations)
	case s.Seed < 0 || s.Seed > MaxSeed:
		return fmt.Errorf("a sweep's seed must be 0 to %d", int64(MaxSeed))
	case slices.ContainsFunc(s.Densities, func(d float64) bool { return !(d >= 0 && d <= 1) }):
		return errors.New("a density must be 0 to 1")
	}
	rules, err := s.rules()
	if err != nil {
		return err
	}
	return s.checkChance(rules)
}

// NewWorker returns what does batches of runs, each into a [][Run].
func (s Sweep) NewWorker(maxMemory int64) (job.Worker, error) {
	rules, err := s.rules()
	return func(ctx context.Context, b job.Batch) (job.Result, error) {
		t := trial{Point: s.Point(b.Series), rule: rules[b.Series/s.pointsPerBoard()], limit: s.Generations, maxMemory: maxMemory}
		runs := make([]Run, b.Count)
		for i := range runs {
			var err error
			if runs[i], err = t.run(ctx, s.Seed+b.First+int64(i)); err != nil {
				return nil, err
			}
		}
		return runs, nil
	}, err
}

// ParseResult reads runs, and refuses those that cannot be a batch's.
func (s Sweep) ParseResult(b job.Batch, data []byte) (job.Result, error) {
	var runs []Run
	if err := json.Unmarshal(data, &runs); err != nil {
		return nil, err
	}
	if int64(len(runs)) != b.Count || slices.ContainsFunc(runs, func(r Run) bool { return !s.canGive(b.Series, r) }) {
		return nil, errors.New("it does not hold the batch's runs")
	}
	return runs, nil
}

// canGive reports whether a run of a series can have ended so.
func (s Sweep) canGive(series int, r Run) bool {
	board := s.Point(series).Board
	_, suffix, _ := strings.Cut(board.Rule, ":")
	most := int64(math.MaxInt64)
	if g, _ := grid.Parse(suffix); g.Bounded() {
		most = board.Width * board.Height * board.layers()
	}
	switch {
	case min(r.Generations, r.Population, r.Changes) < 0 || max(r.Population, r.Changes) > most:
		return false
	case r.Outcome == Active:
		return r.Generations == s.Generations
	}
	return r.Outcome == r.settledOutcome() && r.Generations <= s.Generations
}
