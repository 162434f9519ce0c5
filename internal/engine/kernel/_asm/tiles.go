package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are as in package kernel. Words 0 to 6 of each vector of a tile are its own
// rows. While it is stepped, word 7 is the margin: the two rows below the tile in
// the first two vectors, and the two rows above it in the last two.
const (
	tileSide  = 28
	tileShift = 7 // a tile is 2^7 bytes
	tileRow   = (1<<tileSide - 1) << 2
	tileEdges = 0b11<<2 | 0b11<<tileSide
	dummyTile = 1
)

var (
	nibble   = everyWord("nibble", 0x0f0f0f0f)
	interior = dwords("interior", [8]uint32{tileRow, tileRow, tileRow, tileRow, tileRow, tileRow, tileRow, 0})
	edges    = everyWord("edges", tileEdges)
	byteOne  = everyWord("byteOne", 0xff00)
	byteTwo  = everyWord("byteTwo", 0xff0000)
)

func everyWord(name string, w uint32) Mem { return dwords(name, [8]uint32{w, w, w, w, w, w, w, w}) }

// tiles writes kernel.Tiles for one circuit.
func tiles(c windowCircuit) {
	function(c.name+"Tiles", 0, "(job *TileJob"+c.parameters+") (missing int)")
	scratch := alignedLocal(c.scratch)
	job, done, missing := param("job"), GP64(), GP64()
	XORQ(done, done)
	XORQ(missing, missing)
	Label("tile")
	tile, links := GP64(), GP64()
	MOVL(Mem{Base: load(field(job, "TileJob_Awake")), Index: done, Scale: 4}, tile.As32())
	IMUL3Q(U8(32), tile, links)
	ADDQ(field(job, "TileJob_Links"), links)
	w := gather(load(field(job, "TileJob_Current")), tile, links)
	c.advance(scratch, w, load(field(job, "TileJob_Generations")))
	changes := commit(w, tileAddress(load(field(job, "TileJob_Current")), tile), tileAddress(load(field(job, "TileJob_Next")), tile))
	reportMissing := wake(job, tile, links, changes, missing)
	INCQ(done)
	CMPQ(done, field(job, "TileJob_Awake").Offset(8))
	JB(LabelRef("tile"))
	Store(missing, Return("missing"))
	leave()
	reportMissing()
}

func tileAddress(tiles, tile reg.Register) Mem {
	offset := GP64()
	IMUL3Q(U32(1<<tileShift), tile, offset)
	return Mem{Base: tiles, Index: offset, Scale: 1}
}

// gather returns a tile with its margin. Margins are stored as zeros, so a shift
// and an OR bring in each side.
func gather(tiles, tile, links reg.Register) (w window) {
	neighbour := func(direction int) Mem {
		offset := GP64()
		MOVL(Mem{Base: links, Disp: 4 * direction}, offset.As32())
		SHLQ(U8(tileShift), offset)
		return Mem{Base: tiles, Index: offset, Scale: 1}
	}
	// column adds to w a tile and the rows above and below it.
	column := func(above, middle, below Mem, place func(value) value) {
		for i := range w {
			marginRow := below.Offset(i * vectorBytes)
			if i >= 2 {
				marginRow = above.Offset(i*vectorBytes + 6*4)
			}
			row := YMM()
			VPBLENDD(U8(0x7f), middle.Offset(i*vectorBytes), apply(VPBROADCASTD, marginRow), row)
			if w[i] == nil {
				w[i] = place(row)
			} else {
				VPOR(place(row), w[i], w[i])
			}
		}
	}
	column(neighbour(1), tileAddress(tiles, tile), neighbour(6), func(v value) value { return v })
	column(neighbour(0), neighbour(3), neighbour(5), func(v value) value { return shift(VPSRLD, v, U8(tileSide)) })
	column(neighbour(2), neighbour(4), neighbour(7), func(v value) value { return shift(VPSLLD, v, U8(tileSide)) })
	return w
}

// commit stores the tile, and returns four bits for each word, set if there was a
// change in: its west edge, its first two rows, its last two rows, its east edge.
func commit(w window, old, next Mem) reg.GPVirtual {
	var changed window
	for i, row := range w {
		row = and(row, interior)
		VMOVDQU(row, next.Offset(i*vectorBytes))
		changed[i] = xor(row, old.Offset(i*vectorBytes))
	}
	zero := zeros()
	upper, lower := or(changed[0], changed[1]), or(changed[2], changed[3])
	flag := func(v value, in Mem) value { return andNot(in, binary(VPCMPEQD, v, zero)) }
	flags := or(and(or(upper, lower), edges), or(flag(upper, byteOne), flag(lower, byteTwo)))
	bits := GP64()
	VPMOVMSKB(binary(VPCMPEQB, flags, zero), bits.As32())
	NOTL(bits.As32())
	return bits
}

// wake marks the tile and the neighbours that its changes reach. It returns the
// generator of the rare path, for a neighbour that does not exist.
func wake(job, tile, links reg.Register, changes reg.GPVirtual, missing reg.Register) (reportMissing func()) {
	const west, top, bottom, east, lastWord = 1, 2, 4, 8, 6 * 4
	reach := []uint32{
		west, top, east,
		west * 0x1111111, east * 0x1111111,
		west << lastWord, bottom << lastWord, east << lastWord,
	}
	marks, none, target := load(field(job, "TileJob_Wake")), GP64(), GP64()
	MOVQ(U32(dummyTile), none)
	mark := func(bits uint32) {
		TESTL(U32(bits), changes.As32())
		CMOVQEQ(none, target)
		MOVB(U8(1), Mem{Base: marks, Index: target, Scale: 1})
	}
	MOVQ(tile, target)
	mark(0xfffffff)
	for direction, bits := range reach {
		MOVL(Mem{Base: links, Disp: 4 * direction}, target.As32())
		mark(bits)
		TESTQ(target, target)
		JZ(LabelRef(fmt.Sprint("missing", direction)))
		Label(fmt.Sprint("marked", direction))
	}
	return func() {
		for direction := range reach {
			Label(fmt.Sprint("missing", direction))
			LEAQ(Mem{Base: target, Index: tile, Scale: 8, Disp: direction}, target)
			MOVL(target.As32(), Mem{Base: load(field(job, "TileJob_Missing")), Index: missing, Scale: 4})
			INCQ(missing)
			JMP(LabelRef(fmt.Sprint("marked", direction)))
		}
	}
}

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
