package search

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/search/rows"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

func shipOptions(t *testing.T, ruleText, velocity string, width int, symmetry ShipSymmetry) ShipOptions {
	t.Helper()
	r, ruleErr := rule.Parse(ruleText)
	v, err := geometry.ParseVelocity(velocity)
	if err := errors.Join(ruleErr, err); err != nil {
		t.Fatal(err)
	}
	return ShipOptions{Rule: r, Velocity: v, Width: width, Symmetry: symmetry}
}

// The orthogonal outcomes without a glide are those of qfind too.
func TestShipsOfAnyLength(t *testing.T) {
	for _, c := range []struct {
		rule, velocity string
		width          int
		symmetry       ShipSymmetry
		want           string // the start of the find's name or code, or "" for none
	}{
		{"Life", "c/4d", 3, rows.Asymmetric, ""},
		{"Life", "c/4d", 4, rows.Asymmetric, "glider"},
		{"Life", "c/4d", 4, rows.Glide, "glider"},
		{"Life", "c/4d", 9, rows.Mirror, ""},
		{"Life", "c/4d", 13, rows.Gutter, "xq4_"},
		{"Life", "c/4d", 100, rows.Asymmetric, "glider"},
		{"Life", "2c/4", 4, rows.Glide, ""},
		{"Life", "2c/4", 5, rows.Glide, "lightweight"},
		{"Life", "2c/4", 0, "", "lightweight"},
		{"Life", "c/2", 0, "", "xq2_"},
		{"Life", "c/3", 0, rows.Gutter, "xq3_"},
		{"Life", "c/4", 6, rows.Asymmetric, ""},
		{"Life", "c/4", 11, rows.Mirror, ""},
		{"Life", "c/4", 13, rows.Mirror, "xq4_"},
		{"Life", "2c/7", 10, rows.Mirror, ""},
		{"Life", "(2,1)c/6", 6, rows.Asymmetric, ""},
		{"Life", "c", 9, rows.Asymmetric, ""},
		{"B2/S", "c", 4, rows.Mirror, "xq1_"},
		{"B3678/S34678", "2c/6", 7, rows.Mirror, ""},
	} {
		r, err := Ships(t.Context(), shipOptions(t, c.rule, c.velocity, c.width, c.symmetry))
		switch {
		case err != nil:
			t.Errorf("%v: %v", c, err)
		case c.want == "" && r.Outcome() != None || c.want != "" && (r.Outcome() != Found || r.Complete):
			t.Errorf("%v: %s", c, r.Sentence(""))
		case c.want != "" && !strings.HasPrefix(r.Finds[0].Name, c.want) && !strings.HasPrefix(r.Finds[0].Apgcode, c.want):
			t.Errorf("%v: found %s", c, r.Finds[0].Apgcode)
		}
	}
}

// shapeOf returns the velocity of a ship, the width of its band, and its symmetries about the middle of that.
func shapeOf(m *objects.Motion, minPeriod int) (v geometry.Velocity, width int, symmetries []ShipSymmetry) {
	turn := geometry.D8[slices.IndexFunc(geometry.D8, func(t geometry.Transform) bool {
		shift := t.Apply(m.Shift)
		return shift.Y <= shift.X && shift.X <= 0
	})]
	shift := turn.Apply(m.Shift)
	v = geometry.Velocity{Far: int(-shift.Y), Near: int(-shift.X), Period: int(m.Period)}
	var phases []geometry.Cells
	var across []int64 // how far each cell lies to the side of the line of travel, times v.Far
	for _, phase := range m.Phases {
		phases = append(phases, phase.Transformed(turn))
		for _, cell := range phases[len(phases)-1] {
			across = append(across, cell.X*int64(v.Far)-cell.Y*int64(v.Near))
		}
	}
	width = int(slices.Max(across)-slices.Min(across))/v.Far + 1
	symmetries = []ShipSymmetry{rows.Asymmetric}
	if v.Near != 0 && v.Near != v.Far {
		return v, width, symmetries
	}
	mirror := geometry.Transform{XX: -1, YY: 1}
	if v.Near != 0 {
		mirror = geometry.Transform{XY: 1, YX: 1}
	}
	if _, ok := phases[0].Transformed(mirror).ShiftTo(phases[0]); ok {
		symmetries = append(symmetries, rows.Mirror)
		if width%2 == 1 && !slices.Contains(across, (slices.Max(across)+slices.Min(across))/2) {
			symmetries = append(symmetries, rows.Gutter)
		}
	} else if _, ok := phases[0].Transformed(mirror).ShiftTo(phases[v.Period/2]); ok && v.Period%(2*minPeriod) == 0 {
		symmetries = append(symmetries, rows.Glide)
	}
	return v, width, symmetries
}

