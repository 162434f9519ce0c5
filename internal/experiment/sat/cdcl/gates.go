package cdcl

import (
	"math/bits"
	"slices"
)

// MaxGateSize is the most literals that a gate may have.
const MaxGateSize = 10

var powersOf3 = [16]uint32{1, 3, 9, 27, 81, 243, 729, 2187, 6561, 19683, 59049}

// A Relation says which values some literals may have together.
type Relation struct {
	size  int
	table []entry // by state
}

// An entry says what follows from a state. Its bit i says that literal i must be true, and its bit 16+i that
// it must be false. If it has the bit failed, then bit i says instead that it would not fail without literal i.
type entry uint32

const failed entry = 1 << 31

// NewRelation tabulates a relation among a number of literals. Bit i of allows' argument is the value of literal i.
func NewRelation(size int, allows func(values uint) bool) *Relation {
	table := make([]entry, powersOf3[size])
	// First an entry has the values that each literal takes in the solutions that agree with its state.
	var fill func(slot int, state uint32, values uint)
	fill = func(slot int, state uint32, values uint) {
		if slot == 0 {
			if allows(values) {
				table[state] = failed | entry(values) | entry(^values&(1<<size-1))<<16 // for now, the top bit says that there is one
			}
			return
		}
		weight := powersOf3[slot-1]
		fill(slot-1, state+weight, values)
		fill(slot-1, state+2*weight, values|1<<(slot-1))
		for i := state; i < state+weight; i++ {
			table[i] = table[i+weight] | table[i+2*weight]
		}
	}
	fill(size, 0, 0)
	// A state with fewer known literals comes earlier, so it is finished by the time that it is looked at.
	var digits [MaxGateSize + 1]uint32
	var known entry
	for state, possible := range table {
		if possible != 0 {
			open := (1<<size - 1) &^ known
			table[state] = open&^(possible>>16) | open&^possible<<16
		} else {
			table[state] = failed
			for slot, digit := range digits[:size] {
				if digit != 0 && table[uint32(state)-digit*powersOf3[slot]] < failed {
					table[state] |= 1 << slot
				}
			}
		}
		slot := 0
		for ; digits[slot] == 2; slot++ {
			digits[slot] = 0
			known &^= 1 << slot
		}
		digits[slot]++
		known |= 1 << slot
	}
	return &Relation{size, table}
}

// Bytes returns the memory that the relation takes, here and in a solver.
func (r *Relation) Bytes() int64 { return 2 * 4 * int64(len(r.table)) }

// A Gate requires its first literals to be in a relation. No variable but 0 may occur in it twice.
type Gate struct {
	Relation *Relation
	Lits     [MaxGateSize]Lit
}

// A circuit is the gates, arranged for propagation.
type circuit struct {
	gates       []gate
	table       []entry      // those of all the relations
	occurrences []occurrence // grouped by literal
	starts      []uint32     // by literal: where its group starts
}

type gate struct {
	lits [MaxGateSize]Lit // without constants
	size uint32
	base uint32 // its state when only its constants are known
	// slots has, for each of lits, its place in the relation.
	slots [MaxGateSize]uint8
	// bySlot is the literals as they were given.
	bySlot [MaxGateSize]Lit
}

// An occurrence says what a literal adds to a gate's state by being true.
type occurrence struct{ gate, weight uint32 }

// newCircuit also returns the first state of each gate.
func newCircuit(variables int, gates []Gate) (c *circuit, states []uint32) {
	c = &circuit{gates: make([]gate, len(gates)), starts: make([]uint32, 2*variables+4)}
	states = make([]uint32, len(gates))
	var offsets map[*Relation]uint32
	c.table, offsets = joinTables(gates)
	for i, given := range gates {
		g := &c.gates[i]
		g.base = offsets[given.Relation]
		g.bySlot = given.Lits
		for slot, lit := range given.Lits[:given.Relation.size] {
			if lit <= False {
				g.base += uint32(isTrue-value(lit)) * powersOf3[slot]
				continue
			}
			g.lits[g.size] = lit
			g.slots[g.size] = uint8(slot)
			g.size++
			c.starts[lit+2]++
			c.starts[lit.Not()+2]++
		}
		states[i] = g.base
	}
	for lit := 1; lit < len(c.starts); lit++ {
		c.starts[lit] += c.starts[lit-1]
	}
	c.occurrences = make([]occurrence, c.starts[len(c.starts)-1])
	place := func(lit Lit, o occurrence) { // in the end, this moves each start down by one literal
		c.occurrences[c.starts[lit+1]] = o
		c.starts[lit+1]++
	}
	for i := range c.gates {
		g := &c.gates[i]
		for j, lit := range g.lits[:g.size] {
			weight := powersOf3[g.slots[j]]
			place(lit, occurrence{uint32(i), uint32(isTrue) * weight})
			place(lit.Not(), occurrence{uint32(i), uint32(isFalse) * weight})
		}
	}
	return c, states
}

