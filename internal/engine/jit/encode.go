package jit

import "encoding/binary"

// An instruction is an x86 instruction on vectors of 256 bits, with a VEX prefix.
type instruction struct {
	opcode   byte
	opcodes  byte // which map the opcode is in: 1 for 0F, and 3 for 0F3A
	prefix   byte // 1 for 66, and 2 for F3
	constant byte // the byte that follows, if it is not 0
	commutes bool
}

var (
	vpand      = instruction{0xdb, 1, 1, 0, true}
	vpor       = instruction{0xeb, 1, 1, 0, true}
	vpxor      = instruction{0xef, 1, 1, 0, true}
	vpaddd     = instruction{0xfe, 1, 1, 0, true}
	vpandn     = instruction{0xdf, 1, 1, 0, false}
	vpsrld     = instruction{0x72, 1, 1, 0, false}
	vpalignr   = instruction{0x0f, 3, 1, 0, false}
	vperm2i128 = instruction{0x46, 3, 1, 0, false}
	vmovdquIn  = instruction{0x6f, 1, 2, 0, false}
	vmovdquOut = instruction{0x7f, 1, 2, 0, false}
)

const (
	vectorBytes = 32
	ret         = 0xc3
)

func (i instruction) with(constant byte) instruction {
	i.constant = constant
	return i
}

// An operand is a vector register or, if that is none, a place.
type operand struct {
	register int8
	place    Place
}

// encode appends the instruction, with the operands that Intel's manual calls reg, vvvv and r/m.
func (i instruction) encode(code []byte, reg, vvvv int8, rm operand) []byte {
	if i.opcode == vpsrld.opcode { // its result goes in vvvv, and reg is part of its opcode
		reg, vvvv = 2, reg
	}
	const wide = 1 << 2
	inverted := ^byte(reg) & 8 << 4
	last := ^byte(vvvv)&15<<3 | wide | i.prefix
	if i.opcodes == 1 && rm.register < 8 {
		code = append(code, 0xc5, inverted|last, i.opcode)
	} else {
		code = append(code, 0xc4, inverted|0x40|^byte(max(rm.register, 0))&8<<2|i.opcodes, last, i.opcode)
	}
	modRM, offset := byte(reg)&7<<3, rm.place.Index*vectorBytes+int32(rm.place.Words)*8
	switch {
	case rm.register != none:
		code = append(code, 0xc0|modRM|byte(rm.register)&7)
	case offset == int32(int8(offset)):
		code = append(code, 0x40|modRM|byte(rm.place.Base), byte(offset))
	default:
		code = binary.LittleEndian.AppendUint32(append(code, 0x80|modRM|byte(rm.place.Base)), uint32(offset))
	}
	if i.constant != 0 {
		code = append(code, i.constant)
	}
	return code
}
