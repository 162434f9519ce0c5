package sweep

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// plainRunByChance steps one generation at a time, until the rule alone would change nothing.
func plainRunByChance(t *testing.T, p Point, seed, limit int64) Run {
	step := func(start pattern.Pattern) *pattern.Pattern {
		u, err := life.New(&start)
		if err != nil || u.Step(t.Context(), 1) != nil {
			t.Fatal(err)
		}
		next, _ := u.Pattern()
		return next
	}
	soup, _ := pattern.Soup{Width: p.Width, Height: p.Height, Density: p.Density, Seed: uint64(seed)}.Cells(t.Context())
	now := &pattern.Pattern{Cells: soup, Rule: rule.MustParse(p.Rule), Chance: new(pattern.Chance(p.chance(seed)))}
	for generation := int64(0); ; generation++ {
		next, cells := step(*now), quad.Tree(now.Cells)
		isFrozen := p.Noise == 0 && cells.Differences(quad.Tree(step(pattern.Pattern{Cells: now.Cells, Rule: now.Rule}).Cells)).Sign() == 0
		if isFrozen || generation == limit {
			return newRun(isFrozen, generation, []quad.Tree{cells, quad.Tree(next.Cells)})
		}
		now = next
	}
}

func TestRunsByChanceEndAsAPlainLoopSays(t *testing.T) {
	outcomes := map[Outcome]int{}
	for _, s := range []Sweep{
		{Boards: []Board{{"B3/S23:T8,7", 8, 7}, {"23/3/3:P9,9", 9, 9}}, Syncs: []float64{0.5, 0.9}},
		{Boards: []Board{{"B3/S23:T6,6", 6, 6}}, Noises: []float64{0.001}},
	} {
		s.Densities, s.Seed, s.Generations = []float64{0.3}, 5, 20
		run, _ := s.NewWorker(0)
		for series := range s.points() {
			runs, err := run(t.Context(), job.Batch{Series: series, Count: 20})
			if err != nil {
				t.Fatal(err)
			}
			for i, got := range runs.([]Run) {
				if want := plainRunByChance(t, s.Point(series), s.Seed+int64(i), s.Generations); got != want || !s.canGive(series, got) {
					t.Errorf("%+v, run %d: got %+v, want %+v", s.Point(series), i, got, want)
				}
				outcomes[got.Outcome]++
			}
		}
	}
	if len(outcomes) != 3 {
		t.Errorf("the runs had %v", outcomes)
	}
}

// The figures are from a separate program.
func TestFinalDensitiesWithChance(t *testing.T) {
	for _, c := range []struct{ sync, noise, want, stderr float64 }{
		{0.5, 0, 0.3844, 0.0011}, {0.7, 0, 0.2947, 0.0024}, {0.8, 0, 0.2146, 0.0036}, {0.85, 0, 0.1412, 0.0056}, {0.95, 0, 0.0280, 0.0015},
		{1, 0.01, 0.1313, 0.0029}, {1, 0.1, 0.3602, 0.0015},
	} {
		s := Sweep{Boards: []Board{{"B3/S23:T128,128", 128, 128}}, Densities: []float64{0.35}, Syncs: []float64{c.sync}, Noises: []float64{c.noise}, Seed: 1, Generations: 3000}
		if r := measure(t, s, 6, 2).Rows[0]; math.Abs(r.FinalDensity-c.want) > 3*math.Hypot(c.stderr, *r.Stderr) {
			t.Errorf("%+v: got %v ± %v", c, r.FinalDensity, *r.Stderr)
		}
	}
}

// Blok and Bergersen, Physical Review E 59, 3876, put it near 0.906.
func TestLifesCriticalPoint(t *testing.T) {
	s := Sweep{Boards: []Board{{"B3/S23:T128,128", 128, 128}, {"B3/S23:T64,64", 64, 64}}, Densities: []float64{0.35}, Syncs: Range(0.83, 0.95, 0.02), Seed: 1, Generations: 3000}
	r := measure(t, s, 8, 2)
	if c := r.CriticalPoints; len(c) != 1 || math.Abs(c[0].Sync-0.906) > 2*c[0].Uncertainty || c[0].Uncertainty > 0.02 || !strings.Contains(r.Findings[2], "below it") {
		t.Errorf("got %+v: %q", c, r.Findings)
	}
}

// curveOfActivity makes up a board's rows. A run is active wherever it has any activity.
func curveOfActivity(side int64, activity func(sync float64) float64) (curve []Row) {
	for _, sync := range Range(0.5, 0.7, 0.02) {
		r := Row{Point: Point{Board: Board{"B3/S23", side, side}, Sync: sync}, Runs: 10}
		if r.lasting.mean, r.lasting.stderr = sync*activity(sync), 0.001; r.lasting.mean > 0 {
			r.Active = r.Runs
		}
		curve = append(curve, r)
	}
	return curve
}

func TestCriticalPointsOfMadeUpCurves(t *testing.T) {
	for name, c := range map[string]struct {
		activity func(float64) float64
		want     float64
	}{
		"falling":        {func(sync float64) float64 { return math.Pow(max(0.63-sync, 0), beta) }, 0.63},
		"rising":         {func(sync float64) float64 { return math.Pow(max(sync-0.55, 0), beta) }, 0.55},
		"slow to freeze": {func(sync float64) float64 { return max(math.Pow(max(0.63-sync, 0), beta), 0.01) }, 0.63},
		"always active":  {func(sync float64) float64 { return math.Pow(0.9-sync, beta) }, 0},
		"never active":   {func(float64) float64 { return 0 }, 0},
		"a sudden end":   {func(sync float64) float64 { return math.Floor(1.6-sync) / 4 }, 0},
	} {
		got, ok := criticalPoint([][]Row{curveOfActivity(64, c.activity), curveOfActivity(32, c.activity)})
		if ok != (c.want > 0) || math.Abs(got.Sync-c.want) > 1e-9 || ok && (got.lastsBelow == (name == "rising") || got.Sizes[1].Width != 64) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestCurvesRunAlongTheLongestList(t *testing.T) {
	s := Sweep{Boards: []Board{{"B3/S23:T8,8", 8, 8}}, Densities: []float64{0.2, 0.4}, Syncs: []float64{0.5, 1}, Noises: []float64{0, 0.1, 0.2}, Generations: 10}
	one, two := measure(t, s, 3, 1), measure(t, s, 3, 2)
	c := one.Chart()
	if !reflect.DeepEqual(one, two) || c.XLabel != "Noise" || len(c.Lines) != 4 || c.Lines[0].Points[2].X != 0.2 || !strings.HasSuffix(c.Lines[0].Name, "density 0.2, sync 0.5") {
		t.Errorf("got %+v", c)
	}
}
