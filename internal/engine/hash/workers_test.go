package hash

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

// The engines' suite compares the cells. This looks inside, at what sharing could spoil unseen.
func TestHelpersWorkAndLeaveTheStoreSound(t *testing.T) {
	for _, text := range []string{"B34/S34", "345/2/4"} {
		var soup quad.Builder
		random := rand.New(rand.NewPCG(1, 2))
		for y := range int64(64) {
			soup.Add(0, y, random.Uint64(), 1)
		}
		l, g := (*law.Rule)(rule.MustParse(text)).Parts()
		e, err := load(t.Context(), soup.Tree(), engine.Config{Law: l, Grid: g, Threads: 3, ShareSmallWork: true, Memory: budget.Default})
		if err != nil {
			t.Fatal(err)
		}
		u := e.(*universe)
		// Only a worker that has been given nodes has computed any.
		for steps := 0; steps < 4 || len(u.workers[1].results) == 0; steps++ {
			if _, err := u.Step(t.Context(), big.NewInt(32)); err != nil || steps > 500 {
				t.Fatalf("%s: no helper worked in %d steps (error: %v)", text, steps, err)
			}
		}
		u.dropReservations()
		for n := range id(u.nodes.count.Load()) {
			node := u.node(n)
			if _, stamp := node.cachedResult(); stamp == claimed {
				t.Fatalf("%s: node %d is still claimed", text, n)
			} else if node.key != (key{}) && u.join(node.key) != n {
				t.Fatalf("%s: node %d is there twice", text, n)
			}
		}
		for n := range id(u.leaves.count.Load()) {
			if cells := u.leaf(n); *cells != (leaf{}) && u.workers[0].findLeaf(cells, u.leaves.probe(hashLeaf(cells))) != n|leafBit {
				t.Fatalf("%s: leaf %d is there twice", text, n)
			}
		}
	}
}
