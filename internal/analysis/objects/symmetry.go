package objects

import (
	"fmt"
	"slices"

	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// symmetriesOf tries the turns of the square, and of the hexagon as the square grid holds it.
func symmetriesOf(table *law.Table, seen law.Set) []geometry.Transform {
	changes := func(t geometry.Transform) bool { return !keeps(t, table, seen) }
	square := slices.DeleteFunc(slices.Clone(geometry.D8), changes)
	hexagon := slices.DeleteFunc(slices.Clone(geometry.D12), changes)
	if len(square) < 8 && len(hexagon) > len(square) {
		return hexagon
	}
	return square
}

func keeps(t geometry.Transform, table *law.Table, seen law.Set) bool {
	for alive := range law.Everywhere + 1 {
		var turned law.Set
		for place, offset := range geometry.BlockOffsets {
			if !(alive & seen).Has(place) {
				continue
			}
			to := t.Apply(offset)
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
func (s *Classifier) Symmetry(cells geometry.Cells) string {
	letter, order := 'C', 0
	for _, t := range s.turns {
		if _, same := cells.ShiftTo(cells.Transformed(t)); same {
			if order++; t.XX*t.YY < t.XY*t.YX {
				letter = 'D'
			}
		}
	}
	return fmt.Sprintf("%c%d", letter, order)
}
