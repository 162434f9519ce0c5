package search

import (
	"fmt"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/ash"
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

// within returns the groups that map a box onto itself.
func (s Symmetry) within(b box) ([][]ash.Turn, error) {
	if s.groups == nil {
		return [][]ash.Turn{noSymmetry}, nil
	}
	groups := slices.DeleteFunc(slices.Clone(s.groups), func(group []ash.Turn) bool { return !b.has(group...) })
	if len(groups) == 0 {
		return nil, refuse("the symmetry %v needs a square, and the box is %v", s, b)
	}
	return groups, nil
}

// A box is a small rectangle of cells.
type box struct {
	corner        grid.Point
	width, height int
}

func boxAround(cells ash.Cells) box {
	first, last := cells.Corners()
	return box{first, int(last.X-first.X) + 1, int(last.Y-first.Y) + 1}
}

func (b box) String() string { return fmt.Sprintf("%dx%d", b.width, b.height) }

func (b box) area() int { return b.width * b.height }

func (b box) grown(by int) box {
	return box{ash.Minus(b.corner, point(by, by)), b.width + 2*by, b.height + 2*by}
}

// cell returns the cell with a number, in reading order.
func (b box) cell(number int) grid.Point {
	return ash.Plus(b.corner, point(number%b.width, number/b.width))
}

// number is the inverse of cell.
func (b box) number(at grid.Point) (number int, inside bool) {
	x, y := at.X-b.corner.X, at.Y-b.corner.Y
	return int(y)*b.width + int(x), x >= 0 && x < int64(b.width) && y >= 0 && y < int64(b.height)
}

// cells yields the cells in reading order.
func (b box) cells(yield func(grid.Point) bool) {
	for number := 0; number < b.area() && yield(b.cell(number)); {
		number++
	}
}

// has reports whether each of some turns maps the box onto itself.
func (b box) has(turns ...ash.Turn) bool {
	return !slices.ContainsFunc(turns, func(t ash.Turn) bool {
		return !slices.Contains(bothAxes, t) && (b.width != b.height || !slices.Contains(square, t))
	})
}

// turned returns where a turn about the box's centre takes a cell.
func (b box) turned(at grid.Point, t ash.Turn) grid.Point {
	twiceCentre := ash.Plus(ash.Times(b.corner, 2), point(b.width-1, b.height-1))
	twice := ash.Plus(t.Apply(ash.Minus(ash.Times(at, 2), twiceCentre)), twiceCentre)
	return grid.Point{X: twice.X / 2, Y: twice.Y / 2}
}

// blockAround returns a cell and its neighbours, in the order of law's places.
func blockAround(at grid.Point) (block [9]grid.Point) {
	for place := range block {
		block[place] = ash.Plus(at, point(place%3-1, place/3-1))
	}
	return block
}
