package search

import (
	"fmt"
	"slices"
	"strings"

	"lifelab.example/life/internal/model/geometry"
)

// A Symmetry is what a find must have, about the centre of its box. The zero Symmetry asks for nothing.
type Symmetry struct {
	name   string
	groups [][]geometry.Transform // any one of them will do
}

var (
	antidiagonal = geometry.Diagonal.Then(geometry.HalfTurn)

	noSymmetry  = geometry.Group()
	halfTurn    = geometry.Group(geometry.HalfTurn)
	quarterTurn = geometry.Group(geometry.Clockwise)
	leftRight   = geometry.Group(geometry.LeftRight)
	topBottom   = geometry.Group(geometry.TopBottom)
	falling     = geometry.Group(geometry.Diagonal)
	rising      = geometry.Group(antidiagonal)
	bothAxes    = geometry.Group(geometry.LeftRight, geometry.TopBottom)
	diagonals   = geometry.Group(geometry.Diagonal, antidiagonal)
	square      = geometry.Group(geometry.Clockwise, geometry.Diagonal)
)

// symmetries has each one's name, and then the other ways to write it.
var symmetries = []Symmetry{
	{"C1 none", nil},
	{"C2 half-turn", [][]geometry.Transform{halfTurn}},
	{"C4 quarter-turn", [][]geometry.Transform{quarterTurn}},
	{"D2 mirror", [][]geometry.Transform{leftRight, topBottom, falling, rising}},
	{"D2+ D2_+", [][]geometry.Transform{leftRight, topBottom}},
	{"D2x D2_x", [][]geometry.Transform{falling, rising}},
	{"left-right D2|", [][]geometry.Transform{leftRight}},
	{"top-bottom D2-", [][]geometry.Transform{topBottom}},
	{`diagonal D2\`, [][]geometry.Transform{falling}},
	{"antidiagonal D2/", [][]geometry.Transform{rising}},
	{"D4", [][]geometry.Transform{bothAxes, diagonals}},
	{"D4+ D4_+", [][]geometry.Transform{bothAxes}},
	{"D4x D4_x", [][]geometry.Transform{diagonals}},
	{"D8", [][]geometry.Transform{square}},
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
		if slices.Contains(strings.Fields(strings.ToLower(s.name)), strings.ToLower(text)) {
			return s, nil
		}
	}
	return Symmetry{}, fmt.Errorf("it must be one of %s; whether the centre is a cell or between cells follows from the size", strings.Join(SymmetryNames(), ", "))
}

// String returns the symmetry's name.
func (s Symmetry) String() string {
	name, _, _ := strings.Cut(s.name, " ")
	return name
}

// IsNone reports whether every pattern has the symmetry.
func (s Symmetry) IsNone() bool { return s.groups == nil }

// within returns the groups that map a box onto itself.
func (s Symmetry) within(b box) ([][]geometry.Transform, error) {
	if s.IsNone() {
		return [][]geometry.Transform{noSymmetry}, nil
	}
	groups := slices.DeleteFunc(slices.Clone(s.groups), func(group []geometry.Transform) bool { return !b.has(group...) })
	if len(groups) == 0 {
		return nil, refuse("the symmetry %v needs a square, and the box is %v", s, b)
	}
	return groups, nil
}

// allows reports whether some cells have the symmetry, about the centre of a box.
func (s Symmetry) allows(b box, cells geometry.Cells) bool {
	return s.IsNone() || slices.ContainsFunc(s.groups, func(group []geometry.Transform) bool { return b.keeps(cells, group) })
}
