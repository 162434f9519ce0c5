// Package sat writes Boolean formulas, and has them solved by a child process that
// speaks DIMACS: the embedded solver, CaDiCaL or any other.
package sat

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"strconv"
)

// A Lit is a variable's number, or minus that for its negation.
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

// A Formula is clauses that must all hold. The zero Formula has none.
type Formula struct {
	Comments []string // written before the clauses

	variables, clauses int
	lits               []Lit // each clause ends with 0
}

// LitBytes is about what a literal of a formula costs, here and in a solver together.
const LitBytes = 48

// NewVar returns a variable that no clause has yet.
func (f *Formula) NewVar() Lit {
	f.variables++
	return Lit(f.variables)
}

// Size returns how many literals the clauses have.
func (f *Formula) Size() int { return len(f.lits) - f.clauses }

// Add requires at least one of some literals to hold.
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
		f.lits, f.clauses = append(f.lits, v, 0, -v), f.clauses+1
	}
	f.lits, f.clauses = append(f.lits, 0), f.clauses+1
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

func (f *Formula) all() iter.Seq[[]Lit] {
	return func(yield func([]Lit) bool) {
		for rest := f.lits; len(rest) > 0; {
			end := slices.Index(rest, 0)
			if !yield(rest[:end:end]) {
				return
			}
			rest = rest[end+1:]
		}
	}
}

// Any returns a formula that can be satisfied if one of some others can. Their
// variables keep their numbers, and a further one for each says which of them holds.
func Any(formulas ...*Formula) *Formula {
	if len(formulas) == 1 {
		return formulas[0]
	}
	whole := new(Formula)
	for _, f := range formulas {
		whole.variables = max(whole.variables, f.variables)
	}
	var cases []Lit
	for _, f := range formulas {
		chosen := whole.NewVar()
		cases, whole.Comments = append(cases, chosen), slices.Concat(whole.Comments, []string{fmt.Sprintf("If variable %d is true:", chosen)}, f.Comments)
		for clause := range f.all() {
			whole.lits, whole.clauses = append(append(whole.lits, clause...), -chosen, 0), whole.clauses+1
		}
	}
	whole.Add(cases...)
	return whole
}

// WriteDIMACS writes the formula as solvers read it.
func (f *Formula) WriteDIMACS(w io.Writer) error {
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
	for clause := range f.all() {
		if !slices.ContainsFunc(clause, m.Holds) {
			return false
		}
	}
	return true
}
