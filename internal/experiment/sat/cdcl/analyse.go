package cdcl

import "math"

// A mark is what the analysis of a conflict knows about a variable.
type mark uint8

const (
	unmarked  mark = iota
	seen           // it is in the clause, or has been resolved
	implied        // it follows from the clause's other literals
	unimplied      // it does not
)

// An analysis is the working memory for learning a clause.
type analysis struct {
	marks       []mark   // by variable
	marked      []uint32 // the variables that have a mark
	learnt      []Lit
	explanation [MaxGateSize]Lit
	levelStamps []int64 // by level: the stamp of the last clause that was found to have a literal there
	stamp       int64
}

// endOfTrail is the position of a conflict.
const endOfTrail = math.MaxInt32

func (s *Solver) setMark(v uint32, m mark) {
	s.marks[v] = m
	s.marked = append(s.marked, v)
}

func (s *Solver) clearMarks() {
	for _, v := range s.marked {
		s.marks[v] = unmarked
	}
	s.marked = s.marked[:0]
}

// antecedents returns the false literals that implied the one at a position of the trail. That may be among them.
func (s *Solver) antecedents(why reason, position int32) []Lit {
	if why >= byGate {
		return s.explain(why, position)
	}
	return s.clause(why)
}

// analyse resolves a conflict back to the first unique implication point, and returns the clause that it
// has learnt, and its glue. The first literal is the one to assert, and the second is at the level to go back to.
func (s *Solver) analyse(why reason) (learnt []Lit, glue int) {
	learnt = s.learnt[:0]
	learnt = append(learnt, False)
	position, next := int32(endOfTrail), int32(len(s.trail))
	for open := 0; ; {
		if why < byGate {
			s.noteUse(why)
		}
		for _, lit := range s.antecedents(why, position) {
			v := lit.variable()
			level := s.assignments[v].level
			if s.marks[v] != unmarked || level == 0 {
				continue
			}
			s.setMark(v, seen)
			if level == s.level() {
				open++
			} else {
				learnt = append(learnt, lit)
			}
		}
		next--
		for s.marks[s.trail[next].variable()] == unmarked {
			next--
		}
		position = next
		open--
		if open == 0 {
			break
		}
		why = s.assignments[s.trail[position].variable()].reason
	}
	learnt[0] = s.trail[position].Not()
	s.Work += 16 * int64(len(s.marked))
	involved := len(s.marked) // minimising marks more
	learnt = s.minimise(learnt)
	weight := 1.0
	if !s.stable { // a short clause says more about each of its variables
		weight /= float64(len(learnt))
	}
	for _, v := range s.marked[:involved] {
		s.order.bump(v, weight)
	}
	s.clearMarks()
	for i := 2; i < len(learnt); i++ {
		if s.assignments[learnt[i].variable()].level > s.assignments[learnt[1].variable()].level {
			learnt[1], learnt[i] = learnt[i], learnt[1]
		}
	}
	s.learnt = learnt
	return learnt, s.glue(learnt)
}

// glue stamps the levels of some literals, and counts them.
func (s *Solver) glue(lits []Lit) (count int) {
	s.stamp++
	for len(s.levelStamps) <= len(s.levels) {
		s.levelStamps = append(s.levelStamps, 0)
	}
	for _, lit := range lits {
		if level := s.assignments[lit.variable()].level; s.levelStamps[level] != s.stamp {
			s.levelStamps[level] = s.stamp
			count++
		}
	}
	return min(count, int(glueMask))
}

// noteUse records that a clause has taken part in a conflict, and lowers its glue if that is now less.
func (s *Solver) noteUse(c reason) {
	i := s.info(c)
	*i |= used
	if old := *i & glueMask; old > info(permanentGlue) {
		*i = *i&^glueMask | min(old, info(s.glue(s.clause(c))))
	}
}

// minimise drops the literals of a learnt clause that follow from its others.
func (s *Solver) minimise(learnt []Lit) []Lit {
	s.glue(learnt)
	kept := learnt[:1]
	for _, lit := range learnt[1:] {
		if !s.follows(lit.variable(), 0) {
			kept = append(kept, lit)
		}
	}
	return kept
}

// follows reports whether a variable's reason needs only literals of the learnt clause, and others that follow from those.
func (s *Solver) follows(v uint32, depth int) bool {
	const maxDepth = 30
	a := s.assignments[v]
	if a.reason == noReason || depth > maxDepth {
		return false
	}
	if a.reason < byGate {
		for _, lit := range s.clause(a.reason) {
			if lit.variable() != v && !s.isImplied(lit.variable(), depth) {
				return false
			}
		}
		return true
	}
	var list [MaxGateSize]cause
	state, count := s.causes(a.reason, a.position, &list)
	for _, c := range list[:count] {
		if !s.isImplied(c.lit.variable(), depth) {
			state -= c.weight
			if s.table[state] < failed {
				return false
			}
		}
	}
	return true
}

func (s *Solver) isImplied(v uint32, depth int) bool {
	if m := s.marks[v]; m != unmarked {
		return m != unimplied
	}
	level := s.assignments[v].level
	if level == 0 {
		return true
	} else if s.levelStamps[level] != s.stamp { // it depends on a decision that the clause does not
		return false
	}
	m := unimplied
	if s.follows(v, depth+1) {
		m = implied
	}
	s.setMark(v, m)
	return m == implied
}

// decisionsBehind appends the decisions from which it follows that the given literals are false.
func (s *Solver) decisionsBehind(decisions, lits []Lit) []Lit {
	open := 0
	markAll := func(lits []Lit) {
		for _, lit := range lits {
			if v := lit.variable(); s.marks[v] == unmarked && s.assignments[v].level > 0 {
				s.setMark(v, seen)
				open++
			}
		}
	}
	markAll(lits)
	for position := len(s.trail) - 1; open > 0; position-- {
		lit := s.trail[position]
		if s.marks[lit.variable()] == unmarked {
			continue
		}
		open--
		if why := s.assignments[lit.variable()].reason; why == noReason {
			decisions = append(decisions, lit)
		} else {
			markAll(s.antecedents(why, int32(position)))
		}
	}
	s.clearMarks()
	return decisions
}
