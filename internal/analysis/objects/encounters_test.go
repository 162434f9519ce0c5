package objects

import (
	"math"
	"math/rand/v2"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
)

// fleet returns a block, and gliders that go all four ways from places that place chooses.
func fleet(count int, place func(heading grid.Point) grid.Point) []Object {
	c := NewClassifier(nil, 0)
	all := []Object{{Motion: c.Follow(geometry.Cells{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}}, 1)}}
	glider := geometry.Cells{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}}
	for _, turn := range geometry.C4 {
		m := c.Follow(glider.Transformed(turn), 4)
		for range count / 4 {
			all = append(all, Object{m, place(m.Shift)})
		}
	}
	return all
}

func TestFlocksGiveTheEncounterThatAllPairsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, side := range []int64{100, 1e4, 1e5, 1e6, 1e12} {
		all := fleet(600, func(grid.Point) grid.Point { return grid.Point{X: random.Int64N(side), Y: random.Int64N(side)} })
		pairs := encounterSearch{last: math.Inf(-1), enough: math.Inf(1)}
		pairs.betweenObjects(all, all)
		if got := LastEncounter(all, math.Inf(1)); got != pairs.last && !(math.Abs(got-pairs.last) < 1e-6) {
			t.Errorf("within %d: got %v, want %v", side, got, pairs.last)
		}
	}
}

func TestPartingGlidersAreNotComparedPairByPair(t *testing.T) {
	const count = 20_000
	random := rand.New(rand.NewPCG(1, 2))
	s := encounterSearch{last: math.Inf(-1), enough: math.Inf(1)}
	s.among(fleet(count, func(heading grid.Point) grid.Point {
		return grid.Point{X: heading.X * (10 + random.Int64N(5000)), Y: heading.Y * (10 + random.Int64N(5000))}
	}))
	if s.last >= 0 || s.compared > count {
		t.Errorf("the last encounter is at %v, after %d comparisons", s.last, s.compared)
	}
}
