package cubes

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/oracle"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

func treeOf(b oracle.Box, g grid.Grid) quad.Tree {
	var cells quad.Builder
	box := g.Box3D()
	b.Step(func(x, y, z int) uint8 {
		at := grid.Point3D{X: box.X + int64(x), Y: box.Y + int64(y), Z: box.Z + int64(z)}.Flat()
		cells.Set(at.X, at.Y, b.At(x, y, z))
		return 0
	})
	return cells.Tree()
}

// soup fills a board at random. If it is patchy, most of its strips stay empty.
func soup(random *rand.Rand, g grid.Grid, density float64, patchy bool) oracle.Box {
	box := g.Box3D()
	b := oracle.Box{Cells: make([][][]uint8, box.Depth), Wraps: g.Edges() == grid.Torus}
	for z := range b.Cells {
		for range box.Height {
			b.Cells[z] = append(b.Cells[z], make([]uint8, box.Width))
		}
	}
	return b.Step(func(x, _, z int) uint8 {
		if random.Float64() < density && (!patchy || z < 2 && x >= int(box.Width)-3) {
			return 1
		}
		return 0
	})
}

// follow holds a board to the oracle for some generations, with either kernel and with threads.
func follow(t *testing.T, r *rule.Rule, start oracle.Box, first, generations int, step func(oracle.Box, int) oracle.Box) {
	t.Helper()
	var boards []*board
	for _, threads := range []int{1, 3} {
		c := engine.Config{Law: law.Of(r), Grid: r.Grid(), Generation: big.NewInt(int64(first)), Threads: threads, Memory: budget.Default, ShareSmallWork: true}
		b, err := newBoard(t.Context(), treeOf(start, r.Grid()), c, threads == 3 == (first%2 == 0))
		if err != nil {
			t.Fatal(err)
		}
		boards = append(boards, b)
	}
	for generation := first; generation < first+generations; generation++ {
		start = step(start, generation)
		want := treeOf(start, r.Grid())
		for i, b := range boards {
			if _, err := b.Step(t.Context(), big.NewInt(1)); err != nil {
				t.Fatal(err)
			}
			got, _ := b.Cells()
			if got.Differences(want).Sign() != 0 || b.Population().Cmp(want.Population()) != 0 || b.Bounds3D() != want.Bounds3D() || b.Hash() != boards[0].Hash() {
				t.Fatalf("%v, board %d: %v cells differ after generation %d", r, i, got.Differences(want), generation)
			}
		}
	}
}

func TestCountingRulesAgreeWithTheOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sizes := []string{"1,1,1", "2,2,2", "3,3,3", "9,8,7", "63,5,3", "64,4,2", "65,3,4", "128,1,5", "131,2,9", "200,6,1", "5,70,3"}
	for round := range 150 {
		letter := []string{"", "F", "E", "C", "H"}[round%5]
		neighbours := oracle.Neighbours3D(letter)
		var counts [2][]int
		var lists [2][]string
		share := random.Float64()
		for i := range counts {
			for n := i; n <= len(neighbours); n++ {
				if random.Float64() < share {
					counts[i], lists[i] = append(counts[i], n), append(lists[i], fmt.Sprint(n))
				}
			}
		}
		r := rule.MustParse(fmt.Sprintf("3D%s/%s%s:%c%s", strings.Join(lists[0], ","), strings.Join(lists[1], ","), letter, "PT"[round%2], sizes[round%len(sizes)]))
		follow(t, r, soup(random, r.Grid(), random.Float64(), round%3 == 0), random.IntN(2), 4, func(b oracle.Box, _ int) oracle.Box {
			return b.StepCounting(neighbours, counts[1], counts[0])
		})
	}
}

func TestEveryCountOfTwentySix(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for n := 1; n <= 26; n++ {
		r := rule.MustParse(fmt.Sprintf("3D%d/%[1]d:T20,6,5", n))
		follow(t, r, soup(random, r.Grid(), min(float64(n)/26, 0.96), false), 0, 1, func(b oracle.Box, _ int) oracle.Box {
			next := b.StepCounting(oracle.Neighbours3D(""), []int{n}, []int{n})
			if treeOf(next, r.Grid()).Empty() {
				t.Errorf("no cell has %d neighbours", n)
			}
			return next
		})
	}
}

func TestBusyBoxesAgreeWithTheOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for first, text := range []string{"BusyBoxes:T8,8,8", "BusyBoxesW:T8,8,8", "BusyBoxesW:T66,6,10", "BusyBoxes:T10,12,6", "BusyBoxesW:T4,4,4"} {
		r := rule.MustParse(text)
		start := soup(random, r.Grid(), 0.08, false)
		var last oracle.Box
		follow(t, r, start, first, 14, func(b oracle.Box, generation int) oracle.Box {
			last = b.StepBusyBoxes(generation, strings.Contains(text, "W"))
			return last
		})
		if before, after := treeOf(start, r.Grid()), treeOf(last, r.Grid()); before.Population().Cmp(after.Population()) != 0 || first < 4 && before.Differences(after).Sign() == 0 {
			t.Errorf("under %v cells should move, and keep their number", r)
		}
	}
}

func TestABoxMustFitInMemory(t *testing.T) {
	r := rule.MustParse("3D4,5/5:T512,512,512")
	_, err := load(t.Context(), quad.Tree{}, engine.Config{Law: law.Of(r), Grid: r.Grid(), Threads: 1, Memory: 16 << 20})
	if !errors.Is(err, budget.ErrExceeded) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkStep(b *testing.B) {
	for _, text := range []string{"3D4,5/5", "3D5..7/6", "3D4..7/5", "3D2..4,6..9,15/4,8..10,12,15", "3D3/3H"} {
		b.Run(text, func(b *testing.B) {
			r := rule.MustParse(text + ":T256,256,256")
			e, _ := newBoard(b.Context(), quad.Tree{}, engine.Config{Law: law.Of(r), Grid: r.Grid(), Threads: 1, Memory: budget.Default}, false)
			for i := range e.now.cells[:len(e.now.cells)-e.now.stripWords] {
				e.now.cells[i] = rand.Uint64() & rand.Uint64()
			}
			e.now.finishStrips()
			b.SetBytes(256 * 256 * 256) // so that MB/s is millions of cells a second
			for b.Loop() {
				_ = e.advance(b.Context())
			}
		})
	}
}
