package search

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/rule"
)

// everyCode runs all the patterns in a box, and returns the apgcodes of those that meet the options.
func everyCode(o SATOptions, v geometry.Velocity) []string {
	b, classifier, codes := box{width: o.Width, height: o.Height}, objects.NewClassifier(o.Rule, 0), map[string]bool{}
	for cells := range b.subsets {
		m := classifier.Follow(cells, int64(v.Period))
		if m == nil || m.Period != int64(v.Period) || len(cells) < o.MinPopulation || len(cells) > cmp.Or(o.MaxPopulation, len(cells)) {
			continue
		}
		x, y := int(max(m.Shift.X, -m.Shift.X)), int(max(m.Shift.Y, -m.Shift.Y))
		breaksOut := slices.ContainsFunc(append(m.Phases, cells.Moved(m.Shift)), func(phase geometry.Cells) bool { return !b.holds(phase) || !o.Symmetry.allows(b, phase) })
		if max(x, y) == v.Far && min(x, y) == v.Near && !breaksOut {
			codes[m.Code()] = true
		}
	}
	return slices.Sorted(maps.Keys(codes))
}

func TestPeriodicAgreesWithBruteForce(t *testing.T) {
	for _, c := range []struct {
		rule, symmetry string
		width, height  int
		velocity       geometry.Velocity
		low, high      int
		finds          int
	}{
		{"B3/S23", "C1", 4, 4, geometry.Velocity{Period: 2}, 0, 0, 4},
		{"B3/S23", "C1", 4, 3, geometry.Velocity{Period: 4}, 0, 0, 0}, // the blinker does not count
		{"B3/S23", "C1", 4, 4, geometry.Velocity{Period: 2}, 7, 8, 1},
		{"B3/S23", "D2", 4, 4, geometry.Velocity{Period: 2}, 0, 0, 1},
		{"B3/S23", "C1", 4, 4, geometry.Velocity{Far: 1, Near: 1, Period: 4}, 0, 0, 1},
		{"B3/S23", "C1", 3, 4, geometry.Velocity{Far: 1, Near: 1, Period: 4}, 0, 0, 0}, // no room to travel
		{"B2/S", "C1", 3, 4, geometry.Velocity{Far: 1, Near: 0, Period: 1}, 0, 0, 1},
		{"B2/S", "mirror", 4, 3, geometry.Velocity{Far: 1, Near: 0, Period: 1}, 0, 0, 1},
		{"B2/S", "left-right", 4, 4, geometry.Velocity{Far: 1, Near: 0, Period: 1}, 0, 4, 2},
		{"B3/S23", "top-bottom", 5, 3, geometry.Velocity{Period: 2}, 0, 0, 1},
		{"B2/S", "C1", 4, 4, geometry.Velocity{Far: 2, Near: 0, Period: 2}, 0, 0, 0}, // nor does a ship of half the period
		{"B2/S34H", "C1", 3, 4, geometry.Velocity{Period: 2}, 0, 4, 4},
		{"B2/S", "C2", 4, 4, geometry.Velocity{Period: 2}, 0, 0, 1},
		{"B026/S1", "C1", 3, 4, geometry.Velocity{Period: 2}, 0, 0, 1},
		{"", "C1", 4, 3, geometry.Velocity{Period: 1}, 0, 4, 1},
		{"", "D2", 3, 3, geometry.Velocity{Period: 1}, 0, 0, 3},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			o := SATOptions{
				Rule: lopsided(), Width: c.width, Height: c.height, Symmetry: must(ParseSymmetry(c.symmetry)),
				MinPopulation: c.low, MaxPopulation: c.high, Count: 100,
			}
			if c.rule != "" {
				o.Rule = rule.MustParse(c.rule)
			}
			a, classifier := must(Periodic(t.Context(), o, c.velocity)), objects.NewClassifier(o.Rule, 0)
			var got []string
			for _, p := range a.Finds {
				code := classifier.Follow(geometry.List(p.Pattern.Cells), int64(c.velocity.Period)).Code()
				if p.Apgcode != code {
					t.Errorf("%s is given as %s", code, p.Apgcode)
				}
				got = append(got, code)
			}
			slices.Sort(got)
			if want := everyCode(o, c.velocity); !a.Complete || !slices.Equal(got, want) || len(got) != c.finds {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

func TestOscillatorsOnBoardsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	boards := []string{"B3/S23:P3,3", "B3/S23:T4,3", "B3/S23:K4*,2", "B2/S3:C3,3", "B3/S23:T3+1,3"}
	for i, text := range slices.Concat(boards, boards) {
		o := SATOptions{Rule: rule.MustParse(text), Count: 100, alwaysSolve: i < len(boards)}
		base := must(newSATSearch(o))
		board := base.board
		for period := 2; period <= 3; period++ {
			a := must(Periodic(t.Context(), o, geometry.Velocity{Period: period}))
			s := periodicSearch{satSearch: base, box: board, Velocity: geometry.Velocity{Period: period}}
			covered := map[string]int{}
			for i, p := range a.Finds {
				for image := range s.equivalents(Find{phases: must(simulate(o.Rule, geometry.List(p.Pattern.Cells), period))}) {
					if earlier := cmp.Or(covered[fmt.Sprint(image)], i+1); earlier != i+1 {
						t.Errorf("%s: finds %d and %d are the same", text, earlier, i+1)
					}
					covered[fmt.Sprint(image)] = i + 1
				}
			}
			for cells := range board.subsets {
				now, age := plainStep(o.Rule, cells), 1
				for ; age <= period && !slices.Equal(now, cells); age++ {
					now = plainStep(o.Rule, now)
				}
				if (age == period) != (covered[fmt.Sprint(cells)] > 0) {
					t.Fatalf("%s, period %d: it is wrong about %v", text, period, cells)
				}
			}
		}
	}
}

// A solver would not prove that there is no period of 30.
func TestSmallBoardsNeedNoSolver(t *testing.T) {
	t.Parallel()
	for period, want := range map[int]Outcome{2: Found, 3: None, 4: Found, 5: None, 8: Found, 30: None} {
		if r := must(Periodic(t.Context(), SATOptions{Rule: rule.MustParse("B3/S23:T4,4")}, geometry.Velocity{Period: period})); r.Outcome() != want {
			t.Errorf("period %d: got %s", period, r.Outcome())
		}
	}
}

func TestEnumerationAgreesWithTheSolver(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"B3/S23:T4,4", "B026/S1:P3,3", "B2/S34H:P3,3"} {
		for _, symmetry := range []string{"C1", "D2"} {
			o := SATOptions{Rule: rule.MustParse(text), Symmetry: must(ParseSymmetry(symmetry)), MinPopulation: 3, MaxPopulation: 4, Count: 100}
			enumerated := must(Periodic(t.Context(), o, geometry.Velocity{Period: 2}))
			o.alwaysSolve = true
			if solved := must(Periodic(t.Context(), o, geometry.Velocity{Period: 2})); len(solved.Finds) != len(enumerated.Finds) || !enumerated.Complete {
				t.Errorf("%s, %s: %d finds, and %d by the solver", text, symmetry, len(enumerated.Finds), len(solved.Finds))
			}
		}
	}
}

func TestALargeBoxIsSearchedBySmallerOnesFirst(t *testing.T) {
	t.Parallel()
	base := must(newSATSearch(SATOptions{Symmetry: must(ParseSymmetry("C2"))}))
	s := periodicSearch{satSearch: base, box: box{width: 13, height: 10}, Velocity: geometry.Velocity{Period: 2}}
	shortcuts := s.shortcuts(must(s.cases())[0].unknowns())
	for _, c := range shortcuts {
		if 2*c.corner.X+int64(c.width) != 13 || 2*c.corner.Y+int64(c.height) != 10 {
			t.Errorf("%v at %v has another centre", c.box, c.corner)
		}
	}
	a := must(Periodic(t.Context(), SATOptions{Width: 7, Height: 7, Count: 6, MaxPopulation: 6}, geometry.Velocity{Period: 2}))
	codes := map[string]bool{}
	for _, p := range a.Finds {
		codes[objects.NewClassifier(nil, 0).Follow(geometry.List(p.Pattern.Cells), 2).Code()] = true
	}
	if len(shortcuts) == 0 || len(codes) != 6 {
		t.Errorf("%d shortcuts, and the finds %v", len(shortcuts), codes)
	}
}

func TestAProblemTooLargeIsRefused(t *testing.T) {
	_, err := Periodic(t.Context(), SATOptions{Width: 2e9, Height: 2e9}, geometry.Velocity{Period: 1e6})
	if !errors.Is(err, budget.ErrExceeded) {
		t.Errorf("got %v", err)
	}
}
