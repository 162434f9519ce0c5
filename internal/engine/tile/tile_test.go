package tile

import (
	"maps"
	"math/big"
	"testing"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// The engines' suite holds this engine to the oracle. This is what only its sleeping tiles allow.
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
