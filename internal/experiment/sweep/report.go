package sweep

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
)

// A total sums up runs exactly, so that the order in which they come changes no digit.
type total struct {
	Sweep
	series map[int]*sums
}

// NewTotal returns the total of no runs.
func (s Sweep) NewTotal() job.Total { return &total{s, map[int]*sums{}} }

// sums are the exact totals of the runs at one point.
type sums struct {
	outcomes                map[Outcome]int64
	lifespans               map[int64]int64 // how many settled runs had each
	population, squares     big.Int         // of the final populations, and of their squares
	changes                 big.Int
	lasting, lastingSquares big.Int // of the changes in the active runs, and of their squares
	activeRuns              []int64 // the lowest numbers of the runs that did not settle
	longestRun, longest     int64   // the first run that took longest to settle, and its lifespan
}

// maxActiveSeeds is how many active runs of a point a report gives the seeds of.
const maxActiveSeeds = 20

func (t *total) Add(b job.Batch, result job.Result) {
	s := t.series[b.Series]
	if s == nil {
		s = &sums{outcomes: map[Outcome]int64{}, lifespans: map[int64]int64{}, longest: -1}
		t.series[b.Series] = s
	}
	for i, r := range result.([]Run) {
		run := b.First + int64(i)
		population := big.NewInt(r.Population)
		s.outcomes[r.Outcome]++
		s.population.Add(&s.population, population)
		s.squares.Add(&s.squares, population.Mul(population, population))
		s.changes.Add(&s.changes, big.NewInt(r.Changes))
		if r.Outcome == Active {
			s.activeRuns = append(s.activeRuns, run)
			changes := big.NewInt(r.Changes)
			s.lasting.Add(&s.lasting, changes)
			s.lastingSquares.Add(&s.lastingSquares, changes.Mul(changes, changes))
			continue
		}
		s.lifespans[r.Generations]++
		if cmp.Or(cmp.Compare(r.Generations, s.longest), cmp.Compare(s.longestRun, run)) > 0 {
			s.longestRun, s.longest = run, r.Generations
		}
	}
	slices.Sort(s.activeRuns)
	s.activeRuns = s.activeRuns[:min(len(s.activeRuns), maxActiveSeeds)]
}

// A Report has a row for each point that has any runs.
type Report struct {
	Rows        []Row    `json:"rows"`
	Seed        int64    `json:"seed"`
	Generations int64    `json:"generations"`
	Findings    []string `json:"findings"` // one for each curve, and then those on critical points
	Seconds     float64  `json:"seconds"`

	CriticalPoints []CriticalPoint `json:"critical_points,omitempty"`

	axis        *axis
	listsChance bool
}

// A Row is the runs at one point. Densities are shares of the soup's area.
type Row struct {
	Point
	Depth   int64 `json:"depth,omitempty"` // only in three dimensions
	Runs    int64 `json:"runs"`
	Settled int64 `json:"settled"`
	Died    int64 `json:"died"`
	Froze   int64 `json:"froze"`
	Cycled  int64 `json:"cycled"`
	Active  int64 `json:"active"`

	FinalDensity float64  `json:"final_density"`
	Stderr       *float64 `json:"stderr"` // nil for one run
	// MedianLifespan takes active runs to live longest, and is nil if half or more are active.
	MedianLifespan *float64 `json:"median_lifespan"`
	// Activity is the mean share of cells that change in a generation, at the end.
	Activity float64 `json:"activity"`

	LongestSeed *int64  `json:"longest_seed,omitempty"` // of the run that took longest to settle
	ActiveSeeds []int64 `json:"active_seeds,omitempty"` // the first few

	lasting struct{ mean, stderr float64 } // the activity of the active runs, if there are two or more
}

// MarshalJSON writes sync and noise last, so that the other keys stand in their released order.
func (r Row) MarshalJSON() ([]byte, error) {
	type plain Row
	return json.Marshal(struct {
		plain
		Sync  float64 `json:"sync"`
		Noise float64 `json:"noise"`
	}{plain(r), r.Sync, r.Noise})
}

// Replay returns the flags with which "life run" or "life play" starts one of the row's runs.
func (r Row) Replay(seed int64) string {
	edges, chance := "", ""
	if !strings.Contains(r.Rule, ":") {
		edges = " --edges open"
	}
	if r.Sync != 1 {
		chance += fmt.Sprint(" --sync ", r.Sync)
	}
	if r.Noise != 0 {
		chance += fmt.Sprint(" --noise ", r.Noise)
	}
	size := fmt.Sprintf("%dx%d", r.Width, r.Height)
	if r.Depth > 0 {
		size += fmt.Sprint("x", r.Depth)
	}
	return fmt.Sprintf("--rule '%s' --size %s%s --density %v%s --seed %d", strings.ReplaceAll(r.Rule, "'", `'\''`), size, edges, r.Density, chance, seed)
}

// Report works out the figures, as a *[Report].
func (t *total) Report(seconds float64) job.FullReport {
	r := &Report{Rows: []Row{}, Seed: t.Seed, Generations: t.Generations, Findings: []string{}, Seconds: seconds, axis: t.axis(), listsChance: t.listsChance()}
	for _, series := range slices.Sorted(maps.Keys(t.series)) {
		r.Rows = append(r.Rows, t.series[series].row(t.Point(series), t.Seed))
	}
	for _, curve := range r.Curves() {
		r.Findings = append(r.Findings, r.axis.describe(curve))
	}
	if r.axis == syncAxis && t.canBeCritical() {
		r.addCriticalPoints()
	}
	return r
}

// row works out a point's means, standard error and median.
func (s *sums) row(p Point, seed int64) Row {
	r := Row{Point: p, Depth: p.depth(), Died: s.outcomes[Died], Froze: s.outcomes[Froze], Cycled: s.outcomes[Cycled], Active: s.outcomes[Active]}
	r.Settled = r.Died + r.Froze + r.Cycled
	r.Runs = r.Settled + r.Active
	area, runs := float64(p.Width)*float64(p.Height)*float64(p.layers()), float64(r.Runs)
	r.FinalDensity, r.Activity = notation.Float(&s.population)/runs/area, notation.Float(&s.changes)/runs/area
	if r.Runs > 1 {
		r.Stderr = new(standardError(&s.population, &s.squares, r.Runs) / area)
	}
	if r.Active > 1 {
		r.lasting.mean = notation.Float(&s.lasting) / float64(r.Active) / area
		r.lasting.stderr = standardError(&s.lasting, &s.lastingSquares, r.Active) / area
	}
	if r.Runs/2 < r.Settled {
		r.MedianLifespan = new(float64(s.lifespan((r.Runs-1)/2)+s.lifespan(r.Runs/2)) / 2)
	}
	if r.Settled > 0 {
		r.LongestSeed = new(seed + s.longestRun)
	}
	for _, run := range s.activeRuns {
		r.ActiveSeeds = append(r.ActiveSeeds, seed+run)
	}
	return r
}

// standardError returns that of the mean of some values, from their sum and the sum of their squares.
func standardError(sum, squares *big.Int, count int64) float64 {
	spread := new(big.Int).Mul(squares, big.NewInt(count))
	spread.Sub(spread, new(big.Int).Mul(sum, sum))
	return math.Sqrt(notation.Float(spread)/float64(count-1)) / float64(count)
}

// lifespan returns the nth shortest lifespan of the settled runs, counting from 0.
func (s *sums) lifespan(n int64) (lifespan int64) {
	for _, lifespan = range slices.Sorted(maps.Keys(s.lifespans)) {
		n -= s.lifespans[lifespan]
		if n < 0 {
			break
		}
	}
	return lifespan
}
