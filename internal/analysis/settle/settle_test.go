package settle

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func runOf(t *testing.T, last int64, of func(int64) int64) *Run {
	t.Helper()
	var r Run
	r.Start(of(0), func() (int64, error) { return of(r.Now() + 1), nil })
	if err := r.Until(last, nil); err != nil || r.Now() != last {
		t.Fatal(r.Now(), err)
	}
	return &r
}

func TestTrendsPredict(t *testing.T) {
	for degree, of := range []func(int64) int64{
		func(n int64) int64 { return 5 + n%3 },
		func(n int64) int64 { return 2*n + n%3 },
		func(n int64) int64 { return n*n + n%3 },
	} {
		r := runOf(t, 100, of)
		if trend, ok := r.FindTrend(degree, 20); !ok || trend.Period != 3 || trend.PredictAfter(31).Int64() != of(131) {
			t.Errorf("degree %d: got the period %d, %v", degree, trend.Period, ok)
		}
		if _, grows := r.FindTrend(degree+1, 20); grows {
			t.Errorf("degree %d was taken for a higher one", degree)
		}
	}
}

func TestPeriodicSince(t *testing.T) {
	if got := runOf(t, 50, func(n int64) int64 { return max(17-n, 0)*10 + n%2 }).PeriodicSince(2); got != 17 {
		t.Errorf("got %d, want 17", got)
	}
}

func randomSoup(random *rand.Rand, group []geometry.Transform) (soup geometry.Cells) {
	for i := range int64(256) {
		if random.IntN(2) == 0 {
			for _, t := range group {
				soup = append(soup, t.Apply(grid.Point{X: i % 16, Y: i / 16}))
			}
		}
	}
	return slices.Compact(geometry.Sorted(soup))
}

func TestRemovingShipsChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// A glider, and a spaceship that overtakes it from the side.
	chase, _ := pattern.Parse("100bo$101bo$99b3o96$o2bo$4bo$o3bo$b4o!")
	for _, c := range []struct {
		rule  string
		group []geometry.Transform
	}{{"Life", geometry.C1}, {"Life", geometry.D4Axes}, {"B3/S2-i34q", geometry.C2}} {
		removing, _ := NewBatch(rule.MustParse(c.rule), budget.OrDefault(0), Schedule{RemovesShips: true})
		plain, _ := NewBatch(rule.MustParse(c.rule), budget.OrDefault(0), Schedule{})
		removed := 0
		for number := range 40 {
			soup := randomSoup(random, c.group)
			if number == 0 {
				soup = geometry.List(chase.Cells)
			}
			err := errors.Join(removing.Load(soup), plain.Load(soup), plain.Until(100, nil), removing.Until(100, func() (bool, error) {
				removed += len(removing.ships)
				return false, nil
			}))
			if err != nil || !slices.Equal(removing.Populations, plain.Populations) {
				t.Fatalf("%v: soup %d has the populations %v, want %v; %v", c, number, removing.Populations, plain.Populations, err)
			}
			if !slices.Equal(removing.Cells(), plain.Cells()) {
				t.Fatalf("%v: soup %d ends with other cells", c, number)
			}
		}
		if removed == 0 {
			t.Errorf("%v: no ship was removed", c)
		}
	}
}

// Patches and the ships that are off the tiles must give what the list of all the cells gives.
func TestPatchesHaveTheObjectsOfTheirCells(t *testing.T) {
	describe := func(ash []objects.Object, settled bool) (texts []string) {
		for _, o := range ash {
			texts = append(texts, fmt.Sprint(o.Code(), o.At(0)))
		}
		slices.Sort(texts)
		return append(texts, fmt.Sprint(settled))
	}
	random := rand.New(rand.NewPCG(3, 4))
	for _, text := range []string{"Life", "B3/S2-i34q", "B36/S125", "B2/S34H"} {
		b, _ := NewBatch(rule.MustParse(text), budget.OrDefault(0), Schedule{RemovesShips: true})
		withPatches := 0
		for number := range int64(40) {
			if err := errors.Join(b.Load(randomSoup(random, geometry.C1)), b.Until(3*number, nil)); err != nil {
				t.Fatal(err)
			}
			got, want := describe(b.classify()), describe(b.Classifier.ClassifyFast(b.Cells()))
			if !slices.Equal(got, want) {
				t.Fatalf("%s: soup %d has %v, want %v", text, number, got, want)
			}
			if len(got) > 1 && len(b.patches.Patches) > 0 {
				withPatches++
			}
		}
		if withPatches == 0 {
			t.Errorf("%s: no soup settled into patches", text)
		}
	}
}
