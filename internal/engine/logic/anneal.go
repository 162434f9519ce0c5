package logic

import (
	"math/rand/v2"
	"slices"
)

// An annealer changes a network one gate at a time, and never what it computes.
type annealer struct {
	finder
	sorter
	trial    network
	flipped  []truth // for a signal that depends on the gate in hand, its truth if that gate were inverted
	depends  []bool
	lasts    []lastGate
	previous []Gate
}

// anneal makes a number of random moves, and leaves the network the smallest that it has been.
func (n *network) anneal(random *rand.Rand, moves int) {
	a := annealer{finder: finder{network: n, random: random}}
	best := network{gates: slices.Clone(n.gates), output: n.output}
	cost := n.cost()
	bestCost := cost
	for move := 0; move < moves && cost > 0; move++ {
		if !a.propose(Inputs + Signal(random.IntN(len(n.gates)-Inputs))) {
			continue
		}
		// A step up is taken now and then, while the network stays near its best.
		const slack = 3
		trialCost := a.trial.cost()
		if trialCost > cost && trialCost > bestCost+slack {
			continue
		}
		n.gates, a.trial.gates = a.trial.gates, n.gates
		n.output, cost = a.trial.output, trialCost
		n.simulate()
		if cost <= bestCost {
			best.gates, best.output = append(best.gates[:0], n.gates...), n.output
			bestCost = cost
		}
	}
	n.gates, n.output = best.gates, best.output
	n.simulate()
}

// propose makes the trial a copy of the network with one gate replaced, if it finds a replacement.
func (a *annealer) propose(old Signal) bool {
	g := a.goalOf(old)
	a.barred = a.gates[old]
	defer a.truncate(len(a.gates))
	replacement, found := a.find(&g)
	if !found {
		replacement, found = a.findTwo(&g)
	}
	if !found {
		return false
	}
	redirect := func(s Signal) Signal {
		if s == old {
			return replacement
		}
		return s
	}
	a.previous = a.previous[:0]
	for _, g := range a.gates {
		a.previous = append(a.previous, Gate{g.Op, redirect(g.A), redirect(g.B)})
	}
	a.trial.summed = a.summed
	a.sort(&a.trial, &network{gates: a.previous, output: redirect(a.output)})
	return true
}

// findTwo tries to meet the goal that was last classified with two gates, of which it picks the last at random.
func (a *annealer) findTwo(g *goal) (Signal, bool) {
	a.lasts = a.appendLastGates(a.lasts[:0])
	// An XOR can end any goal. One with a signal from just below the old gate regroups it.
	near := a.gates[[2]Signal{a.barred.A, a.barred.B}[a.random.IntN(2)]]
	if near != (Gate{}) {
		a.lasts = append(a.lasts, lastGate{op: Xor, known: [2]Signal{near.A, near.B}[a.random.IntN(2)]})
	}
	a.lasts = append(a.lasts, lastGate{op: Xor, known: a.usable[0]})
	last := a.lasts[a.random.IntN(len(a.lasts))]
	if last.known == a.barred.A || last.known == a.barred.B {
		return 0, false
	}
	return a.findBefore(last, g)
}

// goalOf returns what the output needs of a gate, and makes usable the signals that do not depend on it.
func (a *annealer) goalOf(gate Signal) goal {
	a.flipped = slices.Grow(a.flipped[:0], len(a.gates))[:len(a.gates)]
	a.depends = append(a.depends[:0], make([]bool, len(a.gates))...)
	a.usable = a.usable[:0]
	inputs := Signal(Inputs)
	if a.summed {
		inputs = Cell + 1
	}
	for s := range gate {
		if s < inputs || s >= Inputs {
			a.usable = append(a.usable, s)
		}
	}
	a.depends[gate] = true
	for i, word := range &a.truths[gate] {
		a.flipped[gate][i] = ^word
	}
	operand := func(s Signal) *truth {
		if a.depends[s] {
			return &a.flipped[s]
		}
		return &a.truths[s]
	}
	for s := gate + 1; int(s) < len(a.gates); s++ {
		if g := a.gates[s]; a.depends[g.A] || a.depends[g.B] {
			a.depends[s] = true
			a.flipped[s].set(g.Op, operand(g.A), operand(g.B))
		} else {
			a.usable = append(a.usable, s)
		}
	}
	a.shuffle()
	matters := combine(Xor, &a.flipped[a.output], &a.truths[a.output])
	return goal{combine(And, &matters, &a.truths[gate]), combine(AndNot, &matters, &a.truths[gate])}
}
