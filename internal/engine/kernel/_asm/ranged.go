package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const rangedBatch = 32 // as in package kernel

// A sumType is the instructions for sums of 16 or of 32 bits.
type sumType struct {
	bits                                   string // as the functions' names have it
	bytes                                  int
	widen, broadcast, plus, times, greater func(...Op)
}

var sumTypes = []sumType{
	{"16", 2, VPMOVZXBW, VPBROADCASTW, VPADDW, VPMULLW, VPCMPGTW},
	{"32", 4, VPMOVZXBD, VPBROADCASTD, VPADDD, VPMULLD, VPCMPGTD},
}

func (t sumType) add(a, b value) value      { return binary(t.plus, a, b) }
func (t sumType) multiply(a, b value) value { return binary(t.times, a, b) }

// sumsStride returns the bytes from one row of sums to the next.
func (t sumType) sumsStride(k reg.Register) reg.Register {
	stride := load(field(k, "Ranged_stride"))
	ADDQ(U8(rangedBatch), stride)
	IMUL3Q(U8(t.bytes), stride, stride)
	return stride
}

// sum writes kernel.Ranged.portableSum. Each half of a vector is summed by doubling
// shifts; the upper then gets the lower's total, and both get the row's so far.
func (t sumType) sum() {
	function("sum"+t.bits, NOSPLIT, "(k *Ranged, window *uint8, width, height int)")
	k, cells, width, height := param("k"), param("window"), param("width"), param("height")
	above, stride, sums := load(field(k, "Ranged_sums")), t.sumsStride(k), GP64()
	weights, highest := XMM(), XMM()
	lastOfHalf := everyWord("lastOfHalf"+t.bits, map[int]uint32{2: 0x0f0e0f0e, 4: 0x0f0e0d0c}[t.bytes])
	VMOVDQU(field(k, "Ranged_weights"), weights)
	VMOVDQU(nibble, highest)
	Label("row")
	x, inRow := GP64(), zeros()
	XORQ(x, x)
	LEAQ(Mem{Base: above, Index: stride, Scale: 1}, sums)
	Label("vector")
	weighed := XMM()
	VPMINUB(Mem{Base: cells, Index: x, Scale: 1}, highest, weighed)
	VPSHUFB(weighed, weights, weighed)
	v := apply(t.widen, weighed)
	for by := t.bytes; by < vectorBytes/2; by *= 2 {
		v = t.add(v, gate(VPSLLDQ)(U8(by), v))
	}
	totals := binary(VPSHUFB, lastOfHalf, v)
	v = t.add(t.add(v, halves(totals, totals, 0x08)), inRow)
	VMOVDQA(t.add(t.add(totals, halves(totals, totals, 0x01)), inRow), inRow)
	at := func(row reg.Register) Mem { return Mem{Base: row, Index: x, Scale: uint8(t.bytes), Disp: t.bytes} }
	VMOVDQU(t.add(at(above), v), at(sums))
	ADDQ(U8(vectorBytes/t.bytes), x)
	CMPQ(x, width)
	JB(LabelRef("vector"))
	MOVQ(sums, above)
	ADDQ(field(k, "Ranged_stride"), cells)
	countDown(height, "row")
	leave()
}

// sumDiagonals writes kernel.Ranged.portableSumDiagonals.
func (t sumType) sumDiagonals() {
	function("sumDiagonals"+t.bits, NOSPLIT, "(k *Ranged, first, before, width, height int)")
	k, width, height := param("k"), param("width"), param("height")
	sums, stride, row, above := load(field(k, "Ranged_sums")), t.sumsStride(k), GP64(), GP64()
	at := func(row, x reg.Register) Mem { return Mem{Base: row, Index: x, Scale: uint8(t.bytes)} }
	LEAQ(at(sums, param("first")), row)
	LEAQ(at(sums, param("before")), above)
	Label("row")
	x := GP64()
	XORQ(x, x)
	Label("vector")
	VMOVDQU(t.add(at(above, x), at(sums, x)), at(row, x))
	ADDQ(U8(vectorBytes/t.bytes), x)
	CMPQ(x, width)
	JB(LabelRef("vector"))
	ADDQ(stride, sums)
	ADDQ(stride, row)
	ADDQ(stride, above)
	countDown(height, "row")
	leave()
}

