package auto

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// The clock decides a real race, so this one is given its turns: some too short for a step, and some far apart.
func TestTurnsInAnyOrderGiveTheSameCells(t *testing.T) {
	soup, err := pattern.Soup{Width: 20, Height: 20, Density: 0.4, Seed: 3}.Cells(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"B3/S23", "B0123478/S1234678", "B01245/S0125", "LifeHistory", "B3/S23:T0,44", "B3/S23:P50,0", "B3/S23:T301,200"} {
		start := func(name string) *Runner {
			r, err := New(t.Context(), rule.MustParse(text), quad.Tree(soup), new(big.Int), Options{Engine: name, Memory: budget.Default})
			if err != nil {
				t.Fatal(err)
			}
			return &r
		}
		r, plain := start(""), start("general")
		r.race = race{first: new(big.Int), target: big.NewInt(1 << 30)}
		for i, n := range []int64{7, 30, 3, 64, 801, 100, 1, 13} {
			until := new(big.Int).Add(r.generation, big.NewInt(n))
			switch {
			case i%2 == 1:
				err = r.takeHashTurn(t.Context(), until, float64(i%4/3)*100+minTurn)
			case r.isOnHashLife():
				err = r.leaveHashLife(t.Context())
				fallthrough
			default:
				if err == nil {
					err = r.runDirectTo(t.Context(), until, 0)
				}
			}
			if err != nil || plain.Step(t.Context(), plain.remaining(r.generation)) != nil {
				t.Fatalf("%s: turn %d: %v", text, i, err)
			}
			got, _ := r.Cells()
			want, _ := plain.Cells()
			if !got.Equal(want) {
				t.Fatalf("%s: after turn %d, generation %v has %v cells, want %v", text, i, r.generation, got.Population(), want.Population())
			}
		}
	}
}

func TestManyStatesStartOnHashLifeIfTheStatesRepeat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for want, heads := range map[string]func() uint64{"hash": func() uint64 { return 0x0101 }, "general": random.Uint64} {
		var wire quad.Builder
		for x := range int64(600) {
			for y := range int64(4) {
				row := heads()
				wire.Add(x*64, y, row, 1)
				wire.Add(x*64, y, ^row, 3)
			}
		}
		if r, err := New(t.Context(), rule.MustParse("WireWorld"), wire.Tree(), new(big.Int), Options{Memory: budget.Default}); err != nil || r.Engine() != want {
			t.Errorf("got %s and %v, want %s", r.Engine(), err, want)
		}
	}
}

func TestRepeatedCellsStartOnHashLife(t *testing.T) {
	var row quad.Builder
	for x := range int64(5000) {
		row.Add(x*70, 0, 0b111, 1)
	}
	soup, err := pattern.Soup{Width: 70 * 5000, Height: 16, Density: 0.4, Seed: 3}.Cells(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for want, cells := range map[string]quad.Tree{"hash": row.Tree(), "tile": quad.Tree(soup)} {
		if r, err := New(t.Context(), rule.Life(), cells, new(big.Int), Options{Memory: budget.Default}); err != nil || r.Engine() != want {
			t.Errorf("got %s and %v, want %s", r.Engine(), err, want)
		}
	}
}
