package ash

import (
	"fmt"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
)

// A Turn is a rotation or reflection about the cell (0, 0), as a matrix.
type Turn struct{ XX, XY, YX, YY int64 }

// Some turns of the square.
var (
	Unturned  = Turn{1, 0, 0, 1}
	Clockwise = Turn{0, -1, 1, 0}
	HalfTurn  = Turn{-1, 0, 0, -1}
	LeftRight = Turn{-1, 0, 0, 1}
	TopBottom = Turn{1, 0, 0, -1}
	Diagonal  = Turn{0, 1, 1, 0}
)

// Apply returns where a point goes.
func (t Turn) Apply(p grid.Point) grid.Point {
	return grid.Point{X: t.XX*p.X + t.XY*p.Y, Y: t.YX*p.X + t.YY*p.Y}
}

// Then returns one turn followed by another.
func (t Turn) Then(next Turn) Turn {
	x, y := next.Apply(grid.Point{X: t.XX, Y: t.YX}), next.Apply(grid.Point{X: t.XY, Y: t.YY})
	return Turn{x.X, y.X, x.Y, y.Y}
}

// Group returns all that the given turns make together, Unturned first.
func Group(generators ...Turn) []Turn {
	group := []Turn{Unturned}
	for i := 0; i < len(group); i++ {
		for _, generator := range generators {
			if t := group[i].Then(generator); !slices.Contains(group, t) {
				group = append(group, t)
			}
		}
	}
	return group
}

// Turned returns a copy of the cells, turned.
func (c Cells) Turned(t Turn) Cells {
	turned := make(Cells, len(c))
	for i, at := range c {
		turned[i] = t.Apply(at)
	}
	return Sorted(turned)
}

// symmetriesOf tries the turns of the square, and of the hexagon as the square grid holds it.
func symmetriesOf(table *law.Table, seen law.Set) []Turn {
	changes := func(t Turn) bool { return !t.keeps(table, seen) }
	square := slices.DeleteFunc(Group(Clockwise, Diagonal), changes)
	hexagon := slices.DeleteFunc(Group(Turn{1, -1, 1, 0}, Diagonal), changes)
	if len(square) < 8 && len(hexagon) > len(square) {
		return hexagon
	}
	return square
}

func (t Turn) keeps(table *law.Table, seen law.Set) bool {
	for alive := range law.Everywhere + 1 {
		var turned law.Set
		for place := range 9 {
			if !(alive & seen).Has(place) {
				continue
			}
			to := t.Apply(grid.Point{X: int64(place%3 - 1), Y: int64(place/3 - 1)})
			if max(to.X, to.Y, -to.X, -to.Y) > 1 {
				return false
			}
			turned |= law.SetOf(int(3*to.Y + to.X + 4))
		}
		if table[turned] != table[alive] {
			return false
		}
	}
	return true
}

// Symmetry names the group of the rule's turns that leave some cells as they are:
// Cn for n rotations, and Dn for n rotations and reflections.
func (s *Sieve) Symmetry(cells Cells) string {
	letter, order := 'C', 0
	for _, t := range s.turns {
		if _, same := cells.ShiftTo(cells.Turned(t)); same {
			if order++; t.XX*t.YY < t.XY*t.YX {
				letter = 'D'
			}
		}
	}
	return fmt.Sprintf("%c%d", letter, order)
}
