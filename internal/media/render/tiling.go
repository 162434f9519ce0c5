package render

import (
	"fmt"
	"image"
	"io"
	"math"

	"lifelab.example/life/internal/model/law"
)

// A Tiling draws cells as regular hexagons or triangles. They are laid out on the usual
// squares, one to each, and then the whole plane is stretched and slanted.
type Tiling struct {
	// A point (x, y) among the squares is shown at (Across*x + Slant*y, Down*y). No square shrinks.
	Across float64 `json:"across"`
	Slant  float64 `json:"slant"`
	Down   float64 `json:"down"`
	// Outlines are the corners of a cell, in sides of its square from that one's top left.
	// The first is for triangles that point down, and the second for those that point up.
	Outlines [2][][2]float64 `json:"outlines"`
	Shape    law.Tiling      `json:"-"`
}

const root3 = 1.7320508075688772

var (
	hexagon  = [][2]float64{{7. / 6, 5. / 6}, {5. / 6, 7. / 6}, {1. / 6, 5. / 6}, {-1. / 6, 1. / 6}, {1. / 6, -1. / 6}, {5. / 6, 1. / 6}}
	hexagons = Tiling{2 / root3, -1 / root3, 1, [2][][2]float64{hexagon, hexagon}, law.Hexagons}

	triangles = Tiling{1, 0, root3, [2][][2]float64{{{-0.5, 0}, {1.5, 0}, {0.5, 1}}, {{0.5, 0}, {1.5, 1}, {-0.5, 1}}}, law.Triangles}
)

// TilingOf returns the tiling of a law, or nil for squares.
func TilingOf(l *law.Law) *Tiling {
	switch l.Tiling {
	case law.Hexagons:
		return &hexagons
	case law.Triangles:
		return &triangles
	case law.Squares:
	}
	return nil
}

// Show returns where a point among the squares is shown.
func (t *Tiling) Show(x, y float64) (float64, float64) { return t.Across*x + t.Slant*y, t.Down * y }

// Unshow undoes Show.
func (t *Tiling) Unshow(x, y float64) (float64, float64) {
	return (x - t.Slant*y/t.Down) / t.Across, y / t.Down
}

// Locate takes a point in a square, in its sides from its top left, and whether that square's triangle points up. It returns
// the step to the square whose cell covers the point, and how far from that cell's edge the point is shown.
func (t *Tiling) Locate(x, y float64, pointsUp bool) (step image.Point, depth float64) {
	x, y = x-0.5, y-0.5
	if t.Shape == law.Triangles {
		if pointsUp {
			y = -y
		}
		fromSide := 0.5 - y - math.Abs(x)
		if fromSide < 0 { // it is in the next triangle, which points the other way
			step.X, fromSide, y = int(math.Copysign(1, x)), -fromSide, -y
		}
		return step, min(fromSide/2, 0.5+y) * root3
	}
	// Each of these is 1 or -1 on a pair of the hexagon's opposite sides.
	switch east, south := 2*x-y, 2*y-x; {
	case math.Abs(east) > max(1, math.Abs(south)):
		step.X = int(math.Copysign(1, east))
	case math.Abs(south) > 1:
		step.Y = int(math.Copysign(1, south))
	}
	x, y = x-float64(step.X), y-float64(step.Y)
	return step, (1 - max(math.Abs(2*x-y), math.Abs(2*y-x), math.Abs(x+y))) / root3
}

// MinShapedCell is the side of the smallest square whose cell has its true shape. A smaller one is drawn as the square.
const MinShapedCell = 4

// ShownSize returns the size of the box in which so many pixels of squares are shown. A nil tiling is squares.
func (t *Tiling) ShownSize(width, height int) (float64, float64) {
	if t == nil {
		return float64(width), float64(height)
	}
	return t.Across*float64(width) - t.Slant*float64(height), t.Down * float64(height)
}

func (f Frame) isShaped() bool { return f.tiling != nil && f.cellSize >= MinShapedCell }

// pointsUp reports whether a square of the view has a triangle that points up.
func (f Frame) pointsUp(column, row int) bool { return f.firstPointsUp != ((column+row)&1 == 1) }

// leftMargin returns how far right the view's top-left corner is shown, so that a slanted view's bottom-left is in the picture.
func (f Frame) leftMargin() float64 { return -f.tiling.Slant * float64(f.view.Height*f.cellSize) }

// drawTiled gives each pixel the state of the cell that covers its middle.
func (f Frame) drawTiled(picture *image.Paletted, states []uint8) {
	side, margin, squares := float64(f.cellSize), f.leftMargin(), image.Rect(0, 0, f.view.Width, f.view.Height)
	minDepth := float64(f.gap) / 2 / side
	for row := range picture.Rect.Dy() {
		left, y := f.tiling.Unshow((0.5-margin)/side, (float64(row)+0.5)/side)
		for column := range picture.Rect.Dx() {
			x := left + float64(column)/side/f.tiling.Across
			at := image.Pt(int(math.Floor(x)), int(y))
			if f.isShaped() {
				step, depth := f.tiling.Locate(x-float64(at.X), y-float64(at.Y), f.pointsUp(at.X, at.Y))
				if f.gap > 0 && depth < minDepth {
					continue
				}
				at = at.Add(step)
			}
			if at.In(squares) {
				picture.Pix[row*picture.Stride+column] = states[at.Y*f.view.Width+at.X]
			}
		}
	}
}

// pathAttributes returns what an SVG path of the frame's squares needs, to be shown as its tiling is.
func (f Frame) pathAttributes() string {
	if f.tiling == nil {
		return ""
	}
	attributes := fmt.Sprintf(` transform="matrix(%.6f 0 %.6f %.6f %.2f 0)"`, f.tiling.Across, f.tiling.Slant, f.tiling.Down, f.leftMargin())
	if f.gap > 0 {
		attributes += fmt.Sprintf(` stroke="%s" vector-effect="non-scaling-stroke" shape-rendering="auto"`, Hex(f.palette[0]))
	}
	return attributes
}

// writeShape writes the path of one cell of the view.
func (f Frame) writeShape(w io.Writer, column, row int) {
	outline, command := f.tiling.Outlines[0], "M"
	if f.pointsUp(column, row) {
		outline = f.tiling.Outlines[1]
	}
	for _, corner := range outline {
		fmt.Fprintf(w, "%s%.6g %.6g", command, (float64(column)+corner[0])*float64(f.cellSize), (float64(row)+corner[1])*float64(f.cellSize))
		command = " "
	}
	fmt.Fprint(w, "z")
}
