// Package render makes pictures of patterns: PNG, SVG, animated GIF and text.
package render

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"math"
	"math/big"
	"time"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A Style says how a picture looks.
type Style struct {
	// CellSize is the side of a cell in pixels; 0 means whatever suits the pattern.
	CellSize int
	// MaxSide is the longest side of the picture. Cells shrink, and then share pixels, to fit.
	MaxSide int
	// Live and Dead, if not nil, replace the colours of states 1 and 0.
	Live, Dead *color.RGBA
	// Angle is that from which three dimensions are seen; nil means UsualAngle.
	Angle *Angle
}

const (
	defaultCell   = 16 // the side of a cell in pixels, if the style gives none
	minGappedCell = 6  // cells this large or larger are drawn with a line between them
)

// A Frame is the part of the plane that a picture shows, and how large.
type Frame struct {
	view     grid.Viewport
	cellSize int // the side, in picture pixels, of each pixel of the view
	gap      int // how many pixels of that side are left in the dead colour
	palette  color.Palette
	arrows   []Arrow
	solid    *Solid // stands in for the view, in three dimensions

	tiling        *Tiling // nil for squares
	firstPointsUp bool    // the view's top-left cell is a triangle that does
}

// NewFrame frames a box of cells, or the whole board if the rule has a bounded one. Under a rule
// of one dimension the box keeps its rows, which are generations.
func NewFrame(box grid.Box, r *rule.Rule, style Style) Frame {
	l, g := law.Of(r), r.Grid()
	if g.Depth() > 0 {
		solid := fittedSolid(g.Box3D(), style)
		return Frame{cellSize: int(solid.scale), palette: solid.palette(), solid: solid}
	}
	f := Frame{palette: Palette(r, style), arrows: Arrows(r), tiling: TilingOf(l)}
	if box.Empty() {
		box = grid.NewBox(0, 0, 1, 1)
	}
	margin := int64(1)
	if g.Bounded() && f.tiling == nil { // other shapes reach past their squares
		margin = 0
	}
	if board := g.Box(); g.Bounded() && l.IsLine() {
		box.X, box.Width = board.X, board.Width
	} else if g.Bounded() {
		box = board
	}
	view := &f.view
	pixels := func(cells *big.Int) int { // for a side of so many cells at the view's scale, with the margins
		n := new(big.Int).Sub(cells, big.NewInt(1))
		return int(n.Rsh(n, view.Scale).Int64() + 1 + 2*margin)
	}
	longest := func() float64 {
		width, height := f.tiling.ShownSize(pixels(box.Width), pixels(box.Height))
		return max(width, height)
	}
	const maxBits = 30 // of a side's pixels: more than any picture has
	view.Scale = uint(max(0, box.Width.BitLen()-maxBits, box.Height.BitLen()-maxBits))
	for longest() > float64(style.MaxSide) && max(pixels(box.Width), pixels(box.Height)) > 3 {
		view.Scale++
	}
	border := new(big.Int).Lsh(big.NewInt(margin), view.Scale)
	view.X, view.Y = new(big.Int).Sub(box.X, border), new(big.Int).Sub(box.Y, border)
	view.Width, view.Height = pixels(box.Width), pixels(box.Height)
	f.cellSize = max(1, min(cmp.Or(style.CellSize, defaultCell), int(float64(style.MaxSide)/longest())))
	f.gap = min(f.cellSize/minGappedCell, 1)
	f.firstPointsUp = l.PointsUp(g, int64(view.X.Bit(0)), int64(view.Y.Bit(0)))
	return f
}

// Size returns the picture's width and height in pixels.
func (f Frame) Size() (width, height int) {
	if f.solid != nil {
		return f.solid.size.X, f.solid.size.Y
	}
	across, down := f.tiling.ShownSize(f.view.Width*f.cellSize, f.view.Height*f.cellSize)
	return int(math.Round(across)), int(math.Round(down))
}

// CellSize returns the side of a cell in pixels, or 0 if several cells share a pixel.
func (f Frame) CellSize() int {
	if f.view.Scale > 0 {
		return 0
	}
	return f.cellSize
}

// Image draws the cells, with each state as its own index in the palette.
func (f Frame) Image(cells pattern.Cells) *image.Paletted {
	if f.solid != nil {
		return f.solid.Image(cells)
	}
	width, height := f.Size()
	picture := image.NewPaletted(image.Rect(0, 0, width, height), f.palette)
	if f.tiling != nil {
		f.drawTiled(picture, cells.Draw(f.view))
		return picture
	}
	for i, state := range cells.Draw(f.view) {
		if state == 0 {
			continue
		}
		corner := picture.PixOffset(i%f.view.Width*f.cellSize, i/f.view.Width*f.cellSize)
		if arrow, ok := f.arrowOf(state); ok {
			arrow.draw(picture, corner, f.cellSize-f.gap, state)
			continue
		}
		for y := range f.cellSize - f.gap {
			for x := range f.cellSize - f.gap {
				picture.Pix[corner+y*picture.Stride+x] = state
			}
		}
	}
	return picture
}

// PNG writes a picture of a pattern.
func (f Frame) PNG(w io.Writer, p *pattern.Pattern) error { return png.Encode(w, f.Image(p.Cells)) }

// A Film collects the frames of an animated GIF. Each takes a byte a pixel until it is written.
type Film struct {
	Frame
	FrameTime time.Duration
	images    gif.GIF
}

const (
	gifTick = 10 * time.Millisecond // the unit of a GIF's delays
	// MinFrameTime is the shortest that browsers keep to. They show a shorter frame for a tenth of a second.
	MinFrameTime = 2 * gifTick
)

// NearestFrameTime returns the time, of those that a GIF holds and browsers keep to, that is nearest to the one wanted.
func NearestFrameTime(wanted time.Duration) time.Duration {
	return max(MinFrameTime, wanted.Round(gifTick))
}

// Add draws the cells as the next frame.
func (f *Film) Add(cells pattern.Cells) {
	f.images.Image = append(f.images.Image, f.Image(cells))
	f.images.Delay = append(f.images.Delay, int(NearestFrameTime(f.FrameTime)/gifTick))
}

// GIF writes a still picture of a pattern.
func (f Frame) GIF(w io.Writer, p *pattern.Pattern) error {
	film := Film{Frame: f}
	film.Add(p.Cells)
	return film.Write(w)
}

// Write writes the frames, to be played in a loop.
func (f *Film) Write(w io.Writer) error { return gif.EncodeAll(w, &f.images) }

// Text draws a small box of cells with a character for each. Two states are "." and
// "O"; more are "A" to "X" as in RLE, and "#" past those.
func Text(cells pattern.Cells, box grid.Box, states int) (rows []string) {
	marks := ".ABCDEFGHIJKLMNOPQRSTUVWX#"
	if states == 2 {
		marks = ".O"
	}
	width := int(box.Width.Int64())
	pixels := cells.Draw(grid.Viewport{X: box.X, Y: box.Y, Width: width, Height: int(box.Height.Int64())})
	for i, state := range pixels {
		pixels[i] = marks[min(int(state), len(marks)-1)]
	}
	for ; len(pixels) > 0; pixels = pixels[width:] {
		rows = append(rows, string(pixels[:width]))
	}
	return rows
}
