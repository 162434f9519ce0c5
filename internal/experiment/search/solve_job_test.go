package search

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/search/template"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/rule"
)

// elsewhere is a runner that has only what another machine would: the JSON of the job. It counts the cubes that are split.
func elsewhere(splits *int) job.Runner {
	return func(ctx context.Context, j job.Job, batches iter.Seq[job.Batch], collect func(job.Batch, job.Result) error) error {
		var read SATJob
		if err := json.Unmarshal(must(json.Marshal(j)), &read); err != nil {
			return err
		}
		return job.Local{}.Run(ctx, read, batches, func(b job.Batch, r job.Result) error {
			*splits += min(len(r.(satResult).SplitBy), 1)
			return collect(b, must(j.ParseResult(b, must(json.Marshal(r)))))
		})
	}
}

func TestBatchesGiveWhatOneSolverDoes(t *testing.T) {
	usual := batchConflicts
	batchConflicts = 1 // which a solver passes by a few hundred
	t.Cleanup(func() { batchConflicts = usual })
	still := must(template.Parse("", "a b c\nd e f\n\na b c\nd e f"))
	searches := map[string]func(SATOptions) Result[Find]{
		"none": func(o SATOptions) Result[Find] {
			o.Width, o.Height = 5, 5
			return must(Periodic(t.Context(), o, geometry.Velocity{Period: 3}))
		},
		"oscillator": func(o SATOptions) Result[Find] {
			o.Width, o.Height = 5, 5
			return must(Periodic(t.Context(), o, geometry.Velocity{Period: 2}))
		},
		"parent": func(o SATOptions) Result[Find] {
			o.Rule, o.Width, o.Height, o.MaxPopulation = lopsided(), 4, 3, 4
			return must(Parent(t.Context(), o, cellsOf("2o$o!"), 0, 1)).Result
		},
		"stator": func(o SATOptions) Result[Find] {
			return must(Stator(t.Context(), o, cellsOf("3o3b2o$6b2o!"), 1)).Result
		},
		"eater": func(o SATOptions) Result[Find] {
			o.Width, o.Height = 2, 2
			return must(Eater(t.Context(), o, cellsOf("b2o$o2bo$b2o!"), EaterBounds{8, 1}))
		},
		"template": func(o SATOptions) Result[Find] {
			o.Rule = rule.MustParse("B3/S23:P3,2")
			r := must(Template(t.Context(), o, still))
			finds := make([]Find, len(r.Finds))
			for i, f := range r.Finds {
				finds[i] = f.Find
			}
			return Result[Find]{finds, r.Complete, r.Minimal}
		},
	}
	summary := func(r Result[Find]) string {
		var codes []string // an oscillator may be found in any phase
		for _, f := range r.Finds {
			if f.Apgcode == "" {
				f.Apgcode = fmt.Sprint(f.phases[0].AtOrigin())
			}
			codes = append(codes, f.Apgcode)
		}
		slices.Sort(codes)
		return fmt.Sprint(r.Complete, r.Minimal, codes)
	}
	splits := 0
	for name, search := range searches {
		for _, minimise := range []bool{false, true} {
			o := SATOptions{Count: 100, Minimise: minimise}
			want := summary(search(o))
			o.Runner = elsewhere(&splits)
			if got := summary(search(o)); got != want || !strings.HasPrefix(got, "true") {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
		}
	}
	if splits == 0 {
		t.Error("no cube was split")
	}
}

func TestAStoredSearchIsChecked(t *testing.T) {
	j := SATJob{Version: encodingVersion, Search: "periodic", Rule: "B3/S23", Symmetry: "C1", Width: 3, Height: 3, Count: 1, Velocity: geometry.Velocity{Period: 2}}
	open := string(must(json.Marshal(must(j.NewPlan(nil)).(*satPlan).Open)))
	last := fmt.Sprint(len(must(j.pose()).all()) - 1)
	for phases, isGood := range map[string]bool{
		`[[{"X":0,"Y":1},{"X":1,"Y":1},{"X":2,"Y":1}]]`: true,
		`[[{"X":0,"Y":1},{"X":1,"Y":1}]]`:               false,
		`[[{"X":5,"Y":1},{"X":6,"Y":1},{"X":7,"Y":1}]]`: false,
		`[]`: false,
	} {
		if _, err := j.NewPlan([]byte(`{"open":` + open + `,"solutions":[{"subproblem":` + last + `,"phases":` + phases + `}]}`)); (err == nil) != isGood {
			t.Errorf("%s: got %v", phases, err)
		}
	}
	j.Version++
	if j.Validate() == nil {
		t.Error("another version is accepted")
	}
}
