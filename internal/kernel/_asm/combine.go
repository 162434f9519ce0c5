package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// combine writes kernel.Combine. It keeps four vectors of sums in registers while
// it goes through the terms.
func combine() {
	TEXT("vectorCombine", NOSPLIT, "func(out, in []int32, terms []struct{ Offset, Factor int32 })")
	out, left, in := Load(Param("out").Base(), GP64()), Load(Param("out").Len(), GP64()), Load(Param("in").Base(), GP64())
	var sums [4]value
	Label("batch")
	for i := range sums {
		sums[i] = YMM()
		VPXOR(sums[i], sums[i], sums[i])
	}
	term, terms := Load(Param("terms").Base(), GP64()), Load(Param("terms").Len(), GP64())
	Label("term")
	offset, factor := GP64(), YMM()
	MOVLQSX(Mem{Base: term}, offset)
	VPBROADCASTD(Mem{Base: term, Disp: 4}, factor)
	for i, sum := range sums {
		VPADDD(wide(VPMULLD)(Mem{Base: in, Index: offset, Scale: 4, Disp: i * vectorBytes}, factor), sum, sum)
	}
	ADDQ(U8(8), term)
	DECQ(terms)
	JNZ(LabelRef("term"))
	for i, sum := range sums {
		VMOVDQU(sum, Mem{Base: out, Disp: i * vectorBytes})
	}
	ADDQ(U32(len(sums)*vectorBytes), in)
	ADDQ(U32(len(sums)*vectorBytes), out)
	SUBQ(U8(len(sums)*8), left)
	JNZ(LabelRef("batch"))
	VZEROUPPER()
	RET()
}
