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
	scratch          int    // the vectors of stack that advance needs
	advance          func(scratch Mem, w window, generations reg.Register)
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

// onWindow returns the circuit as a loop over a window. It sums each row of three once.
func (c lifeCircuit) onWindow() windowCircuit {
	const spilled = 4 + 2 // there are not enough registers for the cells, or for the last line's sum
	rotatedSum := func(s sum, fromNext bool) sum { return sum{rotated(s.ones, fromNext), rotated(s.twos, fromNext)} }
	return windowCircuit{c.name, "", spilled, func(scratch Mem, w window, generations reg.Register) {
		cell := func(i int) Mem { return scratch.Offset(i * vectorBytes) }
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
	}}
}

// onWindow returns the circuit as a loop over a window. The two rules take turns, for B0.
func (c generalCircuit) onWindow() windowCircuit {
	const rows = 6 // the window, and the rows above its first vector and below its last
	return windowCircuit{c.name, ", rule, second *" + c.ruleType, rows + c.scratch, func(scratch Mem, w window, generations reg.Register) {
		row := func(i int) Mem { return scratch.Offset(i * vectorBytes) }
		rule, other := param("rule"), param("second")
		repeat(w, generations, func() (next window) {
			for i, v := range []value{rotated(w[3], false), w[0], w[1], w[2], w[3], rotated(w[0], true)} {
				VMOVDQA(v, row(i))
			}
			for start := 0; start < len(next); start += c.batch {
				copy(next[start:], c.advance(rule, row(rows), func(i, dx, dy int) value {
					return beside(row(1+start+i+dy), dx)
				}))
			}
			XCHGQ(rule, other)
			return next
		})
	}}
}

// square writes kernel.Square for one circuit. Interleaving the rows of two leaves
// gives half of two vectors of the window.
func square(c windowCircuit) {
	function(c.name+"Square", 0, "(job *SquareJob"+c.parameters+")")
	scratch := alignedLocal(c.scratch)
	job := param("job")
	var leaves [4]value
	for i := range leaves {
		leaves[i] = copyOf(Mem{Base: load(field(job, "SquareJob_Quarters").Offset(8 * i))})
	}
	var w window
	for i, interleave := range []func(...Op){VPUNPCKLWD, VPUNPCKHWD} {
		north, south := binary(interleave, leaves[1], leaves[0]), binary(interleave, leaves[3], leaves[2])
		w[i], w[i+2] = halves(north, south, 0x20), halves(north, south, 0x31)
	}
	c.advance(scratch, w, load(field(job, "SquareJob_Generations")))

	// Rows 8 to 23 are words 2 to 5, and columns 8 to 23 their middle bytes.
	var middle [2]value
	for i := range middle {
		rows := apply(VPALIGNR, U8(8), halves(w[i], w[i+2], 0x20), halves(w[i], w[i+2], 0x31))
		middle[i] = shift(VPSRLD, shift(VPSLLD, rows, U8(8)), U8(16))
	}
	VMOVDQU(binary(VPACKUSDW, middle[1], middle[0]), field(job, "SquareJob_Result"))
	leave()
}

// halves joins two halves of the vectors, as VPERM2I128 does: 0x20 takes their low halves, and 0x31 their high ones.
func halves(low, high value, which U8) value {
	out := YMM()
	VPERM2I128(which, high, low, out)
	return out
}
