package lab

import (
	"errors"
	"image"
	"math/big"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/pattern"
)

// A Screen is the area in which a front end shows the board, in square pixels. As a
// command it says that the area has changed.
type Screen struct {
	Width, Height int
	// Roomy is the side, in pixels, of a cell that is easy to draw on.
	Roomy int
	// Coarse is for a terminal, whose pixels are braille dots: a cell's side is then a
	// power of two, and the view moves by whole cells.
	Coarse bool
	// Narrowed says that a panel has part of the area for now, so the first board is not sized to it.
	Narrowed bool
}

// MaxScreenSide is that of an 8K screen.
const MaxScreenSide = 8192

func (s Screen) rectangle() image.Rectangle { return image.Rect(0, 0, s.Width, s.Height) }

// cellSizes lists the sides that zooming gives a cell.
func (s Screen) cellSizes() []int {
	if s.Coarse {
		return []int{1, 2, 4, 8}
	}
	return []int{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128}
}

// A View lays the plane on a screen, as squares of CellSize pixels that each cover
// 2^Scale cells a side. If Scale is not 0, CellSize is 1.
type View struct {
	Screen
	CellSize int
	Scale    uint
	corner   Cell // the screen's top-left pixel, counted from that of the cell (0, 0)
}

func (v View) cellAt(pixel image.Point) Cell {
	at := v.corner.plus(cell(int64(pixel.X), int64(pixel.Y)))
	for _, n := range []*big.Int{at.X, at.Y} {
		n.Lsh(n.Div(n, big.NewInt(int64(v.CellSize))), v.Scale)
	}
	return at
}

// pixelOf returns a cell's top-left pixel, counted from that of the cell (0, 0).
func (v View) pixelOf(c Cell) Cell {
	along := func(n *big.Int) *big.Int {
		square := new(big.Int).Rsh(n, v.Scale)
		return square.Mul(square, big.NewInt(int64(v.CellSize)))
	}
	return Cell{along(c.X), along(c.Y)}
}

// squareAt returns the cells that the square with a pixel covers.
func (v View) squareAt(pixel image.Point) grid.Box {
	at, side := v.cellAt(pixel), new(big.Int).Lsh(big.NewInt(1), v.Scale)
	return grid.Box{X: at.X, Y: at.Y, Width: side, Height: side}
}

// box returns the cells in view.
func (v View) box() grid.Box {
	return v.squareAt(image.Point{}).Union(v.squareAt(image.Pt(v.Width-1, v.Height-1)))
}

// Place returns the pixels that show a box, cut off a little way outside the screen.
func (v View) Place(box grid.Box) image.Rectangle {
	if box.Empty() {
		return image.Rectangle{}
	}
	first := Cell{box.X, box.Y}
	last := first.plus(Cell{box.Width, box.Height}).minus(cell(1, 1))
	onScreen := func(c Cell) image.Point {
		along := func(n *big.Int, length int) int {
			far, _ := n.Float64()
			return int(max(float64(-4*v.CellSize), min(far, float64(length+4*v.CellSize))))
		}
		pixel := v.pixelOf(c).minus(v.corner)
		return image.Pt(along(pixel.X, v.Width), along(pixel.Y, v.Height))
	}
	return image.Rectangle{Min: onScreen(first), Max: onScreen(last).Add(image.Pt(v.CellSize, v.CellSize))}
}

// A Layer is some squares of a view, with a state for each in reading order.
type Layer struct {
	Corner        image.Point // the first square's top-left pixel
	Columns, Rows int
	States        []uint8
}

// Draw returns the squares in view that lie within the bounds of some cells.
func (v View) Draw(cells pattern.Cells) Layer {
	place := v.Place(cells.Bounds()).Intersect(v.rectangle())
	if place.Empty() {
		return Layer{}
	}
	first := v.squareAt(place.Min)
	corner := v.Place(first).Min
	columns, rows := (place.Max.X-corner.X+v.CellSize-1)/v.CellSize, (place.Max.Y-corner.Y+v.CellSize-1)/v.CellSize
	return Layer{corner, columns, rows, cells.Draw(grid.Viewport{X: first.X, Y: first.Y, Scale: v.Scale, Width: columns, Height: rows})}
}

// Offset returns how far, less than a cell, the squares' lattice starts before the screen.
func (v View) Offset() image.Point {
	return image.Point{}.Sub(v.Place(v.squareAt(image.Point{})).Min)
}

type camera struct {
	View
	fitted bool // and not moved since, so a new screen is fitted too
}

// put brings a pixel of the plane to a pixel of the screen.
func (c *camera) put(ofPlane Cell, onScreen image.Point) {
	c.corner = ofPlane.minus(cell(int64(onScreen.X), int64(onScreen.Y)))
	if c.Coarse {
		half := int64(c.CellSize / 2)
		c.corner = c.corner.plus(cell(half, half))
		c.corner = c.pixelOf(c.cellAt(image.Point{}))
	}
}

