package census

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

const soupSide = 16

// A symmetry makes a soup by applying a group to the 16x16 cells that a digest gives.
type symmetry struct {
	name   string
	group  []geometry.Transform
	centre grid.Point // of the group, in half cells left of and above the middle of the cell (0, 0)
	left   int64      // the first column of the 16x16 cells, whose first row is 0
}

var onCell, onEdge, onCorner = grid.Point{}, grid.Point{Y: 1}, grid.Point{X: 1, Y: 1}

// astride puts the 16x16 cells across the centre, so that their images meet along a side and not just at a corner.
const astride = -soupSide / 2

var symmetries = []symmetry{
	{"C1", geometry.C1, onCell, 0},
	{"C2_1", geometry.C2, onCell, astride}, {"C2_2", geometry.C2, onEdge, astride}, {"C2_4", geometry.C2, onCorner, astride},
	{"C4_1", geometry.C4, onCell, 0}, {"C4_4", geometry.C4, onCorner, 0},
	{"D2_+1", geometry.D2TopBottom, onCell, 0}, {"D2_+2", geometry.D2TopBottom, onEdge, 0}, {"D2_x", geometry.D2Diagonal, onCell, 0},
	{"D4_+1", geometry.D4Axes, onCell, 0}, {"D4_+2", geometry.D4Axes, onEdge, 0}, {"D4_+4", geometry.D4Axes, onCorner, 0},
	{"D4_x1", geometry.D4Diagonals, onCell, astride}, {"D4_x4", geometry.D4Diagonals, onCorner, astride},
	{"D8_1", geometry.D8, onCell, 0}, {"D8_4", geometry.D8, onCorner, 0},
}

// Symmetries returns the names of the symmetries that soups can have.
func Symmetries() (names []string) {
	for _, s := range symmetries {
		names = append(names, s.name)
	}
	return names
}

// findSymmetry returns the symmetry with a name. A group alone, such as D4, means its form that is centred on a cell.
func findSymmetry(name string) (symmetry, error) {
	for _, s := range symmetries {
		if group, _, _ := strings.Cut(s.name, "_"); strings.EqualFold(s.name, name) || strings.EqualFold(group, name) {
			return s, nil
		}
	}
	return symmetry{}, fmt.Errorf("the symmetry must be one of %s", strings.Join(Symmetries(), ", "))
}

// A soupLayout lists the cells that a soup can have, in reading order.
type soupLayout []soupCell

// A soupCell is alive if a certain bit of the seed's digest is set.
type soupCell struct {
	at  grid.Point
	bit uint8
}

// layout gives all the images of a cell under the group one bit: that of the first of them among the 16x16.
func (s symmetry) layout() (layout soupLayout) {
	taken := map[grid.Point]bool{}
	for i := range int64(soupSide * soupSide) {
		x, y := i%soupSide, i/soupSide
		for _, t := range s.group {
			halves := geometry.Minus(t.Apply(geometry.Plus(grid.Point{X: 2 * (x + s.left), Y: 2 * y}, s.centre)), s.centre)
			if at := (grid.Point{X: halves.X / 2, Y: halves.Y / 2}); !taken[at] {
				taken[at] = true
				// A row is two bytes, the high one first, and its lowest bit is leftmost.
				layout = append(layout, soupCell{at, uint8(i ^ 8)})
			}
		}
	}
	slices.SortFunc(layout, func(a, b soupCell) int { return geometry.Compare(a.at, b.at) })
	return layout
}

// soup returns the live cells of the soup with a seed. It reuses the memory of buffer.
func (l soupLayout) soup(buffer geometry.Cells, seed []byte) geometry.Cells {
	digest := sha256.Sum256(seed)
	cells := slices.Grow(buffer[:0], len(l))[:len(l)]
	count := 0
	for _, cell := range l { // without a branch, which could not be predicted
		cells[count] = cell.at
		count += int(digest[cell.bit/8] >> (cell.bit % 8) & 1)
	}
	return cells[:count]
}

// SoupName returns the name by which [OpenSoup] makes one of the census's soups.
func (c Census) SoupName(number int64) string {
	name := fmt.Sprint("soup:", c.Root, number)
	if c.Rule != "B3/S23" {
		return name + ":" + c.Symmetry + ":" + c.Rule
	} else if c.Symmetry != "C1" {
		return name + ":" + c.Symmetry
	}
	return name
}

// soupName captures a seed after "soup:" or a bare one of Catagolue's, then the symmetry and the rule.
var soupName = regexp.MustCompile(`^(?:soup:([^:]+)|(k_\w*\d))(?::([^:]+)(?::(.+))?)?$`)

// IsSoupName reports whether a text has the shape soup:SEED[:SYMMETRY[:RULE]].
func IsSoupName(name string) bool { return soupName.MatchString(name) }

// OpenSoup returns the soup with a name.
func OpenSoup(name string) (*pattern.Pattern, error) {
	m := soupName.FindStringSubmatch(name)
	if m == nil {
		return nil, fmt.Errorf("%q is not the name of a soup, such as soup:k_test42", name)
	}
	s, err := findSymmetry(cmp.Or(m[3], "C1"))
	if err != nil {
		return nil, err
	}
	r, err := rule.Parse(cmp.Or(m[4], "B3/S23"))
	return &pattern.Pattern{Cells: pattern.Cells(s.layout().soup(nil, []byte(m[1]+m[2])).Tree()), Rule: r, Name: name}, err
}
