package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// square writes kernel.Square for one circuit. Interleaving the rows of two leaves
// gives half of two vectors of the window.
func square(c windowCircuit) {
	TEXT(c.name+"Square", 0, "func(job *byte"+c.parameters+")")
	advance, job := c.prepare(), param("job")
	var leaves [4]value
	for i := range leaves {
		leaves[i] = copyOf(Mem{Base: load(field(job, "SquareJob_Quarters").Offset(8 * i))})
	}
	var w window
	for i, interleave := range []func(...Op){VPUNPCKLWD, VPUNPCKHWD} {
		north, south := wide(interleave)(leaves[1], leaves[0]), wide(interleave)(leaves[3], leaves[2])
		w[i], w[i+2] = halves(north, south, 0x20), halves(north, south, 0x31)
	}
	advance(w, load(field(job, "SquareJob_Generations")))

	// Rows 8 to 23 are words 2 to 5, and columns 8 to 23 their middle bytes.
	var middle [2]value
	for i := range middle {
		middle[i] = YMM()
		VPALIGNR(U8(8), halves(w[i], w[i+2], 0x20), halves(w[i], w[i+2], 0x31), middle[i])
		middle[i] = shift(VPSRLD, shift(VPSLLD, middle[i], U8(8)), U8(16))
	}
	VMOVDQU(wide(VPACKUSDW)(middle[1], middle[0]), field(job, "SquareJob_Result"))
	VZEROUPPER()
	RET()
}

// halves joins the low halves (0x20) or the high halves (0x31) of two vectors.
func halves(low, high value, which U8) value {
	out := YMM()
	VPERM2I128(which, high, low, out)
	return out
}
