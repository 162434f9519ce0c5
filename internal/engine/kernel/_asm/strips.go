package main

import (
	"slices"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// This file has the loops of the engine for three dimensions. kernel/strips.go says what each computes.

// An input loads the present vector of one of a job's arrays.
type input = func() value

func strips() {
	stripLoop("shiftAcross", func(job reg.Register, in []input) func() []value {
		shifted := neighboursAcross(job, in)
		return func() []value {
			west, cell, east := shifted()
			return []value{west, cell, east}
		}
	})
	stripLoop("sumAcross", func(job reg.Register, in []input) func() []value {
		shifted := neighboursAcross(job, in)
		return func() []value {
			s := add(shifted())
			return []value{s.ones, s.twos}
		}
	})
	stripLoop("sumDown", func(_ reg.Register, in []input) func() []value {
		return func() []value { return addColumns(in[0:3], in[3:6], nil, nil) }
	})
	stripLoop("advanceBySums", func(job reg.Register, in []input) func() []value {
		return decideByCount(job, in[12], in[0:3], in[3:6], in[6:9], in[9:12], nil)
	})
	stripLoop("advanceByCells", func(job reg.Register, in []input) func() []value {
		return decideByCount(job, in[12], in[0:12], nil, nil, nil)
	})
	stripLoop(compiledPrefix+"Advance", callStripRoutine)
}

// stripLoop writes a function that goes through a stripJob's arrays, a vector at a time.
// start writes what comes before the loop, and returns what writes its body and gives the outputs.
func stripLoop(name string, start func(job reg.Register, in []input) func() []value) {
	const inputs, upcoming, sliceBytes = 13, 4, 24
	function(name, 0, "(job *stripJob)")
	job, offset := param("job"), GP64()
	element := func(arrays string, i int) Mem {
		return Mem{Base: load(field(job, arrays).Offset(i * sliceBytes)), Index: offset, Scale: 8}
	}
	in := make([]input, inputs)
	for i := range in {
		in[i] = func() value { return element("stripJob_in", i) }
	}
	body := start(job, in)
	end := load(field(job, "stripJob_words"))
	XORQ(offset, offset)
	Label("vector")
	if strings.Contains(strings.ToLower(name), "advance") { // these loops are long enough to hide the wait for memory
		for i := range upcoming {
			PREFETCHT0(element("stripJob_upcoming", i))
		}
	}
	for i, v := range body() {
		move(v, element("stripJob_out", i))
	}
	ADDQ(U8(vectorBytes/8), offset)
	CMPQ(offset, end)
	JB(LabelRef("vector"))
	leave()
}

// callStripRoutine returns what calls the code that was compiled for a law. kernel/strips_compiled.go says what goes in which register.
func callStripRoutine(job reg.Register, in []input) func() []value {
	cells := alignedLocal(2 + scratchVectors)
	mask, scratch := cells.Offset(vectorBytes), cells.Offset(2*vectorBytes)
	move(broadcastField(job, "stripJob_mask"), mask)
	return func() []value {
		for i, base := range []reg.Register{reg.RAX, reg.RCX, reg.RDX, reg.RSI} {
			LEAQ(in[i](), base)
		}
		LEAQ(scratch, reg.RDI)
		LEAQ(cells, reg.RBX)
		move(inRegister(in[12]()), cells)
		// Naming the bases as inputs keeps avo from giving them to anything else.
		target := field(job, "stripJob_routine")
		Instruction(&ir.Instruction{Opcode: "CALL", Operands: []Op{target}, Inputs: []Op{target, reg.RAX, reg.RCX, reg.RDX, reg.RBX, reg.RSI, reg.RDI}})
		return []value{inRegister(cells)}
	}
}

func broadcastField(job reg.Register, name string) value {
	out := YMM()
	VPBROADCASTQ(field(job, name), out)
	return out
}

// neighboursAcross returns what gives each cell of a strip, and the cells to its west and east.
func neighboursAcross(job reg.Register, in []input) func() (west, cell, east value) {
	westShift, eastShift := broadcastField(job, "stripJob_westShift"), broadcastField(job, "stripJob_eastShift")
	return func() (west, cell, east value) {
		cell = inRegister(in[1]())
		west = or(shift(VPSLLQ, cell, U8(1)), shift(VPSRLVQ, in[0](), westShift))
		east = or(shift(VPSRLQ, cell, U8(1)), shift(VPSLLVQ, in[2](), eastShift))
		return west, cell, east
	}
}

// addColumns returns the bits of a sum, given the inputs that weigh 1, 2, 4 and so on. The sum must fit in as many bits as there are columns.
func addColumns(columns ...[]input) (bits []value) {
	var carries []input
	for place, column := range columns {
		terms := slices.Concat(carries, column)
		carries = nil
		total := inRegister(terms[0]())
		for terms = terms[1:]; len(terms) > 0; terms = terms[1:] {
			var s sum
			switch {
			case place == len(columns)-1:
				s.ones = or(total, terms[0]())
			case len(terms) > 1:
				s = add(total, terms[0](), terms[1]())
				terms = terms[1:]
			default:
				last := inRegister(terms[0]())
				s = sum{xor(total, last), and(total, last)}
			}
			total = s.ones
			carries = append(carries, func() value { return s.twos })
		}
		bits = append(bits, total)
	}
	return bits
}

// decideByCount returns what adds up the columns, and finds the cells' next states in the job's countGroups.
func decideByCount(job reg.Register, cells input, columns ...[]input) func() []value {
	const highBits, coefficients = 3, 8
	mask := broadcastField(job, "stripJob_mask")
	return func() []value {
		bits := addColumns(columns...)
		variables := []value{inRegister(cells()), bits[0], bits[1]}
		group, left := load(field(job, "stripJob_groups")), load(field(job, "stripJob_groups").Offset(8))
		vector := func(i int) Mem { return Mem{Base: group, Disp: i * vectorBytes} }
		var horner func(term, variable int) value
		horner = func(term, variable int) value {
			if variable < 0 {
				return vector(highBits + term)
			}
			return xor(and(horner(term+1<<variable, variable-1), variables[variable]), horner(term, variable-1))
		}
		next := zeros()
		Label("group")
		differs := xor(vector(0), bits[2])
		for i, bit := range bits[3:] {
			differs = or(differs, xor(vector(1+i), bit))
		}
		VPOR(andNot(horner(0, len(variables)-1), differs), next, next)
		ADDQ(U32((highBits+coefficients)*vectorBytes), group)
		countDown(left, "group")
		return []value{and(next, mask)}
	}
}
