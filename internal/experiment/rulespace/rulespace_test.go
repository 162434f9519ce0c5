package rulespace

import (
	"encoding/json"
	"slices"
	"testing"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func spaceOf(t *testing.T, rle string) Space {
	t.Helper()
	p, err := pattern.Parse(rle)
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(p.Cells)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func run(t *testing.T, s Space, count int64, threads int) *Report {
	t.Helper()
	report, err := job.Trials{Job: s, Count: count}.Run(t.Context(), job.Env{Local: job.Local{Threads: threads}})
	if err != nil {
		t.Fatal(err)
	}
	report.(*Report).Seconds = 0
	return report.(*Report)
}

func TestTheGliderWorksIn256Rules(t *testing.T) {
	s := spaceOf(t, "bo$2bo$3o!")
	s.From = "B3/S"
	s.To = "B345678/S012345678"
	want := Find{MinRule: "B3/S23", MaxRule: "B3678/S0235678", Period: 4, DX: 1, DY: 1, Rules: 256}
	if r := run(t, s, s.Size(), 0); r.Tried != 1<<14 || !slices.ContainsFunc(r.Groups, func(g Group) bool { return g.Ranges[0] == want }) {
		t.Errorf("got %+v", r)
	}
}

func TestEachEndOfEachRangeAgreesWithIdentify(t *testing.T) {
	s := spaceOf(t, "3o$bo!")
	s.Isotropic, s.Seed = true, 5
	r := run(t, s, 5000, 0)
	ships := 0
	for _, g := range r.Groups {
		f := g.Ranges[len(g.Ranges)-1]
		for _, spelling := range []string{f.MinRule, f.MaxRule} {
			p, _ := pattern.Parse(s.Pattern)
			p.Rule = rule.MustParse(spelling)
			if v, err := identify.Pattern(t.Context(), p); err != nil || string(v.Kind) != g.Kind || v.Period != f.Period || v.DX != f.DX || v.DY != f.DY {
				t.Errorf("%+v: %v (%v)", f, v, err)
			}
		}
		ships += len(g.Velocity)
	}
	first, _ := json.Marshal(r)
	if second, _ := json.Marshal(run(t, s, 5000, 1)); ships == 0 || !r.Sampled || string(first) != string(second) {
		t.Errorf("got %.500s, and on one thread %.500s", first, second)
	}
}

func TestBadRanges(t *testing.T) {
	for _, ends := range [][2]string{{"B36/S23", "B3/S23"}, {"B/S", "B03/S23"}, {"B2/S34H", DefaultTo}, {"/2/3", DefaultTo}, {"B3/S23:T9,9", DefaultTo}, {"", DefaultTo}} {
		s := spaceOf(t, "3o!")
		s.From, s.To = ends[0], ends[1]
		if s.Validate() == nil {
			t.Errorf("%v is taken", ends)
		}
	}
}