// These ships came of running small patterns in random rules: some strobe, or tell directions apart.
// The search must find a ship wherever one of them shows that there is one, and only such a ship.
func TestNoShipIsMissed(t *testing.T) {
	for line := range strings.Lines(string(must(os.ReadFile("testdata/ships.txt")))) {
		code, ruleText, _ := strings.Cut(strings.TrimSpace(line), " ")
		r := must(rule.Parse(ruleText))
		classifier, minPeriod := objects.NewClassifier(r, 0), law.Of(r).MinPeriod()
		v, width, symmetries := shapeOf(classifier.Follow(geometry.List(cellsOf(code)), 8), minPeriod)
		for _, symmetry := range symmetries {
			result, err := Ships(t.Context(), ShipOptions{Rule: r, Velocity: v, Width: width, Symmetry: symmetry})
			if err != nil && strings.Contains(err.Error(), "tells left from right") {
				continue
			} else if err != nil || result.Outcome() != Found {
				t.Fatalf("%s under %v, as %s: %v", code, r, symmetry, err)
			}
			found := classifier.Follow(geometry.List(result.Finds[0].Pattern.Cells), int64(v.Period))
			if gotV, gotWidth, got := shapeOf(found, minPeriod); gotV != v || gotWidth > width || !slices.Contains(got, symmetry) {
				t.Errorf("%s under %v: %s is at %v, %d wide, with %v", code, r, found.Code(), gotV, gotWidth, got)
			}
		}
	}
}

// A repeating middle that never ends must not keep a search from its own end.
func TestAShipSearchEndsDespiteWicks(t *testing.T) {
	r, err := Ships(t.Context(), shipOptions(t, "B2/S", "2c/2", 8, rows.Asymmetric))
	if err != nil || r.Outcome() != None {
		t.Errorf("got %v, %v", r, err)
	}
}

func TestADamagedShipSearchIsRefused(t *testing.T) {
	j := must(NewShipJob(shipOptions(t, "Life", "c/4", 6, rows.Asymmetric)))
	for _, saved := range []string{
		`{"band":99}`, `{"band":-1}`, `{"partial":{"band":99}}`, `{"ships":[{"cells":[{"X":0,"Y":0}]}]}`, `{"ships":[{}]}`,
		`{"frontier":{"parts":["AAUAAQE="]}}`, `{"frontier":{"parts":["AAEAAX8="]}}`, `{"frontier":{"parts":["gA=="]}}`, `{"frontier":{"work":-1}}`,
	} {
		if _, err := j.NewPlan([]byte(saved)); err == nil {
			t.Errorf("%s was taken", saved)
		}
	}
	batch := job.Batch{Count: 1, Input: must(j.NewPlan(nil)).Input(0)}
	for _, result := range []string{`{"left":"AAEAAQE="}`, `{"longest":{"start":99}}`, `{"ships":[{"rows":[64]}]}`, `{"work":-1}`} {
		if _, err := j.ParseResult(batch, []byte(result)); err == nil {
			t.Errorf("%s was taken", result)
		}
	}
}

// backwards is a runner that does the later batches first, and passes everything through JSON.
func backwards[J job.Job](ctx context.Context, j job.Job, batches iter.Seq[job.Batch], collect func(job.Batch, job.Result) error) error {
	var read J
	settings, _ := json.Marshal(j)
	if err := json.Unmarshal(settings, &read); err != nil {
		return err
	}
	all := slices.Collect(batches)
	slices.Reverse(all)
	return job.Local{}.Run(ctx, read, slices.Values(all), func(b job.Batch, result job.Result) error {
		data, _ := json.Marshal(result)
		result, err := j.ParseResult(b, data)
		if err != nil {
			return err
		}
		return collect(b, result)
	})
}

func TestShipsAreTheSameOnAnyMachines(t *testing.T) {
	var results []string
	for _, runner := range []job.Runner{job.Local{Threads: 1}.Run, job.Local{Threads: 4}.Run, backwards[ShipJob]} {
		o := shipOptions(t, "Life", "c/3", 18, rows.Mirror)
		o.Runner, o.Count = runner, 5
		r, err := Ships(t.Context(), o)
		if err != nil || len(r.Finds) != 5 {
			t.Fatal(r, err)
		}
		results = append(results, fmt.Sprint(r.Table(), r.Open))
	}
	if len(slices.Compact(results)) != 1 {
		t.Errorf("got %q", results)
	}
}

func TestAShipSearchStopsInTimeAndMemory(t *testing.T) {
	o := shipOptions(t, "Life", "c/7", 15, rows.Mirror)
	ctx, cancel := context.WithCancel(t.Context())
	o.Progress = func(sofar func() *ShipResult) {
		if sofar().Open > 50 {
			cancel()
		}
	}
	if r, err := Ships(ctx, o); err != nil || r.Outcome() != Timeout || r.Partial == nil {
		t.Errorf("got %v, %v", r, err)
	}
	o.Progress, o.MaxMemory = nil, 10_000
	if _, err := Ships(t.Context(), o); !errors.Is(err, budget.ErrExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestBadShipOptionsAreRefused(t *testing.T) {
	for want, o := range map[string]ShipOptions{
		"has no mirror":         shipOptions(t, "Life", "(2,1)c/6", 9, rows.Mirror),
		"a glide needs":         shipOptions(t, "Life", "c/4", 9, rows.Glide),
		"tells left from right": shipOptions(t, "B2/S34H", "c/4", 9, rows.Gutter),
		"every period is even":  shipOptions(t, "B03/S23", "c/3", 9, ""),
		"open edges":            shipOptions(t, "B3/S23:T20,20", "c/3", 9, ""),
		"two states":            shipOptions(t, "B2/S/3", "c", 9, ""),
		"period of up to":       shipOptions(t, "Life", "c/999", 9, ""),
		"fits a width of 2":     shipOptions(t, "Life", "c/3", 2, rows.Gutter),
		"not the symmetry":      shipOptions(t, "Life", "c/3", 9, "D8"),
	} {
		_, err := Ships(t.Context(), o)
		if _, ok := errors.AsType[OptionsError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
}
