package life_test

import (
	"math/bits"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/pattern"
)

// The counts of particles are LifeViewer's populations.
func TestAPartitionedRule(t *testing.T) {
	p, err := pattern.Parse("x = 5, y = 4, rule = PCA_12\nABCDE$FGHIJ$KLMNO$A.B.D!")
	if err != nil {
		t.Fatal(err)
	}
	u, err := life.New(p)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []int{43, 38, 43, 49, 53, 51, 55, 59, 57, 62, 67, 70, 77, 83, 85, 76} {
		if err := u.Step(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
		p, _ = u.Pattern()
		particles := 0
		for _, state := range p.Cells.All() {
			particles += bits.OnesCount8(state)
		}
		if particles != want {
			t.Fatalf("generation %v has %d particles, want %d", u.Generation(), particles, want)
		}
	}
}
