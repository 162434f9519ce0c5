// Command _asm writes the AVX2 and NEON kernels. The circuits are in circuits.go and ternary.go;
// rows.go, tiles.go and squares.go each wrap them in one engine's loop.
package main

import (
	"flag"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/pass"
)

func main() {
	arm64 := flag.String("arm64", "", "the `file` for the NEON kernels")
	ConstraintExpr("!purego")
	lifeRows(binaryLife)
	inZMM(func() { lifeRows(ternaryLife) })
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
	pass.Compile = pass.Concat(pass.Func(includeOffsets), pass.Compile, pass.Func(func(f *ir.File) error { return writeArm64(*arm64, f) }))
	Generate()
}

// includeOffsets brings in the offsets of the kernel's struct fields.
func includeOffsets(f *ir.File) error {
	f.Includes = append(f.Includes, "go_asm.h")
	return nil
}
