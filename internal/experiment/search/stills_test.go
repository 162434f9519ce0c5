package search

import (
	"maps"
	"slices"
	"testing"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/rule"
)

func TestStillLifesMatchThePublishedCounts(t *testing.T) {
	for pseudo, counts := range map[bool][]int{false: {0, 0, 0, 2, 1, 5, 4, 9, 10, 25, 46, 121}, true: {0, 0, 0, 0, 0, 0, 0, 1, 1, 7, 16, 55}} {
		for i, want := range counts {
			if codes, complete, err := StillLifes(t.Context(), StillOptions{Cells: i + 1, Pseudo: pseudo}); len(codes) != want || !complete || err != nil {
				t.Errorf("%d cells, pseudo %v: got %d, want %d (%v, %v)", i+1, pseudo, len(codes), want, complete, err)
			}
		}
	}
}

// clumps returns every shape in which each cell is within two of another, without any pruning.
func clumps(cells int) []geometry.Cells {
	if cells == 1 {
		return []geometry.Cells{{{}}}
	}
	var all []geometry.Cells
	for _, smaller := range clumps(cells - 1) {
		for cell := range boxAround(smaller).grown(2).cells {
			if !smaller.Has(cell) && areNear([2]geometry.Cells{smaller, {cell}}) {
				all = append(all, geometry.Sorted(append(slices.Clone(smaller), cell)).AtOrigin())
			}
		}
	}
	slices.SortFunc(all, func(a, b geometry.Cells) int { return slices.CompareFunc(a, b, geometry.Compare) })
	return slices.CompactFunc(all, slices.Equal)
}

func TestStillLifesAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	const cells = 5
	shapes := clumps(cells)
	for _, r := range []*rule.Rule{rule.MustParse("B3/S012"), rule.MustParse("B2/S012V"), rule.MustParse("B3/S12H"), rule.MustParse("B2c3/S1e23-a"), lopsided()} {
		classifier, want := objects.NewClassifier(r, 0), map[bool]map[string]bool{false: {}, true: {}}
		for _, shape := range shapes {
			if m := classifier.Follow(shape, 1); m != nil && !m.Moves() && classifier.Interlocks(m) {
				want[len(classifier.Split(m)) > 1][m.Code()] = true
			}
		}
		for pseudo, want := range want {
			got, _, err := StillLifes(t.Context(), StillOptions{Cells: cells, Rule: r, Pseudo: pseudo})
			if err != nil || !slices.Equal(got, slices.Sorted(maps.Keys(want))) || len(got) == 0 && !pseudo {
				t.Errorf("%v, pseudo %v: got %v, want %v (%v)", r, pseudo, got, want, err)
			}
		}
	}
}

func BenchmarkStillLifes(b *testing.B) {
	for b.Loop() {
		if _, _, err := StillLifes(b.Context(), StillOptions{Cells: 16}); err != nil {
			b.Fatal(err)
		}
	}
}
