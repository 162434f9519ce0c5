package render

import (
	"slices"

	"lifelab.example/life/pattern"
)

// A Sketch is a thumbnail for a web page: an SVG path, and the size of its view box.
type Sketch struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Path   string `json:"path"`
}

// NewSketch outlines the cells that are not in state 0.
func NewSketch(cells pattern.Cells) Sketch {
	f := NewFrame(cells.Bounds(), nil, Style{CellSize: gapsFrom + 2, MaxSide: 320})
	pixels := cells.Draw(f.view)
	for i, state := range pixels {
		pixels[i] = min(state, 1)
	}
	width, height := f.Size()
	return Sketch{width, height, string(slices.Concat(f.outlines(pixels)...))}
}
