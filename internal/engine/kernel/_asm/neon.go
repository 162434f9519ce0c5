package main

import (
	"fmt"
	"strings"

	. "github.com/mmcloughlin/avo/operand"
)

// Register Yn is the pair V(2n) and V(2n+1). The kernels leave Y15 alone, and its
// pair takes an operand from memory, or a result that is made in pieces.
const neonScratch = 30

// byHalves has the instructions that treat each half alike. The arguments are the x86
// operands in Go's order. Go's assembler lacks some, and those are given by their codes.
var byHalves = map[string]func(a, b, out int) string{
	"VPAND": byMnemonic("VAND", "B16"), "VPOR": byMnemonic("VORR", "B16"), "VPXOR": byMnemonic("VEOR", "B16"),
	"VPANDN": func(a, b, out int) string { return byEncoding("BIC", 0x4e601c00)(b, a, out) },
	"VPADDB": byMnemonic("VADD", "B16"), "VPADDW": byMnemonic("VADD", "H8"), "VPADDD": byMnemonic("VADD", "S4"), "VPADDQ": byMnemonic("VADD", "D2"),
	"VPMULLW": byEncoding("MUL.8H", 0x4e609c00), "VPMULLD": byEncoding("MUL.4S", 0x4ea09c00), "VPMINUB": byMnemonic("VUMIN", "B16"),
	"VPCMPEQB": byMnemonic("VCMEQ", "B16"), "VPCMPEQD": byMnemonic("VCMEQ", "S4"),
	"VPCMPGTW": byEncoding("CMGT.8H", 0x4e603400), "VPCMPGTD": byEncoding("CMGT.4S", 0x4ea03400),
	"VPUNPCKLWD": byMnemonic("VZIP1", "H8"), "VPUNPCKHWD": byMnemonic("VZIP2", "H8"),
	// What the kernels pack always fits.
	"VPACKSSWB": byMnemonic("VUZP1", "B16"), "VPACKSSDW": byMnemonic("VUZP1", "H8"), "VPACKUSDW": byMnemonic("VUZP1", "H8"),
	"VPSHUFB": func(a, b, out int) string { return fmt.Sprintf("VTBL V%d.B16, [V%d.B16], V%d.B16", a, b, out) },
	"VPSLLVQ": shiftByVector,
	"VPSRLVQ": func(a, b, out int) string {
		return byEncoding("NEG.2D", 0x6ee0b800)(0, a, neonScratch+a%2) + "\n\t" + shiftByVector(neonScratch+a%2, b, out)
	},
	"VPSADBW": func(a, _, out int) string { // only ever against zero
		return byEncoding("UADDLP.8H", 0x6e202800)(0, a, out) + "\n\t" + byEncoding("UADDLP.4S", 0x6e602800)(0, out, out) +
			"\n\t" + byEncoding("UADDLP.2D", 0x6ea02800)(0, out, out)
	},
	"VPMAXUB": byMnemonic("VUMAX", "B16"), "VPSLLW": shiftByConstant("VSHL", "H8"), "VPSRLW": shiftByConstant("VUSHR", "H8"),
	"VPSLLD": shiftByConstant("VSHL", "S4"), "VPSRLD": shiftByConstant("VUSHR", "S4"), "VPSLLQ": shiftByConstant("VSHL", "D2"), "VPSRLQ": shiftByConstant("VUSHR", "D2"),
	"VPSLLDQ": func(by, b, out int) string {
		return fmt.Sprintf("VMOVI $0, V%d.B16\n\tVEXT $%d, V%d.B16, V%[1]d.B16, V%[4]d.B16", neonScratch, 16-by, b, out)
	},
}

var shiftByVector = byEncoding("USHL.2D", 0x6ee04400)

func byMnemonic(name, lanes string) func(m, n, d int) string {
	return func(m, n, d int) string {
		return fmt.Sprintf("%s V%d.%s, V%d.%[3]s, V%[5]d.%[3]s", name, m, lanes, n, d)
	}
}

func byEncoding(name string, code int) func(m, n, d int) string {
	return func(m, n, d int) string { return fmt.Sprintf("WORD $%#x // %s", code|m<<16|n<<5|d, name) }
}

func shiftByConstant(name, lanes string) func(by, n, d int) string {
	return func(by, n, d int) string { return fmt.Sprintf("%s $%d, V%d.%s, V%d.%[4]s", name, by, n, lanes, d) }
}

func constant(op Op) int { return int(op.(U8)) }

// pair returns the first register of an operand's pair.
func pair(op Op) int {
	if first := 2 * registerNumber(op); first < neonScratch {
		return first
	}
	panic("arm64 needs Y15 for itself")
}

// fetch is pair for an operand that may be in memory, which it loads into the scratch pair.
func (a *arm) fetch(op Op, halves int) int {
	if !IsMem(op) {
		return pair(op)
	}
	a.load(op.(Mem), neonScratch, halves)
	return neonScratch
}

func (a *arm) load(from Mem, to, halves int) {
	if halves == 1 {
		a.emit("FMOVQ %s, F%d", a.address(from), to)
	} else {
		a.emit("FLDPQ %s, (F%d, F%d)", a.address(from), to, to+1)
	}
}

func (a *arm) copyHalf(from, to int) {
	if from != to {
		a.emit("VMOV V%d.B16, V%d.B16", from, to)
	}
}

func (a *arm) copyPair(from, to int) {
	a.copyHalf(from, to)
	a.copyHalf(from+1, to+1)
}

