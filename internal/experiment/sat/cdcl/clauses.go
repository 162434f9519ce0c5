package cdcl

import (
	"cmp"
	"slices"
)

// In the arena a clause is its size, its info, and then its literals, of which the first two are watched.
const headerSize = 2

// An info has a clause's glue, which is how many decision levels it spanned when it was last used, and flags.
type info = Lit

const (
	given    info = 0 // the glue of a clause that was not learnt
	glueMask info = 1<<16 - 1
	used     info = 1 << 16 // in an analysis, since the last reduction
	wasUsed  info = 1 << 17 // in the period before that
	deleted  info = 1 << 18
)

// A watch is a clause in the list of one of its literals.
type watch struct {
	blocker Lit // another of its literals: while that is true, the clause need not be read
	clause  reason
}

func (s *Solver) clause(c reason) []Lit {
	return s.arena[c+headerSize : c+headerSize+reason(s.arena[c])]
}

func (s *Solver) info(c reason) *info { return &s.arena[c+1] }

// clauses yields each clause in the arena.
func (s *Solver) clauses(yield func(reason) bool) {
	for c := reason(1); int(c) < len(s.arena); {
		next := c + headerSize + reason(s.arena[c])
		if !yield(c) {
			return
		}
		c = next
	}
}

// store adds a clause of at least two literals, and watches it.
func (s *Solver) store(lits []Lit, i info) reason {
	c := reason(len(s.arena))
	s.arena = append(s.arena, Lit(len(lits)), i)
	s.arena = append(s.arena, lits...)
	lits = s.clause(c) // while the arena is being compacted, the copy may have overwritten the original
	s.watches[lits[0]] = append(s.watches[lits[0]], watch{lits[1], c})
	s.watches[lits[1]] = append(s.watches[lits[1]], watch{lits[0], c})
	return c
}

// visitClauses finds another literal to watch in each clause that watches one which has become false, or assigns its last one.
func (s *Solver) visitClauses(falsified Lit) (conflict reason) {
	list, values, arena := s.watches[falsified], s.values, s.arena
	kept, read := 0, 0
watches:
	for i := 0; i < len(list); i++ {
		w := list[i]
		if values[w.blocker] == isTrue {
			list[kept] = w
			kept++
			continue
		}
		read++
		lits := arena[w.clause+headerSize : w.clause+headerSize+reason(arena[w.clause])]
		other := lits[1] ^ lits[0] ^ falsified
		if values[other] == isTrue {
			list[kept] = watch{other, w.clause}
			kept++
			continue
		}
		for k := 2; k < len(lits); k++ {
			lit := lits[k]
			if values[lit] == isFalse {
				continue
			}
			if values[lit] == isTrue {
				list[kept] = watch{lit, w.clause}
				kept++
				continue watches
			}
			lits[0], lits[1], lits[k] = other, lit, falsified
			s.watches[lit] = append(s.watches[lit], watch{other, w.clause})
			continue watches
		}
		list[kept] = watch{other, w.clause}
		kept++
		if values[other] == isFalse {
			conflict = w.clause
			kept += copy(list[kept:], list[i+1:])
			break
		}
		s.assign(other, w.clause)
	}
	s.Work += int64(len(list) + 4*read)
	s.watches[falsified] = list[:kept]
	return conflict
}

// reduce forgets the less useful of the learnt clauses. All that holds at level 0 must have been propagated, and nothing else assigned.
func (s *Solver) reduce() {
	var candidates []reason
	for c := range s.clauses {
		i := s.info(c)
		glue := *i & glueMask
		isKept := glue <= info(permanentGlue) || glue <= info(usefulGlue) && *i&(used|wasUsed) != 0
		if !isKept && *i&deleted == 0 {
			candidates = append(candidates, c)
		}
		*i = *i&^(used|wasUsed) | *i&used<<1
	}
	slices.SortFunc(candidates, func(a, b reason) int {
		x, y := *s.info(a), *s.info(b)
		return cmp.Or(cmp.Compare(x&wasUsed, y&wasUsed), cmp.Compare(y&glueMask, x&glueMask), cmp.Compare(s.arena[b], s.arena[a]), cmp.Compare(a, b))
	})
	for _, c := range candidates[:int(float64(len(candidates))*droppedShare)] {
		*s.info(c) |= deleted
	}
	s.compact()
}

// Forget drops the learnt clauses, but for the very best, and gives back their memory.
func (s *Solver) Forget() {
	s.backtrack(0)
	s.refuted = s.refuted || s.propagate() != noReason
	if s.refuted {
		return
	}
	for c := range s.clauses {
		if *s.info(c)&glueMask > info(permanentGlue) {
			*s.info(c) |= deleted
		}
	}
	clear(s.watches)
	s.compact()
	s.arena = slices.Clone(s.arena)
}

// compact drops deleted and satisfied clauses, and false literals. It needs what reduce does.
func (s *Solver) compact() {
	for lit, list := range s.watches {
		s.watches[lit] = list[:0]
	}
	old := *s // its arena is read ahead of where the new one is written
	s.arena = s.arena[:1]
	for c := range old.clauses {
		lits, i := old.clause(c), *old.info(c)
		if i&deleted == 0 && !slices.ContainsFunc(lits, func(lit Lit) bool { return s.values[lit] == isTrue }) {
			s.store(slices.DeleteFunc(lits, func(lit Lit) bool { return s.values[lit] == isFalse }), i)
		}
	}
	s.Work += int64(len(old.arena))
}
