package life_test

import (
	"math/big"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/internal/model/chance"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// In every family, a step by chance is the plain step for the cells that the coins choose, and then the noise.
func TestChanceInEveryFamily(t *testing.T) {
	step := func(p pattern.Pattern) pattern.Cells {
		u, err := life.New(&p)
		if err != nil || u.Step(t.Context(), 1) != nil {
			t.Fatal(p.Rule, err)
		}
		bounds := u.Bounds3D() // while only the engine has the cells
		next, _ := u.Pattern()
		if p.Rule.Grid().Depth() > 0 && bounds != next.Cells.Bounds3D() {
			t.Errorf("%v: the bounds are %v, want %v", p.Rule, bounds, next.Cells.Bounds3D())
		}
		return next.Cells
	}
	for text, flashes := range map[string]bool{
		"Life:T130,272": false, "B2-a/S12:P70,32": false, "B026/S1:T70,32": true, // these fill the kernel's bands
		"1D30:T150,1": false, "1D75:P70,1": false, "3D4,5/5:T70,5,6": false, "3D4..7/5,8:P6,7,3": false, "B3/S23|B36/S23:T20,9": false, "B45/S34L:T20,10": false,
		"M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15:T12,10": false, "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0:T12,10": true,
	} {
		r := rule.MustParse(text)
		width, height := r.Grid().Size()
		box := pattern.Soup{Width: width, Height: height, Depth: r.Grid().Depth(), Density: 1}
		everywhere, _ := box.Cells(t.Context())
		box.Density = 0.3
		soup, _ := box.Cells(t.Context())
		for generation := range uint64(2) {
			c := chance.Settings{Sync: 0.6, Noise: 0.05, Seed: 9}
			p := pattern.Pattern{Cells: soup, Rule: r, Generation: new(big.Int).SetUint64(generation)}
			plain := step(p)
			p.Chance = new(pattern.Chance(c))
			got := step(p)
			follows, flips := c.Events(generation)
			for at := range everywhere.All() {
				want := soup.At(at.X, at.Y) == 1 != flashes
				if follows.Happens(at.X, at.Y) {
					want = plain.At(at.X, at.Y) == 1
				}
				if want = want != flips.Happens(at.X, at.Y); want != (got.At(at.X, at.Y) == 1) {
					t.Fatalf("%s, generation %d: the cell %v is wrong", text, generation, at)
				}
			}
		}
	}
}
