package search

import (
	"fmt"
	"slices"
	"strings"

	"lifelab.example/life/internal/analysis/ash"
)

// A Symmetry is what a find must have, about the centre of its box. The zero Symmetry asks for nothing.
type Symmetry struct {
	name   string
	groups [][]ash.Turn // any one of them will do
}

var (
	antidiagonal = ash.Diagonal.Then(ash.HalfTurn)

	noSymmetry  = ash.Group()
	halfTurn    = ash.Group(ash.HalfTurn)
	quarterTurn = ash.Group(ash.Clockwise)
	leftRight   = ash.Group(ash.LeftRight)
	topBottom   = ash.Group(ash.TopBottom)
	falling     = ash.Group(ash.Diagonal)
	rising      = ash.Group(antidiagonal)
	bothAxes    = ash.Group(ash.LeftRight, ash.TopBottom)
	diagonals   = ash.Group(ash.Diagonal, antidiagonal)
	square      = ash.Group(ash.Clockwise, ash.Diagonal)
)

// symmetries has each one's name, and then the other ways to write it.
var symmetries = []Symmetry{
	{"C1 none", nil},
	{"C2 half-turn", [][]ash.Turn{halfTurn}},
	{"C4 quarter-turn", [][]ash.Turn{quarterTurn}},
	{"D2 mirror", [][]ash.Turn{leftRight, topBottom, falling, rising}},
	{"D2+ D2_+", [][]ash.Turn{leftRight, topBottom}},
	{"D2x D2_x", [][]ash.Turn{falling, rising}},
	{"left-right D2|", [][]ash.Turn{leftRight}},
	{"top-bottom D2-", [][]ash.Turn{topBottom}},
	{`diagonal D2\`, [][]ash.Turn{falling}},
	{"antidiagonal D2/", [][]ash.Turn{rising}},
	{"D4", [][]ash.Turn{bothAxes, diagonals}},
	{"D4+ D4_+", [][]ash.Turn{bothAxes}},
	{"D4x D4_x", [][]ash.Turn{diagonals}},
	{"D8", [][]ash.Turn{square}},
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
func (s Symmetry) within(b box) ([][]ash.Turn, error) {
	if s.IsNone() {
		return [][]ash.Turn{noSymmetry}, nil
	}
	groups := slices.DeleteFunc(slices.Clone(s.groups), func(group []ash.Turn) bool { return !b.has(group...) })
	if len(groups) == 0 {
		return nil, refuse("the symmetry %v needs a square, and the box is %v", s, b)
	}
	return groups, nil
}

// allows reports whether some cells have the symmetry, about the centre of a box.
func (s Symmetry) allows(b box, cells ash.Cells) bool {
	return s.IsNone() || slices.ContainsFunc(s.groups, func(group []ash.Turn) bool { return b.keeps(cells, group) })
}
