package conformance

import (
	"context"
	"fmt"
	"testing"

	"lifelab.example/life/catalog"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// The values are the proved maxima for squares of side 1 to 30. They are the published ones
// (OEIS A055397), except that at four sizes some sources give one cell more:
//
//   - At 24, the linear programming bound is below 302.
//   - At 26 and 30 that bound allows 353 and 467, but only to a board none of whose windows
//     wastes anything, and a SAT solver shows that no such board exists.
//   - At 28, only this search rules out 407. Its proof takes minutes, so the test stops at 406.
//
// 24, 26 and 30 have also been checked with other programs; see docs/search.md.
func TestDensestStillLifes(t *testing.T) {
	corpus(t, "")
	proved := []int{0, 4, 6, 8, 16, 18, 28, 36, 43, 54, 64, 76, 90, 104, 119, 136, 152, 171, 190, 210, 232, 253, 276, 301, 326, 352, 379, 406, 437, 466}
	const slowToProve = 28
	for i, want := range proved {
		n := i + 1
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			got, err := search.Densest(ctx, search.DensestOptions{Width: n, Height: n, Threads: 1, Improved: func(best search.DensestResult) {
				if n == slowToProve && best.Population >= want {
					stop()
				}
			}})
			if err != nil || got.Population != want || !got.Proved && n != slowToProve {
				t.Errorf("got %d of at most %d, want %d (%v)", got.Population, got.UpperBound, want, err)
			}
		})
	}
}

// The counts are OEIS A019473 and A056613, from 13 cells on.
func TestStillLifeCounts(t *testing.T) {
	corpus(t, "")
	for pseudo, counts := range map[bool][]int{false: {240, 619, 1353, 3286}, true: {110, 279, 620, 1645}} {
		for i, want := range counts {
			if codes, _, err := search.StillLifes(t.Context(), search.StillOptions{Cells: 13 + i, Pseudo: pseudo}); len(codes) != want || err != nil {
				t.Errorf("%d cells, pseudo %v: got %d, want %d (%v)", 13+i, pseudo, len(codes), want, err)
			}
		}
	}
}

func TestKnownOscillatorsAndSpaceshipsAreFound(t *testing.T) {
	corpus(t, "")
	for _, c := range []struct {
		width, height int
		velocity      geometry.Velocity
		kind          identify.Kind
	}{
		{7, 7, geometry.Velocity{Period: 3}, identify.Oscillator},
		{17, 6, geometry.Velocity{Far: 1, Period: 3}, identify.Spaceship},
		{12, 12, geometry.Velocity{Far: 1, Near: 1, Period: 4}, identify.Spaceship},
	} {
		a, err := search.Periodic(t.Context(), search.SATOptions{Width: c.width, Height: c.height}, c.velocity)
		if err != nil || len(a.Finds) != 1 {
			t.Fatalf("%v: got %v, %v", c, a, err)
		}
		if v, err := identify.Pattern(t.Context(), a.Finds[0].Pattern); v.Kind != c.kind || v.Period != int64(c.velocity.Period) {
			t.Errorf("%v: %v (%v)", c, v, err)
		}
	}
}

func TestKnownGardensOfEden(t *testing.T) {
	for _, number := range []int{1, 2, 3, 4, 5, 11} {
		p, err := pattern.Open(fmt.Sprintf("%s/rle/gardenofeden%d.rle", corpus(t, "lifewiki.zip"), number))
		if err != nil {
			t.Fatal(err)
		}
		if a, err := search.Parent(t.Context(), search.SATOptions{}, p.Cells, 4, 1); !a.GardenOfEden || a.Outcome() != search.None {
			t.Errorf("%s: got %+v, %v", p.Name, a, err)
		}
	}
}

func TestTwoQueenBeesMakeGospersGun(t *testing.T) {
	corpus(t, "")
	entry, _ := catalog.Find("queen bee with block")
	bee, err := entry.Pattern()
	if err != nil {
		t.Fatal(err)
	}
	got, err := search.Collide(t.Context(), search.CollideOptions{
		Parts: [2]pattern.Cells{bee.Cells, bee.Cells}, Goal: search.Goal{Kind: identify.Gun}, Range: 10, Lead: 32, Generations: 2000, Count: 1,
	})
	if err != nil || len(got.Finds) != 1 || got.Finds[0].Verdict.Period != 30 || got.Finds[0].Ages[0]+got.Finds[0].Ages[1] != 5 {
		t.Errorf("got %+v, %v", got, err)
	}
}
