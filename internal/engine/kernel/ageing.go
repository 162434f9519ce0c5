package kernel

import (
	"math"
	"math/bits"

	"lifelab.example/life/internal/model/law"
)

// An Ageing steps rows of eight quartets, as package quartet has them, under a rule in which the next state follows
// from a cell's own and from which of its neighbours are alive: Generations, and History away from boundaries.
// It has only the vector form. Its portable twin is that package's table of results.
type Ageing struct {
	// The assembly knows these fields by name. Each row of 16 entries comes twice, for the halves of a vector.
	table      [4][32]uint8 // a bit for each set of live places; see tableIndex
	increments [32]uint8    // what is added to each state, with 7 for all higher, if it does not thrive and if it does
	aliveBits  uint8        // a cell is alive if these bits of its state make 1
	states     uint8        // the sum that stands for state 0
	highest    uint8        // the highest state that it can step
}

// QuartetStride is the number of quartets from one row to the next.
const QuartetStride = 9

// NewAgeing returns the kernel for the step of a law from generations of a parity, or nil if there is none.
func NewAgeing(l *law.Law, parity int) *Ageing {
	k := &Ageing{aliveBits: math.MaxUint8, states: uint8(l.States), highest: math.MaxUint8}
	next := func(state uint8, thrives int) uint8 { return law.Fade(state, thrives == 1, l.States) }
	phases, ok := l.TablePhases()
	if l.Trails != nil {
		phases, ok = l.Plain.TablePhases()
		k.aliveBits, k.highest = 1, uint8(len(l.Trails)-1)
		next = func(state uint8, thrives int) uint8 { return l.Trails[min(state, k.highest)][thrives] }
	}
	if !ok || !hasVectors {
		return nil
	}
	for i := range k.increments {
		state := uint8(i % 8)
		after := next(state, i/8%2)
		if after == 0 && state > 1 { // so that 7 can stand for the states above it
			after = state + 1
		}
		k.increments[i] = after - state
	}
	for alive, thrives := range phases[parity] {
		if part, index, bit := tableIndex(alive); thrives {
			k.table[part][index] |= bit
			k.table[part][index+16] |= bit
		}
	}
	return k
}

// tableIndex returns where the table has a set of live places. The assembly gets each row of three negated.
func tableIndex(alive int) (part, index int, bit uint8) {
	top, middle, bottom := -(alive>>6)&7, -(alive>>3)&7, -alive&7
	return top / 2, top%2*8 + middle, 1 << bottom
}

// Step computes rows of out from the same rows of in, and one more. It returns a bit for each quartet that it
// changed. If in has a state that it cannot step, it does nothing and returns false.
func (k *Ageing) Step(out, in []uint32, rows int) (changed uint64, ok bool) {
	_, _ = out[rows*QuartetStride-2], in[(rows+1)*QuartetStride-1] // the assembly checks nothing
	if k.highest < math.MaxUint8 && coveredQuartets(k, &in[0], rows+1) != math.MaxUint32 {
		return 0, false
	}
	return bits.ReverseBytes64(^ageQuartets(k, &out[0], &in[0], rows) << ((64 - 8*rows) & 63)), true
}
