package sat

import (
	"math/bits"
	"sync"
)

// A Function is a Boolean function of a few inputs, given by its truth table.
type Function struct {
	table []bool
	mutex sync.Mutex
	cache map[cube][]implicant // the prime implicants, by the inputs that are constant
}

// A cube gives values to some of the inputs. Both fields have a bit for each input.
type cube struct{ given, values uint }

// An implicant is a cube that decides the output. It is prime if it needs every one of its inputs.
type implicant struct {
	cube
	output bool
}

// NewFunction returns the function whose output is table[n], where bit i of n is input i.
func NewFunction(table []bool) *Function {
	return &Function{table: table, cache: map[cube][]implicant{}}
}

// Size returns the most literals that Require adds.
func (fn *Function) Size() (size int) {
	for _, i := range fn.primeImplicants(cube{}) {
		size += bits.OnesCount(i.given) + 1
	}
	return size
}

// Require makes an output equal to a function of some inputs. With a clause for every
// prime implicant, unit propagation finds all that follows from the values known so far.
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
	for _, i := range fn.primeImplicants(constants) {
		clause = append(clause[:0], output)
		if !i.output {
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

// primeImplicants returns those of the function and of its negation, once some inputs are constant.
func (fn *Function) primeImplicants(constants cube) []implicant {
	fn.mutex.Lock()
	defer fn.mutex.Unlock()
	if known, ok := fn.cache[constants]; ok {
		return known
	}
	const canBeFalse, canBeTrue, either = 1, 2, 3
	size := uint(len(fn.table))
	free := (size - 1) &^ constants.given
	outputs := make([]uint8, size*size) // the outputs that each cube allows, at given*size + values
	var deciding []cube
	for given := range subsets(free) {
		for values := range subsets(given) {
			can := uint8(canBeFalse)
			if open := free &^ given; open != 0 {
				next := open & -open
				can = outputs[(given|next)*size+values] | outputs[(given|next)*size+values+next]
			} else if fn.table[values|constants.values] {
				can = canBeTrue
			}
			outputs[given*size+values] = can
			if can != either {
				deciding = append(deciding, cube{given, values})
			}
		}
	}
	var primes []implicant
	for _, c := range deciding {
		prime := true
		for rest := c.given; rest != 0 && prime; rest &= rest - 1 {
			prime = outputs[c.given&^(rest&-rest)*size+c.values&^(rest&-rest)] == either
		}
		if prime {
			primes = append(primes, implicant{c, outputs[c.given*size+c.values] == canBeTrue})
		}
	}
	fn.cache[constants] = primes
	return primes
}

// subsets yields the subsets of some bits, from the greatest down.
func subsets(of uint) func(func(uint) bool) {
	return func(yield func(uint) bool) {
		for subset := of; ; subset = (subset - 1) & of {
			if !yield(subset) || subset == 0 {
				return
			}
		}
	}
}
