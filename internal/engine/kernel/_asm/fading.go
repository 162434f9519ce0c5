package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fade writes the vector form of kernel.Fading.portable, with a loop for each number of planes.
func fade() {
	const maxPlanes = 8
	function("vectorFade", NOSPLIT, "(f *Fading, before, after *uint64, count, direction int)")
	f, before, after, count, step := param("f"), param("before"), param("after"), param("count"), param("direction")
	IMUL3Q(U8(vectorBytes), step, step)
	var offsets []reg.Register // of each plane of the states
	for planes := 1; planes <= maxPlanes; planes++ {
		offset := load(field(f, "Fading_distance"))
		IMUL3Q(U8(8*planes), offset, offset)
		offsets = append(offsets, offset)
		if planes == 1 {
			continue
		}
		loop, more := fmt.Sprint("planes", planes), fmt.Sprint("after", planes)
		if planes < maxPlanes {
			CMPQ(field(f, "Fading_planes"), U8(planes))
			JNZ(LabelRef(more))
		}
		Label(loop)
		fadeVector(field(f, "Fading_notLast"), before, after, offsets)
		ADDQ(step, before)
		ADDQ(step, after)
		countDown(count, loop)
		leave()
		if planes < maxPlanes {
			Label(more)
		}
	}
}

func fadeVector(notLast Mem, before, after reg.Register, offsets []reg.Register) {
	bits := make([]value, len(offsets))
	for p, offset := range offsets {
		bits[p] = copyOf(Mem{Base: before, Index: offset, Scale: 1})
	}
	// The highest bit of the last state is 1.
	top := len(bits) - 1
	dying, last := bits[top], bits[top]
	for p, bit := range bits[:top] {
		last = and(last, xor(bit, notLast.Offset(p*vectorBytes)))
		if p > 0 {
			dying = or(dying, bit)
		}
	}
	alive := andNot(Mem{Base: after}, dying)
	move(alive, Mem{Base: after})
	carry := xor(or(dying, bits[0]), alive)
	for p, bit := range bits {
		move(andNot(xor(bit, carry), last), Mem{Base: after, Index: offsets[p], Scale: 1})
		if p < top {
			carry = and(carry, bit)
		}
	}
}
