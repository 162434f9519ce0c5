package census

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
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

// isCalled reports whether a typed name can stand for a symmetry. A group alone, such as D4, means its first form, which is centred on a cell.
func isCalled(symmetry, typed string) bool {
	group, _, _ := strings.Cut(symmetry, "_")
	return strings.EqualFold(symmetry, typed) || strings.EqualFold(group, typed)
}

// findSymmetry returns the symmetry with a name.
func findSymmetry(name string) (symmetry, error) {
	for _, s := range symmetries {
		if isCalled(s.name, name) {
			return s, nil
		}
	}
	return symmetry{}, fmt.Errorf("the symmetry must be one of %s", strings.Join(Symmetries(), ", "))
}

// A soupLayout lists the cells that a soup can have, in reading order. One that is listed twice is alive if either bit is set.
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
			if at := s.image(t, grid.Point{X: x + s.left, Y: y}); !taken[at] {
				taken[at] = true
				// A row is two bytes, the high one first, and its lowest bit is leftmost.
				layout = append(layout, soupCell{at, uint8(i ^ 8)})
			}
		}
	}
	return layout.sorted()
}

// image returns where a transform about the symmetry's centre takes a cell.
func (s symmetry) image(t geometry.Transform, at grid.Point) grid.Point {
	halves := geometry.Minus(t.Apply(geometry.Plus(geometry.Times(at, 2), s.centre)), s.centre)
	return grid.Point{X: halves.X / 2, Y: halves.Y / 2}
}

func (l soupLayout) sorted() soupLayout {
	slices.SortFunc(l, func(a, b soupCell) int { return geometry.Compare(a.at, b.at) })
	return l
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
	return slices.Compact(cells[:count])
}

// soupInBox is for a soup that is not 16x16 at density one half. Its cells are those of a [pattern.Soup] whose seed is
// the digest's first eight bytes. As in a layout, the first of a cell's images in the box decides for them all.
func (s symmetry) soupInBox(box pattern.Soup, buffer geometry.Cells, seed []byte) geometry.Cells {
	digest := sha256.Sum256(seed)
	box.Seed = binary.BigEndian.Uint64(digest[:])
	random, _ := box.Cells(context.Background()) // the settings have been checked, and it takes milliseconds
	corner := grid.Point{X: s.left * box.Width / soupSide}
	toBox := geometry.Plus(corner, grid.Point{X: box.Width / 2, Y: box.Height / 2})
	cells := buffer[:0]
	for at := range random.All() {
		at = geometry.Plus(at, toBox)
		isEarlier := func(image grid.Point) bool {
			return image.X >= corner.X && image.X < corner.X+box.Width && image.Y >= 0 && geometry.Compare(image, at) < 0
		}
		before := len(cells)
		for _, t := range s.group {
			cells = append(cells, s.image(t, at))
		}
		if slices.ContainsFunc(cells[before:], isEarlier) {
			cells = cells[:before]
		}
	}
	return slices.Compact(geometry.Sorted(cells))
}

// MaxSoupArea is the most cells in the box of a soup, before it is made symmetric.
const MaxSoupArea = 4096 * 4096

// A soupMaker returns the live cells of the soup with a seed. It reuses the memory of buffer.
type soupMaker func(buffer geometry.Cells, seed []byte) geometry.Cells

// WithBox returns the census with soups of a size and a density.
func (c Census) WithBox(width, height int64, density float64) Census {
	c.Width, c.Height, c.Density = width, height, density
	if width == soupSide && height == soupSide && density == 0.5 {
		c.Width, c.Height, c.Density = 0, 0, 0
	}
	return c
}

// Box returns the size and the density of the soups.
func (c Census) Box() (width, height int64, density float64) {
	if !c.hasOwnBox() {
		return soupSide, soupSide, 0.5
	}
	return c.Width, c.Height, c.Density
}

func (c Census) hasOwnBox() bool { return c.Width != 0 || c.Height != 0 || c.Density != 0 }

// ErrOnlyCatagolue ends the error for a symmetry that needs [Census].Catagolue.
var ErrOnlyCatagolue = errors.New("only among Catagolue's soups, which the setting Catagolue chooses")

// soups returns the usual spelling of the census's symmetry and what makes its soups, or what is wrong with those settings.
func (c Census) soups() (name string, maker soupMaker, err error) {
	if c.Catagolue && c.hasOwnBox() {
		return "", nil, fmt.Errorf("the soups of Catagolue have a fixed size and density; its other shapes, such as %s, are symmetries", Rectangles()[0])
	} else if c.Catagolue {
		name, layout, err := catagolueLayout(c.Symmetry, c.Root)
		return name, layout.soup, err
	}
	s, err := findSymmetry(c.Symmetry)
	if _, _, catagolueErr := catagolueLayout(c.Symmetry, c.Root); err != nil && catagolueErr == nil {
		return "", nil, fmt.Errorf("%w; %s is %w", err, c.Symmetry, ErrOnlyCatagolue)
	}
	switch {
	case err != nil:
		return "", nil, err
	case !c.hasOwnBox():
		return s.name, s.layout().soup, nil
	case c.Width < 1 || c.Height < 1 || c.Width > MaxSoupArea/c.Height:
		return "", nil, fmt.Errorf("a census's soups have 1 to %d cells, as 4096x4096 has; 'life sweep' takes larger ones", MaxSoupArea)
	case !(c.Density >= 0 && c.Density <= 1):
		return "", nil, errors.New("a soup's density must be 0 to 1")
	}
	return s.name, func(buffer geometry.Cells, seed []byte) geometry.Cells {
		return s.soupInBox(pattern.Soup{Width: c.Width, Height: c.Height, Density: c.Density}, buffer, seed)
	}, nil
}
