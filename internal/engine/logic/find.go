package logic

import (
	"math/bits"
	"math/rand/v2"
)

// A goal is a function that must be true for some blocks, and false for others. The rest do not matter.
type goal struct{ on, off truth }

func (g *goal) isMetBy(t *truth) bool { return t.covers(&g.on) && t.avoids(&g.off) }

// A lastGate is a gate of which one operand is known, and the other is yet to be found.
type lastGate struct {
	op      Op
	known   Signal
	swapped bool // the known operand is B
}

func (l lastGate) with(other Signal) (Op, Signal, Signal) {
	if l.swapped {
		return l.op, other, l.known
	}
	return l.op, l.known, other
}

// before returns the goal for the other operand of a last gate, whose known operand has the truth t.
func (g *goal) before(last lastGate, t *truth) (rest goal) {
	rest = *g
	switch {
	case last.op == And:
		rest.off.set(And, &g.off, t)
	case last.op == Or:
		rest.on.set(AndNot, &g.on, t)
	case last.op == AndNot && last.swapped:
		rest.off.set(AndNot, &g.off, t)
	case last.op == AndNot:
		rest.on.set(And, &g.off, t)
		rest.off = g.on
	default:
		for i := range t {
			flipped := (g.on[i] | g.off[i]) & t[i]
			rest.on[i] ^= flipped
			rest.off[i] ^= flipped
		}
	}
	return rest
}

// A finder meets goals with a few gates on a network's signals.
type finder struct {
	*network
	random *rand.Rand
	usable []Signal // in the order in which to try them
	barred Gate     // one that is not to be found

	// What classify last found: the usable signals that are true wherever the goal
	// is on, those that are false there, and those that are false wherever it is off.
	coverOn, avoidOn, avoidOff []Signal
}

// fullest returns the word of a truth that has the most blocks.
func fullest(t *truth) int {
	best := 0
	for i, word := range t {
		best = max(best, bits.OnesCount64(word)<<3|i)
	}
	return best & 7
}

func (f *finder) classify(g *goal) {
	f.coverOn, f.avoidOn, f.avoidOff = f.coverOn[:0], f.avoidOn[:0], f.avoidOff[:0]
	i, j := fullest(&g.on), fullest(&g.off)
	on, off := g.on[i], g.off[j]
	for _, s := range f.usable {
		t := &f.truths[s]
		if t[i]&on == on && t.covers(&g.on) {
			f.coverOn = append(f.coverOn, s)
		}
		if t[i]&on == 0 && t.avoids(&g.on) {
			f.avoidOn = append(f.avoidOn, s)
		}
		if t[j]&off == 0 && t.avoids(&g.off) {
			f.avoidOff = append(f.avoidOff, s)
		}
	}
}

// find returns a signal that meets a goal, if it can by adding at most one gate.
func (f *finder) find(g *goal) (Signal, bool) {
	f.classify(g)
	for _, s := range f.coverOn {
		if f.truths[s].avoids(&g.off) {
			return s, true
		}
	}
	first := f.random.Uint32()
	for i := range uint32(4) {
		var gate Gate
		var found bool
		switch op := Op((first + i) % 4); op {
		case And:
			gate, found = f.findPair(g, op, f.coverOn, f.coverOn, &g.off, 0, 0)
		case AndNot:
			gate, found = f.findPair(g, op, f.coverOn, f.avoidOn, &g.off, 0, ones)
		case Or:
			gate, found = f.findPair(g, op, f.avoidOff, f.avoidOff, &g.on, ones, ones)
		case Xor:
			gate, found = f.findXor(g)
		}
		if found {
			return f.add(gate.Op, gate.A, gate.B), true
		}
	}
	return 0, false
}

const ones = ^uint64(0)

// findPair tries a gate on each pair from two lists. It can meet the goal only if the pair,
// XORed with flipA and flipB, are never both true in the blocks that are left to get right.
func (f *finder) findPair(g *goal, op Op, as, bs []Signal, left *truth, flipA, flipB uint64) (Gate, bool) {
	word := fullest(left)
	for i, a := range as {
		wrong := (f.truths[a][word] ^ flipA) & left[word]
		if op != AndNot {
			bs = as[:i]
		}
		for _, b := range bs {
			if gate := (Gate{op, a, b}); (f.truths[b][word]^flipB)&wrong == 0 && f.meets(g, gate) {
				return gate, true
			}
		}
	}
	return Gate{}, false
}

// findXor looks each signal's partner up in a hash table, by a sample of the blocks that matter.
func (f *finder) findXor(g *goal) (Gate, bool) {
	care := combine(Or, &g.on, &g.off)
	i, j := fullest(&g.on), fullest(&g.off)
	if i == j {
		j ^= 1
	}
	sample := func(t *truth) uint64 { return t[i]&care[i] ^ bits.RotateLeft64(t[j]&care[j], 29) }
	hash := func(sample uint64) uint64 { return sample * 0x9e3779b97f4a7c15 >> 54 }
	var seen [1 << 10]Signal // each plus 1; a collision only loses a chance
	want := sample(&g.on)
	for _, a := range f.usable {
		own := sample(&f.truths[a])
		if b := seen[hash(own^want)]; b != 0 && sample(&f.truths[b-1]) == own^want && f.meets(g, Gate{Xor, a, b - 1}) {
			return Gate{Xor, a, b - 1}, true
		}
		seen[hash(own)] = a + 1
	}
	return Gate{}, false
}

func (f *finder) meets(g *goal, gate Gate) bool {
	if gate == f.barred || gate.Op != AndNot && (Gate{gate.Op, gate.B, gate.A}) == f.barred {
		return false
	}
	var t truth
	t.set(gate.Op, &f.truths[gate.A], &f.truths[gate.B])
	return g.isMetBy(&t)
}

// appendLastGates appends the gates other than XOR that could finish the goal that was last classified.
func (f *finder) appendLastGates(gates []lastGate) []lastGate {
	for _, s := range f.coverOn {
		gates = append(gates, lastGate{And, s, false}, lastGate{AndNot, s, false})
	}
	for _, s := range f.avoidOn {
		gates = append(gates, lastGate{AndNot, s, true})
	}
	for _, s := range f.avoidOff {
		gates = append(gates, lastGate{Or, s, false})
	}
	return gates
}

// findBefore is find with one more gate, which is given.
func (f *finder) findBefore(last lastGate, g *goal) (Signal, bool) {
	rest := g.before(last, &f.truths[last.known])
	other, found := f.find(&rest)
	if !found {
		return 0, false
	}
	return f.add(last.with(other)), true
}

func (f *finder) shuffle() {
	f.random.Shuffle(len(f.usable), func(i, j int) { f.usable[i], f.usable[j] = f.usable[j], f.usable[i] })
}
