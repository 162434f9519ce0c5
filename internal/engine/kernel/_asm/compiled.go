package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These loops call the code that package kernel compiles for a rule; its routines.go says what goes in which register.
// That code changes any vector register, and no other.

const (
	compiledPrefix = "compiled"
	scratchVectors = 96 // as in package jit
	rowBatch       = 4  // as in package kernel
)

// call calls the address that a field of kernel.routines holds. avo's own CALL takes only a label.
func call(routines reg.Register, name string) {
	target := field(routines, "routines_"+name)
	Instruction(&ir.Instruction{Opcode: "CALL", Operands: []Op{target}, Inputs: []Op{target}})
}

// compiledRows writes kernel.Rows.
func compiledRows() {
	function(compiledPrefix+"Rows", 0, "(l *Layout, firstRow *uint64, count, direction int, rule *routines)")
	const carried = 4
	rule, scratch := param("rule"), alignedLocal(carried+scratchVectors)
	r := newRowLoop()
	pointAndCall := func(name string) {
		for i, base := range []reg.Register{reg.RAX, reg.RCX, reg.RDX} {
			LEAQ(r.at(r.rows[i], 0), base)
		}
		LEAQ(r.at(r.out, 0), reg.RBX)
		LEAQ(scratch, reg.RSI)
		LEAQ(scratch.Offset(carried*vectorBytes), reg.RDI)
		call(rule, name)
	}
	pointAndCall("startRow")
	Label("batch")
	pointAndCall("stepRow")
	r.advance(rowBatch)
	JB(LabelRef("batch"))
	r.end()
}

// compiledWindow steps a window.
var compiledWindow = windowCircuit{name: compiledPrefix, ruleType: "routines", scratch: scratchVectors, step: func(rule reg.Register, scratch, at Mem, _ window) window {
	LEAQ(at, reg.RAX)
	LEAQ(scratch, reg.RDI)
	call(rule, "stepWindow")
	return windowAt(at)
}}
