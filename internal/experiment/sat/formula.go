// Package sat builds Boolean formulas of clauses and gates, and has them solved: by the embedded
// solver, which is package cdcl, or by any program that reads DIMACS.
package sat

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
)

// A Lit is a literal: a variable's number, or minus that for its negation.
type Lit int32

// True and False may stand wherever a variable does.
const (
	True  Lit = math.MaxInt32
	False     = -True
)

// Constant returns True or False.
func Constant(value bool) Lit {
	if value {
		return True
	}
	return False
}

// A Formula is clauses and gates that must all hold. The zero Formula has none.
type Formula struct {
	Comments []string // written before the clauses

	variables, clauses int
	lits               []Lit // each clause ends with 0
	gates              []gate
}

// LitBytes is about how much memory a literal of a formula takes, here and in a solver together.
const LitBytes = 48

// NewVar returns a variable that no clause has yet.
func (f *Formula) NewVar() Lit {
	f.variables++
	return Lit(f.variables)
}

// Variables returns how many there are. They are numbered from 1.
func (f *Formula) Variables() int { return f.variables }

// Size returns how many literals the clauses have, without those of the gates.
func (f *Formula) Size() int { return len(f.lits) - f.clauses }

// Add adds the clause that at least one of the literals is true, simplified.
func (f *Formula) Add(lits ...Lit) {
	const short = 16 // in a longer clause, looking for repeats costs more than keeping them
	start := len(f.lits)
	for _, lit := range lits {
		earlier := f.lits[start:min(len(f.lits), start+short)]
		if lit == True || slices.Contains(earlier, -lit) {
			f.lits = f.lits[:start]
			return
		} else if lit != False && !slices.Contains(earlier, lit) {
			f.lits = append(f.lits, lit)
		}
	}
	if len(f.lits) == start { // some solvers misread an empty clause
		v := f.NewVar()
		f.endClause(v)
		f.lits = append(f.lits, -v)
	}
	f.endClause()
}

// endClause appends the given last literals to the unfinished clause, and ends it.
func (f *Formula) endClause(lits ...Lit) {
	f.lits = append(append(f.lits, lits...), 0)
	f.clauses++
}

// Differs returns a literal that can hold only if two others are not equal.
func (f *Formula) Differs(a, b Lit) Lit {
	switch {
	case a == b:
		return False
	case a == False:
		return b
	case b == False:
		return a
	}
	differs := f.NewVar()
	f.Add(-differs, a, b)
	f.Add(-differs, -a, -b)
	return differs
}

// Or returns a literal that holds just when one of the given ones does.
func (f *Formula) Or(lits []Lit) Lit {
	some := f.NewVar()
	for _, lit := range lits {
		f.Add(-lit, some)
	}
	f.Add(append(slices.Clip(lits), -some)...)
	return some
}

// RequireOrder requires that, if all the conditions hold, the first pair of literals that differ is true and then false.
func (f *Formula) RequireOrder(pairs [][2]Lit, conditions ...Lit) {
	undecided := f.NewVar() // by the pairs so far
	clause := []Lit{undecided}
	for _, condition := range conditions {
		clause = append(clause, -condition)
	}
	f.Add(clause...)
	for _, pair := range pairs {
		next := f.NewVar()
		f.Add(-undecided, pair[0], -pair[1])
		f.Add(-undecided, pair[0], next)
		f.Add(-undecided, -pair[1], next)
		undecided = next
	}
}

func (f *Formula) allClauses(yield func([]Lit) bool) {
	for rest := f.lits; len(rest) > 0; {
		end := slices.Index(rest, 0)
		if !yield(rest[:end]) {
			return
		}
		rest = rest[end+1:]
	}
}

// Any returns the disjunction of the given formulas. Their variables keep their numbers, and
// a new selector variable for each formula makes its clauses apply.
func Any(formulas ...*Formula) *Formula {
	if len(formulas) == 1 {
		return formulas[0]
	}
	whole := new(Formula)
	formulas = slices.Clone(formulas)
	for i, f := range formulas {
		f = f.clausal()
		formulas[i] = f
		whole.variables = max(whole.variables, f.variables)
	}
	var selectors []Lit
	for _, f := range formulas {
		selector := whole.NewVar()
		selectors = append(selectors, selector)
		whole.Comments = slices.Concat(whole.Comments, []string{fmt.Sprintf("If variable %d is true:", selector)}, f.Comments)
		for clause := range f.allClauses {
			whole.lits = append(whole.lits, clause...)
			whole.endClause(-selector)
		}
	}
	whole.Add(selectors...)
	return whole
}

// WriteDIMACS writes the formula as solvers read it.
func (f *Formula) WriteDIMACS(w io.Writer) error {
	f = f.clausal()
	out := bufio.NewWriterSize(w, 1<<16)
	for _, comment := range f.Comments {
		fmt.Fprintln(out, "c", comment)
	}
	fmt.Fprintln(out, "p cnf", f.variables, f.clauses)
	for _, lit := range f.lits {
		end := byte(' ')
		if lit == 0 {
			end = '\n'
		}
		if _, err := out.Write(append(strconv.AppendInt(out.AvailableBuffer(), int64(lit), 10), end)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// A Model gives each variable a value, by its number.
type Model []bool

// Holds reports whether a literal is true.
func (m Model) Holds(lit Lit) bool {
	if lit < 0 {
		return !m.Holds(-lit)
	}
	return lit == True || m[lit]
}

func (m Model) satisfies(f *Formula) bool {
	for clause := range f.allClauses {
		if !slices.ContainsFunc(clause, m.Holds) {
			return false
		}
	}
	return !slices.ContainsFunc(f.gates, func(g gate) bool { return !g.holds(m) })
}
