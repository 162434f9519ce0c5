package logic

import (
	"math/bits"
	"slices"
)

// A truth is a truth table, with a bit for each of the 512 blocks.
type truth [8]uint64

// tabulate scatters the blocks over the words, so that any one word is a fair sample, which can refute most guesses.
func tabulate(f func(block int) bool) (t truth) {
	for block := range 1 << Inputs {
		if f(block) {
			low := block & 63
			t[(block>>6+low*low/5+low/7)%8] |= 1 << low
		}
	}
	return t
}

// set makes t the result of a gate.
func (t *truth) set(op Op, a, b *truth) {
	switch op {
	case And:
		t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7] = a[0]&b[0], a[1]&b[1], a[2]&b[2], a[3]&b[3], a[4]&b[4], a[5]&b[5], a[6]&b[6], a[7]&b[7]
	case Or:
		t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7] = a[0]|b[0], a[1]|b[1], a[2]|b[2], a[3]|b[3], a[4]|b[4], a[5]|b[5], a[6]|b[6], a[7]|b[7]
	case Xor:
		t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7] = a[0]^b[0], a[1]^b[1], a[2]^b[2], a[3]^b[3], a[4]^b[4], a[5]^b[5], a[6]^b[6], a[7]^b[7]
	case AndNot:
		t[0], t[1], t[2], t[3], t[4], t[5], t[6], t[7] = a[0]&^b[0], a[1]&^b[1], a[2]&^b[2], a[3]&^b[3], a[4]&^b[4], a[5]&^b[5], a[6]&^b[6], a[7]&^b[7]
	}
}

func combine(op Op, a, b *truth) (t truth) {
	t.set(op, a, b)
	return t
}

// covers reports whether t is true wherever other is.
func (t *truth) covers(other *truth) bool {
	for i := range t {
		if other[i]&^t[i] != 0 {
			return false
		}
	}
	return true
}

// avoids reports whether t is false wherever other is true.
func (t *truth) avoids(other *truth) bool {
	for i := range t {
		if other[i]&t[i] != 0 {
			return false
		}
	}
	return true
}

// common returns the number of blocks for which both are true.
func (t *truth) common(other *truth) (count int) {
	for i := range t {
		count += bits.OnesCount64(t[i] & other[i])
	}
	return count
}

// A network is a circuit that is being worked on. Its slices are indexed by signal, so the first gates mean nothing.
type network struct {
	summed bool
	gates  []Gate
	truths []truth
	output Signal
}

func (n *network) clone() *network {
	return &network{n.summed, slices.Clone(n.gates), slices.Clone(n.truths), n.output}
}

// add returns the signal of a gate, which it appends unless there is one already.
func (n *network) add(op Op, a, b Signal) Signal {
	if i := slices.Index(n.gates[Inputs:], Gate{op, a, b}); i >= 0 {
		return Signal(Inputs + i)
	}
	n.gates = append(n.gates, Gate{op, a, b})
	n.truths = append(n.truths, combine(op, &n.truths[a], &n.truths[b]))
	return Signal(len(n.gates) - 1)
}

// truncate drops all but the first signals.
func (n *network) truncate(signals int) { n.gates, n.truths = n.gates[:signals], n.truths[:signals] }

// simulate works out the truths from the gates.
func (n *network) simulate() {
	n.truths = slices.Grow(n.truths[:Inputs], len(n.gates))[:len(n.gates)]
	for i := Inputs; i < len(n.gates); i++ {
		g := n.gates[i]
		n.truths[i].set(g.Op, &n.truths[g.A], &n.truths[g.B])
	}
}

// cost returns the gates that two adjacent cells need.
func (n *network) cost() int {
	cost := 2 * (len(n.gates) - Inputs)
	if !n.summed {
		return cost
	}
	shared := uint64(1<<FirstOnes | 1<<FirstTwos | 1<<SecondOnes | 1<<SecondTwos)
	for i, g := range n.gates[Inputs:] {
		both := shared >> g.A & (shared >> g.B) & 1
		shared |= both << (Inputs + i)
		cost -= int(both)
	}
	return cost
}

// A sorter copies the gates that an output depends on, each after its operands.
type sorter struct {
	from, to []Gate
	moved    []Signal // the new signal of each gate that has been copied, or 0
}

// sort gives one network the gates of another, in order. It leaves the truths out of date.
func (s *sorter) sort(to, from *network) {
	s.from, s.to = from.gates, to.gates[:0]
	s.to = append(s.to, from.gates[:Inputs]...)
	s.moved = append(s.moved[:0], make([]Signal, len(from.gates))...)
	to.output = s.visit(from.output)
	to.gates = s.to
}

func (s *sorter) visit(signal Signal) Signal {
	if signal < Inputs {
		return signal
	}
	if s.moved[signal] == 0 {
		g := s.from[signal]
		g.A = s.visit(g.A)
		g.B = s.visit(g.B)
		s.moved[signal] = Signal(len(s.to))
		s.to = append(s.to, g)
	}
	return s.moved[signal]
}