// decide writes kernel.Ranged.portableDecide. A row goes in batches, from the last, which starts at
// lastX. There it keeps what out holds wherever pastEnd has a byte of ones.
func (t sumType) decide() {
	function("decide"+t.bits, NOSPLIT, "(k *Ranged, out, cells, pastEnd *uint8, lastX, height, cellParity int)")
	k, out, cells, height, cellParity := param("k"), param("out"), param("cells"), param("height"), param("cellParity")
	sumsRow, stride := load(field(k, "Ranged_sums")), t.sumsStride(k)
	const sliceBytes, cornerBytes = 24, 12
	IMUL3Q(U8(sliceBytes), cellParity, cellParity)
	one, last := copyOf(everyWord("ones"+t.bits, 0x01010101)), apply(VPBROADCASTB, field(k, "Ranged_lastState"))
	bias, aliveBias := apply(t.broadcast, field(k, "Ranged_bias")), apply(t.broadcast, field(k, "Ranged_aliveBias"))
	each := func(label string, slice Mem, size int, body func(item Mem)) {
		item, left := load(slice), load(slice.Offset(8))
		Label(label)
		body(Mem{Base: item})
		ADDQ(U8(size), item)
		countDown(left, label)
	}
	Label("row")
	keep, x, sums := copyOf(Mem{Base: param("pastEnd")}), param("lastX"), GP64()
	own, to := Mem{Base: cells, Index: x, Scale: 1}, Mem{Base: out, Index: x, Scale: 1}
	Label("batch")
	LEAQ(Mem{Base: sumsRow, Index: x, Scale: uint8(t.bytes)}, sums)
	// States above 1 get a count that means nothing, and is not used.
	counts, thrives := make([]value, t.bytes), make([]value, t.bytes)
	for i := range counts {
		counts[i] = t.add(t.multiply(apply(t.widen, own.Offset(i*rangedBatch/t.bytes)), aliveBias), bias)
	}
	each("corner", field(k, "Ranged_corners").Idx(cellParity, 1), cornerBytes, func(corner Mem) {
		offset, factors := GP64(), apply(VPBROADCASTQ, corner.Offset(4))
		if t.bytes == 2 {
			factors = binary(VPACKSSDW, factors, factors)
		}
		MOVL(corner, offset.As32())
		for i, count := range counts {
			VMOVDQA(t.add(t.multiply(Mem{Base: sums, Index: offset, Scale: uint8(t.bytes), Disp: i * vectorBytes}, factors), count), count)
		}
	})
	for i := range thrives {
		thrives[i] = zeros()
	}
	each("threshold", field(k, "Ranged_thresholds"), 4, func(threshold Mem) {
		limit := apply(t.broadcast, threshold)
		for i, count := range counts {
			VPXOR(binary(t.greater, limit, count), thrives[i], thrives[i])
		}
	})
	// As in law.Fade.
	state := copyOf(own)
	older := andNot(binary(VPADDB, state, one), or(equalBytes(state, zeros()), equalBytes(state, last)))
	next := blend(older, one, and(asBytes(thrives), equalBytes(binary(VPMINUB, state, one), state)))
	VMOVDQU(blend(next, to, keep), to)
	VPXOR(keep, keep, keep)
	TESTQ(x, x)
	LEAQ(Mem{Base: x, Disp: -rangedBatch}, x)
	JNZ(LabelRef("batch"))
	ADDQ(field(k, "Ranged_outStride"), out)
	ADDQ(field(k, "Ranged_stride"), cells)
	ADDQ(stride, sumsRow)
	XORQ(U8(sliceBytes), cellParity)
	countDown(height, "row")
	leave()
}

// asBytes packs masks into one vector. Packing works within halves, so it must then be put in order.
func asBytes(masks []value) value {
	pack := func(instruction func(...Op), low, high value) value {
		return shift(VPERMQ, binary(instruction, high, low), U8(0b11_01_10_00))
	}
	if len(masks) == 4 {
		masks = []value{pack(VPACKSSDW, masks[0], masks[1]), pack(VPACKSSDW, masks[2], masks[3])}
	}
	return pack(VPACKSSWB, masks[0], masks[1])
}

// blend takes each byte from with where the mask has ones, and else from without.
func blend(without, with, mask value) value {
	out := YMM()
	VPBLENDVB(mask, with, without, out)
	return out
}
