package conformance

import (
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/sweep"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func censusWords(t *testing.T, name string) []string {
	text, err := os.ReadFile(corpus(t, "../census/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(string(text))
}

func TestCatagoluesCodesIdentifyAsThemselves(t *testing.T) {
	classifier := objects.NewClassifier(rule.Life(), 0)
	for i, code := range censusWords(t, "apgcodes.txt") {
		p, err := pattern.Parse(code)
		if err != nil {
			t.Fatal(err)
		}
		for j, turn := range classifier.Symmetries() {
			cells := geometry.List(p.Cells).Transformed(turn)
			for range (i + 3*j) % 17 {
				cells = classifier.Step(cells, 0)
			}
			if v, err := identify.Pattern(t.Context(), &pattern.Pattern{Cells: pattern.Cells(cells.Tree())}); v.Apgcode != code {
				t.Errorf("%s: got %s, %v", code, v.Apgcode, err)
			}
		}
	}
}

func TestTheCensusIsApgluxes(t *testing.T) {
	want, got := map[string]int64{}, map[string]int64{}
	for words := censusWords(t, "k_lifelab-20000.tsv")[2:]; len(words) > 0; words = words[2:] {
		want[words[0]], _ = strconv.ParseInt(words[1], 10, 64)
	}
	// apgluxe stops soup 9731 while its population stands at 208. A glider then hits a
	// ship, and bgolly too ends with 218 cells.
	for code, more := range map[string]int64{"xq4_153": -1, "xs6_356": -1, "xs4_33": 3, "xs6_696": 1, "xp2_7": 1} {
		want[code] += more
	}
	c := census.Census{Rule: "B3/S23", Root: "k_lifelab", Symmetry: "C1", Generations: census.DefaultGenerations}
	err := (job.Local{}).Run(t.Context(), c, job.Remaining(c.BatchSizes(), 20_000, nil), func(_ job.Batch, result job.Result) error {
		part := result.(*census.Tally)
		for code, found := range part.Objects {
			got[code] += found.Count
		}
		return nil
	})
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

// The figures were measured by another program, with 24 runs of its own.
func TestFinalDensities(t *testing.T) {
	corpus(t, "")
	s := sweep.Sweep{
		Boards: []sweep.Board{{Rule: "B3/S23:T256,256", Width: 256, Height: 256}}, Seed: 1, Generations: 15_000,
		Densities: []float64{0.02, 0.05, 0.10, 0.30, 0.50, 0.65, 0.70, 0.75, 0.80, 0.85},
	}
	published := []float64{0.0002, 0.0076, 0.0279, 0.0290, 0.0289, 0.0285, 0.0272, 0.0195, 0.0059, 0.0004}
	tally := s.NewTotal()
	if err := (job.Local{}).Run(t.Context(), s, job.Remaining(s.BatchSizes(), 48, nil), func(b job.Batch, runs job.Result) error {
		tally.Add(b, runs)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	for i, row := range tally.Report(0).(*sweep.Report).Rows {
		tolerance := 0.0015
		if slices.Contains([]float64{0.05, 0.75, 0.8}, row.Density) { // where runs vary most
			tolerance = 0.004
		}
		if math.Abs(row.FinalDensity-published[i]) > tolerance {
			t.Errorf("from %v: got %v, want %v", row.Density, row.FinalDensity, published[i])
		}
	}
}
