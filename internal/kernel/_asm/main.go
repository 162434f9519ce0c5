// Command _asm writes the AVX2 kernels. The circuits are in circuits.go; rows.go,
// tiles.go and squares.go each wrap them in one engine's loop.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/pass"
)

func main() {
	ConstraintExpr("!purego")
	lifeRows()
	for _, c := range generalCircuits {
		generalRows(c)
	}
	for _, w := range windowCircuits() {
		tiles(w)
		square(w)
	}
	fade()
	for _, t := range sumTypes {
		t.sum()
		t.decide()
	}
	count()
	pass.Compile = pass.Concat(pass.Func(includeOffsets), pass.Compile)
	Generate()
}

// includeOffsets brings in the offsets of the kernel's struct fields.
func includeOffsets(f *ir.File) error {
	f.Includes = append(f.Includes, "go_asm.h")
	return nil
}
