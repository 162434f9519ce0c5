package render

import (
	"encoding/base64"
	"fmt"
	"image/png"
	"io"
	"math/big"
	"slices"

	"lifelab.example/life/pattern"
)

// maxSVGCubes is the most that a browser draws quickly as shapes. More go in the SVG as a PNG.
const maxSVGCubes = 50_000

// A cubeList keeps all the cubes that it is given.
type cubeList []listedCube

type listedCube struct {
	corner spot
	shade  uint8
}

func (l *cubeList) paint(corner spot, shade uint8) { *l = append(*l, listedCube{corner, shade}) }
func (*cubeList) hides(_, _ spot) bool             { return false }

// writeSVG writes the elements that show the cells. The writer must keep its first error.
func (s *Solid) writeSVG(w io.Writer, cells pattern.Cells) {
	if cells.Population().Cmp(big.NewInt(maxSVGCubes)) > 0 {
		fmt.Fprintf(w, `<image width="%d" height="%d" href="data:image/png;base64,`, s.size.X, s.size.Y)
		text := base64.NewEncoder(base64.StdEncoding, w)
		_ = png.Encode(text, s.Image(cells))
		_ = text.Close()
		fmt.Fprintln(w, `"/>`)
		return
	}
	palette := s.palette()
	writeLines := func(behind bool) {
		for _, l := range s.lines() {
			if l.isBehind == behind {
				fmt.Fprintf(w, `<path stroke="%s" d="M%.2f %.2fL%.2f %.2f"/>`+"\n", Hex(palette[l.index]), l.from.x, l.from.y, l.to.x, l.to.y)
			}
		}
	}
	fmt.Fprintln(w, `<g shape-rendering="auto" stroke-linejoin="round">`)
	writeLines(true)
	isDefined := map[uint8]bool{}
	var cubes cubeList
	s.eachCube(cells, &cubes)
	for _, cube := range slices.Backward(cubes) {
		corner, shade := cube.corner, cube.shade
		if !isDefined[shade] {
			isDefined[shade] = true
			fmt.Fprintf(w, `<defs><g id="c%d" stroke="%s" stroke-width="%.2f">`, shade, Hex(palette[shade+lineShade]), min(s.scale/defaultCell, 1))
			for axis := range lineShade {
				fmt.Fprintf(w, `<path fill="%s" d="%s"/>`, Hex(palette[int(shade)+axis]), s.facePath(axis))
			}
			fmt.Fprintln(w, "</g></defs>")
		}
		fmt.Fprintf(w, `<use href="#c%d" x="%.2f" y="%.2f"/>`+"\n", shade, corner.x, corner.y)
	}
	writeLines(false)
	fmt.Fprintln(w, "</g>")
}

// facePath outlines the nearer of a cube's two faces across an axis, counting from the cube's lowest corner.
func (s *Solid) facePath(axis int) string {
	side := func(axis int) spot { return spot{s.scale * s.right[axis%3], s.scale * s.down[axis%3]} }
	var start spot
	if s.away[axis] < 0 {
		start = side(axis)
	}
	first, second := side(axis+1), side(axis+2)
	return fmt.Sprintf("M%.2f %.2fl%.2f %.2f %.2f %.2f %.2f %.2fz", start.x, start.y, first.x, first.y, second.x, second.y, -first.x, -first.y)
}
