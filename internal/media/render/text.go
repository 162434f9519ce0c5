package render

import (
	"lifelab.example/life/grid"
	"lifelab.example/life/pattern"
)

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
