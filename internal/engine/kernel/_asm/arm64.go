package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avo knows only x86, so the arm64 kernels are made from the finished AVX2 ones, an
// instruction at a time. That keeps one description of each circuit and of each loop.
// This file has the frame and the scalar instructions, and neon.go the vector ones.
// Both know only the forms that the kernels use, and stop at any other opcode.

// An arm is the text of the arm64 file.
type arm struct{ strings.Builder }

// General registers keep their x86 numbers, which leaves these free.
const addressScratch, valueScratch = "R19", "R20"

func writeArm64(path string, f *ir.File) error {
	var a arm
	a.WriteString(generatedNotice + "//go:build !purego\n\n#include \"go_asm.h\"\n#include \"textflag.h\"\n")
	for _, section := range f.Sections {
		switch s := section.(type) {
		case *ir.Function:
			a.function(s)
		case *ir.Global:
			a.WriteString("\n")
			for _, d := range s.Data {
				fmt.Fprintf(&a, "DATA %s/%d, %s\n", NewDataAddr(s.Symbol, d.Offset).Asm(), d.Value.Bytes(), d.Value.Asm())
			}
			fmt.Fprintf(&a, "GLOBL %s(SB), %s, $%d\n", s.Symbol, s.Attributes.Asm(), s.Size)
		}
	}
	return os.WriteFile(path, []byte(a.String()), 0o644)
}

func (a *arm) emit(format string, args ...any) { fmt.Fprintf(a, "\t"+format+"\n", args...) }

func (a *arm) function(f *ir.Function) {
	fmt.Fprintf(a, "\n// %s\nTEXT ·%s(SB), $%d-%d\n", f.Stub(), f.Name, f.FrameBytes(), f.ArgumentBytes())
	if strings.HasPrefix(f.Name, ternaryPrefix) || strings.HasPrefix(f.Name, compiledPrefix) { // these are called only on x86
		a.emit("UNDEF")
		return
	}
	for _, node := range f.Nodes {
		switch n := node.(type) {
		case ir.Label:
			fmt.Fprintf(a, "\n%s:\n", n)
		case *ir.Instruction:
			if strings.HasPrefix(n.Opcode, "V") {
				a.vector(n.Opcode, n.Operands)
			} else {
				a.scalar(n.Opcode, n.Operands)
			}
		}
	}
}

func registerNumber(r Op) int { return int(reg.ToPhysical(r.(reg.Register)).PhysicalIndex()) }

func generalRegister(r Op) string { return fmt.Sprint("R", registerNumber(r)) }

// address returns a memory operand for arm64, which has no index; it may emit instructions to add that first.
func (a *arm) address(m Mem) string {
	base := ""
	switch m.Base {
	case reg.FramePointer:
		return m.Asm()
	case reg.StaticBase:
		a.emit("MOVD $%s, %s", m.Asm(), addressScratch)
		return "(" + addressScratch + ")"
	case reg.StackPointer:
		base, m.Disp = "RSP", m.Disp+8 // the link register is saved first
	default:
		base = generalRegister(m.Base)
	}
	if m.Index != nil {
		a.emit("ADD %s<<%d, %s, %s", generalRegister(m.Index), map[uint8]int{2: 1, 4: 2, 8: 3}[m.Scale], base, addressScratch)
		base = addressScratch
	}
	return Mem{Symbol: m.Symbol, Disp: m.Disp}.Asm() + "(" + base + ")"
}

// source returns an operand as a register or a constant, and emits a load if it is in memory.
func (a *arm) source(op Op) string {
	switch op := op.(type) {
	case Mem:
		a.emit("MOVD %s, %s", a.address(op), valueScratch)
		return valueScratch
	case Constant:
		return op.Asm()
	}
	return generalRegister(op)
}

