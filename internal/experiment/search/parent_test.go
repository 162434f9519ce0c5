package search

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/rule"
)

func TestParentsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rule     *rule.Rule
		target   string
		maxCells int
	}{
		{rule.Life(), "xq4_153", 0}, {rule.Life(), "3o!", 4}, {rule.MustParse("B2/S34H"), "o$2bo!", 0}, {lopsided(), "2o$o!", 4},
		{rule.MustParse("B026/S1"), "3o$3o$3o!", 0}, {rule.MustParse("B3/S23:T4,3"), "2o$2o!", 4}, {rule.MustParse("B3/S23:K4*,3"), "o!", 0},
	} {
		o := SATOptions{Rule: c.rule, Width: 4, Height: 3, MaxPopulation: c.maxCells, Count: 1000}
		target := cellsOf(c.target)
		a, classifier := must(Parent(t.Context(), o, target, 0, 1)), objects.NewClassifier(c.rule, 0)
		var got, want []string
		for _, p := range a.Finds {
			got = append(got, fmt.Sprint(geometry.List(p.Pattern.Cells)))
		}
		for cells := range (box{point(int(a.Box.X.Int64()), int(a.Box.Y.Int64())), 4, 3}).subsets {
			next := classifier.Step(cells, 0)
			if c.rule.Grid().Bounded() {
				next = plainStep(c.rule, cells)
			}
			if len(cells) <= cmp.Or(o.MaxPopulation, len(cells)) && slices.Equal(next, geometry.List(target)) {
				want = append(want, fmt.Sprint(cells))
			}
		}
		slices.Sort(got)
		slices.Sort(want)
		if !a.Complete || len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s under %v: got %v, want %v", c.target, c.rule, got, want)
		}
	}
}

func TestAncestorsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	for _, r := range []*rule.Rule{rule.Life(), lopsided(), rule.MustParse("B026/S1"), rule.MustParse("B3/S23:T4,3")} {
		classifier := objects.NewClassifier(r, 0)
		later := func(cells geometry.Cells) geometry.Cells {
			for generation := range int64(3) {
				if r.Grid().Bounded() {
					cells = plainStep(r, cells)
				} else {
					cells = classifier.Step(cells, generation)
				}
			}
			return cells
		}
		target := later(geometry.List(cellsOf("2o$2o!")))
		o := SATOptions{Rule: r, Width: 4, Height: 3, Count: 1000}
		all := must(Parent(t.Context(), o, patternOf(r, target).Cells, 0, 3))
		var want []int
		for cells := range (box{point(int(all.Box.X.Int64()), int(all.Box.Y.Int64())), 4, 3}).subsets {
			if slices.Equal(later(cells), target) {
				want = append(want, len(cells))
			}
		}
		o.Count, o.Minimise = 1, true
		least := must(Parent(t.Context(), o, patternOf(r, target).Cells, 0, 3))
		if !all.Complete || len(all.Finds) != len(want) || !least.Minimal || least.Finds[0].Population() != slices.Min(want) {
			t.Errorf("%v: got %d and %+v, want the populations %v", r, len(all.Finds), least, want)
		}
	}
}

func TestDistantAncestors(t *testing.T) {
	t.Parallel()
	for target, generations := range map[string]int{"bo$2bo$3o!": 9, "2o$2o!": 50, "b2o$2o$bo!": 5} {
		s, p, err := poseParent(SATOptions{}, cellsOf(target), DefaultMargin, generations)
		if err := cmp.Or(err, giveAncestor(t.Context(), &p)); err != nil || len(p.finds) != 1 {
			t.Fatalf("%s: got %v, %v", target, p.finds, err)
		}
		phases := must(simulate(nil, p.finds[0].phases[0], generations))
		if !s.box.holds(phases[0]) || !slices.Equal(phases[generations], geometry.List(cellsOf(target))) {
			t.Errorf("%s: got %v", target, phases[0])
		}
	}
}

func TestAGardenOfEdenHasNoParentAtAll(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		rule, target string
		maxCells     int
		outcome      Outcome
		eden         bool
	}{
		{"B/S8", "obo!", 0, None, true},                // the cell between them would have survived too,
		{"B/S8", "o!", 0, Found, false},                // but one is all that is left of a square
		{"B/S8", "o!", 8, None, false},                 // which is too large here
		{"B1357/S1357", "o!", 0, None, false},          // it has parents, which are all infinite
		{"B3/S23:P3,1", "o!", 0, Found, false},         // the middle of three
		{"B3/S23:P2,1", "o!", 0, None, true},           // but not of two
		{"B3/S23", "x = 0, y = 0\n!", 1, Found, false}, // the empty pattern is no answer
	} {
		a := must(Parent(t.Context(), SATOptions{Rule: rule.MustParse(c.rule), MaxPopulation: c.maxCells}, cellsOf(c.target), 1, 1))
		if a.Outcome() != c.outcome || a.GardenOfEden != c.eden {
			t.Errorf("%v: got %+v", c, a)
		}
	}
}
