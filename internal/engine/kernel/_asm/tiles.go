package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are as in package kernel.
const (
	tileSide    = 28
	tileMargin  = 2
	tileShift   = 7 // a tile is 2^7 bytes
	tileRow     = (1<<tileSide - 1) << tileMargin
	linksBytes  = 24
	sliceBytes  = 24
	dummyTile   = 1
	vectorFlags = 32

	prefetchDistance = 16
)

var (
	nibble  = everyWord("nibble", 0x0f0f0f0f)
	noWords = everyWord("noWords", 0)
	// These are a tile's rows in a vector that has them in its first seven words, and in its last seven.
	firstWords = dwords("firstWords", [8]uint32{tileRow, tileRow, tileRow, tileRow, tileRow, tileRow, tileRow, 0})
	lastWords  = dwords("lastWords", [8]uint32{0, tileRow, tileRow, tileRow, tileRow, tileRow, tileRow, tileRow})
)

func everyWord(name string, w uint32) Mem { return dwords(name, [8]uint32{w, w, w, w, w, w, w, w}) }

// A half is one of the two halves of a step. A window's last row is followed by its first, so no row need
// move: a staggered tile has the rows 2 to 29 of its window, and the next window the rows -2 to 29.
type half int

const (
	forth half = iota
	back
)

// tileBatch is the number of tiles that go through each stage together.
const tileBatch = 16

// tiles writes kernel.Tiles for one circuit.
func tiles(c windowCircuit) {
	function(c.name+"Tiles", 0, "(job *TileJob"+c.parameters()+") (missing int)")
	l := newTileLoop(c, tileBatch)
	l.first, l.end, l.prefetchEnd = AllocLocal(8), AllocLocal(8), AllocLocal(8)
	awake, last := l.load("Awake"), AllocLocal(8)
	MOVQ(awake, l.end)
	prefetchEnd := GP64()
	LEAQ(Mem{Base: awake, Index: l.load("prefetching"), Scale: 4}, prefetchEnd)
	MOVQ(prefetchEnd, l.prefetchEnd)
	LEAQ(Mem{Base: awake, Index: load(field(l.job, "TileJob_Awake").Offset(8)), Scale: 4}, awake)
	MOVQ(awake, last)

	Label("batch")
	next := load(l.end)
	MOVQ(next, l.first)
	ADDQ(U32(4*tileBatch), next)
	CMPQ(next, last)
	JB(LabelRef("full"))
	MOVQ(last, next)
	Label("full")
	MOVQ(next, l.end)
	eitherHalf(l.load("Half"), func(h half) {
		l.firstStage(h)
		if c.hasThreeStages {
			l.middleStage(h)
		}
		l.lastStage(h)
	})
	CMPQ(load(l.end), last)
	JB(LabelRef("batch"))
	l.finish()
}

// A tileLoop is what the parts of that function share.
type tileLoop struct {
	windowCircuit
	job         reg.Register
	windows     Mem      // where the batch waits
	scratch     Mem      // the circuit's own space
	first, end  Mem      // the batch, as addresses in Awake
	prefetchEnd Mem      // the address in Awake up to which to prefetch
	missing     Mem      // the count of entries in Missing
	rarePaths   []func() // these write the code that lies after the function's end
}

// newTileLoop starts a function with room for a number of windows.
func newTileLoop(c windowCircuit, batch int) *tileLoop {
	bytes := batch * c.waitingBytes()
	l := &tileLoop{windowCircuit: c, windows: alignedLocal(bytes/vectorBytes + c.scratch), job: param("job"), missing: AllocLocal(8)}
	l.scratch = l.windows.Offset(bytes)
	MOVQ(U32(0), l.missing)
	return l
}

// finish ends the function.
func (l *tileLoop) finish() {
	Store(load(l.missing), Return("missing"))
	leave()
	for _, path := range l.rarePaths {
		path()
	}
}

func (l *tileLoop) load(name string) reg.GPVirtual { return load(field(l.job, "TileJob_"+name)) }

