package logic

import (
	"math/rand/v2"
	"testing"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

func tableOf(text string) *law.Table { return law.Of(rule.MustParse(text)).Kind.(*law.Table) }

// evaluate runs a circuit on a block. A summed one is given the block's rows in an order.
func evaluate(c Circuit, alive law.Set, rows [3]int) bool {
	signals := make([]bool, Inputs)
	for place := range Inputs {
		signals[place] = alive.Has(place)
	}
	if c.Summed {
		for i, row := range rows {
			a, b, c := alive.Has(3*row), alive.Has(3*row+1), alive.Has(3*row+2)
			signals[2*i], signals[2*i+1] = a != b != c, a && b || c && (a || b)
		}
		signals[Cell] = alive.Has(int(centre))
	}
	for _, g := range c.Gates {
		a, b := signals[g.A], signals[g.B]
		signals = append(signals, [...]bool{And: a && b, Or: a || b, Xor: a != b, AndNot: a && !b}[g.Op])
	}
	return signals[c.Output]
}

func TestEveryCircuitComputesItsRule(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	tables := []*law.Table{{}, law.NewTable(func(alive law.Set) bool { return alive.Has(0) })}
	for _, text := range []string{"B/S012345678", "B3/S2-i34q", "B2ei3aci4aei5kqr7e/S01c2-kn3ijry4citwy5aeiq", "B2o3m/S2-p4H"} {
		tables = append(tables, tableOf(text))
	}
	for density := range 8 {
		tables = append(tables, law.NewTable(func(alive law.Set) bool { return alive != 0 && random.IntN(1<<density+1) == 0 }))
		for _, neighbours := range []law.Set{law.Moore, law.Moore, law.Hexagonal, law.VonNeumann} {
			tables = append(tables, law.Counts{Neighbours: neighbours, Birth: uint16(random.Uint32()) &^ 1, Survival: uint16(random.Uint32())}.Table())
		}
	}
	for i, table := range tables {
		search := NewSearch(table)
		for _, effort := range []int{0, 4000} {
			c := search.Improve(effort)
			for alive, want := range table {
				// The cell may be in either of the shared lines.
				if evaluate(c, law.Set(alive), [3]int{0, 1, 2}) != want || evaluate(c, law.Set(alive), [3]int{2, 0, 1}) != want {
					t.Fatalf("table %d with effort %d is wrong for the block %09b", i, effort, alive)
				}
			}
		}
	}
}

func TestCircuitsAreSmall(t *testing.T) {
	for text, most := range map[string]int{"B36/S23": 19, "B3678/S34678": 20, "B1357/S1357": 3, "B3/S2-i34q": 42, "B2/S34H": 22, "B13/S012V": 12} {
		if c := NewSearch(tableOf(text)).Improve(20_000); len(c.Gates) > most {
			t.Errorf("%s takes %d gates, and should take at most %d", text, len(c.Gates), most)
		}
	}
}