// joinTables returns the tables of the gates' relations as one, and where each starts in it.
func joinTables(gates []Gate) (joined []entry, offsets map[*Relation]uint32) {
	offsets = map[*Relation]uint32{}
	var tables [][]entry
	size := 0
	for _, g := range gates {
		if _, known := offsets[g.Relation]; !known {
			offsets[g.Relation] = uint32(size)
			tables = append(tables, g.Relation.table)
			size += len(g.Relation.table)
		}
	}
	return slices.Concat(tables...), offsets
}

func (c *circuit) occurrencesOf(lit Lit) []occurrence {
	if int(lit)+1 >= len(c.starts) { // the variable came after the gates
		return nil
	}
	return c.occurrences[c.starts[lit]:c.starts[lit+1]]
}

// visitGates counts a true literal in the states of all its gates, and assigns what follows.
func (s *Solver) visitGates(lit Lit) (conflict reason) {
	states, table := s.states, s.table
	occurrences := s.occurrencesOf(lit)
	s.Work += int64(len(occurrences)) + 1
	for _, o := range occurrences {
		state := states[o.gate] + o.weight
		states[o.gate] = state
		if e := table[state]; e != 0 && conflict == noReason {
			conflict = s.fire(o.gate, e)
		}
	}
	return conflict
}

// fire assigns what an entry says of a gate's literals. It returns the gate if that fails.
func (s *Solver) fire(g uint32, e entry) reason {
	why := byGate | reason(g)
	if e >= failed {
		return why
	}
	lits := &s.gates[g].bySlot
	for ; e != 0; e &= e - 1 {
		bit := bits.TrailingZeros32(uint32(e))
		lit := lits[bit&15] ^ Lit(bit>>4)
		switch s.values[lit] {
		case unknown:
			s.assign(lit, why)
		case isFalse:
			return why
		case isTrue:
		}
	}
	return noReason
}

// A cause is an assigned literal of a gate: the one of its variable that is false, and what it adds to the state.
type cause struct {
	lit      Lit
	weight   uint32
	position int32
	slot     uint8
}

// causes lists a gate's literals that were assigned before a position of the trail, and above level 0. It returns
// the state that they make with those of level 0, and with the opposite of the literal at that position, which fails.
func (s *Solver) causes(why reason, position int32, list *[MaxGateSize]cause) (state uint32, count int) {
	g := &s.gates[why&^byGate]
	state = g.base
	for i, lit := range g.lits[:g.size] {
		digit := s.values[lit]
		a := &s.assignments[lit.variable()]
		if digit == unknown || a.position > position {
			continue
		}
		slot := g.slots[i]
		if a.position == position {
			state += uint32(3-digit) * powersOf3[slot&15]
			continue
		}
		weight := uint32(digit) * powersOf3[slot&15]
		state += weight
		if a.level > 0 {
			list[count] = cause{lit ^ Lit(digit-1), weight, a.position, slot}
			count++
		}
	}
	return state, count
}

// explain returns false literals which, in a gate, imply the literal at a position of the trail, or which fail if that is past its end.
// There are often several such sets. It takes literals that the analysis has already, and then the earliest.
func (s *Solver) explain(why reason, position int32) []Lit {
	var list [MaxGateSize]cause
	state, count := s.causes(why, position, &list)
	needed := s.table[state]
	lits := s.explanation[:0]
	optional := 0
	for _, c := range list[:count] {
		if needed>>c.slot&1 != 0 {
			lits = append(lits, c.lit)
			continue
		}
		if s.marks[c.lit.variable()] != unmarked {
			c.position -= 1 << 30
		}
		i := optional
		for ; i > 0 && list[i-1].position < c.position; i-- {
			list[i] = list[i-1]
		}
		list[i] = c
		optional++
	}
	for _, c := range list[:optional] {
		if s.table[state-c.weight] >= failed {
			state -= c.weight
		} else {
			lits = append(lits, c.lit)
		}
	}
	return lits
}