// vector translates a vector instruction.
func (a *arm) vector(opcode string, ops []Op) {
	if opcode == "VZEROUPPER" {
		return
	}
	halves, out := 2, ops[len(ops)-1]
	if IsXMM(out) {
		halves = 1
	}
	if form, ok := byHalves[opcode]; ok {
		first, step := 0, 0
		if IsIMM8(ops[0]) {
			first = constant(ops[0])
		} else {
			first, step = a.fetch(ops[0], halves), 1
		}
		for half := range halves {
			a.emit("%s", form(first+step*half, pair(ops[1])+half, pair(out)+half))
		}
		return
	}
	switch size, broadcast := strings.CutPrefix(opcode, "VPBROADCAST"); {
	case broadcast:
		a.emit("MOVD $%s, %s", a.address(ops[0].(Mem)), addressScratch)
		a.emit("VLD1R (%s), [V%d.%s]", addressScratch, pair(out), map[string]string{"B": "B16", "W": "H8", "D": "S4", "Q": "D2"}[size])
		a.copyHalf(pair(out), pair(out)+1)
	case opcode != "VMOVDQU" && opcode != "VMOVDQA":
		a.rearrange(opcode, ops, out)
	case IsMem(ops[0]):
		a.load(ops[0].(Mem), pair(out), halves)
	case IsMem(out):
		a.emit("FSTPQ (F%d, F%d), %s", pair(ops[0]), pair(ops[0])+1, a.address(out.(Mem)))
	default:
		a.copyPair(pair(ops[0]), pair(out))
	}
}

// rearrange translates the instructions that move data about within a vector, most by way of the scratch pair.
func (a *arm) rearrange(opcode string, ops []Op, out Op) {
	const low, high = neonScratch, neonScratch + 1
	switch opcode {
	case "VPALIGNR":
		for half := range 2 {
			a.emit("VEXT $%d, V%d.B16, V%d.B16, V%d.B16", constant(ops[0]), pair(ops[2])+half, pair(ops[1])+half, pair(out)+half)
		}
		return
	case "VMOVQ": // to a general register
		a.emit("VMOV V%d.D[0], %s", pair(ops[0]), generalRegister(out))
		return
	case "VPMOVMSKB": // of bytes that are all ones or all zeros
		for half := range 2 {
			a.emit("VUSHR $7, V%d.B16, V%d.B16", pair(ops[0])+half, low+half)
			for i, lanes := range []string{"H8", "S4", "D2"} {
				a.emit("%s", shiftByConstant("VUSRA", lanes)(7<<i, low+half, low+half))
			}
		}
		a.emit("%s", byMnemonic("VUZP1", "S4")(high, low, low))
		a.emit("%s", byMnemonic("VUZP1", "H8")(low, low, low))
		a.emit("%s", byMnemonic("VUZP1", "B16")(low, low, low))
		a.emit("VMOV V%d.S[0], %s", low, generalRegister(out))
		return
	case "VMOVMSKPS":
		for half := range 2 {
			a.emit("%s", shiftByConstant("VUSHR", "S4")(31, pair(ops[0])+half, low+half))
			a.emit("%s", shiftByConstant("VUSRA", "D2")(31, low+half, low+half))
		}
		for _, by := range []int{30, 28} {
			a.emit("%s", byMnemonic("VUZP1", "S4")(high, low, low))
			a.emit("%s", shiftByConstant("VUSRA", "D2")(by, low, low))
		}
		a.emit("VMOV V%d.S[0], %s", low, generalRegister(out))
		return
	case "VPERM2I128":
		for half := range 2 {
			if which := constant(ops[0]) >> (4 * half); which&8 != 0 {
				a.emit("VMOVI $0, V%d.B16", low+half)
			} else {
				a.copyHalf(pair(ops[2-which>>1&1])+which&1, low+half)
			}
		}
	case "VPERMQ":
		for i := range 4 {
			from := constant(ops[0]) >> (2 * i) & 3
			a.emit("VMOV V%d.D[%d], V%d.D[%d]", pair(ops[1])+from/2, from%2, low+i/2, i%2)
		}
	case "VPBLENDD":
		a.copyPair(a.fetch(ops[1], 2), low)
		for i := range 8 {
			if constant(ops[0])>>i&1 == 0 {
				a.emit("VMOV V%d.S[%d], V%d.S[%[2]d]", pair(ops[2])+i/4, i%4, low+i/4)
			}
		}
	case "VPBLENDVB": // by bytes that are all ones or all zeros
		a.copyPair(a.fetch(ops[1], 2), low)
		for half := range 2 {
			a.emit("%s", byMnemonic("VBIF", "B16")(pair(ops[0])+half, pair(ops[2])+half, low+half))
		}
	case "VPMOVZXBW":
		a.emit("VUXTL2 V%d.B16, V%d.H8\n\tVUXTL V%[1]d.B8, V%[3]d.H8", a.fetch(ops[0], 1), high, low)
	case "VPMOVZXBD":
		if IsMem(ops[0]) {
			a.emit("FMOVD %s, F%d", a.address(ops[0].(Mem)), low)
		} else {
			a.copyHalf(pair(ops[0]), low)
		}
		a.emit("VUXTL V%d.B8, V%[1]d.H8\n\tVUXTL2 V%[1]d.H8, V%d.S4\n\tVUXTL V%[1]d.H4, V%[1]d.S4", low, high)
	default:
		panic("no NEON for " + opcode)
	}
	a.copyPair(low, pair(out))
}
