package sweep

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func measure(t *testing.T, s Sweep, runs int64, threads int) *Report {
	t.Helper()
	report, err := job.Trials{Job: s, Count: runs}.Run(t.Context(), job.Env{Local: job.Local{Threads: threads}})
	if err != nil {
		t.Fatal(err)
	}
	r := report.(*Report)
	r.Seconds = 0
	return r
}

// plainRun remembers every generation, until one comes back.
func plainRun(t *testing.T, b Board, density float64, seed, limit int64) Run {
	r := rule.MustParse(b.Rule)
	soup, _ := pattern.Soup{Width: b.Width, Height: b.Height, Density: density, Seed: uint64(seed)}.Cells(t.Context())
	u, err := life.New(&pattern.Pattern{Cells: soup, Rule: r})
	if err != nil {
		t.Fatal(err)
	}
	box := r.Grid().Box()
	var boards [][]uint8
	for seen := map[string]int64{}; ; {
		pixels, _ := u.Draw(grid.Viewport{X: box.X, Y: box.Y, Width: int(b.Width), Height: int(b.Height)})
		boards = append(boards, pixels)
		if first, ok := seen[string(pixels)]; ok || len(boards) > 20_000 {
			run := Run{Outcome: Cycled, Generations: first}
			if !ok || first > limit {
				run = Run{Outcome: Active, Generations: limit}
			}
			for i, state := range boards[run.Generations] {
				run.Population += int64(min(state, 1))
				run.Changes += int64(min(state^boards[run.Generations+1][i], 1))
			}
			if run.Outcome == Cycled && run.Changes == 0 {
				run.Outcome = []Outcome{Died, Froze}[min(run.Population, 1)]
			}
			return run
		}
		seen[string(pixels)] = int64(len(boards) - 1)
		if err := u.Step(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRunsEndAsAPlainSearchSays(t *testing.T) {
	outcomes := map[Outcome]int{}
	for _, b := range []Board{
		{"B3/S23:T16,13", 16, 13}, {"B3/S23:P20,20", 20, 20}, {"B3/S23:K12*,10", 12, 10}, {"/2/3:T10,10", 10, 10}, {"R1,C0,M0,S2..3,B3..3,NM:T12,12", 12, 12},
	} {
		for _, limit := range []int64{47, 48, 300} {
			run, err := Sweep{Boards: []Board{b}, Densities: []float64{0.3}, Seed: 5, Generations: limit}.NewWorker(0)
			if err != nil {
				t.Fatal(err)
			}
			runs, err := run(t.Context(), job.Batch{First: 2, Count: 25})
			for i, got := range runs.([]Run) {
				if want := plainRun(t, b, 0.3, int64(7+i), limit); got != want {
					t.Errorf("%v, seed %d, limit %d: got %+v, want %+v", b, 7+i, limit, got, want)
				}
				outcomes[got.Outcome]++
			}
			if err != nil {
				t.Error(err)
			}
		}
	}
	if len(outcomes) != len(Outcomes) {
		t.Errorf("the runs had only %v", outcomes)
	}
}

func TestAConservedPopulationIsNoSignOfACycle(t *testing.T) {
	// This gas is back at its start only after many thousands of generations, while the traffic just goes round its ring.
	gas := Board{rule.MustParse("Critters:T8,8").String(), 8, 8}
	s := Sweep{Boards: []Board{gas, {"1D184:T101,1", 101, 1}}, Densities: []float64{0.3}, Seed: 1, Generations: 50}
	if rows := measure(t, s, 4, 1).Rows; rows[0].Active != 4 || rows[1].Cycled != 4 {
		t.Errorf("got %+v", rows)
	}
}

func TestThreadsChangeNothingAndThePlaneSettles(t *testing.T) {
	s := Sweep{Boards: []Board{{"B3/S23:T128,128", 128, 128}, {"B3/S23", 8, 8}}, Densities: Range(0.1, 0.5, 0.2), Seed: 1, Generations: 2000}
	one, two := measure(t, s, 40, 1), measure(t, s, 40, 2)
	if !reflect.DeepEqual(one, two) || len(one.Rows) != 6 || one.Rows[1].Density != 0.3 || one.Rows[1].Active == 0 || one.Rows[5].Cycled < 10 {
		t.Errorf("one thread gives %+v, and two %+v", one, two)
	}
}

func TestTheTableHasTheDepthOfABox(t *testing.T) {
	s := Sweep{Boards: []Board{{"3D4,5/5:T4,4,6", 4, 4}, {"B3/S23:T4,4", 4, 4}}, Densities: []float64{0.3}, Generations: 1}
	var column []string
	for _, row := range measure(t, s, 1, 1).Table() {
		column = append(column, row[len(row)-1])
	}
	if !slices.Equal(column, []string{"depth", "6", "1"}) {
		t.Errorf("the last column is %q", column)
	}
}

func TestFigures(t *testing.T) {
	tally := Sweep{Boards: []Board{{"B3/S23:T10,10", 10, 10}}, Densities: []float64{0.5}, Seed: 100, Generations: 50}.NewTotal()
	tally.Add(job.Batch{First: 2, Count: 2}, []Run{{Active, 50, 14, 8}, {Cycled, 30, 6, 4}})
	tally.Add(job.Batch{Count: 2}, []Run{{Died, 7, 0, 0}, {Froze, 10, 4, 0}})
	r := tally.Report(0).(*Report).Rows[0]
	if r.Settled != 3 || r.FinalDensity != 0.06 || math.Abs(*r.Stderr-math.Sqrt(104.0/3/4)/100) > 1e-15 || *r.MedianLifespan != 20 || r.Activity != 0.03 ||
		*r.LongestSeed != 103 || !slices.Equal(r.ActiveSeeds, []int64{102}) {
		t.Errorf("got %+v", r)
	}
	if tally.Add(job.Batch{First: 4, Count: 2}, []Run{{Active, 50, 1, 1}, {Active, 50, 1, 1}}); tally.Report(0).(*Report).Rows[0].MedianLifespan != nil {
		t.Error("with half the runs active, the median is not known")
	}
}

func TestFindingsClaimOnlyWhatErrorsAllow(t *testing.T) {
	for stderr, want := range map[float64]string{0.001: "[{0 2 1} {2 4 0} {4 5 -1}]", 0.1: "[{0 5 0}]"} {
		var curve []Row
		for i, final := range []float64{0, 0.1, 0.2, 0.201, 0.199, 0.05} {
			curve = append(curve, Row{Point: Point{Density: float64(i)}, FinalDensity: final, Stderr: &stderr})
		}
		if got := fmt.Sprint(stretches(curve)); got != want || strings.Contains(densityAxis.describe(curve), "rises") != (stderr < 0.1) {
			t.Errorf("got %s: %s", got, densityAxis.describe(curve))
		}
	}
}

func TestASlowFallDoesNotSwallowThePlateau(t *testing.T) {
	for want, finals := range map[string][]float64{
		"[{0 5 0} {5 7 -1}]": {30, 31, 30, 29, 30, 30, 27, 24}, "[{0 2 1} {2 7 0}]": {24, 27, 30, 31, 30, 29, 30, 30}, "[{0 7 1}]": {10, 13, 16, 19, 22, 25, 28, 31},
		"[{0 5 1}]": {0, 20, 23, 43, 46, 66}, // a slope, with two steps that are too small to count
		// Nor is a hill or a valley of small steps level, because it ends where it began.
		"[{0 3 1} {3 6 -1}]": {0, 3, 6, 9, 6, 3, 0}, "[{0 2 -1} {2 4 1}]": {9, 6, 3, 6, 9},
	} {
		var curve []Row
		for _, final := range finals {
			curve = append(curve, Row{FinalDensity: final, Stderr: new(1.0)})
		}
		if got := fmt.Sprint(stretches(curve)); got != want {
			t.Errorf("%v gives %s, want %s", finals, got, want)
		}
	}
}
