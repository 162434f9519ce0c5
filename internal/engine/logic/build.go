package logic

import "math"

// A builder makes a first circuit for a rule, from the top down, as a decision tree is grown.
type builder struct {
	finder
	samples *truth // as in features
	known   int    // the signals from here on have yet to be made usable
}

// build returns a network for the rule, which has no unused gates.
func (s *Search) build() *network {
	b := builder{finder{network: s.features.network.clone(), random: s.random}, &s.features.samples, len(s.features.gates)}
	b.usable = append(b.usable, s.features.signals...)
	b.shuffle()
	all := truth{ones, ones, ones, ones, ones, ones, ones, ones}
	b.output = b.meet(goal{s.features.rule, combine(AndNot, &all, &s.features.rule)})
	sorted := b.clone()
	new(sorter).sort(sorted, b.network)
	sorted.simulate()
	return sorted
}

// meet returns a signal that meets a goal, and makes the gates that it adds usable.
func (b *builder) meet(g goal) Signal {
	s, found := b.find(&g)
	if !found {
		s = b.divide(g)
	}
	for ; b.known < len(b.gates); b.known++ {
		b.usable = append(b.usable, Signal(b.known))
	}
	return s
}

// divide meets a goal that takes two gates or more.
func (b *builder) divide(g goal) Signal {
	if g.on == (truth{}) {
		return b.add(Xor, 0, 0)
	}
	lasts := b.appendLastGates(nil)
	for _, s := range b.usable {
		lasts = append(lasts, lastGate{Xor, s, false})
	}
	for _, last := range lasts {
		if s, found := b.findBefore(last, &g); found {
			return s
		}
	}

	// Each way is scored by the bits of information that it settles, for each gate that it takes.
	const splitBonus = 4 // so a split is taken even if it settles nothing, and the goals always shrink
	whole := b.entropy(&g)
	var best lastGate
	var split Signal
	var bestScore, splitScore float64
	for _, last := range lasts {
		rest := g.before(last, &b.truths[last.known])
		if score := (whole - b.entropy(&rest)) * b.noise(); score > bestScore {
			best, bestScore = last, score
		}
	}
	for _, s := range b.usable {
		inside, outside := g.within(And, &b.truths[s]), g.within(AndNot, &b.truths[s])
		if inside == g || outside == g {
			continue
		}
		if score := (whole - b.entropy(&inside) - b.entropy(&outside) + splitBonus) * b.noise() / 2; score > splitScore {
			split, splitScore = s, score
		}
	}
	if bestScore > splitScore {
		other := b.meet(g.before(best, &b.truths[best.known]))
		return b.add(best.with(other))
	}
	// Meet the goal on one side of the split, and then correct it on the other.
	sides := [2]Op{And, AndNot}
	if b.random.IntN(2) == 0 {
		sides = [2]Op{AndNot, And}
	}
	first := b.meet(g.within(sides[0], &b.truths[split]))
	errors := g.before(lastGate{op: Xor}, &b.truths[first])
	correction := b.meet(errors.within(sides[1], &b.truths[split]))
	return b.add(Xor, first, b.add(sides[1], correction, split))
}

// within returns the part of a goal where t is true, for And, or where it is false, for AndNot.
func (g *goal) within(op Op, t *truth) goal {
	return goal{combine(op, &g.on, t), combine(op, &g.off, t)}
}

// entropy returns about how many bits it takes to describe a goal.
func (b *builder) entropy(g *goal) float64 {
	on, off := float64(g.on.common(b.samples)), float64(g.off.common(b.samples))
	if on == 0 || off == 0 {
		return 0
	}
	return on*math.Log2(1+off/on) + off*math.Log2(1+on/off)
}

// noise makes each start different.
func (b *builder) noise() float64 { return 1 + b.random.Float64()*0.3 }
