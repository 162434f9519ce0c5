package pattern

import "lifelab.example/life/grid"

// A canvas is the rectangle in which a picture, a grid or an image was drawn, dead cells
// included. Its corner is the cell that was read as (0, 0). The zero canvas is none.
type canvas struct {
	width, height int64
	// Where dead cells are spaces, the indentation and the blank lines round the rows may be more of them.
	indent, above, below int64
	isBlank              bool // dead cells are spaces
	isOneColumn          bool // and the marks are all in one column, so they do not show the spacing
	trimmed              bool // the rows are taken to have lost their trailing spaces, if they are too short
}

// offsetOn returns where the canvas's corner lies on a board, if it is exactly as large as that.
func (c canvas) offsetOn(board grid.Grid) (dx, dy int64, fits bool) {
	width, height := board.Size()
	switch {
	case !board.Bounded() || c.height == 0:
		return 0, 0, false
	case c.width == width:
	case c.isOneColumn && (c.indent+c.width+1)/2 == width: // there are two characters to a cell after all
		dx = c.indent / 2
	case c.indent+c.width == width || c.trimmed && c.indent+c.width < width:
		dx = c.indent
	default:
		return 0, 0, false
	}
	// The blank lines that make up the height must be the only ones that could.
	spare := height - c.height
	dy = min(spare, c.above)
	return dx, dy, spare >= 0 && dy == max(spare-c.below, 0)
}

func boardBox(board grid.Grid) grid.Box {
	width, height := board.Size()
	return grid.NewBox(board.Corner().X, board.Corner().Y, width, height)
}

// noteCanvas gives the pattern its canvas, once the cells have been placed on a board that it does not fill.
// It warns if they have been centred, and only spaces that an editor would drop say that it does not.
func (d *draft) noteCanvas(board grid.Grid) {
	c := d.canvas
	if c.height == 0 || d.tree.Empty() {
		return
	}
	before, after := d.tree.Bounds(), d.pattern.Cells.Bounds()
	box := grid.NewBox(-c.indent, -c.above, c.indent+c.width, c.above+c.height+c.below)
	box.X.Add(box.X, after.X).Sub(box.X, before.X)
	box.Y.Add(box.Y, after.Y).Sub(box.Y, before.Y)
	d.pattern.Canvas = box
	c.trimmed = c.isBlank
	if c.isOneColumn {
		c.indent /= 2
	}
	_, height := board.Size()
	if _, _, mayFill := c.offsetOn(board); d.originX == nil && (mayFill || d.canvas.trimmed && board.Bounded() && c.height < height) {
		d.warn(place{}, "the picture may be the whole board without some of its spaces or empty rows, but it has been centred; draw dead cells with dots to keep its place")
	}
}
