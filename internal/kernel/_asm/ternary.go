package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// AVX-512 has one instruction for any function of three inputs, which halves Life's
// gates. It is used on vectors of 256 bits, so that all the loops stay as they are.
var ternaryLife = lifeCircuit{ternaryPrefix, ternaryAdd, ternaryPair}

const ternaryPrefix = "ternary"

// A function's truth table is that function of these three.
const inputA, inputB, inputC uint8 = 0xf0, 0xcc, 0xaa

// lookUp overwrites a, which must be a register, with a function of all three.
func lookUp(table uint8, a, b, c value) value {
	VPTERNLOGQ(U8(table), c, inRegister(b), a)
	return a
}

func ternaryAdd(a, b, c value) sum { return addOver(copyOf(a), copyOf(b), inRegister(c)) }

// addOver leaves the sum in a and b.
func addOver(a, b, c value) sum {
	ones := lookUp(inputA^inputB^inputC, a, b, c)
	// Where b and c differ, a decides the carry, and it is the opposite of the ones.
	return sum{ones, lookUp(inputA&inputC|(inputA^inputC)&^inputB, b, ones, c)}
}

// ternaryPair is lifePair in 7 gates a cell. Four add the lines' ones and their twos;
// the last three were found by trying all there are. It overwrites before and first.
func ternaryPair(before, first, second, after sum, firstCell, secondCell value) (value, value) {
	const exactlyOne, isAmiss = 0x16, 0xd6
	advance := func(outer, own sum, cell value) value {
		low, high := addOver(outer.ones, own.ones, second.ones), addOver(outer.twos, own.twos, second.twos)
		amiss := lookUp(isAmiss, high.ones, high.twos, lookUp(exactlyOne, low.twos, low.ones, high.twos))
		return lookUp((inputA|inputC)&^inputB, low.ones, amiss, cell)
	}
	return advance(before, first.copied(), firstCell), advance(after.copied(), first, secondCell)
}

func (s sum) copied() sum { return sum{copyOf(s.ones), copyOf(s.twos)} }
