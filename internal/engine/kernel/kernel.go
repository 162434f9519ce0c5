// Package kernel holds the inner loops of the engines. Most work on bit planes, so
// that one boolean operation advances hundreds of cells, and each comes twice:
// as vector assembly from the generator in _asm, and as a portable twin in Go.
package kernel

//go:generate go run -C _asm . -out ../avx2_amd64.s -arm64 ../neon_arm64.s -declarations ../declarations.go

import (
	"slices"

	"lifelab.example/life/internal/model/law"
)

// A Vector is 256 cells.
type Vector [4]uint64

// A Kernel steps cells under one rule. It is safe for concurrent use.
type Kernel struct {
	circuits [2]circuit // for the steps from even and from odd generations; both of one kind
	vector   bool       // whether it runs the assembly, and not the portable twins
}

// New returns the fastest kernel that this processor has for a rule.
func New(table *law.Table) *Kernel { return All(table)[0] }

// All returns every kernel that can run a rule here, the fastest first.
func All(table *law.Table) []*Kernel { return ForPhases(table.Phases()) }

// ForPhases is All for the tables that step from even and from odd generations.
func ForPhases(phases [2]*law.Table) (kernels []*Kernel) {
	even, odd := compile(phases[0]), compile(phases[1])
	if hasTernary && even[0].kind == lifeKind && odd[0].kind == lifeKind {
		kernels = append(kernels, &Kernel{[2]circuit{{kind: ternaryKind}, {kind: ternaryKind}}, true})
	}
	for _, vector := range slices.Compact([]bool{hasVectors, false}) {
		for _, e := range even {
			if i := slices.IndexFunc(odd, func(o circuit) bool { return o.kind == e.kind }); i >= 0 {
				kernels = append(kernels, &Kernel{[2]circuit{e, odd[i]}, vector})
			}
		}
	}
	return kernels
}

// Cost returns about how many times longer Rows takes than with the fastest kernel of all.
func (k *Kernel) Cost() int {
	cost := [...]int{ternaryKind: 1, lifeKind: 2, mooreKind: 4, hexagonalKind: 4, vonNeumannKind: 4, diagramKind: 16}[k.circuits[0].kind]
	if !k.vector {
		cost *= len(Vector{})
	}
	return cost
}
