package render

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"slices"
	"strings"

	"lifelab.example/life/pattern"
)

// SVG writes a picture of a pattern, with its name, authors and comments as text.
func (f Frame) SVG(w io.Writer, p *pattern.Pattern) error {
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	width, height := f.Size()
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" shape-rendering="crispEdges">`+"\n", width, height)
	element := func(name, content string) {
		if content != "" {
			fmt.Fprintf(out, "<%s>", name)
			_ = xml.EscapeText(out, []byte(content))
			fmt.Fprintf(out, "</%s>\n", name)
		}
	}
	element("title", p.Name)
	element("desc", strings.Join(slices.Concat(p.Authors, p.Comments), "\n"))
	fmt.Fprintf(out, `<rect width="%d" height="%d" %s/>`+"\n", width, height, fillAttributes(f.palette[0]))
	if f.solid != nil {
		f.solid.writeSVG(out, p.Cells)
		fmt.Fprintln(out, "</svg>")
		return out.Flush()
	}
	pixels := p.Cells.Draw(f.view)
	for state := 1; state < len(f.palette); state++ {
		if bytes.IndexByte(pixels, uint8(state)) >= 0 {
			fmt.Fprintf(out, `<path %s%s d="`, fillAttributes(f.palette[state]), f.pathAttributes())
			f.writeOutline(out, pixels, uint8(state))
			fmt.Fprintln(out, `"/>`)
		}
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

// writeOutline writes the path of the cells in a state: a rectangle for each
// run, or for each cell where there are gaps between them.
func (f Frame) writeOutline(w io.Writer, pixels []uint8, state uint8) {
	for y, row := range slices.Collect(slices.Chunk(pixels, f.view.Width)) {
		for x, end := 0, 0; x < len(row); x = end {
			end = x + 1
			if row[x] != state {
				continue
			}
			if arrow, ok := f.arrowOf(state); ok {
				arrow.writeOutline(w, x*f.cellSize, y*f.cellSize, f.cellSize-f.gap)
				continue
			}
			if f.isShaped() {
				f.writeShape(w, x, y)
				continue
			}
			for f.gap == 0 && end < len(row) && row[end] == state {
				end++
			}
			fmt.Fprintf(w, "M%d %dh%dv%dh-%[3]dz", x*f.cellSize, y*f.cellSize, (end-x)*f.cellSize-f.gap, f.cellSize-f.gap)
		}
	}
}

// A Sketch is a thumbnail for a web page: an SVG path, and the size of its view box.
type Sketch struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Path   string `json:"path"`
}

// NewSketch outlines the cells that are not in state 0.
func NewSketch(cells pattern.Cells) Sketch {
	f := NewFrame(cells.Bounds(), nil, Style{CellSize: minGappedCell + 2, MaxSide: 320})
	pixels := cells.Draw(f.view)
	for i, state := range pixels {
		pixels[i] = min(state, 1)
	}
	width, height := f.Size()
	var path strings.Builder
	f.writeOutline(&path, pixels, 1)
	return Sketch{width, height, path.String()}
}

// fillAttributes returns those that fill a shape with a colour, which may be translucent.
func fillAttributes(c color.Color) string {
	plain := color.NRGBAModel.Convert(c).(color.NRGBA)
	attributes := fmt.Sprintf(`fill="%s"`, Hex(color.RGBA{plain.R, plain.G, plain.B, 0xff}))
	if plain.A < 0xff {
		attributes += fmt.Sprintf(` fill-opacity="%.3g"`, float64(plain.A)/0xff)
	}
	return attributes
}

// Hex writes a colour as #rrggbb.
func Hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
