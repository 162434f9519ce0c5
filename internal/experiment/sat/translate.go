package sat

import (
	"context"
	"errors"
	"slices"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/experiment/sat/cdcl"
)

// GateBytes is about how much memory a gate and its output take, here and in the embedded solver together.
const GateBytes = 800

// A translation gives the embedded solver a formula. Variables that must be equal are one variable there.
type translation struct {
	formula   *Formula
	equal     *Equalities
	lits      []cdcl.Lit // by variable of the formula
	variables int        // of the solver
	given     int        // how many of the formula's literals, in its clauses, the solver has had
	// sharedBytes is the memory that the gates take, however many copies of the solver there are.
	sharedBytes float64
}

// translate returns a solver that has the formula's gates, but not yet its clauses.
func translate(ctx context.Context, f *Formula, memory budget.Bytes) (*translation, *cdcl.Solver, error) {
	gates, equal, err := simplify(ctx, f.gates)
	if err != nil {
		return nil, nil, err
	}
	t := &translation{formula: f, equal: equal, lits: make([]cdcl.Lit, 1), sharedBytes: GateBytes / 2 * float64(len(gates))}
	t.numberVariables()
	translated := make([]cdcl.Gate, len(gates))
	relations := map[*cdcl.Relation]bool{}
	for i, g := range gates {
		translated[i] = t.gate(g)
		isNew := !relations[translated[i].Relation]
		if isNew {
			relations[translated[i].Relation] = true
			t.sharedBytes += float64(translated[i].Relation.Bytes())
		}
		if isNew || i%4096 == 0 {
			if err := errors.Join(parallel.Poll(ctx), memory.Check(Solver{}.String(), t.sharedBytes)); err != nil {
				return nil, nil, err
			}
		}
	}
	s := cdcl.New(t.variables, translated)
	if equal.Contradictory {
		s.Add()
	}
	return t, s, nil
}

// numberVariables extends lits to all the variables that the formula now has.
func (t *translation) numberVariables() {
	for v := Lit(len(t.lits)); int(v) <= t.formula.variables; v++ {
		if first := t.equal.Find(v); first != v {
			t.lits = append(t.lits, t.lit(first))
		} else {
			t.variables++
			t.lits = append(t.lits, cdcl.Lit(2*t.variables))
		}
	}
}

func (t *translation) lit(lit Lit) cdcl.Lit {
	switch {
	case lit < 0:
		return t.lit(-lit).Not()
	case lit == True:
		return cdcl.True
	}
	return t.lits[lit]
}

// A shape says, for each input of a gate and then for its output, which of the solver's
// gate's literals it is: twice that one's index, plus 1 if it is the opposite.
type shape [maxInputs + 1]uint8

// gate names each variable once, so that the solver sees all that follows where one recurs, as it does on a mirror's axis.
func (t *translation) gate(g gate) (translated cdcl.Gate) {
	var s shape
	size := 0
	for i, given := range append(g.inputs[:], g.output) {
		lit := t.lit(given)
		slot := slices.IndexFunc(translated.Lits[:size], func(other cdcl.Lit) bool { return other|1 == lit|1 })
		if slot < 0 || lit <= cdcl.False { // constants are left apart, for the sake of fewer shapes
			slot = size
			translated.Lits[slot] = lit
			size++
		}
		s[i] = uint8(2*slot) + uint8(translated.Lits[slot]^lit)
	}
	translated.Relation = g.fn.relation(s, size)
	return translated
}

// relation returns what the function requires of a gate's literals, given their shape and how many there are.
func (fn *Function) relation(s shape, size int) *cdcl.Relation {
	known, ok := fn.relations.Load(s)
	if !ok {
		known, _ = fn.relations.LoadOrStore(s, cdcl.NewRelation(size, func(values uint) bool {
			var all uint
			for i, source := range s {
				all |= (values>>(source/2) ^ uint(source)) & 1 << i
			}
			return fn.Table[all%uint(len(fn.Table))] == (all>>maxInputs == 1)
		}))
	}
	return known.(*cdcl.Relation)
}

// update gives solvers the variables and clauses that the formula has gained.
func (t *translation) update(ctx context.Context, solvers ...*cdcl.Solver) error {
	t.numberVariables()
	for _, s := range solvers {
		s.Grow(t.variables)
	}
	var clause []cdcl.Lit
	for count := 1; t.given < len(t.formula.lits); count++ {
		clause = clause[:0]
		for ; t.formula.lits[t.given] != 0; t.given++ {
			clause = append(clause, t.lit(t.formula.lits[t.given]))
		}
		t.given++
		for _, s := range solvers {
			s.Add(clause...)
		}
		if count%1024 == 0 && parallel.Poll(ctx) != nil {
			return ctx.Err()
		}
	}
	return nil
}

// model returns a solver's last solution, once it has checked it.
func (t *translation) model(s *cdcl.Solver) (Model, error) {
	m := make(Model, len(t.lits))
	for v := 1; v < len(m); v++ {
		m[v] = s.Holds(t.lits[v])
	}
	if !m.satisfies(t.formula) {
		return nil, errors.New("the embedded solver gave values that do not satisfy the problem; this is a fault in life")
	}
	return m, nil
}
