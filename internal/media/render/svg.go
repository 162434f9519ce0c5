package render

import (
	"bufio"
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
	fmt.Fprintf(out, `<rect width="%d" height="%d" fill="%s"/>`+"\n", width, height, Hex(f.palette[0]))
	for state, outline := range f.outlines(p.Cells.Draw(f.view)) {
		if len(outline) > 0 {
			fmt.Fprintf(out, `<path fill="%s" d="%s"/>`+"\n", Hex(f.palette[state]), outline)
		}
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

// outlines returns, for each state, the path of its cells: a rectangle for each
// run, or for each cell where there are gaps between them.
func (f Frame) outlines(pixels []uint8) [][]byte {
	paths := make([][]byte, len(f.palette))
	for y, row := range slices.Collect(slices.Chunk(pixels, f.view.Width)) {
		for x, end := 0, 0; x < len(row); x = end {
			end = x + 1
			for f.gap == 0 && end < len(row) && row[end] == row[x] {
				end++
			}
			if state := row[x]; state != 0 {
				paths[state] = fmt.Appendf(paths[state], "M%d %dh%dv%dh-%[3]dz", x*f.cellSize, y*f.cellSize, (end-x)*f.cellSize-f.gap, f.cellSize-f.gap)
			}
		}
	}
	return paths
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
	return Sketch{width, height, string(slices.Concat(f.outlines(pixels)...))}
}

// Hex writes a colour as #rrggbb.
func Hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
