package sat

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// life is Conway's rule, with the cell itself as input 4.
var life = func() *Function {
	fn := &Function{Table: make([]bool, 512)}
	for alive := range uint(512) {
		count := bits.OnesCount(alive)
		fn.Table[alive] = count == 3 || count == 4 && alive&16 != 0
	}
	return fn
}()

func randomFunction(random *rand.Rand) *Function {
	fn := &Function{Table: make([]bool, 1<<(2+random.IntN(4)))}
	for i := range fn.Table {
		fn.Table[i] = random.IntN(2) == 0
	}
	return fn
}

// randomFormula returns gates and clauses in which literals recur, and some are constants.
func randomFormula(random *rand.Rand, fn *Function, variables, gates, clauses int) (*Formula, []Lit) {
	f := new(Formula)
	all := newVars(f, variables)
	pick := func(count int) (lits []Lit) {
		for range count {
			lit := all[random.IntN(variables)]
			if random.IntN(20) == 0 {
				lit = True
			}
			lits = append(lits, lit*Lit(1-2*random.IntN(2)))
		}
		return lits
	}
	for range gates {
		f.Require(fn, pick(bits.Len(uint(len(fn.Table)-1))), pick(1)[0])
	}
	for range clauses {
		f.Add(pick(3)...)
	}
	return f, all
}

func TestRandomFormulasAgreeWithExhaustiveSearch(t *testing.T) {
	t.Parallel()
	random, refuted := rand.New(rand.NewPCG(5, 6)), 0
	const formulas = 600
	for i := range formulas {
		fn := randomFunction(random)
		if i%30 == 0 {
			fn = life
		}
		f, all := randomFormula(random, fn, 9, random.IntN(7), random.IntN(25))
		counted := slices.Concat(all, all[:3], []Lit{True, -all[8]})
		want, m := len(counted)+1, make(Model, f.variables+1)
		for values := range 1 << f.variables {
			for v := range f.variables {
				m[v+1] = values>>v&1 == 1
			}
			if m.satisfies(f) {
				want = min(want, m.count(counted))
			}
		}
		if m, err := (Solver{}).Solve(t.Context(), f, roomy); err != nil || (m == nil) != (want > len(counted)) {
			t.Fatalf("formula %d: got %v, %v", i, m, err)
		} else if m == nil {
			refuted++
		}
		got := len(counted) + 1
		err := Solver{}.Open(f).Minimise(t.Context(), counted, got, roomy, func(m Model) error {
			got = m.count(counted)
			return nil
		})
		if got != want || err != nil {
			t.Fatalf("formula %d: the least is %d, and not %d (%v)", i, want, got, err)
		}
	}
	if refuted < formulas/10 || refuted > formulas*9/10 {
		t.Errorf("%d are refuted", refuted)
	}
}