// tilesOf returns the address of the tiles that a half reads.
func (l *tileLoop) tilesOf(h half) reg.Register {
	return load(field(l.job, "TileJob_Tiles").Offset(int(h) * sliceBytes))
}

// eachTile writes a loop over the batch. It gives body where each tile's number is, and its window.
func (l *tileLoop) eachTile(body func(entry, at Mem)) {
	entry, at, loop := load(l.first), GP64(), newLabel("tile")
	LEAQ(l.windows, at)
	Label(loop)
	body(Mem{Base: entry}, Mem{Base: at})
	ADDQ(U32(l.waitingBytes()), at)
	ADDQ(U8(4), entry)
	CMPQ(entry, l.end)
	JB(LabelRef(loop))
}

// firstStage gathers the windows. With two stages, it steps them if the job has a generation.
func (l *tileLoop) firstStage(h half) {
	from, links, generations, rule := l.tilesOf(h), l.load("Links"), l.load("Generations"), l.rule("rule")
	l.eachTile(func(entry, at Mem) {
		if !l.hasThreeStages {
			l.prefetch(h, entry)
		}
		w := newTileAt(entry, links).gather(h, from)
		if l.hasThreeStages {
			storeWithSums(h, w, at)
			return
		}
		w.storeAt(at)
		gathered := newLabel("gathered")
		TESTQ(generations, generations)
		JZ(LabelRef(gathered))
		l.step(rule, l.scratch, at, w).storeAt(at)
		Label(gathered)
	})
}

// prefetch asks for the memory of a later tile, if the job wants that.
func (l *tileLoop) prefetch(h half, entry Mem) {
	const ahead = 4 * prefetchDistance
	wanted, done := newLabel("prefetch"), newLabel("prefetched")
	CMPQ(entry.Base, l.prefetchEnd)
	JB(LabelRef(wanted))
	Label(done)
	l.rarePaths = append(l.rarePaths, func() {
		Label(wanted)
		both := func(tile Mem) {
			PREFETCHT0(tile)
			PREFETCHT0(tile.Offset(64))
		}
		from, links := l.tilesOf(h), l.load("Links")
		t := newTileAt(entry.Offset(ahead), links)
		both(address(from, t.tile))
		for direction := range 3 {
			both(address(from, t.neighbour(h, direction)))
		}
		both(address(l.tilesOf(1-h), t.tile))
		PREFETCHT0(newTileAt(entry.Offset(2*ahead), links).links)
		JMP(LabelRef(done))
	})
}

// middleStage steps the windows if the job has two generations. It has the fewest loads, and so does the prefetching.
func (l *tileLoop) middleStage(h half) {
	done := newLabel("last")
	CMPQ(field(l.job, "TileJob_Generations"), U8(2))
	JB(LabelRef(done))
	l.eachTile(func(entry, at Mem) {
		l.prefetch(h, entry)
		storeWithSums(h, lifeFromSums(at), at)
	})
	Label(done)
}

// lastStage steps the windows if the job has a generation left, and makes tiles of them.
func (l *tileLoop) lastStage(h half) {
	fewest := U8(2) // generations for which that is so
	if l.hasThreeStages {
		fewest = 1
	}
	to, links, flags, rule := l.tilesOf(1-h), l.load("Links"), l.load("Wake"), l.rule("second")
	l.eachTile(func(entry, at Mem) {
		unstepped, stepped := newLabel("unstepped"), newLabel("stepped")
		CMPQ(field(l.job, "TileJob_Generations"), fewest)
		JB(LabelRef(unstepped))
		w := l.lastStep(rule, l.scratch, at)
		for i := range w {
			w[i] = inRegister(w[i])
		}
		Label(stepped)
		l.rarePaths = append(l.rarePaths, func() {
			Label(unstepped)
			for i, row := range windowAt(at) {
				move(row, w[i])
			}
			JMP(LabelRef(stepped))
		})
		t := newTileAt(entry, links)
		l.wake(h, t, commit(h, w, address(to, t.tile)), markIn(flags))
	})
}

