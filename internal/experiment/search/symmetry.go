package search

import (
	"fmt"
	"slices"
	"strings"

	"lifelab.example/life/internal/model/geometry"
)

// A Symmetry is what a find must have, about the centre of its box. The zero Symmetry asks for nothing.
type Symmetry struct {
	name, alias string                 // the name is the one that is printed
	groups      [][]geometry.Transform // a find must have all of any one of them
}

var symmetries = []Symmetry{
	{"C1", "none", nil},
	{"C2", "half-turn", [][]geometry.Transform{geometry.C2}},
	{"C4", "quarter-turn", [][]geometry.Transform{geometry.C4}},
	{"D2", "mirror", [][]geometry.Transform{geometry.D2LeftRight, geometry.D2TopBottom, geometry.D2Diagonal, geometry.D2Antidiagonal}},
	{"D2+", "D2_+", [][]geometry.Transform{geometry.D2LeftRight, geometry.D2TopBottom}},
	{"D2x", "D2_x", [][]geometry.Transform{geometry.D2Diagonal, geometry.D2Antidiagonal}},
	{"left-right", "D2|", [][]geometry.Transform{geometry.D2LeftRight}},
	{"top-bottom", "D2-", [][]geometry.Transform{geometry.D2TopBottom}},
	{"diagonal", `D2\`, [][]geometry.Transform{geometry.D2Diagonal}},
	{"antidiagonal", "D2/", [][]geometry.Transform{geometry.D2Antidiagonal}},
	{"D4", "D4", [][]geometry.Transform{geometry.D4Axes, geometry.D4Diagonals}},
	{"D4+", "D4_+", [][]geometry.Transform{geometry.D4Axes}},
	{"D4x", "D4_x", [][]geometry.Transform{geometry.D4Diagonals}},
	{"D8", "D8", [][]geometry.Transform{geometry.D8}},
}

// SymmetryNames returns one name for each symmetry.
func SymmetryNames() (names []string) {
	for _, s := range symmetries {
		names = append(names, s.String())
	}
	return names
}

// ParseSymmetry reads a name such as C2, D4+ or left-right.
func ParseSymmetry(text string) (Symmetry, error) {
	for _, s := range symmetries {
		if strings.EqualFold(text, s.name) || strings.EqualFold(text, s.alias) {
			return s, nil
		}
	}
	return Symmetry{}, fmt.Errorf("it must be one of %s; whether the centre is a cell or between cells follows from the size", strings.Join(SymmetryNames(), ", "))
}

// String returns the symmetry's name.
func (s Symmetry) String() string { return s.name }

// IsNone reports whether every pattern has the symmetry.
func (s Symmetry) IsNone() bool { return s.groups == nil }

// within returns the groups that map a box onto itself.
func (s Symmetry) within(b box) ([][]geometry.Transform, error) {
	if s.IsNone() {
		return [][]geometry.Transform{geometry.C1}, nil
	}
	groups := slices.DeleteFunc(slices.Clone(s.groups), func(group []geometry.Transform) bool { return !b.isSymmetricUnder(group...) })
	if len(groups) == 0 {
		return nil, refuse("the symmetry %v needs a square, and the box is %v", s, b)
	}
	return groups, nil
}

// allows reports whether the given cells have the symmetry, about the centre of a box.
func (s Symmetry) allows(b box, cells geometry.Cells) bool {
	return s.IsNone() || slices.ContainsFunc(s.groups, func(group []geometry.Transform) bool { return b.preserves(cells, group) })
}
