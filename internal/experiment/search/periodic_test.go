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

// everyCode runs all the patterns in a box, and returns the apgcodes of those that answer a question.
func everyCode(q Question, v Velocity) []string {
	b, classifier, codes := box{width: q.Width, height: q.Height}, objects.NewClassifier(q.Rule, 0), map[string]bool{}
	for cells := range b.subsets {
		m := classifier.Follow(cells, int64(v.Period))
		if m == nil || m.Period != int64(v.Period) || len(cells) < q.MinPopulation || len(cells) > q.mostCells() {
			continue
		}
		x, y := int(max(m.Shift.X, -m.Shift.X)), int(max(m.Shift.Y, -m.Shift.Y))
		breaksOut := slices.ContainsFunc(append(m.Phases, cells.Moved(m.Shift)), func(phase geometry.Cells) bool { return !b.holds(phase) || !q.Symmetry.allows(b, phase) })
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
		velocity       Velocity
		least, most    int
		finds          int
	}{
		{"B3/S23", "C1", 4, 4, Velocity{Period: 2}, 0, 0, 4},
		{"B3/S23", "C1", 4, 3, Velocity{Period: 4}, 0, 0, 0}, // the blinker does not count
		{"B3/S23", "C1", 4, 4, Velocity{Period: 2}, 7, 8, 1},
		{"B3/S23", "D2", 4, 4, Velocity{Period: 2}, 0, 0, 1},
		{"B3/S23", "C1", 4, 4, Velocity{1, 1, 4}, 0, 0, 1},
		{"B3/S23", "C1", 3, 4, Velocity{1, 1, 4}, 0, 0, 0}, // no room to travel
		{"B2/S", "C1", 3, 4, Velocity{1, 0, 1}, 0, 0, 1},
		{"B2/S", "mirror", 4, 3, Velocity{1, 0, 1}, 0, 0, 1},
		{"B2/S", "C1", 4, 4, Velocity{2, 0, 2}, 0, 0, 0}, // nor does a ship of half the period
		{"B2/S34H", "C1", 3, 4, Velocity{Period: 2}, 0, 4, 4},
		{"B2/S", "C2", 4, 4, Velocity{Period: 2}, 0, 0, 1},
		{"B026/S1", "C1", 3, 4, Velocity{Period: 2}, 0, 0, 1},
		{"", "C1", 4, 3, Velocity{Period: 1}, 0, 4, 1},
		{"", "D2", 3, 3, Velocity{Period: 1}, 0, 0, 3},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			q := Question{
				Rule: lopsided(), Width: c.width, Height: c.height, Symmetry: must(ParseSymmetry(c.symmetry)),
				MinPopulation: c.least, MaxPopulation: c.most, Count: 100, Solver: embedded,
			}
			if c.rule != "" {
				q.Rule = rule.MustParse(c.rule)
			}
			a, classifier := must(Periodic(t.Context(), q, c.velocity)), objects.NewClassifier(q.Rule, 0)
			var got []string
			for _, p := range a.Finds {
				got = append(got, classifier.Follow(geometry.List(p.Cells), int64(c.velocity.Period)).Code())
			}
			slices.Sort(got)
			if want := everyCode(q, c.velocity); !a.Complete || !slices.Equal(got, want) || len(got) != c.finds {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

func TestOscillatorsOnBoardsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"B3/S23:P3,3", "B3/S23:T4,3", "B3/S23:K4*,2", "B2/S3:C3,3", "B3/S23:T3+1,3"} {
		q := Question{Rule: rule.MustParse(text), Count: 100, Solver: embedded}
		board, _ := q.board()
		for period := 2; period <= 3; period++ {
			a, s := must(Periodic(t.Context(), q, Velocity{Period: period})), periodic{Question: q, box: board, bounded: true, period: period, stride: 1, turns: square}
			covered := map[string]int{}
			for i, p := range a.Finds {
				for image := range s.same(find{phases: must(history(q.Rule, geometry.List(p.Cells), period))}) {
					if earlier := cmp.Or(covered[fmt.Sprint(image)], i+1); earlier != i+1 {
						t.Errorf("%s: finds %d and %d are the same", text, earlier, i+1)
					}
					covered[fmt.Sprint(image)] = i + 1
				}
			}
			for cells := range board.subsets {
				now, age := plainStep(q.Rule, cells), 1
				for ; age <= period && !slices.Equal(now, cells); age++ {
					now = plainStep(q.Rule, now)
				}
				if (age == period) != (covered[fmt.Sprint(cells)] > 0) {
					t.Fatalf("%s, period %d: it is wrong about %v", text, period, cells)
				}
			}
		}
	}
}

func TestALargeBoxIsSearchedBySmallerOnesFirst(t *testing.T) {
	t.Parallel()
	s := periodic{Question: Question{Symmetry: must(ParseSymmetry("C2"))}, box: box{width: 13, height: 10}, period: 2, turns: square}
	shortCuts := s.shortCuts(Velocity{Period: 2}, must(s.courses(Velocity{Period: 2})))
	for _, a := range shortCuts {
		if c := a.(*course); 2*c.corner.X+int64(c.width) != 13 || 2*c.corner.Y+int64(c.height) != 10 {
			t.Errorf("%v at %v has another centre", c.box, c.corner)
		}
	}
	a := must(Periodic(t.Context(), Question{Width: 7, Height: 7, Count: 6, MaxPopulation: 6, Solver: embedded}, Velocity{Period: 2}))
	codes := map[string]bool{}
	for _, p := range a.Finds {
		codes[objects.NewClassifier(nil, 0).Follow(geometry.List(p.Cells), 2).Code()] = true
	}
	if len(shortCuts) == 0 || len(codes) != 6 {
		t.Errorf("%d short cuts, and the finds %v", len(shortCuts), codes)
	}
}

func TestAProblemTooLargeIsRefused(t *testing.T) {
	_, err := Periodic(t.Context(), Question{Width: 2e9, Height: 2e9, Solver: embedded}, Velocity{Period: 1e6})
	if !errors.Is(err, budget.ErrExceeded) {
		t.Errorf("got %v", err)
	}
}
