// Package cdcl is a SAT solver, by conflict-driven clause learning, that also knows gates.
//
// A gate is a relation among up to ten literals, such as a cell, its neighbours and its next
// state. As clauses, a cell of Life takes 190, and an assignment visits hundreds of them. Here a
// gate is one number, with a digit in base 3 for each literal: unknown, false or true. An assignment
// adds to that number, and one look in a table gives all that follows. No clause is made until a
// conflict needs the reason for an implication, and then it can be the one that suits that conflict.
//
// The rest is the usual design: two watched literals, the first unique implication point,
// activities that decay, saved phases, restarts, and learnt clauses that are kept by their glue.
// Nothing depends on the clock, so the same calls always give the same answers.
package cdcl

import (
	"cmp"
	"slices"
	"unsafe"
)

// A Lit is twice a variable's number, plus 1 for its negation. Variable 0 is always true.
type Lit uint32

// The literals of variable 0.
const (
	True  Lit = 0
	False Lit = 1
)

// Not returns the opposite literal.
func (l Lit) Not() Lit { return l ^ 1 }

func (l Lit) variable() uint32 { return uint32(l >> 1) }

// A value is what a literal has been assigned. It is also a digit of a gate's state.
type value uint8

const (
	unknown value = iota
	isFalse
	isTrue
)

// A reason is what implied a literal: a clause, by its place in the arena, or a gate.
type reason uint32

const (
	noReason reason = 0       // of a decision, or of a literal that holds at level 0
	byGate   reason = 1 << 31 // the other bits are the gate's number
)

// An assignment says when and why a variable got its value.
type assignment struct {
	level, position int32 // the position is in the trail
	reason          reason
}

// A Solver holds gates and clauses, and what it has learnt from them. Clauses
// and variables may be added between searches.
type Solver struct {
	*circuit          // it never changes, so clones share it
	states   []uint32 // of each gate, as an index into the circuit's table

	arena   []Lit     // the clauses, each after its header
	watches [][]watch // by literal: the clauses to visit when it becomes false

	values      []value      // by literal
	assignments []assignment // by variable
	trail       []Lit        // the true literals, in the order of their assignment
	levels      []int32      // where each decision level after 0 starts in the trail
	// How much of the trail the gates' states count, and how much the clauses have seen.
	gatesHead, clausesHead int

	order order
	phases
	analysis
	schedule

	refuted bool // there is no solution, whatever is assumed
	model   []bool
	core    []Lit

	Conflicts int64 // in all searches so far
	// Work counts the gates and clauses that have been visited. It is a measure of time that is the same on every machine.
	Work int64
}

// New returns a solver with the variables from 1 to a number, and gates among them.
func New(variables int, gates []Gate) *Solver {
	s := &Solver{arena: make([]Lit, 1), order: order{increment: 1}} // no clause is at noReason
	s.Grow(variables)
	s.assign(True, noReason)
	s.circuit, s.states = newCircuit(variables, gates)
	for g := range s.states {
		if s.fire(uint32(g), s.table[s.states[g]]) != noReason {
			s.refuted = true
		}
	}
	return s
}

// Grow adds variables, up to the one with a number.
func (s *Solver) Grow(last int) {
	for v := len(s.assignments); v <= last; v++ {
		s.values = append(s.values, unknown, unknown)
		s.watches = append(s.watches, nil, nil)
		s.assignments = append(s.assignments, assignment{})
		s.marks = append(s.marks, unmarked)
		s.saved = append(s.saved, isFalse)
		s.target = append(s.target, unknown)
		s.order.add(uint32(v))
	}
}

// Add adds the clause that at least one of the literals is true.
func (s *Solver) Add(lits ...Lit) {
	s.backtrack(0)
	s.learnt = append(s.learnt[:0], lits...)
	open := s.learnt
	slices.Sort(open)
	open = slices.Compact(open)
	for i, lit := range open {
		if s.values[lit] == isTrue || i > 0 && open[i-1] == lit.Not() {
			return
		}
	}
	open = slices.DeleteFunc(open, func(lit Lit) bool { return s.values[lit] == isFalse })
	switch len(open) {
	case 0:
		s.refuted = true
	case 1:
		s.assign(open[0], noReason)
	default:
		s.store(open, given)
	}
}

