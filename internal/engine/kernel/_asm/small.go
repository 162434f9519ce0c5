package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These loops take their tiles from the bits of one register, which is a kernel.TileSet.

const fewTiles = 64 // as in package kernel

// eachInSet writes a loop over a set of tiles. It starts with the lowest of a subset, which must have one.
func eachInSet(set, subset reg.Register, body func(tile reg.GPVirtual)) {
	rest, tile, loop := GP64(), GP64(), newLabel("member")
	MOVQ(set, rest)
	TZCNTQ(subset, tile)
	Label(loop)
	BTRQ(tile, rest)
	body(tile)
	TZCNTQ(rest, tile)
	TESTQ(rest, rest)
	JNZ(LabelRef(loop))
}

// A smallLoop is what the parts of kernel.Halves share. It has the stages of a tileLoop, and a window for every tile.
type smallLoop struct {
	*tileLoop
	awake reg.Register
	// early is those of the awake tiles that were woken before the last one was stepped. A half
	// starts with one of them, so that the processor need not wait for the whole set to be known.
	early reg.Register
}

// smallHalves writes kernel.Halves for one circuit.
func smallHalves(c windowCircuit) {
	function(c.name+"Halves", 0, "(job *SmallJob"+c.parameters()+") (missing int)")
	l := smallLoop{newTileLoop(c, fewTiles), GP64(), GP64()}
	state := func(name string) Mem { return field(l.job, "SmallJob_"+name) }
	MOVQ(state("Awake"), l.awake)

	Label("noneEarly")
	MOVQ(l.awake, l.early)
	Label("half")
	isBack := load(state("Halves"))
	ANDQ(U8(1), isBack)
	eitherHalf(isBack, func(h half) {
		if h == back {
			written := load(state("Written"))
			ORQ(l.awake, written)
			MOVQ(written, state("Written"))
		}
		l.firstStage(h)
		if c.hasThreeStages {
			l.middleStage(h)
		}
		l.lastStage(h)
	})
	const realTiles = I8(-1 << (dummyTile + 1))
	ANDQ(realTiles, l.awake)
	ANDQ(realTiles, l.early)
	DECQ(state("Halves"))
	JZ(LabelRef("done"))
	CMPQ(l.missing, U8(0))
	JNZ(LabelRef("done"))
	TESTQ(l.early, l.early)
	JNZ(LabelRef("half"))
	TESTQ(l.awake, l.awake)
	JNZ(LabelRef("noneEarly"))
	Label("done")
	MOVQ(l.awake, state("Awake"))
	l.finish()
}

// windowOf returns where a tile's window waits between the stages.
func (l *smallLoop) windowOf(tile reg.Register) Mem {
	at := GP64()
	MOVQ(tile, at)
	SHLQ(U8(bits.TrailingZeros(uint(l.waitingBytes()))), at)
	ADDQ(l.windows.Base, at)
	return Mem{Base: at}
}

// firstStage gathers the windows of the awake tiles. With two stages, it steps them.
func (l *smallLoop) firstStage(h half) {
	from, links, rule := l.tilesOf(h), l.load("Links"), l.rule("rule")
	eachInSet(l.awake, l.early, func(tile reg.GPVirtual) {
		at := l.windowOf(tile)
		w := numberedTile(tile, links).gather(h, from)
		if l.hasThreeStages {
			storeWithSums(h, w, at)
			return
		}
		w.storeAt(at)
		l.step(rule, l.scratch, at, w).storeAt(at)
	})
}

// middleStage steps the windows.
func (l *smallLoop) middleStage(h half) {
	eachInSet(l.awake, l.early, func(tile reg.GPVirtual) {
		at := l.windowOf(tile)
		storeWithSums(h, lifeFromSums(at), at)
	})
}

// lastStage steps the windows again, makes tiles of them, and replaces the awake tiles by the next.
func (l *smallLoop) lastStage(h half) {
	stepped, rule := GP64(), l.rule("second")
	MOVQ(l.awake, stepped)
	XORQ(l.awake, l.awake)
	eachInSet(stepped, l.early, func(tile reg.GPVirtual) {
		MOVQ(l.awake, l.early)
		at := l.windowOf(tile)
		changes := commit(h, l.lastStep(rule, l.scratch, at), address(l.tilesOf(1-h), tile))
		l.wake(h, numberedTile(tile, l.load("Links")), changes, l.mark)
	})
}

// mark is the marker for the set.
func (l *smallLoop) mark(tile, changes reg.GPVirtual, bits Op) (first, second Op) {
	dummy := GP64()
	MOVQ(U32(dummyTile), dummy)
	TESTL(bits, changes.As32())
	CMOVQEQ(dummy, tile)
	BTSQ(tile, l.awake)
	return tile, dummy
}

// recount writes the loop of kernel.Recount. A shuffle looks up the bits of each half byte, and
// the four vectors of a tile are added as bytes before they are widened.
func recount() {
	function("vectorRecount", NOSPLIT, "(populations *int32, tiles *Tile, set uint64) (gain int)")
	const low, middle, high = 0x02010100, 0x03020201, 0x04030302
	table := copyOf(dwords("bitsOfNibble", [8]uint32{low, middle, middle, high, low, middle, middle, high}))
	nibble := copyOf(nibble)
	populations, tiles, gain, zero := param("populations"), param("tiles"), GP64(), zeros()
	XORQ(gain, gain)
	set := param("set")
	eachInSet(set, set, func(tile reg.GPVirtual) {
		var sum value
		for _, row := range windowAt(address(tiles, tile)) {
			cells := copyOf(row)
			count := binary(VPADDB, binary(VPSHUFB, and(cells, nibble), table), binary(VPSHUFB, and(shift(VPSRLD, cells, U8(4)), nibble), table))
			if sum != nil {
				count = binary(VPADDB, count, sum)
			}
			sum = count
		}
		sum = gate(VPSADBW)(binary(VPADDB, halves(sum, sum, 0x01), sum), zero)
		sum = binary(VPADDQ, apply(VPALIGNR, U8(8), sum, sum), sum)
		before, now, at := GP64(), GP64(), Mem{Base: populations, Index: tile, Scale: 4}
		VMOVQ(sum.(reg.VecVirtual).AsX(), now)
		MOVL(at, before.As32())
		MOVL(now.As32(), at)
		SUBQ(before, now)
		ADDQ(now, gain)
	})
	Store(gain, Return("gain"))
	leave()
}
