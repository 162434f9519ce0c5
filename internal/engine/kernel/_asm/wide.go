package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const wideBatch = 32 // as in package kernel

// A sumType is the instructions for sums of 16 or of 32 bits.
type sumType struct {
	name             string
	bytes            int
	widen, broadcast func(...Op)
	add, times, more func(a, b value) value
}

var sumTypes = []sumType{
	{"narrow", 2, VPMOVZXBW, VPBROADCASTW, wide(VPADDW), wide(VPMULLW), wide(VPCMPGTW)},
	{"broad", 4, VPMOVZXBD, VPBROADCASTD, wide(VPADDD), wide(VPMULLD), wide(VPCMPGTD)},
}

func unary(instruction func(...Op), in Op) value {
	out := YMM()
	instruction(in, out)
	return out
}

// rowOfSums returns the bytes from one row of sums to the next.
func (t sumType) rowOfSums(w reg.Register) reg.Register {
	stride := load(field(w, "Wide_stride"))
	ADDQ(U8(wideBatch), stride)
	IMUL3Q(U8(t.bytes), stride, stride)
	return stride
}

// sum writes kernel.Wide.portableSum. Each half of a vector is summed by doubling
// shifts; the upper then gets the lower's total, and both get the row's so far.
func (t sumType) sum() {
	TEXT(t.name+"Sum", NOSPLIT, "func(w, window *byte, width, height int)")
	w, cells, width, height := param("w"), param("window"), param("width"), param("height")
	above, stride, sums := load(field(w, "Wide_sums")), t.rowOfSums(w), GP64()
	weights, highest, lastOfHalf := XMM(), XMM(), everyWord(t.name+"Last", map[int]uint32{2: 0x0f0e0f0e, 4: 0x0f0e0d0c}[t.bytes])
	VMOVDQU(field(w, "Wide_weights"), weights)
	VMOVDQU(nibble, highest)
	Label("row")
	x, inRow := GP64(), zeros()
	XORQ(x, x)
	LEAQ(Mem{Base: above, Index: stride, Scale: 1}, sums)
	Label("vector")
	weighed := XMM()
	VPMINUB(Mem{Base: cells, Index: x, Scale: 1}, highest, weighed)
	VPSHUFB(weighed, weights, weighed)
	v := unary(t.widen, weighed)
	for by := t.bytes; by < vectorBytes/2; by *= 2 {
		v = t.add(v, gate(VPSLLDQ)(U8(by), v))
	}
	totals := wide(VPSHUFB)(lastOfHalf, v)
	v = t.add(t.add(v, halves(totals, totals, 0x08)), inRow)
	VMOVDQA(t.add(t.add(totals, halves(totals, totals, 0x01)), inRow), inRow)
	at := func(row reg.Register) Mem { return Mem{Base: row, Index: x, Scale: uint8(t.bytes), Disp: t.bytes} }
	VMOVDQU(t.add(at(above), v), at(sums))
	ADDQ(U8(vectorBytes/t.bytes), x)
	CMPQ(x, width)
	JB(LabelRef("vector"))
	MOVQ(sums, above)
	ADDQ(field(w, "Wide_stride"), cells)
	DECQ(height)
	JNZ(LabelRef("row"))
	VZEROUPPER()
	RET()
}

// decide writes kernel.Wide.portableDecide, down one batch of columns. It keeps
// what out holds wherever keep has a byte of ones.
func (t sumType) decide() {
	TEXT(t.name+"Decide", NOSPLIT, "func(w, out, cells, keep *byte, x, height, place int)")
	w, out, cells, height, place := param("w"), param("out"), param("cells"), param("height"), param("place")
	keep, sums, stride := copyOf(Mem{Base: param("keep")}), GP64(), t.rowOfSums(w)
	LEAQ(Mem{Base: load(field(w, "Wide_sums")), Index: param("x"), Scale: uint8(t.bytes)}, sums)
	const sliceBytes, cornerBytes = 24, 12
	IMUL3Q(U8(sliceBytes), place, place)
	one, last := copyOf(everyWord(t.name+"One", 0x01010101)), unary(VPBROADCASTB, field(w, "Wide_lastState"))
	bias, aliveBias := unary(t.broadcast, field(w, "Wide_bias")), unary(t.broadcast, field(w, "Wide_aliveBias"))
	each := func(label string, slice Mem, size int, body func(item Mem)) {
		item, left := load(slice), load(slice.Offset(8))
		Label(label)
		body(Mem{Base: item})
		ADDQ(U8(size), item)
		DECQ(left)
		JNZ(LabelRef(label))
	}
	Label("row")
	// States above 1 get a count that means nothing, and is not used.
	counts, thrives := make([]value, t.bytes), make([]value, t.bytes)
	for i := range counts {
		counts[i] = t.add(t.times(unary(t.widen, Mem{Base: cells, Disp: i * wideBatch / t.bytes}), aliveBias), bias)
	}
	each("corner", field(w, "Wide_corners").Idx(place, 1), cornerBytes, func(corner Mem) {
		offset, factors := GP64(), unary(VPBROADCASTQ, corner.Offset(4))
		if t.bytes == 2 {
			factors = wide(VPACKSSDW)(factors, factors)
		}
		MOVL(corner, offset.As32())
		for i, count := range counts {
			VMOVDQA(t.add(t.times(Mem{Base: sums, Index: offset, Scale: uint8(t.bytes), Disp: i * vectorBytes}, factors), count), count)
		}
	})
	for i := range thrives {
		thrives[i] = zeros()
	}
	each("flip", field(w, "Wide_flips"), 4, func(flip Mem) {
		limit := unary(t.broadcast, flip)
		for i, count := range counts {
			VPXOR(t.more(limit, count), thrives[i], thrives[i])
		}
	})
	// As in law.Fade.
	state := copyOf(Mem{Base: cells})
	equal := wide(VPCMPEQB)
	older := andNot(wide(VPADDB)(state, one), or(equal(state, zeros()), equal(state, last)))
	next := blend(older, one, and(asBytes(thrives), equal(wide(VPMINUB)(state, one), state)))
	VMOVDQU(blend(next, Mem{Base: out}, keep), Mem{Base: out})
	ADDQ(field(w, "Wide_outStride"), out)
	ADDQ(field(w, "Wide_stride"), cells)
	ADDQ(stride, sums)
	XORQ(U8(sliceBytes), place)
	DECQ(height)
	JNZ(LabelRef("row"))
	VZEROUPPER()
	RET()
}

// asBytes packs masks into one vector. Packing works within halves, so it must then be put in order.
func asBytes(masks []value) value {
	pack := func(instruction func(...Op), low, high value) value {
		return shift(VPERMQ, wide(instruction)(high, low), U8(0b11_01_10_00))
	}
	if len(masks) == 4 {
		masks = []value{pack(VPACKSSDW, masks[0], masks[1]), pack(VPACKSSDW, masks[2], masks[3])}
	}
	return pack(VPACKSSWB, masks[0], masks[1])
}

func blend(without, with, mask value) value {
	out := YMM()
	VPBLENDVB(mask, with, without, out)
	return out
}
