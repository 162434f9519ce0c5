package tile

import (
	"maps"
	"math/big"
	"testing"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/dense"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// The engines' suite holds this engine to the oracle. These tests reach what that is too small for.

func TestAPeriodOfFourIsSkipped(t *testing.T) {
	mold, _ := pattern.Parse("3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!")
	after := func(n *big.Int) pattern.Cells {
		e, err := load(t.Context(), quad.Tree(mold.Cells), engine.Config{Law: law.Of(rule.Life()), Memory: budget.Default})
		if err != nil {
			t.Fatal(err)
		}
		if done, err := e.Step(t.Context(), n); err != nil || done.Cmp(n) != 0 {
			t.Fatalf("stepped %v of %v: %v", done, n, err)
		}
		cells, _ := e.Cells()
		return pattern.Cells(cells)
	}
	for phase := range int64(4) {
		got := maps.Collect(after(new(big.Int).SetBit(big.NewInt(phase), 100, 1)).All())
		if !maps.Equal(got, maps.Collect(after(big.NewInt(phase)).All())) || maps.Equal(got, maps.Collect(mold.Cells.All())) != (phase == 0) {
			t.Errorf("generation 2^100 + %d is wrong", phase)
		}
	}
}

// A large pattern that grows has its tiles renumbered and prefetched.
func TestALargeGrowingPatternAgreesWithABoard(t *testing.T) {
	cells, err := pattern.Soup{Width: 16000, Height: 30, Density: 0.4, Seed: 7}.Cells(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	after := func(kind engine.Kind, text string, threads int) quad.Tree {
		l, g := (*law.Rule)(rule.MustParse(text)).Parts()
		e, err := kind.New(t.Context(), quad.Tree(cells), engine.Config{Law: l, Grid: g, Threads: threads, Memory: budget.Default})
		if err == nil {
			_, err = e.Step(t.Context(), big.NewInt(203))
		}
		if err != nil {
			t.Fatal(err)
		}
		tree, _ := e.Cells()
		x, y := big.NewInt(-1<<14), big.NewInt(-1<<14)
		return quad.NewTree(tree.Square(x, y, 15), 15, x, y)
	}
	want := after(dense.Kind, "B24/S345:P32600,500", 1)
	for threads := 1; threads <= 2; threads++ {
		if got := after(Kind, "B24/S345", threads); got.Empty() || !got.Equal(want) {
			t.Errorf("%d threads give %v cells, want %v", threads, got.Population(), want.Population())
		}
	}
}
