package experiment

import (
	"context"
	"encoding/json"
	"iter"
	"strings"
	"testing"

	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/pattern"
)

// A rule in which each cell goes from state 1 to 2 and stays there, so that a soup's density never changes.
const lastingTable = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n" +
	"var a={0,1,2}\nvar b={0,1,2}\nvar c={0,1,2}\nvar d={0,1,2}\n1,a,b,c,d,2\n"

func TestASweepUnderAnEmbeddedRule(t *testing.T) {
	for file, lasts := range map[string]bool{
		"x = 1, y = 1, rule = Lasting\nA!\n@RULE Lasting\n" + lastingTable:         true,
		"x = 1, y = 1, rule = LifeHistory\nA!\n@RULE LifeHistory\n" + lastingTable: true, // the section wins over the notation
		"x = 1, y = 1, rule = B/S\no!\n@RULE B/S\n@COLORS\n1 255 0 0\n":            false,
	} {
		board, err := pattern.Parse(file)
		if err != nil {
			t.Fatal(err)
		}
		run, _, err := Prepare("sweep", &job.Form{Fields: map[string]string{"size": "32", "runs": "1"}, Board: board})
		if err != nil {
			t.Fatalf("%v: %v", board.Rule, err)
		}
		// The settings alone must do, as on another machine.
		elsewhere := func(ctx context.Context, j job.Job, batches iter.Seq[job.Batch], collect func(job.Batch, job.Result) error) error {
			settings, _ := json.Marshal(j)
			parsed, err := ParseJob("sweep", settings)
			if err != nil {
				return err
			}
			return job.Local{}.Run(ctx, parsed, batches, collect)
		}
		report, err := run(t.Context(), job.Env{Runner: elsewhere})
		if err != nil {
			t.Fatal(err)
		}
		points := report.Summary(true).Points
		if last := points[len(points)-1]; last.Density != 0.95 || lasts && last.Final < 0.9 || !lasts && last.Final != 0 {
			t.Errorf("%v: got %+v", board.Rule, last)
		}
	}
}

func TestSettingsAreChecked(t *testing.T) {
	for _, c := range [][3]string{
		{"identify", `{}`, "not a kind of job"},
		{"census", `{"rule":"B3/S23","seed":"a","symmetry":"C1","generations":9,"colour":1}`, "colour"},
		{"census", `{"rule":"B3/S23","seed":"a","symmetry":"C9","generations":9}`, "symmetry"},
		{"sweep", `{"generations":9}`, "has 0"},
	} {
		if _, err := ParseJob(c[0], []byte(c[1])); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%v: got %v", c, err)
		}
	}
}

func TestTwoQueenBeesMakeAGun(t *testing.T) {
	fields := map[string]string{"first": "queen bee", "second": "queen-bee", "seconds": "600"}
	run, _, err := Prepare("gun", &job.Form{Fields: fields, Board: &pattern.Pattern{}})
	if err != nil {
		t.Fatal(err)
	}
	report, err := run(t.Context(), job.Env{})
	if err != nil {
		t.Fatal(err)
	}
	if s := report.Summary(true); len(s.Cards) != 1 || s.Cards[0].Period != 30 {
		t.Errorf("got %+v", s)
	}
}

func TestAnExperimentIsNotRepeatedUnderAnotherRuleOfItsName(t *testing.T) {
	prepare := func(fields map[string]string, states string) (*job.Recipe, error) {
		board, err := pattern.Parse("x = 1, y = 1, rule = Mine\nA!\n@RULE Mine\n@TABLE\nn_states:" + states + "\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n")
		if err != nil {
			t.Fatal(err)
		}
		_, recipe, err := Prepare("sweep", &job.Form{Fields: fields, Board: board})
		return recipe, err
	}
	recipe, err := prepare(map[string]string{"size": "8", "runs": "1"}, "3")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := prepare(recipe.Fields, "3"); err != nil {
		t.Error("under the same rule:", err)
	}
	if _, err := prepare(recipe.Fields, "4"); err == nil {
		t.Error("it ran under another rule")
	}
}
