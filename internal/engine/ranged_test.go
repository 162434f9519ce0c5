package engine_test

import (
	"fmt"
	"maps"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/engine/general"
	"lifelab.example/life/internal/engine/oracle"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func between(low, high int) (list []int) {
	for n := low; n <= high; n++ {
		list = append(list, n)
	}
	return list
}

// blobRules need many neighbours for a birth, so their patterns grow by less than the range.
var blobRules = rapid.Custom(func(t *rapid.T) testRule {
	reach, states := rapid.IntRange(2, 4).Draw(t, "range"), rapid.SampledFrom([]int{2, 3}).Draw(t, "states")
	shape := rapid.SampledFrom([]string{"M", "N", "H"}).Draw(t, "shape")
	neighbours := offsets(reach, func(dx, dy int) bool {
		return shape == "M" || shape == "N" && max(dx, -dx)+max(dy, -dy) <= reach || shape == "H" && max(dx-dy, dy-dx) <= reach
	})
	most := len(neighbours)
	birth, survival := rapid.IntRange(1, most/2).Draw(t, "birth"), rapid.IntRange(0, most/2).Draw(t, "survival")
	text := fmt.Sprintf("R%d,C%d,S%d-%d,B%d-%d,N%s", reach, states, survival, survival+most/4, birth, birth+most/4, shape)
	return testRule{text, fading(oracle.Counting(neighbours, between(birth, birth+most/4), between(survival, survival+most/4)), states), states, reach}
})

// In range 1, the same rules run on engines that do not look for cycles.
func TestSkippingCyclesChangesNothing(t *testing.T) {
	for name, rle := range map[string]string{
		"a glider":                        "bo$2bo$3o!",
		"a ship that moves by two":        "bo2bo$o$o3bo$4o!",
		"a glider that leaves a block":    "2o$2o3$6bo$7bo$5b3o!",
		"a glider that meets a far block": "bo$2bo$3o80$83b2o$83b2o!",
		"gliders that part":               "3o$o$bo3$6bo$7bo$5b3o!",
		"a blinker after a long start":    "b2o$3o$o!",
		"a cell that dies":                "o!",
	} {
		p, err := pattern.Parse("x = 0, y = 0\n" + rle)
		if err != nil {
			t.Fatal(err)
		}
		ranged := load(t, general.Kind, p.Cells, configFor(rule.MustParse("R1,C0,M0,S2..3,B3..3,NM")))
		plain := load(t, general.Kind, p.Cells, configFor(rule.Life()))
		for _, n := range []int64{5, 100, 1, 1002, 7} {
			step(t, ranged, n)
			step(t, plain, n)
			if !maps.Equal(cellsOf(t, ranged), cellsOf(t, plain)) {
				t.Errorf("%s differs after a step of %d", name, n)
			}
		}
	}
}

func TestALongRangeShipGoesAnyDistance(t *testing.T) {
	// With births on one neighbour at a knight's move, each cell jumps that far.
	r := rule.MustParse("R2,C0,S,B1,NW0000010000000000000000000")
	e := load(t, general.Kind, pattern.Cells{}.With(0, 0, 1), configFor(r))
	far := new(big.Int).Lsh(big.NewInt(12345), 100)
	far.Add(far, big.NewInt(1))
	if done, err := e.Step(t.Context(), far); err != nil || done.Cmp(far) != 0 {
		t.Fatalf("stepped %v: %v", done, err)
	}
	want := grid.NewBox(0, 0, 1, 1)
	want.X, want.Y = new(big.Int).Lsh(far, 1), far
	if got := e.Bounds(); got.String() != want.String() {
		t.Errorf("it is at %v, want %v", got, want)
	}
}

// These ranges are beyond the oracle's patience, so the engine is held to itself on a board, where blocks and edges fall elsewhere.
func TestLongRangesAgreeBetweenThePlaneAndALargeBoard(t *testing.T) {
	for _, text := range []string{"R20,C0,M1,S480..830,B480..650,NM", "R17,C3,M0,S200..420,B230..330,NC", "R24,C0,M0,S200..600,B200..400,NN"} {
		cells := makeSoup(t, 70, 60)
		plane := load(t, general.Kind, cells, configFor(rule.MustParse(text)))
		board := load(t, general.Kind, cells.Translate(big.NewInt(12), big.NewInt(12)), configFor(rule.MustParse(text+":P1000,1000")))
		step(t, plane, 6)
		step(t, board, 6)
		got := map[grid.Point]uint8{}
		for p, state := range cellsOf(t, board) {
			got[grid.Point{X: p.X - 12, Y: p.Y - 12}] = state
		}
		if want := cellsOf(t, plane); len(want) == 0 || !maps.Equal(got, want) {
			t.Errorf("%s gives %d cells on the plane, and %d on the board", text, len(want), len(got))
		}
	}
}
