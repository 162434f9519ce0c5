package figures

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"

	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"
)

// The measures of a picture, in pixels. The key is under the cells.
const (
	margin      = 16
	keyLine     = 22
	swatchSide  = 14
	letterWidth = 8
)

// layout returns the side of a cell and the size of the whole picture.
func (m *PeriodMap) layout() (cellSize int, size image.Point) {
	const usualSide, maxCellSize = 1024, 16
	cellSize = max(1, min(maxCellSize, usualSide/max(m.Width, m.Height)))
	width := m.Width * cellSize
	for _, l := range m.Layers {
		width = max(width, keyLine+letterWidth*len(l.Label))
	}
	return cellSize, image.Pt(width+2*margin, m.Height*cellSize+keyLine*len(m.Layers)+3*margin)
}

// swatch returns the corner of the square that shows a layer's colour in the key.
func (m *PeriodMap) swatch(layer, cellSize int) image.Point {
	return image.Pt(margin, 2*margin+m.Height*cellSize+layer*keyLine)
}

// SVG writes the map with its key.
func (m *PeriodMap) SVG(w io.Writer) error {
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	cellSize, size := m.layout()
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="monospace" font-size="13">`+"\n", size.X, size.Y)
	fmt.Fprintln(out, `<rect width="100%" height="100%" fill="white"/>`)
	for i, l := range m.Layers {
		at := m.swatch(i, cellSize)
		fmt.Fprintf(out, `<path fill="%s" transform="translate(%d %[2]d) scale(%d)" d="%s"/>`+"\n", l.Color, margin, cellSize, l.Path)
		fmt.Fprintf(out, `<rect fill="%s" x="%d" y="%d" width="%d" height="%[4]d"/>`+"\n", l.Color, at.X, at.Y, swatchSide)
		fmt.Fprintf(out, `<text x="%d" y="%d">%s</text>`+"\n", at.X+keyLine, at.Y+swatchSide-2, l.Label)
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

// PNG writes the map with its key.
func (m *PeriodMap) PNG(w io.Writer) error {
	const minGappedCell = 6
	cellSize, size := m.layout()
	picture := image.NewRGBA(image.Rectangle{Max: size})
	fill := func(corner, size image.Point, c color.Color) {
		draw.Draw(picture, image.Rectangle{Min: corner, Max: corner.Add(size)}, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(image.Point{}, size, color.White)
	side := cellSize - min(cellSize/minGappedCell, 1)
	for i, l := range m.Layers {
		for _, at := range l.Cells {
			fill(at.Mul(cellSize).Add(image.Pt(margin, margin)), image.Pt(side, side), l.RGBA)
		}
		at := m.swatch(i, cellSize)
		fill(at, image.Pt(swatchSide, swatchSide), l.RGBA)
		pen := font.Drawer{Dst: picture, Src: image.Black, Face: inconsolata.Regular8x16, Dot: fixed.P(at.X+keyLine, at.Y+swatchSide-2)}
		pen.DrawString(l.Label)
	}
	return png.Encode(w, picture)
}
