package lab

import (
	"cmp"
	"image"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
)

// A View lays the plane on a screen, as squares of CellSize pixels that each cover
// 2^Scale cells a side. If Scale is not 0, CellSize is 1. Its rectangles and layers
// are in the squares' own pixels, which are the screen's unless there is a Tiling.
type View struct {
	protocol.Screen
	shape
	CellSize int
	Scale    uint
	corner   position // the screen's top-left pixel, counted from that of the cell (0, 0)
}

// Rectangle returns the screen's pixels.
func (v View) Rectangle() image.Rectangle { return image.Rect(0, 0, v.Width, v.Height) }

func (v View) centre() image.Point { return image.Pt(v.Width/2, v.Height/2) }

// cellSizes lists the sides that zooming gives a cell.
func (v View) cellSizes() []int {
	if v.Coarse {
		return []int{1, 2, 4, 8}
	}
	return []int{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128}
}

// cellIn returns the top-left cell of the square that has a pixel.
func (v View) cellIn(pixel image.Point) position {
	at := v.corner.plusPixels(pixel)
	for _, n := range []*big.Int{at.X, at.Y} {
		n.Lsh(n.Div(n, big.NewInt(int64(v.CellSize))), v.Scale)
	}
	return at
}

// pixelOf returns a cell's top-left pixel, counted from that of the cell (0, 0).
func (v View) pixelOf(cell position) position {
	along := func(n *big.Int) *big.Int {
		square := new(big.Int).Rsh(n, v.Scale)
		return square.Mul(square, big.NewInt(int64(v.CellSize)))
	}
	return position{along(cell.X), along(cell.Y)}
}

// squareAt returns all the cells of the square at a pixel of the screen.
func (v View) squareAt(pixel image.Point) grid.Box { return v.squareFrom(v.cellAt(pixel)) }

// squareIn returns all the cells of the square that has a pixel.
func (v View) squareIn(pixel image.Point) grid.Box { return v.squareFrom(v.cellIn(pixel)) }

func (v View) squareFrom(corner position) grid.Box {
	side := new(big.Int).Lsh(big.NewInt(1), v.Scale)
	return boxAt(corner, position{side, side})
}

// box returns the cells in view.
func (v View) box() grid.Box {
	covered := v.covered()
	return v.squareIn(covered.Min).Union(v.squareIn(covered.Max.Sub(image.Pt(1, 1))))
}

// RectOf returns the pixels that show a box, cut off a little way outside the screen.
func (v View) RectOf(box grid.Box) image.Rectangle {
	if box.Empty() {
		return image.Rectangle{}
	}
	end := v.covered().Max
	onScreen := func(cell position) image.Point {
		along := func(n *big.Int, length int) int {
			far, _ := n.Float64()
			return int(max(float64(-4*v.CellSize), min(far, float64(length+4*v.CellSize))))
		}
		pixel := v.pixelOf(cell).minus(v.corner)
		return image.Pt(along(pixel.X, end.X), along(pixel.Y, end.Y))
	}
	return image.Rectangle{Min: onScreen(topLeft(box)), Max: onScreen(bottomRight(box)).Add(image.Pt(v.CellSize, v.CellSize))}
}

// Draw returns the squares in view that lie within the bounds of the given cells.
func (v View) Draw(cells pattern.Cells) protocol.Layer {
	place := v.RectOf(cells.Bounds()).Intersect(v.covered())
	if place.Empty() {
		return protocol.Layer{}
	}
	first := v.squareIn(place.Min)
	corner := v.RectOf(first).Min
	columns, rows := (place.Max.X-corner.X+v.CellSize-1)/v.CellSize, (place.Max.Y-corner.Y+v.CellSize-1)/v.CellSize
	states := cells.Draw(grid.Viewport{X: first.X, Y: first.Y, Scale: v.Scale, Width: columns, Height: rows})
	return protocol.Layer{X: corner.X, Y: corner.Y, Columns: columns, Rows: rows, States: states}
}

// A camera is the view that the commands move.
type camera struct {
	View
	fitted bool // to the board, and not moved since, so a new screen is fitted too
}

// align pans so that a pixel of the plane is at a pixel of the screen, or as near as whole cells allow on a coarse one.
func (c *camera) align(ofPlane position, onScreen image.Point) {
	c.corner = ofPlane.plusPixels(c.Unshown(onScreen).Mul(-1))
	if c.Coarse {
		c.corner = c.pixelOf(c.cellIn(image.Pt(c.CellSize/2, c.CellSize/2)))
	}
}

