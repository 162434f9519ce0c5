package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

var nibble = everyWord("nibble", 0x0f0f0f0f)

// population writes kernel.Population. A shuffle looks up the bits of each half byte, and
// the four vectors of a tile are added as bytes before they are widened.
func population() {
	function("vectorPopulation", NOSPLIT, "(tiles *Tile, count int) (population int)")
	const low, middle, high = 0x02010100, 0x03020201, 0x04030302
	table := copyOf(dwords("bitsOfNibble", [8]uint32{low, middle, middle, high, low, middle, middle, high}))
	nibble := copyOf(nibble)
	tile, left := param("tiles"), param("count")
	zero, total := zeros(), zeros()
	Label("tile")
	sum := zero
	for i := range len(window{}) {
		cells := copyOf(Mem{Base: tile, Disp: i * vectorBytes})
		for _, half := range []value{cells, shift(VPSRLD, cells, U8(4))} {
			sum = binary(VPADDB, binary(VPSHUFB, and(half, nibble), table), sum)
		}
	}
	VPADDQ(gate(VPSADBW)(sum, zero), total, total)
	ADDQ(U32(1<<tileShift), tile)
	countDown(left, "tile")
	words, population := AllocLocal(vectorBytes), GP64()
	VMOVDQU(total, words)
	XORQ(population, population)
	for i := range 4 {
		ADDQ(words.Offset(8*i), population)
	}
	Store(population, Return("population"))
	leave()
}
