package geometry

import (
	"math/big"
	"testing"

	"lifelab.example/life/grid"
)

func TestSpeedsAreReducedAndVelocitiesAreNot(t *testing.T) {
	for _, c := range []struct {
		Velocity
		text, speed string
	}{
		{Velocity{2, 0, 4}, "2c/4", "c/2 orthogonal"},
		{Velocity{2, 0, 7}, "2c/7", "2c/7 orthogonal"},
		{Velocity{1, 1, 1}, "c/1 diagonal", "c diagonal"},
		{Velocity{4, 2, 12}, "(4,2)c/12", "(2,1)c/6"},
	} {
		parsed, err := ParseVelocity(c.text)
		speed := Speed(-int64(c.Near), int64(c.Far), int64(c.Period))
		if err != nil || parsed != c.Velocity || c.String() != c.text || speed != c.speed {
			t.Errorf("%s: parsed as %v, %v, with the speed %s", c.text, parsed, err, speed)
		}
	}
}

func TestOrdersOfGroups(t *testing.T) {
	for order, groups := range map[int][][]Transform{
		1: {C1}, 2: {C2, D2LeftRight, D2TopBottom, D2Diagonal, D2Antidiagonal}, 4: {C4, D4Axes, D4Diagonals}, 8: {D8}, 12: {D12},
	} {
		for _, group := range groups {
			if len(group) != order || group[0] != Identity {
				t.Errorf("got %v, want %d transforms", group, order)
			}
		}
	}
}

func TestShiftsOfBoards(t *testing.T) {
	torus, _ := grid.New(grid.Torus, 9, 7)
	tube, _ := grid.New(grid.Torus, 9, 0)
	for want, g := range map[int]grid.Grid{1: {}, 3: tube, 9: torus} {
		if got := TorusShifts(g); len(got) != want {
			t.Errorf("%v: got %v, want %d shifts", g, got, want)
		}
	}
	if x, y := LocalOrigin(big.NewInt(3), big.NewInt(-5), tube); x.Int64() != 0 || y.Int64() != -6 {
		t.Errorf("got (%v, %v)", x, y)
	}
}
