package window

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

func soup(random *rand.Rand, maxSide int64, density float64) (cells geometry.Cells) {
	width, height := 1+random.Int64N(maxSide), 1+random.Int64N(maxSide)
	if random.IntN(4) == 0 {
		width = maxSide
	}
	for y := range height {
		for x := range width {
			if random.Float64() < density {
				cells = append(cells, grid.Point{X: x - 5, Y: y - 9})
			}
		}
	}
	return cells
}

func TestStepsAgreeWithLists(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, spelling := range []string{"B3/S23", "B1/S", "B2-a/S12", "B2/S34H", "MAPACD/JSDI//8AAL+/AAB//wAA/f+AgP//AAB//xCA//8IAP//AAD//wAA//8AAH//AAL//wCA//8AAvv7AAL//w"} {
		r := rule.MustParse(spelling)
		table, _ := law.Of(r).TwoStateTable()
		stepper, lists := NewStepper(table), objects.NewClassifier(r, 0)
		for range 100 {
			cells := soup(random, MaxSide, random.Float64())
			w, _ := Of(cells)
			want, wantFits := Of(lists.Step(cells, 0))
			var next Window
			if fits := stepper.Step(&next, &w); fits != wantFits || fits && (!slices.Equal(next.Cells(), want.Cells()) || !next.SameShape(&want) || next.Width != want.Width) {
				t.Fatalf("%s: %v becomes %v, want %v", spelling, cells, next.Cells(), want.Cells())
			}
		}
	}
}

func TestNearAndJoin(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		first, second := soup(random, MaxSide, 0.01), soup(random, 20, 0.05)
		shift := grid.Point{X: random.Int64N(90) - 25, Y: random.Int64N(60) - 25}
		a, _ := Of(first)
		b, _ := Of(second)
		moved := second.Moved(shift)
		want := slices.ContainsFunc(first, func(p grid.Point) bool {
			return slices.ContainsFunc(moved, func(q grid.Point) bool { return geometry.Distance(geometry.Minus(p, q)) <= 2 })
		})
		if Near(&a, &b, shift) != want || Near(&b, &a, geometry.Times(shift, -1)) != want {
			t.Fatalf("%v and %v: want %v", first, moved, want)
		}
		union, wantFits := Of(slices.Compact(geometry.Sorted(slices.Concat(first, moved))))
		var joined Window
		if fits := joined.Join(&a, &b, shift); fits != wantFits || fits && (!slices.Equal(joined.Cells(), union.Cells()) || joined.Population != union.Population) {
			t.Fatalf("%v and %v give %v", first, moved, joined.Cells())
		}
	}
}
