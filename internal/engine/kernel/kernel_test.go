package kernel

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"lifelab.example/life/internal/model/law"
)

// The engines' suite runs every kernel against the oracle. These tests are exhaustive where that is random.

// A variant tells one rule's kernels apart.
type variant struct {
	kind   kind
	vector bool
}

func variantOf(k *Kernel) variant { return variant{k.inUse()[0].kind, k.vector} }

func TestEveryKernelOnEveryBlock(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tables := []*law.Table{law.Life.Table(), {}, law.NewTable(func(alive law.Set) bool { return alive != 0 })}
	for range 10 {
		tables = append(tables, law.NewTable(func(alive law.Set) bool { return alive != 0 && random.IntN(2) == 0 }))
		for _, neighbours := range []law.Set{law.Moore, law.Hexagonal, law.VonNeumann} {
			tables = append(tables, law.Counts{Neighbours: neighbours, Birth: uint16(random.Uint32()) &^ 1, Survival: uint16(random.Uint32())}.Table())
		}
	}
	for _, table := range tables {
		for _, k := range All(table) {
			for alive, want := range table {
				// The two columns take the two halves of a circuit that shares its sums.
				for _, x := range []int{1, 2} {
					if got := stepBlock(k, law.Set(alive), x); got != want {
						t.Fatalf("%+v gives %v for the block %09b", variantOf(k), got, alive)
					}
				}
			}
		}
	}
}

func stepBlock(k *Kernel, alive law.Set, x int) bool {
	l := k.NewLayout(4*64, false)
	cells, band := make([]uint64, 3*l.Stride), l.Bands-1
	for place := range 9 {
		if alive.Has(place) {
			cells[place/3*l.Stride+l.Index(x+place%3-1, band)] = 1 << 7
		}
	}
	k.Rows(l, cells, 1, 1, 1, 0)
	return cells[l.Index(x, band)]>>7&1 == 1
}

func TestLifeGetsItsOwnCircuitAndVectorsComeFirst(t *testing.T) {
	want := []variant{{lifeKind, false}, {mooreKind, false}, {diagramKind, false}}
	if hasVectors {
		want = append([]variant{{lifeKind, true}, {mooreKind, true}, {diagramKind, true}}, want...)
	}
	if hasTernary {
		want = append([]variant{{ternaryKind, true}}, want...)
	}
	if canCompile {
		want = append(want, variant{compiledKind, true})
	}
	var got []variant
	for _, k := range All(law.Life.Table()) {
		got = append(got, variantOf(k))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARuleIsCompiledOnlyAfterEnoughWork(t *testing.T) {
	if !canCompile {
		t.Skip("this processor has no compiler")
	}
	random := rand.New(rand.NewPCG(5, 6))
	// A rule with no symmetry has the largest circuit, and the most values that do not fit in registers.
	table := law.NewTable(func(alive law.Set) bool { return alive != 0 && random.IntN(2) == 0 })
	k := fixedKernels(table.Phases())[0]
	k.compiler = newCompiler(table.Phases(), diagramKind)
	due := k.compiler.due
	var last *routines
	for _, c := range []struct {
		work  int64
		isNew bool
	}{{due - 1, false}, {1, true}, {due, false}, {secondCompilation, true}} {
		k.Expect(c.work)
		now := k.inUse()[0].routines
		if isNew := now != last; isNew != c.isNew {
			t.Fatalf("after %d more vectors, new code is %v", c.work, isNew)
		}
		last = now
		runtime.GC() // which frees the code that was replaced
		for alive, want := range table {
			if stepBlock(k, law.Set(alive), 3) != want {
				t.Fatalf("after %d more vectors, the block %09b is wrong", c.work, alive)
			}
		}
	}
}

func TestTheRunsOfARuleShareItsKernel(t *testing.T) {
	highLife := law.Counts{Neighbours: law.Moore, Birth: 1<<3 | 1<<6, Survival: 1<<2 | 1<<3}
	if k := New(highLife.Table()); k != New(highLife.Table()) || k == New(law.Life.Table()) {
		t.Error("each rule should have one kernel")
	}
}
