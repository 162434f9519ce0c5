package engine_test

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"lifelab.example/life/internal/engine/oracle"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

var (
	hexagonalBase  = oracle.Counting(neighbourhoods["H"], []int{2}, []int{3, 4})
	vonNeumannBase = oracle.Counting(neighbourhoods["V"], []int{2}, []int{0, 1, 3})
)

// namedStateRules are the built-in rules whose states each have a meaning of their own.
var namedStateRules = []testRule{
	{"LifeHistory", oracle.Super(oracle.Life, oracle.Moore), 7, 1},
	{"LifeSuper", oracle.Super(oracle.Life, oracle.Moore), 26, 1},
	{"B2/S34HSuper", oracle.Super(hexagonalBase, neighbourhoods["H"]), 26, 1},
	{"LifeInvestigator", oracle.Investigator(oracle.Life, oracle.Moore), 21, 1},
	{"B2/S013VInvestigator", oracle.Investigator(vonNeumannBase, neighbourhoods["V"]), 21, 1},
	{"JvN29", oracle.JvN29, 29, 1},
	{"Nobili32", oracle.Nobili32, 32, 1},
	{"Hutton32", oracle.Hutton32, 32, 1},
}

var statefulRules = rapid.SampledFrom(namedStateRules)

// A soup soon loses its rarer states, so this tries blocks that are made at random, each from a few states.
func TestLawsWithNamedStatesAgreeWithTheOracle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, r := range namedStateRules {
		next := law.Of(rule.MustParse(r.text)).Function()
		for range 100_000 {
			states := make([]uint8, 2+random.IntN(8))
			for i := 1; i < len(states); i++ {
				states[i] = uint8(random.IntN(r.states))
			}
			var b law.Block
			for place := range b {
				b[place] = states[random.IntN(len(states))]
			}
			if got, want := next(&b), r.next(func(dx, dy int) uint8 { return b[law.C+3*dy+dx] }); got != want {
				t.Fatalf("%s turns %v into %d, want %d", r.text, b, got, want)
			}
		}
	}
}
