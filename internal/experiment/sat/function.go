package sat

import (
	"math/bits"
	"slices"
	"sync"
)

// A Function is a Boolean function of up to nine inputs, given by its truth table.
type Function struct {
	Table []bool // the output, at the index whose bit i is input i
	// Symmetries lists other orders in which the inputs may be taken without changing the output. It need not have them all.
	Symmetries [][maxInputs]int

	cache     sync.Map // from a cube of constant inputs to the prime implicants that are left
	relations sync.Map // from a shape to its *cdcl.Relation
}

const maxInputs = 9

// A gate makes a literal equal to a function of others.
type gate struct {
	fn     *Function
	inputs [maxInputs]Lit // those that the function does not have are False
	output Lit
}

func (g gate) holds(m Model) bool {
	index := 0
	for i, lit := range g.inputs {
		if m.Holds(lit) {
			index |= 1 << i
		}
	}
	return g.fn.Table[index] == m.Holds(g.output)
}

// constants returns the cube of the gate's constant inputs.
func (g gate) constants() (c cube) {
	for i, lit := range g.inputs[:bits.Len(uint(len(g.fn.Table)-1))] {
		if lit == True || lit == False {
			c.given |= 1 << i
		}
		if lit == True {
			c.values |= 1 << i
		}
	}
	return c
}

// A cube gives values to some of the inputs. Both fields have a bit for each input.
type cube struct{ given, values uint }

// An implicant is a cube that decides the output. It is prime if it needs every one of its inputs.
type implicant struct {
	cube
	sign int8 // 1 if the output is true, and -1 if it is false
}

// Size returns the most literals that a gate takes as clauses.
func (fn *Function) Size() (size int) {
	for _, i := range fn.primeImplicants(cube{}) {
		size += bits.OnesCount(i.given) + 1
	}
	return size
}

// Require makes an output equal to a function of the given inputs.
func (f *Formula) Require(fn *Function, inputs []Lit, output Lit) {
	g := gate{fn: fn, output: output}
	for i := copy(g.inputs[:], inputs); i < maxInputs; i++ {
		g.inputs[i] = False
	}
	f.gates = append(f.gates, g)
}

// clausal returns the formula with clauses in place of its gates. With a clause for every
// prime implicant, unit propagation finds all that follows from the values known so far.
func (f *Formula) clausal() *Formula {
	if len(f.gates) == 0 {
		return f
	}
	c := &Formula{Comments: f.Comments, variables: f.variables, clauses: f.clauses, lits: slices.Clone(f.lits)}
	var clause []Lit
	for _, g := range f.gates {
		for _, i := range g.fn.primeImplicants(g.constants()) {
			clause = append(clause[:0], Lit(i.sign)*g.output)
			for rest := i.given; rest != 0; rest &= rest - 1 {
				lit := g.inputs[bits.TrailingZeros(rest)]
				if i.values&rest&-rest != 0 {
					lit = -lit
				}
				clause = append(clause, lit)
			}
			c.Add(clause...)
		}
	}
	return c
}

// primeImplicants returns those of the function and of its negation, once the given inputs are constant.
func (fn *Function) primeImplicants(constants cube) []implicant {
	if known, ok := fn.cache.Load(constants); ok {
		return known.([]implicant)
	}
	size := uint(len(fn.Table))
	free := (size - 1) &^ constants.given
	signs := make([]int8, size*size) // of each cube, at given*size + values; 0 if it does not decide the output
	var deciding []implicant
	for _, given := range subsets(free) {
		for _, values := range subsets(given) {
			sign := int8(-1)
			if open := free &^ given; open != 0 { // it decides if both values of another input agree
				next := open & -open
				sign = (signs[(given|next)*size+values] + signs[(given|next)*size+values+next]) / 2 // 0 unless both are 1, or both -1
			} else if fn.Table[values|constants.values] {
				sign = 1
			}
			signs[given*size+values] = sign
			if sign != 0 {
				deciding = append(deciding, implicant{cube{given, values}, sign})
			}
		}
	}
	var primes []implicant
	for _, i := range deciding {
		prime := true
		for rest := i.given; rest != 0 && prime; rest &= rest - 1 {
			prime = signs[i.given&^(rest&-rest)*size+i.values&^(rest&-rest)] == 0
		}
		if prime {
			primes = append(primes, i)
		}
	}
	fn.cache.Store(constants, primes)
	return primes
}

// subsets returns the subsets of the given bits, from the greatest down.
func subsets(of uint) (all []uint) {
	for subset := of; subset != 0; subset = (subset - 1) & of {
		all = append(all, subset)
	}
	return append(all, 0)
}
