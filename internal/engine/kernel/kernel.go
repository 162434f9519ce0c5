// Package kernel holds the inner loops of the engines. Most work on bit planes, so
// that one boolean operation advances hundreds of cells, and each comes twice:
// as vector assembly from the generator in _asm, and as a portable twin in Go.
// With AVX2, a rule that is run for long enough is also compiled to code of its own.
package kernel

//go:generate go run -C _asm . -out ../avx2_amd64.s -arm64 ../neon_arm64.s -declarations ../declarations.go

import (
	"slices"
	"sync"

	"lifelab.example/life/internal/model/law"
)

// A Vector is 256 cells.
type Vector [4]uint64

// A Kernel steps cells under one rule. It is safe for concurrent use.
type Kernel struct {
	circuits [2]circuit // for the steps from even and from odd generations; both of one kind
	vector   bool       // whether it runs the assembly, and not the portable twins
	compiler *compiler  // if it is not nil, its code takes the circuits' place once there is any
}

// maxRecent bounds the kernels that are kept for their rules, which with their code take some tens of kilobytes each.
const maxRecent = 64

// recent lets all the runs of a rule share the cost of compiling it.
var recent struct {
	sync.Mutex
	kernels map[[2]law.Table]*Kernel
}

// New returns the fastest kernel that this processor has for a rule.
func New(table *law.Table) *Kernel { return ForPhases(table.Phases()) }

// ForPhases is New for the tables that step from even and from odd generations.
func ForPhases(phases [2]*law.Table) *Kernel {
	recent.Lock()
	defer recent.Unlock()
	key := [2]law.Table{*phases[0], *phases[1]}
	k := recent.kernels[key]
	if k == nil {
		k = fixedKernels(phases)[0]
		if kind := k.circuits[0].kind; canCompile && kind != lifeKind && kind != ternaryKind {
			k.compiler = newCompiler(phases, kind)
		}
		if len(recent.kernels)%maxRecent == 0 {
			recent.kernels = map[[2]law.Table]*Kernel{}
		}
		recent.kernels[key] = k
	}
	return k
}

// All returns every kernel that can run a rule here, for tests. The last is compiled already, where that can be done.
func All(table *law.Table) []*Kernel {
	phases := table.Phases()
	kernels := fixedKernels(phases)
	if canCompile {
		// It needs the layout of a kernel with vectors of 256 bits.
		k := *kernels[slices.IndexFunc(kernels, func(k *Kernel) bool { return k.circuits[0].kind != ternaryKind })]
		k.compiler = newCompiler(phases, k.circuits[0].kind)
		if k.compiler.compile(0) == nil {
			kernels = append(kernels, &k)
		}
	}
	return kernels
}

// fixedKernels returns the kernels for a rule that need no compiler, the fastest first.
func fixedKernels(phases [2]*law.Table) (kernels []*Kernel) {
	even, odd := circuitsFor(phases[0]), circuitsFor(phases[1])
	if hasTernary && even[0].kind == lifeKind && odd[0].kind == lifeKind {
		kernels = append(kernels, &Kernel{circuits: [2]circuit{{kind: ternaryKind}, {kind: ternaryKind}}, vector: true})
	}
	for _, vector := range slices.Compact([]bool{hasVectors, false}) {
		for _, e := range even {
			if i := slices.IndexFunc(odd, func(o circuit) bool { return o.kind == e.kind }); i >= 0 {
				kernels = append(kernels, &Kernel{circuits: [2]circuit{e, odd[i]}, vector: vector})
			}
		}
	}
	return kernels
}

// inUse returns the circuits to run now.
func (k *Kernel) inUse() *[2]circuit {
	if k.compiler != nil {
		if compiled := k.compiler.circuits.Load(); compiled != nil {
			return compiled
		}
	}
	return &k.circuits
}

// costs has the Cost of each fixed kernel with vectors.
var costs = [...]int{ternaryKind: 1, lifeKind: 2, mooreKind: 4, hexagonalKind: 4, vonNeumannKind: 4, diagramKind: 16}

// Cost returns about how many times longer Rows takes than with the fastest kernel of all, in a long run.
func (k *Kernel) Cost() int {
	cost := costs[k.circuits[0].kind]
	switch {
	case k.compiler != nil:
		return max(2, cost/3)
	case !k.vector:
		return cost * len(Vector{})
	}
	return cost
}
