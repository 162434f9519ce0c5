package search

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/rule"
)

func lifeOn(edges grid.Edges, width, height int) *rule.Rule {
	return rule.Life().WithGrid(must(grid.New(edges, int64(width), int64(height))))
}

func TestDensestMatchesThePublishedValues(t *testing.T) {
	for edges, values := range map[grid.Edges][]int{grid.Open: {0, 4, 6, 8, 16, 18, 28, 36, 43, 54}, grid.Dead: {0, 4, 6, 12, 16, 24, 30}} {
		for i, want := range values {
			got := must(Densest(t.Context(), DensestOptions{Width: i + 1, Height: i + 1, Rule: lifeOn(edges, i+1, i+1)}))
			if got.Population != want || got.UpperBound != want || !got.Proved || got.Pattern.Cells.Population().Int64() != int64(want) {
				t.Errorf("%d, with edges %v: got %+v, want %d", i+1, edges, got, want)
			}
		}
	}
}

// stillOnes returns every still life that a board holds.
func stillOnes(r *rule.Rule, b box) (all []geometry.Cells) {
	classifier := objects.NewClassifier(r, 0)
	for cells := range b.subsets {
		if r.Grid().Bounded() && slices.Equal(plainStep(r, cells), cells) || !r.Grid().Bounded() && slices.Equal(classifier.Step(cells, 0), cells) {
			all = append(all, cells)
		}
	}
	return all
}

func TestDensestAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	rules := []*rule.Rule{rule.Life(), rule.MustParse("B3678/S34678"), rule.MustParse("B2/S013V"), rule.MustParse("B2o/S2m34H"), rule.MustParse("B3/S12-a"), lopsided()}
	for _, r := range rules {
		for _, edges := range []grid.Edges{grid.Open, grid.Dead, grid.Torus} {
			for _, size := range [][2]int{{1, 6}, {5, 2}, {3, 3}, {3, 4}} {
				r, b := r.WithGrid(must(grid.New(edges, int64(size[0]), int64(size[1])))), box{point(-size[0]/2, -size[1]/2), size[0], size[1]}
				all := stillOnes(r, b)
				for _, name := range []string{"C1", "C2", "D2"} {
					symmetry, want := must(ParseSymmetry(name)), 0
					for _, cells := range all {
						if symmetry.allows(b, cells) {
							want = max(want, len(cells))
						}
					}
					got := must(Densest(t.Context(), DensestOptions{Width: b.width, Height: b.height, Rule: r, Symmetry: symmetry}))
					if cells := geometry.List(got.Pattern.Cells); len(cells) != want || got.UpperBound != want || !b.holds(cells) || !symmetry.allows(b, cells) {
						t.Errorf("%v in %v, %s: got %+v, want %d", r, b, name, got, want)
					}
				}
			}
		}
	}
}

func TestDensestIsTheSameOnAnyThreads(t *testing.T) {
	one := must(Densest(t.Context(), DensestOptions{Rule: lifeOn(grid.Torus, 9, 7), Threads: 1}))
	many := must(Densest(t.Context(), DensestOptions{Rule: lifeOn(grid.Torus, 9, 7), Threads: 8}))
	if !slices.Equal(geometry.List(one.Pattern.Cells), geometry.List(many.Pattern.Cells)) {
		t.Error("the boards differ")
	}
}

// These boards are too wide for one beam, so tiling and refilling bands must fill them.
func TestDensestImprovesALargeBoardUntilItIsStopped(t *testing.T) {
	t.Parallel()
	for _, o := range []DensestOptions{{Width: 70, Height: 60, Rule: lifeOn(grid.Dead, 70, 60)}, {Width: 37, Height: 17, Rule: lifeOn(grid.Torus, 37, 17)}} {
		ctx, stop := context.WithCancel(t.Context())
		last := DensestResult{UpperBound: o.Width * o.Height}
		o.Improved = func(now DensestResult) {
			if now.Population < last.Population || now.UpperBound > last.UpperBound {
				t.Errorf("%+v follows %+v", now, last)
			}
			last = now
			if 100*now.Population > 45*o.Width*o.Height {
				stop()
			}
		}
		if got := must(Densest(ctx, o)); got.Population != last.Population || got.Proved || got.UpperBound < o.Width*o.Height/2-2 {
			t.Errorf("got %+v, after %+v", got, last)
		}
		stop()
	}
}

func BenchmarkDensest(b *testing.B) {
	for _, n := range []int{9, 10, 20, 24} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				must(Densest(b.Context(), DensestOptions{Width: n, Height: n}))
			}
		})
	}
}
