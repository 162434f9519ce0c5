package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A window is 32x32 cells in registers, with row y in word y/4 of vector y%4. Each
// generation leaves one more cell wrong at every side.
type window [4]value

// A windowCircuit steps a window in place, by a count of generations above zero.
type windowCircuit struct {
	name, parameters string // the parameters are those that follow the job
	// prepare reserves the circuit's stack, and returns the generator of its loop.
	prepare func() (advance func(w window, generations reg.Register))
}

func windowCircuits() (circuits []windowCircuit) {
	for _, c := range []lifeCircuit{binaryLife, ternaryLife} {
		circuits = append(circuits, windowCircuit{c.name, "", c.prepareWindow})
	}
	for _, c := range generalCircuits {
		circuits = append(circuits, windowCircuit{c.name, ", rule, second *" + c.ruleType, c.prepareWindow})
	}
	return circuits
}

// repeat writes a loop that replaces the window with its next generation.
func repeat(w window, generations reg.Register, generation func() window) {
	Label("generation")
	for i, row := range generation() {
		VMOVDQA(row, w[i])
	}
	countDown(generations, "generation")
}

// rotated gives each word the value of the next one, or of the previous one. Two shuffles
// are quicker than the one that crosses the halves of a vector.
func rotated(v value, fromNext bool) value {
	swapped := halves(v, v, 0x01)
	if fromNext {
		return apply(VPALIGNR, U8(4), v, swapped)
	}
	return apply(VPALIGNR, U8(12), swapped, v)
}

// beside returns each cell's neighbour to the west (-1) or east (1).
func beside(row value, dx int) value {
	switch dx {
	case -1:
		return binary(VPADDD, row, row)
	case 1:
		return shift(VPSRLD, row, U8(1))
	}
	return row
}

func (c lifeCircuit) prepareWindow() func(window, reg.Register) {
	cells := alignedLocal(4 + 2) // there are not enough registers for them, or for the last line's sum
	cell := func(i int) Mem { return cells.Offset(i * vectorBytes) }
	rotatedSum := func(s sum, fromNext bool) sum { return sum{rotated(s.ones, fromNext), rotated(s.twos, fromNext)} }
	return func(w window, generations reg.Register) {
		line := func(i int) sum {
			VMOVDQA(w[i], cell(i))
			return c.add(beside(w[i], -1), w[i], beside(w[i], 1))
		}
		repeat(w, generations, func() (next window) {
			line3, line0, line1, line2 := line(3), line(0), line(1), line(2)
			line4 := rotatedSum(line0, true)
			if c.name != ternaryPrefix { // which has registers to spare
				VMOVDQA(line4.ones, cell(4))
				VMOVDQA(line4.twos, cell(5))
				line4 = sum{cell(4), cell(5)}
			}
			next[0], next[1] = c.pair(rotatedSum(line3, false), line0, line1, line2, cell(0), cell(1))
			next[2], next[3] = c.pair(line1, line2, line3, line4, cell(2), cell(3))
			return next
		})
	}
}

func (c generalCircuit) prepareWindow() func(window, reg.Register) {
	const withNeighbours = 6 // the window, and the rows above its first vector and below its last
	rows := alignedLocal(withNeighbours + c.scratch)
	row := func(i int) Mem { return rows.Offset(i * vectorBytes) }
	return func(w window, generations reg.Register) {
		rule, other := param("rule"), param("second")
		repeat(w, generations, func() (next window) {
			for i, v := range []value{rotated(w[3], false), w[0], w[1], w[2], w[3], rotated(w[0], true)} {
				VMOVDQA(v, row(i))
			}
			for start := 0; start < len(next); start += c.batch {
				copy(next[start:], c.advance(rule, row(withNeighbours), func(i, dx, dy int) value {
					return beside(row(1+start+i+dy), dx)
				}))
			}
			XCHGQ(rule, other)
			return next
		})
	}
}
