package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// fade writes the vector form of kernel.Fading.portable.
func fade() {
	function("vectorFade", NOSPLIT, "(f *Fading, before, after *uint64, count int)")
	f, before, after, count := param("f"), param("before"), param("after"), param("count")
	distance := load(field(f, "Fading_distance"))
	SHLQ(U8(3), distance)
	// eachPlane gives body where a plane's new bits go, its mask, and its old bits.
	eachPlane := func(label string, body func(out, mask Mem, bit value)) {
		offset, left, mask := GP64(), load(field(f, "Fading_planes")), GP64()
		MOVQ(distance, offset)
		LEAQ(field(f, "Fading_notLast"), mask)
		Label(label)
		body(Mem{Base: after, Index: offset, Scale: 1}, Mem{Base: mask}, copyOf(Mem{Base: before, Index: offset, Scale: 1}))
		ADDQ(distance, offset)
		ADDQ(U8(vectorBytes), mask)
		countDown(left, label)
	}
	Label("column")
	occupied, last := zeros(), YMM()
	VPCMPEQD(occupied, occupied, last)
	eachPlane("read", func(_, notLast Mem, bit value) {
		VPOR(bit, occupied, occupied)
		VPAND(xor(bit, notLast), last, last)
	})
	alive := andNot(Mem{Base: after}, andNot(occupied, Mem{Base: before}))
	VMOVDQU(alive, Mem{Base: after})
	carry := xor(occupied, alive)
	eachPlane("write", func(out, _ Mem, bit value) {
		VMOVDQU(andNot(xor(bit, carry), last), out)
		VPAND(bit, carry, carry)
	})
	ADDQ(U8(vectorBytes), before)
	ADDQ(U8(vectorBytes), after)
	countDown(count, "column")
	leave()
}
