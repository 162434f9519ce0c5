package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// AVX-512 has one instruction for any function of three inputs, which halves Life's
// gates. Rows take vectors of 512 bits; windows keep to 256.
var ternaryLife = lifeCircuit{ternaryPrefix, ternaryAdd, ternaryPair}

const ternaryPrefix = "ternary"

// Applying a boolean function to these three, bit by bit, gives its truth table for VPTERNLOG.
const inputA, inputB, inputC uint8 = 0xf0, 0xcc, 0xaa

// lookUp overwrites a, which must be a register, with the function of a, b and c that has a truth table.
func lookUp(table uint8, a, b, c value) value {
	VPTERNLOGQ(U8(table), c, inRegister(b), a)
	return a
}

// ternaryAdd is a full adder in two gates.
func ternaryAdd(a, b, c value) sum {
	a, b, c = copyOf(a), copyOf(b), inRegister(c)
	ones := lookUp(inputA^inputB^inputC, a, b, c)
	// Where b and c differ, a decides the carry, and it is the opposite of the ones.
	return sum{ones, lookUp(inputA&inputC|(inputA^inputC)&^inputB, b, ones, c)}
}

// ternaryPair is lifePair in 12 gates, so that with 2 for its line's sum a cell costs 8.
// Four put the total of the pair's lines into three bits, in a code that annealing
// found, and four more for each cell bring in the cell itself and its outer line.
func ternaryPair(before, first, second, after sum, firstCell, secondCell value) (value, value) {
	odd, oddTwos := xor(first.ones, second.ones), xor(first.twos, second.twos)
	low := lookUp(0xc9, copyOf(first.ones), oddTwos, odd)
	high := lookUp(0x53, oddTwos, second.twos, low)
	advance := func(outer sum, cell value) value {
		next := lookUp(0xf9, copyOf(cell), outer.twos, low)
		next = lookUp(0x2b, next, odd, outer.ones)
		next = lookUp(0x79, next, low, high)
		return lookUp(0x49, next, high, outer.twos)
	}
	return advance(before, firstCell), advance(after, secondCell)
}
