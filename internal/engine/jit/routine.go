// Package jit turns straight-line arithmetic on vectors into AVX2 code while the program runs.
//
// A routine has no branch, changes no general register and uses no stack, so the loops
// that call it stay in ordinary assembly. Go's runtime preempts a goroutine only in code
// that it knows, and its profiler counts the time in a routine as external code.
package jit

// A Base is a general register that the caller points at memory.
type Base uint8

// The registers, by their x86 numbers.
const (
	AX Base = iota
	CX
	DX
	BX
	SI Base = 6
	// Scratch is DI. It points to [ScratchVectors] vectors, which the routine may overwrite.
	Scratch Base = 7
)

// ScratchVectors is the room for values that do not fit in the registers.
const ScratchVectors = 96

// A Place is a vector in memory, so many vectors from a base.
type Place struct {
	Base  Base
	Index int32
	Words int8 // of 64 bits, that it lies further on
}

// A Value is a vector of 256 bits that a routine has or can compute.
type Value int32

// A step says how to get a value: from an instruction on a and b, or else from a place.
type step struct {
	instruction instruction
	a, b        Value
	place       Place
}

const none = -1

// A Routine is a list of results, and how to compute them. A value that is asked for
// twice is computed once, and one that no result needs is left out. The zero Routine is ready.
type Routine struct {
	steps  []step
	values map[step]Value
	stores []store
}

type store struct {
	value Value
	place Place
}

func (r *Routine) add(s step) Value {
	if v, ok := r.values[s]; ok {
		return v
	}
	if r.values == nil {
		r.values = make(map[step]Value, 128)
	}
	r.values[s] = Value(len(r.steps))
	r.steps = append(r.steps, s)
	return Value(len(r.steps) - 1)
}

func (r *Routine) apply(i instruction, a, b Value) Value {
	if i.commutes {
		a, b = min(a, b), max(a, b)
	}
	return r.add(step{instruction: i, a: a, b: b})
}

// Load returns what a place holds at the start.
func (r *Routine) Load(p Place) Value { return r.add(step{place: p}) }

// Store makes a value a result, to be left in a place once all the results are known.
func (r *Routine) Store(v Value, p Place) { r.stores = append(r.stores, store{v, p}) }

// And returns a & b.
func (r *Routine) And(a, b Value) Value { return r.apply(vpand, a, b) }

// Or returns a | b.
func (r *Routine) Or(a, b Value) Value { return r.apply(vpor, a, b) }

// Xor returns a ^ b.
func (r *Routine) Xor(a, b Value) Value { return r.apply(vpxor, a, b) }

// AndNot returns a &^ b.
func (r *Routine) AndNot(a, b Value) Value { return r.apply(vpandn, b, a) }

// ShiftLeft shifts each word of 32 bits by one.
func (r *Routine) ShiftLeft(v Value) Value { return r.apply(vpaddd, v, v) }

// ShiftRight shifts each word of 32 bits by one.
func (r *Routine) ShiftRight(v Value) Value { return r.apply(vpsrld.with(1), v, v) }

// FromNext gives each word of 32 bits the value of the next one, and the last that of the first.
func (r *Routine) FromNext(v Value) Value { return r.apply(vpalignr.with(4), r.swapHalves(v), v) }

// FromPrevious undoes FromNext.
func (r *Routine) FromPrevious(v Value) Value { return r.apply(vpalignr.with(12), v, r.swapHalves(v)) }

func (r *Routine) swapHalves(v Value) Value { return r.apply(vperm2i128.with(1), v, v) }
