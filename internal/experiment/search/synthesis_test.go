package search

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"lifelab.example/life/catalog"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func synthesise(t *testing.T, name string, o SynthesisOptions) (catalog.Entry, Syntheses) {
	t.Helper()
	entry, _ := catalog.Find(name)
	p, err := entry.Pattern()
	if err != nil {
		t.Fatal(name, err)
	}
	o.Target = p.Cells
	found, err := Synthesise(t.Context(), o)
	if err != nil {
		t.Fatal(name, err)
	}
	return entry, found
}

// checkSynthesis checks, apart from the search, that a find is gliders that leave an object.
func checkSynthesis(t *testing.T, s Synthesis, gliders int, apgcode string) {
	t.Helper()
	if got := s.Pattern.Cells.Population().Int64(); got != int64(5*gliders) {
		t.Errorf("%s: it has %d cells", apgcode, got)
	}
	phases, err := simulate(s.Pattern.Rule, geometry.List(s.Pattern.Cells), s.Generations)
	if err != nil {
		t.Fatal(err)
	}
	if v, err := identify.Pattern(t.Context(), patternOf(s.Pattern.Rule, phases[s.Generations])); err != nil || v.Apgcode != apgcode {
		t.Errorf("%s: it leaves %v (%v)", apgcode, v, err)
	}
}

func TestTwoGlidersCollideIn71Ways(t *testing.T) {
	for name, want := range map[string]int{"block": 6, "boat": 1, "beehive": 1, "loaf": 1, "pond": 2, "eater 1": 1, "blinker": 3, "tub": 0, "toad": 0} {
		entry, found := synthesise(t, name, SynthesisOptions{Gliders: 2})
		if len(found.Finds) != want || found.Collisions != 71 || !found.Complete {
			t.Errorf("%s: %d of %d, complete %v", name, len(found.Finds), found.Collisions, found.Complete)
		}
		for _, s := range found.Finds {
			checkSynthesis(t, s, 2, entry.Apgcode())
		}
	}
}

func TestCollisionsThatHaveNotSettledProveNothing(t *testing.T) {
	for _, o := range []SynthesisOptions{{Gliders: 2, Generations: 1}, {Gliders: 2, Rule: rule.MustParse("B37/S23")}} {
		if _, found := synthesise(t, "tub", o); found.Outcome() != Timeout || found.Unsettled == 0 {
			t.Errorf("%+v: %s", o, found.Sentence(""))
		}
	}
}

func TestSynthesesAreTheSameOnOtherMachines(t *testing.T) {
	o := SynthesisOptions{Gliders: 3, Count: 3}
	_, want := synthesise(t, "tub", o)
	o.Runner = backwards[SynthesisJob]
	if _, got := synthesise(t, "tub", o); !reflect.DeepEqual(got.Finds, want.Finds) || got.Collisions != want.Collisions {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestADamagedSynthesisIsRefused(t *testing.T) {
	j := SynthesisJob{Version: tasksVersion, Rule: "B3/S23", Target: geometry.List(cellsOf("2o$2o!")), Gliders: 2, Generations: 9}
	wrong := must(json.Marshal(synthesisResult{Finds: []synthesisFind{{Cells: geometry.List(cellsOf("10o!")), Generations: 3}}}))
	for _, saved := range []string{`{"done":72}`, `{"done":-1}`, `{"unsettled":-1}`, `{"finds":[{}]}`, string(wrong)} {
		if _, err := j.NewPlan([]byte(saved)); err == nil {
			t.Errorf("%s was taken", saved)
		}
	}
}

func TestWhatThreeGlidersMake(t *testing.T) {
	names := []string{"tub", "ship", "barge", "long boat", "long barge", "very long boat", "mango", "hat", "paperclip", "half-bakery", "bi-pond",
		"beacon", "toad", "pulsar", "pentadecathlon", "LWSS", "MWSS", "HWSS"}
	if testing.Short() {
		names = names[:2]
	}
	for _, name := range names {
		entry, found := synthesise(t, name, SynthesisOptions{Gliders: 3, Count: 1})
		if len(found.Finds) != 1 {
			t.Fatalf("%s: none in %d", name, found.Collisions)
		}
		t.Log(name, found.Collisions)
		checkSynthesis(t, found.Finds[0], 3, entry.Apgcode())
	}
}

func TestFourGlidersWithAnyNumberOfThreads(t *testing.T) {
	entry, found := synthesise(t, "loaf", SynthesisOptions{Gliders: 4, Count: 3})
	if _, alone := synthesise(t, "loaf", SynthesisOptions{Limits: Limits{Threads: 1}, Gliders: 4, Count: 3}); len(found.Finds) != 3 || !reflect.DeepEqual(found.Finds, alone.Finds) || found.Collisions != alone.Collisions {
		t.Errorf("got %v, and on one thread %v", found, alone)
	}
	for _, s := range found.Finds {
		checkSynthesis(t, s, 4, entry.Apgcode())
	}
}

func TestSynthesesThatAreRefused(t *testing.T) {
	block := pattern.Cells(geometry.Cells{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}}.Tree())
	for _, o := range []SynthesisOptions{
		{Gliders: 1, Target: block}, {Gliders: 5, Target: block}, {Gliders: 2}, {Gliders: 2, Target: block.With(100, 0, 1)},
		{Gliders: 2, Target: block, Rule: rule.MustParse("Seeds")}, {Gliders: 2, Target: block, Rule: rule.MustParse("B3/S23:T40,40")},
		{Gliders: 2, Target: block, Rule: rule.MustParse("Star Wars")},
	} {
		if _, err := Synthesise(t.Context(), o); !errors.As(err, new(OptionsError)) {
			t.Errorf("%+v: got %v", o, err)
		}
	}
}
