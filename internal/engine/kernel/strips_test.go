package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// The portable loops are held to the oracle by package cubes.
func TestVectorStripsAgreeWithThePortableOnes(t *testing.T) {
	const rows = 66
	random := rand.New(rand.NewPCG(7, 8))
	for round := range 400 {
		l := *law.Of(rule.MustParse("3D/" + []string{"", "", "", "F", "E", "C", "H"}[round%7])).Kind.(*law.Cubic)
		for range round % 23 {
			counts := []*uint32{&l.Birth, &l.Survival}[random.IntN(2)]
			*counts |= (2<<random.IntN(4) - 1) << random.IntN(len(l.Neighbours)+1) & (2<<len(l.Neighbours) - 1)
		}
		l.Birth &^= 1
		compiled, portable := NewStripStepper(&l, rows, false), NewStripStepper(&l, rows, true)
		compiled.work = firstCompilation - 40 // so that it starts with the fixed loops
		var middle Strip
		for z := range 9 {
			var near [3]Strip
			for i := range near {
				near[i] = Strip{make([]uint64, StripWords(rows)), 64 - round%3}
				for y := range near[i].Words {
					a, b, c := random.Uint64(), random.Uint64(), random.Uint64()
					near[i].Words[y] = [...]uint64{a & b & c, a & b, a, a | b, a | b | c}[y/16] >> (round % 3)
				}
			}
			var next [2][]uint64
			for i, s := range []*StripStepper{compiled, portable} {
				s.Push(near[0], near[1], near[2])
				if z >= 2 && z != 6 { // now and then a strip is pushed and not stepped
					next[i] = make([]uint64, StripWords(rows))
					s.Advance(next[i], middle)
				}
			}
			if !slices.Equal(next[0], next[1]) {
				t.Fatalf("they differ in slice %d, under %+v", z, l)
			}
			middle = near[1]
		}
		if canCompile && compiled.code == nil {
			t.Fatalf("%+v was not compiled", l)
		}
	}
}