// armMnemonics has the instructions that differ in little but their names.
var armMnemonics = map[string]string{
	"JB": "BLO", "JAE": "BHS", "JZ": "BEQ", "JNZ": "BNE", "JMP": "JMP",
	"ADDQ": "ADD", "SUBQ": "SUB", "ANDQ": "AND", "ORQ": "ORR", "XORQ": "EOR", "SHLQ": "LSL", "SHRQ": "LSR", "IMULQ": "MUL", "TESTQ": "TST", "TESTL": "TSTW",
	"MOVQ": "MOVD", "MOVL": "MOVWU", "BTSQ": "ORR", "BTRQ": "BIC",
}

// scalar translates an instruction on general registers. It sets the flags only for CMP, TEST and DEC.
func (a *arm) scalar(opcode string, ops []Op) {
	switch opcode {
	case "JB", "JAE", "JZ", "JNZ", "JMP":
		a.emit("%s %s", armMnemonics[opcode], ops[0].Asm())
	case "ADDQ", "SUBQ", "ANDQ", "ORQ", "XORQ", "SHLQ", "SHRQ", "IMULQ", "TESTQ", "TESTL":
		a.emit("%s %s, %s", armMnemonics[opcode], a.source(ops[0]), generalRegister(ops[1]))
	case "MOVQ", "MOVL":
		a.move(armMnemonics[opcode], ops[0], ops[1])
	case "LEAQ":
		a.emit("MOVD $%s, %s", a.address(ops[0].(Mem)), generalRegister(ops[1]))
	case "IMUL3Q":
		a.emit("MOVD %s, %s", ops[0].Asm(), valueScratch)
		a.emit("MUL %s, %s, %s", valueScratch, generalRegister(ops[1]), generalRegister(ops[2]))
	case "INCQ":
		a.emit("ADD $1, %s", generalRegister(ops[0]))
	case "DECQ":
		a.emit("SUBS $1, %s", a.source(ops[0]))
		if IsMem(ops[0]) {
			a.emit("MOVD %s, %s", valueScratch, a.address(ops[0].(Mem)))
		}
	case "NOTL":
		a.emit("MVNW %s, %[1]s", generalRegister(ops[0]))
	case "TZCNTQ":
		a.emit("RBIT %s, %s\n\tCLZ %[2]s, %[2]s", generalRegister(ops[0]), generalRegister(ops[1]))
	case "BTSQ", "BTRQ":
		a.emit("MOVD $1, %s\n\tLSL %s, %[1]s", valueScratch, generalRegister(ops[0]))
		a.emit("%s %s, %s", armMnemonics[opcode], valueScratch, generalRegister(ops[1]))
	case "SETNE":
		a.emit("CSET NE, %s", generalRegister(ops[0]))
	case "ORB": // to memory
		to := a.address(ops[1].(Mem))
		a.emit("MOVBU %s, %s\n\tORR %s, %[2]s\n\tMOVB %[2]s, %[1]s", to, valueScratch, generalRegister(ops[0]))
	case "CMPQ":
		a.emit("CMP %s, %s", a.source(ops[1]), a.source(ops[0]))
	case "CMOVQEQ":
		a.emit("CSEL EQ, %s, %s, %[2]s", generalRegister(ops[0]), generalRegister(ops[1]))
	case "XCHGQ":
		a.emit("MOVD %s, %s\n\tMOVD %s, %[1]s\n\tMOVD %[2]s, %[3]s", generalRegister(ops[0]), valueScratch, generalRegister(ops[1]))
	case "PREFETCHT0":
		a.emit("PRFM %s, PLDL1KEEP", a.address(ops[0].(Mem)))
	case "RET":
		a.emit("RET")
	default:
		panic("no arm64 for " + opcode)
	}
}

func (a *arm) move(instruction string, from, to Op) {
	switch {
	case IsMem(from):
		a.emit("%s %s, %s", instruction, a.address(from.(Mem)), generalRegister(to))
	case !IsMem(to):
		a.emit("%s %s, %s", instruction, a.source(from), generalRegister(to))
	case IsRegister(from):
		a.emit("%s %s, %s", instruction, generalRegister(from), a.address(to.(Mem)))
	default:
		a.emit("MOVD %s, %s", from.Asm(), valueScratch)
		a.emit("%s %s, %s", instruction, valueScratch, a.address(to.(Mem)))
	}
}
