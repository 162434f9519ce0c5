package cdcl

import (
	"cmp"
	"math"
	"math/bits"
)

// An Answer says how a search ended.
type Answer int

// The answers.
const (
	Undecided Answer = iota
	Satisfiable
	Unsatisfiable
)

// phases say which value a decision gives its variable, in the stable mode.
type phases struct {
	saved      []value // by variable: the last that it had
	target     []value // by variable: what it had in the longest trail without a conflict
	targetSize int
}

// A schedule says when the search next does each of its periodic jobs, by the count of conflicts.
type schedule struct {
	stable                          bool // the mode: rare restarts that seek a solution, and not frequent ones that seek a proof
	nextMode, nextReduce, nextPhase int64
	lastRestart                     int64
	modes, reductions, rephases     int64
	stableRestarts                  uint64
	recentGlue, usualGlue           float64 // moving averages
}

// Search looks for a solution in which the assumptions hold, until Work has grown by the given amount.
// If it is undecided, another call with the same assumptions goes on from where it stopped.
func (s *Solver) Search(work int64, assumptions ...Lit) Answer {
	limit := s.Work + work
	s.core = nil
	for !s.refuted {
		if conflict := s.propagate(); conflict != noReason {
			s.learn(conflict)
			continue
		}
		switch {
		case s.Work >= limit:
			return Undecided
		case s.Conflicts >= s.nextReduce:
			s.tidy()
		case s.isRestartDue():
			s.restart(int32(len(assumptions)))
		case len(s.levels) < len(assumptions):
			lit := assumptions[len(s.levels)]
			if s.values[lit] == isFalse {
				s.core = s.decisionsBehind([]Lit{lit}, []Lit{lit})
				s.backtrack(0)
				return Unsatisfiable
			}
			s.openLevel()
			if s.values[lit] == unknown {
				s.assign(lit, noReason)
			}
		case !s.decide():
			s.model = make([]bool, len(s.assignments))
			for _, lit := range s.trail {
				s.model[lit.variable()] = lit&1 == 0
			}
			s.backtrack(0)
			return Satisfiable
		}
	}
	return Unsatisfiable
}

// Reset abandons a search that is undecided, so that the next may have other assumptions.
func (s *Solver) Reset() { s.backtrack(0) }

// decide assigns the most active variable at a new level, and reports whether any was left.
func (s *Solver) decide() bool {
	v := s.mostActive()
	if v == 0 {
		return false
	}
	phase := isFalse // most cells are dead
	if s.stable {
		phase = cmp.Or(s.target[v], s.saved[v])
	}
	s.openLevel()
	s.assign(Lit(2*v)+Lit(isTrue-phase), noReason)
	return true
}

// learn adds the clause that a conflict teaches, and goes back to where that implies something.
func (s *Solver) learn(conflict reason) {
	if s.level() == 0 {
		s.refuted = true
		return
	}
	s.Conflicts++
	if sound := int(s.levels[len(s.levels)-1]); s.stable && sound > s.targetSize {
		s.targetSize = sound
		for _, lit := range s.trail[:sound] {
			s.target[lit.variable()] = s.values[lit&^1]
		}
	}
	learnt, glue := s.analyse(conflict)
	if len(learnt) == 1 {
		s.backtrack(0)
		s.assign(learnt[0], noReason)
	} else {
		s.backtrack(s.assignments[learnt[1].variable()].level)
		s.assign(learnt[0], s.store(learnt, info(glue)))
	}
	if s.stable {
		s.order.decay(stableDecay)
	} else {
		s.order.decay(focusedDecay)
	}
	s.recentGlue += (float64(glue) - s.recentGlue) / float64(min(s.Conflicts, 32))
	s.usualGlue += (float64(glue) - s.usualGlue) / float64(min(s.Conflicts, 8192))
}

func (s *Solver) isRestartDue() bool {
	since := s.Conflicts - s.lastRestart
	if s.stable {
		return since >= int64(stableRestart)*luby(s.stableRestarts+1)
	}
	return since >= int64(minRestart) && s.recentGlue > restartMargin*s.usualGlue
}

// luby returns a term, from 1, of the sequence 1, 1, 2, 1, 1, 2, 4, ...
func luby(i uint64) int64 {
	for i&(i+1) != 0 {
		i -= 1<<(bits.Len64(i)-1) - 1
	}
	return int64(i+1) / 2
}

// restart undoes the decisions, but for the assumptions and those that would be made again at once.
func (s *Solver) restart(keep int32) {
	s.lastRestart = s.Conflicts
	if s.stable {
		s.stableRestarts++
	}
	next := s.order.activity[s.mostActive()]
	for keep < s.level() && s.order.activity[s.trail[s.levels[keep]].variable()] > next {
		keep++
	}
	s.backtrack(keep)
}

// tidy does the periodic jobs, at level 0.
func (s *Solver) tidy() {
	s.backtrack(0)
	if s.reductions > 0 {
		s.reduce()
	}
	s.reductions++
	s.nextReduce = s.Conflicts + int64(reduceEvery*math.Cbrt(float64(s.reductions)))
	if s.Conflicts >= s.nextMode {
		s.modes++
		s.stable = s.modes%2 == 0
		s.nextMode = s.Conflicts + int64(modeLength)*((s.modes+1)/2)
		s.stableRestarts = 0
	}
	if s.Conflicts >= s.nextPhase {
		s.rephases++
		s.nextPhase = s.Conflicts + int64(rephaseEvery)*s.rephases
		for v := range s.saved {
			if s.rephases%2 == 1 {
				s.saved[v] = isFalse
			} else if s.target[v] != unknown {
				s.saved[v] = s.target[v]
			}
		}
		clear(s.target)
		s.targetSize = 0
	}
}
