package quad

import (
	"maps"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"lifelab.example/life/grid"
)

func (m model) mapped(place func(grid.Point) (grid.Point, bool)) model {
	moved := model{}
	for at, state := range m {
		if to, keeps := place(at); keeps {
			moved[to] = state
		}
	}
	return moved
}

func TestCombiningTrees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, below := draw(t)
		b, above := draw(t)
		dx, dy := coordinate.Draw(t, "dx"), coordinate.Draw(t, "dy")
		b = b.Translate(big.NewInt(dx), big.NewInt(dy))
		above = above.mapped(func(at grid.Point) (grid.Point, bool) { return grid.Point{X: at.X + dx, Y: at.Y + dy}, true })

		both := maps.Clone(below)
		maps.Copy(both, above)
		check(t, a.Overlaid(b), both)
		check(t, a.Without(b), below.mapped(func(at grid.Point) (grid.Point, bool) { return at, above[at] == 0 }))
		differing := both.mapped(func(at grid.Point) (grid.Point, bool) { return at, above[at] != below[at] })
		if got := a.Differences(b).Int64(); got != int64(len(differing)) {
			t.Errorf("%d cells differ, want %d", got, len(differing))
		}
	})
}

func TestCroppingAndMirroring(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree, m := draw(t)
		x, y, side := coordinate.Draw(t, "x"), coordinate.Draw(t, "y"), rapid.Int64Range(1, 300).Draw(t, "side")
		check(t, tree.Crop(grid.NewBox(x, y, side, 2*side)), m.mapped(func(at grid.Point) (grid.Point, bool) {
			return at, x <= at.X && at.X < x+side && y <= at.Y && at.Y < y+2*side
		}))
		how := rapid.Int64Range(0, 7).Draw(t, "how")
		check(t, tree.Mirrored(how&1 != 0, how&2 != 0, how&4 != 0), m.mapped(func(at grid.Point) (grid.Point, bool) {
			at = grid.Point{X: at.X * (1 - 2*(how&1)), Y: at.Y * (1 - how&2)}
			if how&4 != 0 {
				at.X, at.Y = at.Y, at.X
			}
			return at, true
		}))
	})
}