// eitherHalf writes body for each half, and chooses between them.
func eitherHalf(which reg.Register, body func(half)) {
	second, done := newLabel("back"), newLabel("halved")
	TESTQ(which, which)
	JNZ(LabelRef(second))
	body(forth)
	JMP(LabelRef(done))
	Label(second)
	body(back)
	Label(done)
}

// A tileAt is a tile's number, and where its links are.
type tileAt struct {
	tile  reg.GPVirtual
	links Mem
}

func newTileAt(entry Mem, links reg.Register) tileAt {
	tile := GP64()
	MOVL(entry, tile.As32())
	return numberedTile(tile, links)
}

func numberedTile(tile reg.GPVirtual, links reg.Register) tileAt {
	thrice := GP64()
	LEAQ(Mem{Base: tile, Index: tile, Scale: 2}, thrice)
	return tileAt{tile, Mem{Base: links, Index: thrice, Scale: linksBytes / 3}}
}

// neighbour returns the number of the tile in a direction: 0 is beside, 1 is above or below, and 2 is diagonal.
func (t tileAt) neighbour(h half, direction int) reg.GPVirtual {
	number := GP64()
	MOVL(t.links.Offset(4*(3*int(h)+direction)), number.As32())
	return number
}

func address(tiles, tile reg.Register) Mem {
	offset := GP64()
	MOVQ(tile, offset)
	SHLQ(U8(tileShift), offset)
	return Mem{Base: tiles, Index: offset, Scale: 1}
}

// gather returns the window of a tile and its three neighbours. The bits beside a row are zeros, so an OR joins two.
func (t tileAt) gather(h half, from reg.Register) (w window) {
	// row returns a vector of a tile, with a row of the tile below or above it in its spare word.
	row := func(i int, tile, other Mem) value {
		ownWords, word := 0x7f, 0
		if h == back {
			ownWords, word = [...]int{0xfe, 0x7f}[i/2], 7-i/2
		}
		out := YMM()
		VPBLENDD(U8(ownWords), tile.Offset(i*vectorBytes), apply(VPBROADCASTD, other.Offset(i*vectorBytes+4*word)), out)
		return out
	}
	at := func(direction int) Mem { return address(from, t.neighbour(h, direction)) }
	own, beside, vertical, diagonal := address(from, t.tile), at(0), at(1), at(2)
	shifts := [...]func(...Op){VPSRLD, VPSLLD}
	for _, i := range neededFirst {
		w[i] = or(shift(shifts[h], row(i, own, vertical), U8(tileMargin)), shift(shifts[1-h], row(i, beside, diagonal), U8(tileSide-tileMargin)))
	}
	return w
}

// commit stores the middle of a window as a tile, and returns a bit for each byte of a vector, set if it
// changed. What other tiles read of it is in byte 3 and word 6 going forth, and in byte 0 and word 0 going back.
func commit(h half, w window, to Mem) reg.GPVirtual {
	var changed window
	for i, old := range windowAt(to) {
		mask := firstWords
		if h == forth && i < 2 {
			mask = lastWords
		}
		row := and(w[i], mask)
		changed[i] = xor(row, old)
		move(row, old)
	}
	upper, lower := or(changed[0], changed[1]), or(changed[2], changed[3])
	if h == forth {
		upper = apply(VPALIGNR, U8(4), upper, upper)
	}
	all := shift([...]func(...Op){VPSRLD, VPSLLD}[h], or(upper, lower), U8(tileMargin))
	bits := GP64()
	VPMOVMSKB(binary(VPCMPEQB, noWords, all), bits.As32())
	NOTL(bits.As32())
	return bits
}

// A marker wakes a tile if the changes have any of some bits. It returns two operands to compare:
// the first is below the second only if the tile that it woke is Void, and so is missing.
type marker func(tile, changes reg.GPVirtual, bits Op) (first, second Op)