// Holds reports whether a literal is true in the last solution.
func (s *Solver) Holds(lit Lit) bool { return s.model[lit.variable()] == (lit&1 == 0) }

// Core returns assumptions that cannot all hold, after a search that found no solution.
// It is empty if there is none whatever is assumed.
func (s *Solver) Core() []Lit { return s.core }

// Clone returns a solver that knows all that this one does, and may run beside it.
func (s *Solver) Clone() *Solver {
	s.backtrack(0)
	c := *s
	c.states = slices.Clone(s.states)
	c.arena = slices.Clone(s.arena)
	c.watches = slices.Clone(s.watches)
	for lit, list := range s.watches {
		c.watches[lit] = slices.Clone(list)
	}
	c.values = slices.Clone(s.values)
	c.assignments = slices.Clone(s.assignments)
	c.trail = slices.Clone(s.trail)
	c.levels = nil
	c.order = s.order.clone()
	c.saved = slices.Clone(s.saved)
	c.target = slices.Clone(s.target)
	c.analysis = analysis{marks: make([]mark, len(s.marks))}
	return &c
}

// Splitters returns the open variables, with those first that have taken part in the most conflicts.
func (s *Solver) Splitters() (lits []Lit) {
	s.backtrack(0)
	for lit := Lit(0); int(lit) < len(s.values); lit += 2 {
		if s.values[lit] == unknown {
			lits = append(lits, lit)
		}
	}
	slices.SortStableFunc(lits, func(a, b Lit) int { return cmp.Compare(s.order.bumps[b.variable()], s.order.bumps[a.variable()]) })
	return lits
}

// Split keeps the solutions in which the first of Splitters is false, and returns a solver for the others.
func (s *Solver) Split() *Solver {
	lit := append(s.Splitters(), True)[0] // there may be none
	for v := range s.order.bumps {
		s.order.bumps[v] /= 8 // so that each half is split by its own conflicts
	}
	other := s.Clone()
	s.Add(lit.Not())
	other.Add(lit)
	return other
}

// Bytes returns about how much memory the solver has to itself, with room for its clauses to grow.
func (s *Solver) Bytes() int64 {
	const perVariable, perArenaWord = 128, 3 * int(unsafe.Sizeof(Lit(0)))
	return int64(perVariable*len(s.assignments) + perArenaWord*len(s.arena) + 4*len(s.states))
}

func (s *Solver) level() int32 { return int32(len(s.levels)) }

func (s *Solver) assign(lit Lit, why reason) {
	s.values[lit] = isTrue
	s.values[lit.Not()] = isFalse
	s.assignments[lit.variable()] = assignment{s.level(), int32(len(s.trail)), why}
	s.trail = append(s.trail, lit)
}

func (s *Solver) openLevel() { s.levels = append(s.levels, int32(len(s.trail))) }

// backtrack undoes every assignment above a level.
func (s *Solver) backtrack(level int32) {
	if s.level() <= level {
		return
	}
	keep := int(s.levels[level])
	states := s.states
	for _, lit := range s.trail[keep:max(keep, s.gatesHead)] {
		for _, o := range s.occurrencesOf(lit) {
			states[o.gate] -= o.weight
		}
	}
	for _, lit := range s.trail[keep:] {
		v := lit.variable()
		s.saved[v] = s.values[lit&^1]
		s.values[lit] = unknown
		s.values[lit.Not()] = unknown
		s.order.restore(v)
	}
	s.trail = s.trail[:keep]
	s.levels = s.levels[:level]
	s.gatesHead = min(s.gatesHead, keep)
	s.clausesHead = min(s.clausesHead, keep)
}

// propagate assigns all that follows from the trail, and returns the gate or clause that fails, if one does.
// The gates go first, since they are cheaper.
func (s *Solver) propagate() reason {
	for {
		for s.gatesHead < len(s.trail) {
			s.gatesHead++
			if conflict := s.visitGates(s.trail[s.gatesHead-1]); conflict != noReason {
				return conflict
			}
		}
		if s.clausesHead == len(s.trail) {
			return noReason
		}
		s.clausesHead++
		if conflict := s.visitClauses(s.trail[s.clausesHead-1].Not()); conflict != noReason {
			return conflict
		}
	}
}
