package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A value is a vector of cells, in a register or in memory.
type value = Op

// vectorBytes is the size of a vector. main doubles it for the one function that uses 512 bits.
var vectorBytes = 32

func newVector() reg.VecVirtual {
	if vectorBytes > 32 {
		return ZMM()
	}
	return YMM()
}

func move(from, to value) {
	if vectorBytes > 32 {
		VMOVDQU64(from, to)
	} else {
		VMOVDQU(from, to)
	}
}

// inRegister returns a register that holds the value.
func inRegister(v value) value {
	if !IsMem(v) {
		return v
	}
	return copyOf(v)
}

func copyOf(v value) value {
	out := newVector()
	move(v, out)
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
		out := newVector()
		instruction(a, inRegister(b), out)
		return out
	}
}

// apply returns the result of an instruction, given its other operands. It takes those that avo makes variadic.
func apply(instruction func(...Op), operands ...Op) value {
	out := newVector()
	instruction(append(operands, out)...)
	return out
}

// binary is apply for an instruction that takes its second operand from a register.
func binary(instruction func(...Op), a, b value) value { return apply(instruction, a, inRegister(b)) }

// commutative is gate for an instruction whose operands may be swapped, to spare loading one from memory.
// It is given the instruction of AVX2, and its form for 512 bits.
func commutative(ymm func(a, b, out Op), zmm func(...Op)) func(a, b value) value {
	return func(a, b value) value {
		if IsMem(b) {
			a, b = b, a
		}
		if vectorBytes > 32 {
			return binary(zmm, a, b)
		}
		return gate(ymm)(a, b)
	}
}

var (
	and    = commutative(VPAND, VPANDQ)
	or     = commutative(VPOR, VPORQ)
	xor    = commutative(VPXOR, VPXORQ)
	andNot = gate(VPANDN) // a &^ b
)

// shift applies an instruction that shifts each word by a constant or a vector of counts.
func shift(instruction func(...Op), v value, by Op) value { return binary(instruction, by, v) }

// field addresses a field of a Go struct, by the name that go_asm.h gives its offset.
func field(base reg.Register, name string) Mem { return Mem{Base: base, Symbol: Symbol{Name: name}} }

func load(m Mem) reg.GPVirtual {
	r := GP64()
	MOVQ(m, r)
	return r
}

func param(name string) reg.Register { return Load(Param(name), GP64()) }

var labels int

// newLabel returns a name that no other label has, for code that a function may hold twice.
func newLabel(name string) string {
	labels++
	return fmt.Sprint(name, labels)
}

// countDown ends a loop: it decrements a counter, and jumps to the label unless that is now 0.
func countDown(counter Op, label string) {
	DECQ(counter)
	JNZ(LabelRef(label))
}

// leave returns from a function that has used the vector registers.
func leave() {
	VZEROUPPER()
	RET()
}

// alignedLocal reserves vectors on the stack, from the start of a cache line.
func alignedLocal(vectors int) Mem {
	const lineBytes = 64
	base := GP64()
	LEAQ(AllocLocal(vectors*vectorBytes+lineBytes).Offset(lineBytes-1), base)
	ANDQ(I8(-lineBytes), base)
	return Mem{Base: base}
}

// dwords returns a constant vector of 32-bit words.
func dwords(name string, words [8]uint32) Mem {
	m := GLOBL(name, RODATA|NOPTR)
	for i, word := range words {
		DATA(4*i, U32(word))
	}
	return m
}