// show zooms and pans so that a box is all in view.
func (c *camera) show(box grid.Box, maxCellSize int) {
	if c.Tiling != nil && !c.Coarse { // such cells reach past their squares
		box = withMargin(box, 1)
	}
	c.CellSize = 1
	c.Scale = uint(max(0, box.Width.BitLen()-16, box.Height.BitLen()-16)) // no screen shows it at a smaller one
	var squares grid.Point
	var width, height float64 // that the squares are shown in, at one pixel each
	for {
		squares, _ = c.pixelOf(bottomRight(box)).minus(c.pixelOf(topLeft(box))).plus(pos(1, 1)).point()
		width, height = c.Tiling.ShownSize(int(squares.X), int(squares.Y))
		if width <= float64(max(c.Width, 2)) && height <= float64(max(c.Height, 2)) || max(squares.X, squares.Y) <= 2 {
			break
		}
		c.Scale++
	}
	if c.Scale == 0 {
		c.CellSize = max(1, min(int(float64(c.Width)/width), int(float64(c.Height)/height), maxCellSize))
	}
	if c.Coarse {
		c.CellSize = 1 << (bits.Len(uint(c.CellSize)) - 1)
	}
	shown := c.shownRect(image.Rect(0, 0, int(squares.X)*c.CellSize, int(squares.Y)*c.CellSize))
	c.align(c.pixelOf(topLeft(box)), image.Pt(c.Width, c.Height).Sub(shown.Size()).Div(2).Sub(shown.Min))
	c.fitted = true
}

// fit shows the whole board or, where that has no end, the whole pattern.
func (m *model) fit() {
	c, g := &m.camera, m.board().Rule.Grid()
	c.shape = m.shape()
	switch bounds := m.board().Cells.Bounds(); {
	case c.isDiagram:
		m.fitDiagram()
	case g.Bounded() && !c.Coarse:
		c.show(g.Box(), slices.Max(c.cellSizes()))
	case g.Bounded():
		c.show(g.Box(), c.DefaultCellSize)
	case bounds.Empty():
		c.show(pos(0, 0).box(), c.DefaultCellSize)
	default:
		c.show(bounds, c.DefaultCellSize)
	}
}

// setScreen fits the view again if it was fitted, and otherwise keeps its centre.
func (m *model) setScreen(s protocol.Screen) {
	c := &m.camera
	oldCentre := c.corner.plusPixels(c.Unshown(c.centre()))
	c.Screen = s
	c.Width, c.Height = max(s.Width, 1), max(s.Height, 1)
	c.DefaultCellSize = max(1, min(s.DefaultCellSize, slices.Max(c.cellSizes())))
	m.tools.Pointer = nil
	m.fillScreen()
	if c.fitted {
		m.fit()
	} else {
		c.align(oldCentre, c.centre())
	}
}

func (c *camera) pan(dx, dy int) {
	x, y := float64(dx), float64(dy)
	if c.Tiling != nil {
		x, y = c.Tiling.Unshow(x, y)
	}
	c.moveBy(image.Pt(int(math.Round(x)), int(math.Round(y))))
}

// moveBy pans by so many of the squares' pixels.
func (c *camera) moveBy(pixels image.Point) {
	c.align(c.corner.plusPixels(pixels), image.Point{})
	c.fitted = c.fitted && pixels == image.Point{}
}

// zoom steps through the cell sizes and, below one pixel a cell, through the scales.
func (c *camera) zoom(z protocol.Zoom) {
	const maxScale = 1 << 15 // past the width of anything that a lab's steps could make
	before := c.View
	sizes := c.cellSizes()
	for range min(max(z.Steps, -z.Steps), 64) {
		smaller, _ := slices.BinarySearch(sizes, c.CellSize) // how many of the sizes are
		switch {
		case z.Steps < 0 && smaller == 0:
			c.Scale = min(c.Scale+1, maxScale)
		case z.Steps < 0:
			c.CellSize = sizes[smaller-1]
		case c.Scale > 0:
			c.Scale--
		default:
			next, _ := slices.BinarySearch(sizes, c.CellSize+1)
			c.CellSize = sizes[min(next, len(sizes)-1)]
		}
	}
	// It is the middle of the pixel that stays where it is, so this counts in half pixels.
	about := *cmp.Or(z.About, new(c.centre()))
	fixed := before.corner.plusPixels(before.Unshown(about))
	for _, n := range []*big.Int{fixed.X, fixed.Y} {
		n.Add(n.Lsh(n, 1), big.NewInt(1))
		n.Lsh(n.Mul(n, big.NewInt(int64(c.CellSize))), before.Scale)
		n.Rsh(n.Div(n, big.NewInt(int64(before.CellSize))), c.Scale+1)
	}
	c.align(fixed, about)
	c.fitted = false
}

// setColours needs both colours, as they were typed.
func (m *model) setColours(liveText, deadText string) error {
	live, liveErr := render.ParseColor(liveText)
	dead, deadErr := render.ParseColor(deadText)
	if err := cmp.Or(liveErr, deadErr); err != nil {
		return err
	}
	m.live, m.dead = live, dead
	if live == dead {
		m.showMessage("Live and dead cells now have the same colour")
	}
	return nil
}
