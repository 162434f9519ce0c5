package objects

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
)

// The rows are several stretches long, with gaps of every size.
func TestEachNeighbourhoodIsVisitedInOrderWithItsCells(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	offset := func(bit int) grid.Point { return grid.Point{X: int64(1 - bit%3), Y: int64(1 - bit/3)} }
	for count := 0; count < 1500; count += 1 + count/4 {
		var cells, want, got geometry.Cells
		for range count {
			cells = append(cells, grid.Point{X: random.Int64N(300) - 150, Y: random.Int64N(12) - 6})
			for bit := range 9 {
				want = append(want, geometry.Plus(cells[len(cells)-1], offset(bit)))
			}
		}
		cells = slices.Compact(geometry.Sorted(cells))
		eachNeighbourhood(cells, everyBlock(), func(n *neighbourhood) {
			got = append(got, n.at)
			for bit := range 9 {
				at, isAlive := geometry.Plus(n.at, offset(bit)), n.alive>>bit&1 == 1
				if isAlive != cells.Has(at) || isAlive && cells[n.index(bit)] != at {
					t.Fatalf("of %d cells, the neighbourhood of %v is wrong at %v", count, n.at, at)
				}
			}
		})
		if !slices.Equal(got, slices.Compact(geometry.Sorted(want))) {
			t.Fatalf("of %d cells, the wrong places were visited", count)
		}
	}
}
