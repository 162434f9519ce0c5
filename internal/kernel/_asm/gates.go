package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A value is 256 cells, in a register or in memory.
type value = Op

const vectorBytes = 32

// inRegister returns a register that holds the value.
func inRegister(v value) value {
	if !IsMem(v) {
		return v
	}
	return copyOf(v)
}

func copyOf(v value) value {
	out := YMM()
	VMOVDQU(v, out)
	return out
}

func zeros() value {
	out := YMM()
	VPXOR(out, out, out)
	return out
}

// gate makes a function of an instruction that takes its second operand from a register.
func gate(instruction func(a, b, out Op)) func(a, b value) value {
	return func(a, b value) value {
		out := YMM()
		instruction(a, inRegister(b), out)
		return out
	}
}

// wide is gate for the instructions that avo also knows with more operands.
func wide(instruction func(...Op)) func(a, b value) value {
	return gate(func(a, b, out Op) { instruction(a, b, out) })
}

// commutative leaves whichever operand is in memory there.
func commutative(instruction func(a, b, out Op)) func(a, b value) value {
	return func(a, b value) value {
		if IsMem(b) {
			a, b = b, a
		}
		return gate(instruction)(a, b)
	}
}

var (
	and    = commutative(VPAND)
	or     = commutative(VPOR)
	xor    = commutative(VPXOR)
	andNot = gate(VPANDN) // a &^ b
)

// shift applies an instruction that shifts each word by a constant or a vector of counts.
func shift(instruction func(...Op), v value, by Op) value {
	out := YMM()
	instruction(by, inRegister(v), out)
	return out
}

// field addresses a field of a Go struct, by the name that go_asm.h gives its offset.
func field(base reg.Register, name string) Mem { return Mem{Base: base, Symbol: Symbol{Name: name}} }

func load(m Mem) reg.GPVirtual {
	r := GP64()
	MOVQ(m, r)
	return r
}

func param(name string) reg.Register { return Load(Param(name), GP64()) }

// alignedLocal reserves vectors on the stack, where none straddles two cache lines.
func alignedLocal(vectors int) Mem {
	base := GP64()
	LEAQ(AllocLocal((vectors+1)*vectorBytes).Offset(vectorBytes-1), base)
	ANDQ(I8(-vectorBytes), base)
	return Mem{Base: base}
}

// dwords returns a constant vector.
func dwords(name string, words [8]uint32) Mem {
	m := GLOBL(name, RODATA|NOPTR)
	for i, word := range words {
		DATA(4*i, U32(word))
	}
	return m
}