func (c *camera) centre() image.Point { return image.Pt(c.Width/2, c.Height/2) }

// show zooms and pans so that a box is all in view, with cells of at most some size.
func (c *camera) show(box grid.Box, largest int) {
	first := Cell{box.X, box.Y}
	last := first.plus(Cell{box.Width, box.Height}).minus(cell(1, 1))
	c.CellSize, c.Scale = 1, uint(max(0, box.Width.BitLen()-16, box.Height.BitLen()-16))
	var squares grid.Point
	for ; ; c.Scale++ {
		squares, _ = c.pixelOf(last).minus(c.pixelOf(first)).plus(cell(1, 1)).point()
		if squares.X <= int64(max(c.Width, 2)) && squares.Y <= int64(max(c.Height, 2)) {
			break
		}
	}
	if c.Scale == 0 {
		c.CellSize = max(1, min(c.Width/int(squares.X), c.Height/int(squares.Y), largest))
	}
	if c.Coarse {
		c.CellSize = 1 << (bits.Len(uint(c.CellSize)) - 1)
	}
	c.put(c.pixelOf(first), image.Pt(c.Width, c.Height).Sub(image.Pt(int(squares.X), int(squares.Y)).Mul(c.CellSize)).Div(2))
	c.fitted = true
}

// fit shows the whole board or, where that has no end, the whole pattern.
func (m *model) fit() {
	c, g, bounds := &m.camera, m.now().Rule.Grid(), m.now().Cells.Bounds()
	switch {
	case g.Bounded() && !c.Coarse:
		c.show(g.Box(), slices.Max(c.cellSizes()))
	case g.Bounded():
		c.show(g.Box(), c.Roomy)
	case bounds.Empty():
		c.show(cell(0, 0).box(), c.Roomy)
	default:
		c.show(bounds, c.Roomy)
	}
}

func (s Screen) apply(m *model) error {
	if s.Width > MaxScreenSide || s.Height > MaxScreenSide {
		return errors.New("the window is larger than the lab can fill")
	}
	s.Width, s.Height, s.Roomy = max(s.Width, 1), max(s.Height, 1), max(1, min(s.Roomy, slices.Max(s.cellSizes())))
	c := &m.camera
	wasCentre := c.corner.plus(cell(int64(c.centre().X), int64(c.centre().Y)))
	c.Screen, m.hand.pointer = s, nil
	if m.fillScreen(); c.fitted {
		m.fit()
	} else {
		c.put(wasCentre, c.centre())
	}
	return nil
}

func (Screen) keepsMessage() {}

// Fit shows the whole board or, where that has no end, the whole pattern.
type Fit struct{}

func (Fit) apply(m *model) error {
	m.fit()
	return nil
}

// Pan moves the view right and down, by pixels.
type Pan struct{ DX, DY int }

func (p Pan) apply(m *model) error {
	c := &m.camera
	c.put(c.corner.plus(cell(int64(p.DX), int64(p.DY))), image.Point{})
	c.fitted = c.fitted && p == Pan{}
	return nil
}

// Zoom goes in by some steps, or out by a negative number, about a pixel or else the centre.
type Zoom struct {
	Steps int
	About *image.Point
}

// mostScale is past the width of anything that a lab's steps could make.
const mostScale = 1 << 15

func (z Zoom) apply(m *model) error {
	c := &m.camera
	before, about, sizes := c.View, c.centre(), c.cellSizes()
	if z.About != nil {
		about = *z.About
	}
	for range min(max(z.Steps, -z.Steps), 64) {
		i, isListed := slices.BinarySearch(sizes, c.CellSize)
		switch {
		case z.Steps < 0 && i == 0:
			c.Scale = min(c.Scale+1, mostScale)
		case z.Steps < 0:
			c.CellSize = sizes[i-1]
		case c.Scale > 0:
			c.Scale--
		case isListed:
			c.CellSize = sizes[min(i+1, len(sizes)-1)]
		default:
			c.CellSize = sizes[i]
		}
	}
	// The middle of the pixel stays where it is, hence the halves.
	fixed := before.corner.plus(cell(int64(about.X), int64(about.Y)))
	for _, n := range []*big.Int{fixed.X, fixed.Y} {
		n.Add(n.Lsh(n, 1), big.NewInt(1))
		n.Lsh(n.Mul(n, big.NewInt(int64(c.CellSize))), before.Scale)
		n.Rsh(n.Div(n, big.NewInt(int64(before.CellSize))), c.Scale+1)
	}
	c.put(fixed, about)
	c.fitted = false
	return nil
}
