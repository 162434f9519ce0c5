package search

import (
	"errors"
	"slices"
	"testing"

	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/rule"
)

func TestAStatorLosesWhatItDoesNotNeed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rule, oscillator, symmetry string
		least, finds               int
	}{
		{"B3/S23", "3o3b2o$6b2o!", "C1", 3, 1},                        // a blinker and a block
		{"B3/S23:T10,8", "3o3b2o$6b2o!", "C1", 3, 1},                  // the same on a board
		{"B3/S23", "2o$o$3bo$2b2o!", "C2", 6, 1},                      // the beacon
		{"B3/S23", "bo$obo$bo2bo$4b2o2$6b2o$6bobo$7b2o!", "C1", 0, 0}, // no oscillator
	} {
		o := SATOptions{Rule: rule.MustParse(c.rule), Symmetry: must(ParseSymmetry(c.symmetry)), Count: 10}
		cells := geometry.List(cellsOf(c.oscillator)).Moved(o.Rule.Grid().Corner())
		r, err := Stator(t.Context(), o, patternOf(o.Rule, cells).Cells, 1)
		if _, refused := errors.AsType[OptionsError](err); refused && c.finds == 0 {
			continue
		}
		if err != nil || !r.Minimal || !r.Complete || len(r.Finds) != c.finds || r.Finds[0].Population() != c.least || r.Period != 2 {
			t.Errorf("%v: got %+v, %v", c, r, err)
		}
	}
}

func TestTheSmallestEaterOfGlidersIsTheFishhook(t *testing.T) {
	t.Parallel()
	glider, fishhook := cellsOf("bo$2bo$3o!"), geometry.List(cellsOf("2o$obo$2bo$2b2o!"))
	bounds := EaterBounds{Generations: 14, Margin: 2}
	r := must(Eater(t.Context(), SATOptions{Width: 5, Height: 4, Minimise: true, Count: 10}, glider, bounds))
	isFishhook := func(f Find) bool { return slices.Equal(f.phases[0].AtOrigin(), fishhook) }
	if !r.Minimal || !r.Complete || len(r.Finds) != 2 || !slices.ContainsFunc(r.Finds, isFishhook) { // the other is its mirror image
		t.Fatalf("got %+v", r)
	}
	for _, f := range r.Finds {
		phases := must(simulate(nil, geometry.List(f.Pattern.Cells), f.Generations))
		if len(phases[0]) != 12 || !slices.Equal(phases[f.Generations], f.phases[0]) {
			t.Errorf("it goes through %v", phases)
		}
	}
	if r := must(Eater(t.Context(), SATOptions{Width: 3, Height: 3}, glider, bounds)); r.Outcome() != None {
		t.Errorf("in 3x3: got %+v", r)
	}
}

func TestABlockEatsABeehive(t *testing.T) {
	t.Parallel()
	r := must(Eater(t.Context(), SATOptions{Width: 2, Height: 2}, cellsOf("b2o$o2bo$b2o!"), EaterBounds{Generations: 10, Margin: 2}))
	if len(r.Finds) != 1 || r.Finds[0].Generations != 7 {
		t.Errorf("got %+v", r)
	}
}
