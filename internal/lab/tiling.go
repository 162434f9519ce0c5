package lab

import (
	"image"
	"math"
	"math/big"

	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/law"
)

// A view lays every cell on a square. For hexagons and triangles the squares are then stretched and
// slanted, about the screen's top-left corner. This file goes between their pixels and those of the screen.

// A shape is how a view draws the cells of a rule.
type shape struct {
	Tiling         *render.Tiling // nil for squares
	originPointsUp bool           // the cell (0, 0) is a triangle that does
	isDiagram      bool           // the board is one row, with earlier generations above it
}

// A terminal cannot stretch its characters, so it only shifts each row of hexagons by half a cell.
var coarseTilings = map[law.Tiling]*render.Tiling{
	law.Hexagons:  {Across: 1, Slant: -0.5, Down: 1, Shape: law.Hexagons},
	law.Triangles: {Across: 1, Down: 1, Shape: law.Triangles},
}

// shape returns that of the board on the present screen.
func (m *model) shape() shape {
	l, g := law.Of(m.board().Rule), m.board().Rule.Grid()
	s := shape{isDiagram: l.IsLine()}
	switch {
	case !m.camera.Tiled:
	case m.camera.Coarse:
		s.Tiling = coarseTilings[l.Tiling]
	default:
		s.Tiling = render.TilingOf(l)
	}
	s.originPointsUp = s.Tiling != nil && l.PointsUp(g, 0, 0)
	return s
}

// suitView fits the view if the board has come to have another shape.
func (m *model) suitView() {
	if m.camera.shape != m.shape() {
		m.fit()
	}
}

// Unshown returns the pixel among the squares that a pixel of the screen shows.
func (v View) Unshown(pixel image.Point) image.Point {
	x, y := v.unshown(pixel)
	return image.Pt(int(math.Floor(x)), int(math.Floor(y)))
}

// unshown is Unshown for the very middle of the pixel.
func (v View) unshown(pixel image.Point) (x, y float64) {
	x, y = float64(pixel.X)+0.5, float64(pixel.Y)+0.5
	switch {
	case v.Tiling == nil:
		return x, y
	case v.Coarse:
		const characterHeight = 4
		rowHeight := float64(max(v.CellSize, characterHeight))
		return x - v.Tiling.Slant*rowHeight*math.Floor(y/rowHeight), y
	}
	return v.Tiling.Unshow(x, y)
}

// shown returns where on the screen a pixel among the squares is.
func (v View) shown(pixel image.Point) image.Point {
	if v.Tiling == nil {
		return pixel
	}
	x, y := v.Tiling.Show(float64(pixel.X), float64(pixel.Y))
	return image.Pt(int(math.Round(x)), int(math.Round(y)))
}

// shownRect returns the screen's box round a rectangle of the squares' pixels.
func (v View) shownRect(r image.Rectangle) image.Rectangle {
	bottomLeft, topRight := v.shown(image.Pt(r.Min.X, r.Max.Y)), v.shown(image.Pt(r.Max.X, r.Min.Y))
	return image.Rect(bottomLeft.X, topRight.Y, topRight.X, bottomLeft.Y)
}

// covered returns the squares' pixels that may show on the screen.
func (v View) covered() image.Rectangle {
	if v.Tiling == nil {
		return v.Rectangle()
	}
	return image.Rectangle{Max: v.Unshown(image.Pt(v.Width, v.Height))}.Inset(-v.CellSize)
}

// cellAt returns the cell at a pixel of the screen or, zoomed out, the top-left cell of the square there.
func (v View) cellAt(pixel image.Point) position {
	at := v.Unshown(pixel)
	cell := v.cellIn(at)
	if v.Tiling == nil || v.Coarse || v.CellSize < render.MinShapedCell {
		return cell
	}
	x, y := v.unshown(pixel)
	corner, _ := v.pixelOf(cell).minus(v.corner).point()
	side := float64(v.CellSize)
	step, _ := v.Tiling.Locate((x-float64(corner.X))/side, (y-float64(corner.Y))/side, v.PointsUp(at))
	return cell.plusPixels(step)
}

// parityAt returns the lowest bits of the position of the cell at a pixel among the squares.
func (v View) parityAt(pixel image.Point) (x, y uint) {
	cell := v.cellIn(pixel)
	return cell.X.Bit(0), cell.Y.Bit(0)
}

// PointsUp reports whether the triangle at a pixel among the squares points up.
func (v View) PointsUp(pixel image.Point) bool {
	x, y := v.parityAt(pixel)
	return (x != y) != v.originPointsUp
}

// pixelBeside returns the pixel of the screen that is so many cells from another.
func (v View) pixelBeside(pixel, cells image.Point) image.Point {
	if v.Tiling == nil || v.Scale > 0 {
		return pixel.Add(cells.Mul(v.CellSize))
	}
	square := v.RectOf(v.cellAt(pixel).plusPixels(cells).box())
	return v.shown(square.Min.Add(square.Size().Div(2)))
}

// Blocks returns the pixels of one of the 2x2 blocks that a Margolus rule replaces next. It is
// empty under any other rule, from afar, and on a board that is running, where the blocks would flicker.
func (f *Frame) Blocks() image.Rectangle {
	if _, isMargolus := law.Of(f.Board.Rule).Kind.(*law.Margolus); !isMargolus || f.Running || f.View.Scale > 0 {
		return image.Rectangle{}
	}
	two := big.NewInt(2)
	return f.View.RectOf(boxAt(snapped(f.View.cellIn(image.Point{}), f.Board), position{two, two}))
}
