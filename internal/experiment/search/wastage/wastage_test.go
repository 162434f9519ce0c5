package wastage

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
)

// Under this rule anything is still, so long as no live cell has eight neighbours.
var lenient = law.Counts{Neighbours: law.Moore, Survival: 0xff}.Table()

func TestPopulationAndWasteMakeTheCeiling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range [][2]int{{1, 1}, {2, 5}, {6, 4}, {41, 3}, {2, 36}} {
		for _, edges := range []grid.Edges{grid.Open, grid.Dead, grid.Torus} {
			table, err := Derive(t.Context(), lenient, size[0], size[1], edges, 1)
			if err != nil || slices.ContainsFunc(table.windows, func(w Window) bool { return slices.Min(w[:]) != 0 }) {
				t.Fatalf("%v: the least waste of a window is not 0 (%v)", size, err)
			}
			alive := map[[2]int]bool{}
			for range size[0] * size[1] / 2 {
				alive[[2]int{random.IntN(size[0]), random.IntN(size[1])}] = true
			}
			total := int64(Unit * len(alive))
			for y := -table.Rim; y < size[1]+table.Rim; y++ {
				for x := -table.Rim; x < size[0]+table.Rim; x++ {
					var seen law.Set
					for place := range 9 {
						at := [2]int{x + place%3 - 1, y + place/3 - 1}
						if edges == grid.Torus {
							at = [2]int{(at[0] + size[0]) % size[0], (at[1] + size[1]) % size[1]}
						}
						if alive[at] {
							seen |= law.SetOf(place)
						}
					}
					total += int64(table.At(x, y)[seen])
				}
			}
			if total != table.Ceiling {
				t.Errorf("%v with edges %v: they make %d, and the ceiling is %d", size, edges, total, table.Ceiling)
			}
		}
	}
}

func TestItFindsElkiessBoundOfOneHalf(t *testing.T) {
	table, err := Derive(t.Context(), law.Life.Table(), 100, 100, grid.Torus, 30)
	if cells := table.Ceiling / Unit; err != nil || cells < 5000 || cells > 5010 {
		t.Errorf("got %d, %v", cells, err)
	}
}
