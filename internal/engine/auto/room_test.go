package auto

import (
	"math/big"
	"testing"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

func TestALargeBoardChangesEngineWithItsRoom(t *testing.T) {
	for text, want := range map[string][]string{
		"B3/S23:K2000*,2000":     {"general", "general", "general"},
		"B2/S23:C1100,1100":      {"general", "general", "dense"},
		"2345/23/3:T1100+3,1100": {"general", "general", "dense"},
		"B3/S23:T1100,1100":      {"general", "general"},
		"B3/S23:K200*,200":       {"dense", "dense", "dense"},
		"B0123478/S1234:S1100":   {"general"},
	} {
		var corner quad.Builder
		for y, row := range []uint64{0b110, 0b011, 0b010, 0b101} {
			corner.Add(-100, int64(y)-100, row, 1)
		}
		first := corner.Tree()
		start := func(name string) *Runner {
			r, err := New(t.Context(), rule.MustParse(text), first, big.NewInt(5), Options{Engine: name, Memory: budget.Default})
			if err != nil {
				t.Fatal(err)
			}
			return &r
		}
		r, plain := start(""), start("dense")
		for i, name := range want {
			n := big.NewInt([]int64{1, 20, 401}[i])
			if r.Step(t.Context(), n) != nil || plain.Step(t.Context(), n) != nil {
				t.Fatalf("%s: step %d failed", text, i)
			}
			got, _ := r.Cells()
			cells, _ := plain.Cells()
			if r.Engine() != name || !got.Equal(cells) {
				t.Errorf("%s: generation %v has %v cells on %s, want %v on %s", text, r.generation, got.Population(), r.Engine(), cells.Population(), name)
			}
		}
	}
}
