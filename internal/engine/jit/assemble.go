package jit

import (
	"errors"
	"slices"
)

const registers = 16

// A location is where a value is while a routine is assembled. It may be both in a register and in memory.
type location struct {
	operand
	inMemory bool
	uses     []int32 // the times at which it is still to be read, in order
}

// An assembler gives values registers as it writes their instructions. When none is
// free, it takes the one whose value is needed last, which is Belady's rule.
type assembler struct {
	*Routine
	code        []byte
	order       []Value // the values that take an instruction; an index in it is a time
	locations   []location
	holders     [registers]Value
	freeScratch []int32
	scratchUsed int32
}

// assemble appends a routine's code.
func (r *Routine) assemble(code []byte) ([]byte, error) {
	if len(r.stores) > registers {
		return nil, errors.New("the routine has too many results")
	}
	a := assembler{Routine: r, code: code, locations: make([]location, len(r.steps))}
	a.schedule()
	for _, v := range a.order {
		a.compute(v)
	}
	a.storeResults()
	if a.scratchUsed > ScratchVectors {
		return nil, errors.New("the routine has too many values at once")
	}
	return append(a.code, ret), nil
}

// schedule orders the steps depth first, which keeps few values alive, and notes when each value is read.
func (a *assembler) schedule() {
	for register := range a.holders {
		a.holders[register] = none
	}
	visited := make([]bool, len(a.steps))
	var visit func(v Value)
	visit = func(v Value) {
		if visited[v] {
			return
		}
		visited[v] = true
		s, l := &a.steps[v], &a.locations[v]
		l.register = none
		if s.instruction == (instruction{}) {
			l.place, l.inMemory = s.place, true
			return
		}
		visit(s.a)
		visit(s.b)
		a.order = append(a.order, v)
	}
	for _, s := range a.stores {
		visit(s.value)
	}
	for time, v := range a.order {
		a.willRead(a.steps[v].a, time)
		a.willRead(a.steps[v].b, time)
	}
	for _, s := range a.stores {
		a.willRead(s.value, len(a.order))
	}
}

func (a *assembler) willRead(v Value, time int) {
	a.locations[v].uses = append(a.locations[v].uses, int32(time))
}

// didRead notes that a value has been read, and frees what it took if that was for the last time.
func (a *assembler) didRead(v Value) {
	l := &a.locations[v]
	l.uses = l.uses[1:]
	if len(l.uses) > 0 {
		return
	}
	if l.register != none {
		a.holders[l.register] = none
	}
	if l.inMemory && l.place.Base == Scratch {
		a.freeScratch = append(a.freeScratch, l.place.Index)
	}
}

func (a *assembler) hold(register int8, v Value) {
	a.holders[register], a.locations[v].register = v, register
}

// compute writes the instruction for a value. Its second operand may come straight from memory.
func (a *assembler) compute(v Value) {
	s := a.steps[v]
	if s.instruction.commutes && a.locations[s.a].register == none {
		s.a, s.b = s.b, s.a
	}
	first := a.inRegister(s.a)
	second := a.locations[s.b].operand
	a.didRead(s.b)
	a.didRead(s.a)
	result := a.freeRegister(second.place)
	a.code = s.instruction.encode(a.code, result, first, second)
	a.hold(result, v)
}

// inRegister returns a register that holds a value, which it loads if it must.
func (a *assembler) inRegister(v Value) int8 {
	l := &a.locations[v]
	if l.register == none {
		register := a.freeRegister(l.place)
		a.code = vmovdquIn.encode(a.code, register, 0, l.operand)
		a.hold(register, v)
	}
	return l.register
}

// freeRegister returns a register that may be overwritten. It spills nothing to the given place, which is about to be read.
func (a *assembler) freeRegister(keep Place) int8 {
	if register := slices.Index(a.holders[:], none); register >= 0 {
		return int8(register)
	}
	latest := slices.MaxFunc(a.holders[:], func(v, w Value) int { return int(a.locations[v].uses[0] - a.locations[w].uses[0]) })
	l := &a.locations[latest]
	register := l.register
	if !l.inMemory {
		l.place, l.inMemory = a.takeScratch(keep), true
		a.code = vmovdquOut.encode(a.code, register, 0, operand{none, l.place})
	}
	l.register, a.holders[register] = none, none
	return register
}

// takeScratch returns a free place other than the given one.
func (a *assembler) takeScratch(except Place) Place {
	for i, index := range a.freeScratch {
		if p := (Place{Base: Scratch, Index: index}); p != except {
			a.freeScratch = slices.Delete(a.freeScratch, i, i+1)
			return p
		}
	}
	a.scratchUsed++
	return Place{Base: Scratch, Index: a.scratchUsed - 1}
}

// storeResults has every result in a register before it stores any, so a result may go where an input was.
func (a *assembler) storeResults() {
	for _, s := range a.stores {
		a.inRegister(s.value)
	}
	for _, s := range a.stores {
		a.code = vmovdquOut.encode(a.code, a.locations[s.value].register, 0, operand{none, s.place})
		a.didRead(s.value)
	}
}
