package render

import (
	"fmt"
	"image"
	"io"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// minArrowCell is the side of the smallest cell in which an arrow can be made out.
const minArrowCell = 6

// An Arrow is the step, as x and y, to the neighbour that a state points at. It is zero for a state that is no arrow.
type Arrow [2]int

// Arrows returns the arrow of each of a rule's states, or nil if it has none.
func Arrows(r *rule.Rule) (arrows []Arrow) {
	if l := law.Of(r); l.HasArrows() {
		for _, s := range l.Legend {
			arrows = append(arrows, Arrow{int(s.Points.X), int(s.Points.Y)})
		}
	}
	return arrows
}

// arrowOf returns the arrow that a state is drawn as, if it is one and the cells are large enough.
func (f Frame) arrowOf(state uint8) (arrow Arrow, ok bool) {
	if f.CellSize() >= minArrowCell && int(state) < len(f.arrows) {
		arrow = f.arrows[state]
	}
	return arrow, arrow != Arrow{}
}

// covers reports whether the arrow, in a square of a side, covers a pixel.
// Its head is the front half of a diamond, and its shaft is a third of the square wide.
func (a Arrow) covers(x, y, side int) bool {
	dx, dy := 2*x+1-side, 2*y+1-side // in half pixels, from the middle
	along, across := dx*a[0]+dy*a[1], dx*a[1]+dy*a[0]
	across = max(across, -across)
	if along < 0 {
		return 3*across <= side
	}
	return along+across <= side
}

// draw draws the arrow in the square that has a top-left pixel and a side.
func (a Arrow) draw(picture *image.Paletted, corner, side int, state uint8) {
	for y := range side {
		for x := range side {
			if a.covers(x, y, side) {
				picture.Pix[corner+y*picture.Stride+x] = state
			}
		}
	}
}

// writeOutline writes the arrow's SVG path, in the square that has a top-left pixel and a side.
func (a Arrow) writeOutline(w io.Writer, left, top, side int) {
	fmt.Fprint(w, "M")
	// The corners are along and across it, in sixths of the side from the middle.
	for _, c := range [][2]int{{-3, -1}, {0, -1}, {0, -3}, {3, 0}, {0, 3}, {0, 1}, {-3, 1}} {
		x, y := 3+c[0]*a[0]+c[1]*a[1], 3+c[0]*a[1]+c[1]*a[0]
		fmt.Fprintf(w, " %.1f %.1f", float64(left)+float64(x*side)/6, float64(top)+float64(y*side)/6)
	}
	fmt.Fprint(w, "z")
}
