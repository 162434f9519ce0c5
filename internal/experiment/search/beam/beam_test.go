package beam

import (
	"errors"
	"math/rand/v2"
	"testing"
)

func randomFactors(random *rand.Rand, variables int) (factors []Factor) {
	for range 2 * variables {
		var f Factor
		for _, v := range random.Perm(variables)[:random.IntN(min(variables, 6))] {
			f.Vars = append(f.Vars, int32(v))
		}
		for range 1 << len(f.Vars) {
			f.Costs = append(f.Costs, random.Int32N(200))
			if random.IntN(30) == 0 {
				f.Costs[len(f.Costs)-1] = Forbidden
			}
		}
		factors = append(factors, f)
	}
	return factors
}

func costOf(factors []Factor, value func(v int32) bool) (cost int32) {
	for _, f := range factors {
		index := 0
		for bit, v := range f.Vars {
			if value(v) {
				index |= 1 << bit
			}
		}
		cost = min(cost+f.Costs[index], Forbidden)
	}
	return cost
}

func TestAWideBeamIsExactAndANarrowOneIsHonest(t *testing.T) {
	random, missed := rand.New(rand.NewPCG(1, 2)), 0
	for trial := range 90 {
		variables := 1 + trial%15
		factors, least := randomFactors(random, variables), int32(Forbidden)
		for set := range 1 << variables {
			least = min(least, costOf(factors, func(v int32) bool { return set>>v&1 == 1 }))
		}
		for _, width := range []int{1, 2, 8, 1 << variables} {
			for _, below := range []int32{least, min(least+1, Forbidden), Forbidden} {
				values, bound, err := Search{variables, factors, below, width, uint64(trial)}.Run(t.Context())
				cost := below
				if values != nil {
					cost = costOf(factors, func(v int32) bool { return values[v] })
				}
				if exact := width == 1<<variables; err != nil || bound > least || values != nil && cost >= below || exact && (cost != least || bound != least) {
					t.Fatalf("trial %d, width %d, below %d: cost %d and bound %d, where the least is %d (%v)", trial, width, below, cost, bound, least, err)
				} else if cost > least {
					missed++
				}
			}
		}
	}
	if missed == 0 {
		t.Error("no beam was narrow enough to test its lower bound")
	}
}

func TestTheFrontierMustFitInAWord(t *testing.T) {
	for variables, want := range map[int]error{64: nil, 65: ErrTooWide} {
		var factors []Factor // each wants to differ from the last
		for v := range int32(variables - 1) {
			factors = append(factors, Factor{[]int32{v, int32(variables - 1)}, []int32{1, 0, 0, 2}})
		}
		values, _, err := Search{Variables: variables, Factors: factors, Below: 1, Width: 1000}.Run(t.Context())
		if !errors.Is(err, want) || err == nil && values != nil && costOf(factors, func(v int32) bool { return values[v] }) != 0 {
			t.Errorf("%d variables: got %v, %v", variables, values, err)
		}
	}
}
