package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A window is 32x32 cells, with row y in word y/4 of vector y%4. Each
// generation leaves one more cell wrong at every side.
type window [4]value

const windowBytes = 128

// neededFirst is the order in which a step needs the vectors of a window.
var neededFirst = []int{3, 0, 1, 2}

func windowAt(m Mem) (w window) {
	for i := range w {
		w[i] = m.Offset(i * vectorBytes)
	}
	return w
}

func (w window) storeAt(m Mem) {
	for i, row := range w {
		if to := m.Offset(i * vectorBytes); row != to {
			move(row, to)
		}
	}
}

// A windowCircuit steps a window by one generation.
type windowCircuit struct {
	name     string
	ruleType string // the type, in package kernel, of what rule points to; "" if the circuit has one rule
	scratch  int    // the vectors of stack that step needs
	// step returns the next generation of w, which is at a place in memory, and may be in registers too. It may overwrite that place.
	step func(rule reg.Register, scratch, at Mem, w window) window
	// hasThreeStages is whether tiles are stepped by way of their sums in memory, and not by step; see stages.go.
	hasThreeStages bool
}

// parameters returns those that follow the job. Two rules take turns, for B0.
func (c windowCircuit) parameters() string {
	if c.ruleType == "" {
		return ""
	}
	return ", rule, second *" + c.ruleType
}

// rule loads one of those parameters, if there are any.
func (c windowCircuit) rule(name string) reg.Register {
	if c.ruleType == "" {
		return nil
	}
	return param(name)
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

// onWindow returns the circuit for a window. It sums each row of three once.
func (c lifeCircuit) onWindow() windowCircuit {
	rotatedSum := func(s sum, fromNext bool) sum { return sum{rotated(s.ones, fromNext), rotated(s.twos, fromNext)} }
	return windowCircuit{name: c.name, scratch: 2, hasThreeStages: c.name != ternaryPrefix, step: func(_ reg.Register, scratch, at Mem, w window) (next window) {
		line := func(i int) sum {
			cells := inRegister(w[i])
			return c.add(beside(cells, -1), cells, beside(cells, 1))
		}
		line3, line0 := line(3), line(0)
		above, below := rotatedSum(line3, false), rotatedSum(line0, true)
		if c.name != ternaryPrefix { // which has registers to spare
			move(below.ones, scratch)
			move(below.twos, scratch.Offset(vectorBytes))
			below = sum{scratch, scratch.Offset(vectorBytes)}
		}
		line1, line2 := line(1), line(2)
		cells := windowAt(at) // there are not enough registers for these
		next[0], next[1] = c.pair(above, line0, line1, line2, cells[0], cells[1])
		next[2], next[3] = c.pair(line1, line2, line3, below, cells[2], cells[3])
		return next
	}}
}

// onWindow returns the circuit for a window.
func (c generalCircuit) onWindow() windowCircuit {
	const rows = 6 // the window, and the rows above its first vector and below its last
	return windowCircuit{name: c.name, ruleType: c.ruleType, scratch: rows + c.scratch, step: func(rule reg.Register, scratch, _ Mem, w window) window {
		row := func(i int) Mem { return scratch.Offset(i * vectorBytes) }
		for i := range w {
			w[i] = inRegister(w[i])
		}
		for i, v := range []value{rotated(w[3], false), w[0], w[1], w[2], w[3], rotated(w[0], true)} {
			VMOVDQA(v, row(i))
		}
		for start := 0; start < len(w); start += c.batch {
			copy(w[start:], c.advance(rule, row(rows), func(i, dx, dy int) value {
				return beside(row(1+start+i+dy), dx)
			}))
		}
		return w
	}}
}

// square writes kernel.Square for one circuit. Interleaving the rows of two leaves
// gives half of two vectors of the window.
func square(c windowCircuit) {
	function(c.name+"Square", 0, "(job *SquareJob"+c.parameters()+")")
	at := alignedLocal(len(window{}) + c.scratch)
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
	rule, other, generations := c.rule("rule"), c.rule("second"), load(field(job, "SquareJob_Generations"))
	Label("generation")
	w.storeAt(at)
	for i, row := range c.step(rule, at.Offset(windowBytes), at, w) {
		move(row, w[i])
	}
	if rule != nil {
		XCHGQ(rule, other)
	}
	countDown(generations, "generation")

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
