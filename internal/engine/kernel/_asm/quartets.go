package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A row of quartets is a vector's worth and one more, as in package kernel. Each of its columns is two bytes.
const quartetRowBytes, columnBytes = 36, 2

func equalBytes(a, b value) value { return binary(VPCMPEQB, a, b) }

// entries returns, for each byte of index, that entry of the 16 in each half of table.
func entries(table, index value) value { return binary(VPSHUFB, index, table) }

// ageQuartets writes the loop of kernel.Ageing.Step. It returns the quartets that stayed the same, with the last row lowest.
func ageQuartets() {
	function("ageQuartets", NOSPLIT, "(k *Ageing, out, in *uint32, rows int) (same uint64)")
	k, out, in, rows, same := param("k"), param("out"), param("in"), param("rows"), GP64()
	XORQ(same, same)
	one, seven, eight := everyWord("byteOnes", 0x01010101), everyWord("byteSevens", 0x07070707), everyWord("byteEights", 0x08080808)
	aliveBits, states := apply(VPBROADCASTB, field(k, "Ageing_aliveBits")), apply(VPBROADCASTB, field(k, "Ageing_states"))
	// triples returns, for each cell, whether it and the next two to its right are alive, as the bits of a negated number.
	triples := func() value {
		var sum value
		for x := range 3 {
			alive := equalBytes(one, and(Mem{Base: in, Disp: x * columnBytes}, aliveBits))
			if x > 0 {
				alive = binary(VPADDB, binary(VPADDB, sum, sum), alive)
			}
			sum = alive
		}
		return and(sum, seven)
	}
	// between returns the lower cells of one row of quartets over the upper cells of the next.
	between := func(upper, lower value) value { return or(shift(VPSRLW, upper, U8(8)), shift(VPSLLW, lower, U8(8))) }
	top := triples()
	Label("row")
	upperCells := Mem{Base: in, Disp: columnBytes}
	state := between(upperCells, upperCells.Offset(quartetRowBytes))
	ADDQ(U8(quartetRowBytes), in)
	bottom := triples()
	// The upper two triples choose a byte of the table, and the lowest a bit of it.
	index := or(between(top, bottom), and(shift(VPSLLW, top, U8(3)), eight))
	part := func(i int) value { return entries(field(k, "Ageing_table").Offset(32*i), index) }
	isSet := func(bit int) value { return equalBytes(and(shift(VPSLLW, top, U8(3-bit)), eight), copyOf(eight)) }
	odd := isSet(1)
	entry := blend(blend(part(0), part(1), odd), blend(part(2), part(3), odd), isSet(2))
	bit := entries(dwords("byteBits", [8]uint32{0x08040201, 0x80402010, 0, 0, 0x08040201, 0x80402010}), bottom)
	thrives := and(equalBytes(and(entry, bit), bit), eight)
	next := binary(VPADDB, entries(field(k, "Ageing_increments"), or(binary(VPMINUB, seven, state), thrives)), state)
	next = andNot(next, equalBytes(next, states))
	sameInRow := GP64()
	VMOVMSKPS(binary(VPCMPEQD, Mem{Base: out}, next), sameInRow.As32())
	SHLQ(U8(8), same)
	XORQ(sameInRow, same)
	VMOVDQU(next, Mem{Base: out})
	VMOVDQA(bottom, top)
	ADDQ(U8(quartetRowBytes), out)
	countDown(rows, "row")
	Store(same, Return("same"))
	leave()
}

// coveredQuartets writes the function that returns all ones if no state in some rows is above the highest.
func coveredQuartets() {
	function("coveredQuartets", NOSPLIT, "(k *Ageing, in *uint32, rows int) (covered uint32)")
	in, rows, covered := param("in"), param("rows"), GP32()
	limit := apply(VPBROADCASTB, field(param("k"), "Ageing_highest"))
	highest := copyOf(limit)
	Label("row")
	VPMAXUB(Mem{Base: in}, highest, highest)
	VPMAXUB(Mem{Base: in, Disp: quartetRowBytes - vectorBytes}, highest, highest)
	ADDQ(U8(quartetRowBytes), in)
	countDown(rows, "row")
	VPMOVMSKB(equalBytes(highest, limit), covered)
	Store(covered, Return("covered"))
	leave()
}
