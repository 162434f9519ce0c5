package sat

import (
	"math/bits"
	"sync"
)

// A Function ties a literal to a few others, by a truth table.
type Function struct {
	table []bool
	mutex sync.Mutex
	known map[cube][]implicant // for each way that inputs are constant
}

// A cube gives values to some of the inputs.
type cube struct{ given, values uint }

// An implicant is inputs that settle the output, and would not without any one of them.
type implicant struct {
	cube
	output bool
}

// NewFunction returns the function whose output is table[n], where bit i of n is input i.
func NewFunction(table []bool) *Function {
	return &Function{table: table, known: map[cube][]implicant{}}
}

// Size returns the most literals that Require adds.
func (fn *Function) Size() (size int) {
	for _, i := range fn.implicants(cube{}) {
		size += bits.OnesCount(i.given) + 1
	}
	return size
}

// Require makes an output equal to a function of some inputs. With a clause for every
// prime implicant, a solver sees all that follows from what it knows of them.
func (f *Formula) Require(fn *Function, inputs []Lit, output Lit) {
	var constants cube
	for i, lit := range inputs {
		if lit == True || lit == False {
			constants.given |= 1 << i
		}
		if lit == True {
			constants.values |= 1 << i
		}
	}
	clause := make([]Lit, 0, len(inputs)+1)
	for _, i := range fn.implicants(constants) {
		if clause = append(clause[:0], output); !i.output {
			clause[0] = -output
		}
		for rest := i.given; rest != 0; rest &= rest - 1 {
			lit := inputs[bits.TrailingZeros(rest)]
			if i.values&rest&-rest != 0 {
				lit = -lit
			}
			clause = append(clause, lit)
		}
		f.Add(clause...)
	}
}

func (fn *Function) implicants(constants cube) []implicant {
	fn.mutex.Lock()
	defer fn.mutex.Unlock()
	if known, ok := fn.known[constants]; ok {
		return known
	}
	const canBeFalse, canBeTrue, either = 1, 2, 3
	size := uint(len(fn.table))
	free := (size - 1) &^ constants.given
	outputs := make([]uint8, size*size) // at given*size + values
	var cubes []cube
	for given := range subsets(free) {
		for values := range subsets(given) {
			can := uint8(canBeFalse)
			if open := free &^ given; open != 0 {
				next := open & -open
				can = outputs[(given|next)*size+values] | outputs[(given|next)*size+values+next]
			} else if fn.table[values|constants.values] {
				can = canBeTrue
			}
			if outputs[given*size+values] = can; can != either {
				cubes = append(cubes, cube{given, values})
			}
		}
	}
	var primes []implicant
	for _, c := range cubes {
		prime := true
		for rest := c.given; rest != 0 && prime; rest &= rest - 1 {
			prime = outputs[c.given&^(rest&-rest)*size+c.values&^(rest&-rest)] == either
		}
		if prime {
			primes = append(primes, implicant{c, outputs[c.given*size+c.values] == canBeTrue})
		}
	}
	fn.known[constants] = primes
	return primes
}

// subsets yields the subsets of some bits, from the greatest down.
func subsets(of uint) func(func(uint) bool) {
	return func(yield func(uint) bool) {
		for subset := of; yield(subset) && subset != 0; {
			subset = (subset - 1) & of
		}
	}
}
