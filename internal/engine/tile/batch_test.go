package tile

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/engine/oracle"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

func randomCells(random *rand.Rand, width, height, oneIn int64) (cells geometry.Cells) {
	for i := range width * height {
		if random.Int64N(oneIn) == 0 {
			cells = append(cells, grid.Point{X: i % width, Y: i / width})
		}
	}
	return cells
}

// byOracle returns what cells become in some generations, under the tables for the even and the odd ones.
func byOracle(cells geometry.Cells, phases [2]*law.Table, generations int64) (after geometry.Cells) {
	first, last := cells.Corners()
	corner := geometry.Minus(first, grid.Point{X: generations, Y: generations})
	board := oracle.Board{Cells: make([][]uint8, last.Y+generations+1-corner.Y)}
	for y := range board.Cells {
		board.Cells[y] = make([]uint8, last.X+generations+1-corner.X)
	}
	for _, at := range cells {
		board.Cells[at.Y-corner.Y][at.X-corner.X] = 1
	}
	for generation := range generations {
		board = board.Step(func(look func(dx, dy int) uint8) uint8 {
			block := 0
			for place := range 9 {
				block = block<<1 | int(look(place%3-1, place/3-1))
			}
			if phases[generation%2][block] {
				return 1
			}
			return 0
		})
	}
	for y, row := range board.Cells {
		for x, state := range row {
			if state == 1 {
				after = append(after, geometry.Plus(corner, grid.Point{X: int64(x), Y: int64(y)}))
			}
		}
	}
	return after
}

func TestBatchesAgreeWithTheOracle(t *testing.T) {
	const interval, samples = 8, 3
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range []string{"Life", "B2/S34H", "B2/S013V", "B2e3/S2-i34q", "B026/S1"} {
		table := law.Of(rule.MustParse(text)).Kind.(*law.Table)
		// The long soup outgrows a set of tiles on the way.
		for _, size := range []grid.Point{{X: 16, Y: 16}, {X: 60, Y: 50}, {X: 33 * side, Y: 16}} {
			soup := randomCells(random, size.X, size.Y, 2)
			var want geometry.Cells
			for i, k := range kernel.All(table) {
				b, err := NewBatchStepper(k, budget.Default)
				if err != nil || b.Fill(soup) != nil {
					t.Fatal("the soup was refused", err)
				}
				if i == 0 {
					want = byOracle(b.AppendCells(nil), table.Phases(), interval*samples)
				}
				for range samples {
					if err := b.Step(interval); err != nil {
						t.Fatal(err)
					}
				}
				if !slices.Equal(b.AppendCells(nil), want) || b.Population() != int64(len(want)) {
					t.Errorf("%s, soup %v: kernel %d gives %d cells, or the wrong ones; want %d", text, size, i, b.Population(), len(want))
				}
			}
		}
	}
}

func TestAPatchworkHasEachCellOnceAndItsPartsApart(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	b, _ := NewBatchStepper(kernel.New(law.Life.Table()), budget.Default)
	var work geometry.Patchwork
	patches, rest := 0, 0
	for oneIn := range int64(40) {
		cells := randomCells(random, 90, 70, 3+oneIn)
		if b.Fill(cells) != nil || !b.Divide(&work) {
			t.Fatal("the cells were refused")
		}
		parts := []geometry.Cells{work.Rest}
		for _, patch := range work.Patches {
			parts = append(parts, patch.Shape.AppendCells(nil).Moved(patch.Corner))
		}
		if !slices.Equal(geometry.Sorted(slices.Concat(parts...)), b.AppendCells(nil)) || !slices.IsSortedFunc(work.Rest, geometry.Compare) {
			t.Fatalf("with one cell in %d, the parts have other cells", 3+oneIn)
		}
		for i, part := range parts {
			for _, p := range slices.Concat(parts[:i]...) {
				if slices.ContainsFunc(part, func(q grid.Point) bool { return geometry.Distance(geometry.Minus(p, q)) <= near }) {
					t.Fatalf("with one cell in %d, another part is near %v", 3+oneIn, p)
				}
			}
		}
		patches, rest = patches+len(work.Patches), rest+len(work.Rest)
	}
	if patches == 0 || rest == 0 {
		t.Errorf("there were %d patches and %d other cells; want some of each", patches, rest)
	}
}
