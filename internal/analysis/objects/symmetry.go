package objects

import (
	"fmt"
	"slices"

	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// symmetriesOf returns the transforms that preserve a table.
func symmetriesOf(table *law.Table) []geometry.Transform {
	relevant := relevantPlaces(table)
	return symmetriesThat(func(t geometry.Transform) bool { return preservesRule(t, table, relevant) })
}

// relevantPlaces returns the centre, and the other places of a neighbourhood that a table depends on.
func relevantPlaces(table *law.Table) law.Set {
	relevant := law.SetOf(law.C)
	for alive, next := range table {
		for rest := alive; rest != 0; rest &= rest - 1 {
			if place := rest & -rest; next != table[alive&^place] {
				relevant |= law.Set(place)
			}
		}
	}
	return relevant
}

// symmetriesThat returns the transforms that preserve a rule: of the square or, for a hexagonal rule, of the hexagon.
func symmetriesThat(preserve func(geometry.Transform) bool) []geometry.Transform {
	changes := func(t geometry.Transform) bool { return !preserve(t) }
	square := slices.DeleteFunc(slices.Clone(geometry.D8), changes)
	hexagon := slices.DeleteFunc(slices.Clone(geometry.D12), changes)
	if len(square) < 8 && len(hexagon) > len(square) {
		return hexagon
	}
	return square
}

// preservesRule reports whether a table gives the same for every neighbourhood and for its image under a transform.
func preservesRule(t geometry.Transform, table *law.Table, relevant law.Set) bool {
	var images [len(table)]law.Set // of the relevant places of each neighbourhood
	for place, offset := range geometry.BlockOffsets {
		if to := t.Apply(offset); relevant.Has(place) {
			if geometry.Distance(to) > 1 {
				return false
			}
			images[law.SetOf(place)] = law.SetOf(int(3*to.Y + to.X + 4))
		}
	}
	for alive, next := range table {
		images[alive] = images[alive&-alive] | images[alive&(alive-1)] // its lowest place, and the others
		if table[images[alive]] != next {
			return false
		}
	}
	return true
}

// Symmetry names the group of the rule's symmetries that leave the given cells as they are:
// Cn for n rotations, and Dn for n rotations and reflections.
func (c *Classifier) Symmetry(cells Frame) string {
	letter, order := 'C', 0
	for _, t := range c.symmetries {
		if _, same := cells.ShiftTo(cells.transformed(t)); same {
			order++
			if t.XX*t.YY < t.XY*t.YX { // a reflection
				letter = 'D'
			}
		}
	}
	return fmt.Sprintf("%c%d", letter, order)
}
