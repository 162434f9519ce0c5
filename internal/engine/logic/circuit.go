// Package logic finds a small circuit of two-input gates for a rule with two states.
//
// A circuit has only nine inputs, so each of its signals is known by a whole truth table. The search
// starts from signals that suit the rule's family (features.go), builds the rule from them (build.go),
// and then replaces gates at random, keeping what is no larger (anneal.go).
package logic

import (
	"math/rand/v2"
	"slices"

	"lifelab.example/life/internal/model/law"
)

// An Op is what a gate computes. These four are all that give 0 for two zeros, and each is one vector instruction.
type Op uint8

// The operations.
const (
	And Op = iota
	Or
	Xor
	AndNot // A &^ B
)

// A Signal is the number of an input or, counting on from [Inputs], of a gate.
type Signal uint16

// Inputs is the number of a circuit's inputs.
const Inputs = 9

// A Gate computes a signal from two earlier ones.
type Gate struct {
	Op   Op
	A, B Signal
}

// A Circuit computes a cell's next state.
type Circuit struct {
	// Summed says that the inputs are those from [OuterOnes] to [Cell].
	// Otherwise they are the places of the 3x3 block, in reading order.
	Summed bool
	Gates  []Gate
	Output Signal
}

// The inputs of a summed circuit. The block is three lines of three cells, either rows or columns, and each
// line's sum has two bits. Two adjacent cells have the lines First and Second in common, and so the gates on those alone.
const (
	OuterOnes Signal = iota
	OuterTwos
	FirstOnes
	FirstTwos
	SecondOnes
	SecondTwos
	Cell
)

// A Search looks for ever smaller circuits for one rule. It is the same in every run.
type Search struct {
	features features
	random   *rand.Rand
	best     *network
}

// NewSearch starts a search for a rule in which empty space stays empty.
func NewSearch(table *law.Table) *Search {
	return &Search{features: featuresOf(table), random: rand.New(rand.NewPCG(1, 2))}
}

// Improve returns the smallest circuit so far, after more effort. A unit of effort
// takes about half a microsecond. With none, a first circuit takes under a millisecond.
func (s *Search) Improve(effort int) Circuit {
	if s.best == nil {
		s.best = s.build()
	}
	// A move takes longer in a larger network. A fresh start costs about as much as four moves for each gate.
	gates := len(s.best.gates)
	moves := effort * 16 / (gates + 8)
	for range moves / (16 * gates) {
		n := s.build()
		n.anneal(s.random, 2*len(n.gates))
		if n.cost() < s.best.cost() {
			s.best = n
		}
	}
	s.best.anneal(s.random, moves*2/3)
	return Circuit{s.best.summed, slices.Clone(s.best.gates[Inputs:]), s.best.output}
}