// markIn returns the marker for a job's flags. No address depends on the changes, since the next tile's loads would wait for it.
func markIn(flags reg.Register) marker {
	return func(tile, changes reg.GPVirtual, bits Op) (first, second Op) {
		isWoken := GP64()
		XORQ(isWoken, isWoken)
		TESTL(bits, changes.As32())
		SETNE(isWoken.As8())
		ORB(isWoken.As8(), Mem{Base: flags, Index: tile, Scale: 1})
		return tile, isWoken
	}
}

// wake marks a tile and the neighbours that its changes reach, and reports those that do not exist.
func (l *tileLoop) wake(h half, t tileAt, changes reg.GPVirtual, mark marker) {
	columns, rows := [...]uint32{0x88888888, 0x11111111}[h], [...]uint32{0x0f000000, 0xf}[h]
	for direction, bits := range []uint32{columns, rows, columns & rows} {
		target, missing, marked := t.neighbour(h, direction), newLabel("missing"), newLabel("marked")
		CMPQ(mark(target, changes, U32(bits)))
		JB(LabelRef(missing))
		Label(marked)
		l.rarePaths = append(l.rarePaths, func() {
			Label(missing)
			entry, at := GP64(), load(l.missing)
			INCQ(at)
			MOVQ(at, l.missing)
			SHLQ(U8(2), at)
			ADDQ(field(l.job, "TileJob_Missing"), at)
			LEAQ(Mem{Base: target, Index: t.tile, Scale: 4, Disp: direction}, entry)
			MOVL(entry.As32(), Mem{Base: at, Disp: -4})
			JMP(LabelRef(marked))
		})
	}
	mark(t.tile, changes, changes.As32())
}

// takeWoken writes the loop of kernel.TakeWoken. For each eight flags, a table lists and counts those that are set.
// All eight entries of the list are stored, and the next store overwrites those that do not count.
func takeWoken() {
	function("vectorTakeWoken", NOSPLIT, "(awake *uint32, wake *byte, vectors int) (bytes int)")
	const entryShift = 4
	table := GLOBL("setBits", RODATA|NOPTR)
	for flags := range 256 {
		var list, count uint64
		for bit := range 8 {
			if flags>>bit&1 == 1 {
				list |= uint64(bit) << (8 * count)
				count++
			}
		}
		DATA(flags<<entryShift, U64(list))
		DATA(flags<<entryShift+8, U64(4*count))
	}
	awake, wake, left, entries, length := param("awake"), param("wake"), param("vectors"), GP64(), GP64()
	LEAQ(table, entries)
	XORQ(length, length)
	zero, first, eight := zeros(), zeros(), everyWord("wordEights", 8)
	flags, isTile := GP64(), GP64()
	MOVQ(I32(-1<<(dummyTile+1)), isTile)
	Label("vector")
	VPMOVMSKB(binary(VPCMPEQB, Mem{Base: wake}, zero), flags.As32())
	move(zero, Mem{Base: wake})
	NOTL(flags.As32())
	ANDQ(isTile, flags)
	MOVQ(I32(-1), isTile)
	TESTQ(flags, flags)
	JZ(LabelRef("asleep"))
	base := first
	for range vectorFlags / 8 {
		entry := GP64()
		MOVQ(flags, entry)
		ANDQ(U32(0xff), entry)
		SHLQ(U8(entryShift), entry)
		SHRQ(U8(8), flags)
		move(binary(VPADDD, base, apply(VPMOVZXBD, Mem{Base: entries, Index: entry, Scale: 1})), Mem{Base: awake, Index: length, Scale: 1})
		ADDQ(Mem{Base: entries, Index: entry, Scale: 1, Disp: 8}, length)
		base = binary(VPADDD, eight, base)
	}
	Label("asleep")
	VPADDD(everyWord("wordThirtyTwos", vectorFlags), first, first)
	ADDQ(U8(vectorFlags), wake)
	countDown(left, "vector")
	Store(length, Return("bytes"))
	leave()
}
