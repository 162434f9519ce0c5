package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// square writes kernel.Square for one circuit. Interleaving the rows of two leaves
// gives half of two vectors of the window.
func square(c windowCircuit) {
	function(c.name+"Square", 0, "(job *SquareJob"+c.parameters+")")
	advance := c.prepare()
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
	advance(w, load(field(job, "SquareJob_Generations")))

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
