package render

import (
	"fmt"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/pattern"
)

// Slices draws a box of three dimensions as [Text] does, a slice at a time. Each has its z above it,
// and as many stand side by side as fit in so many columns. It returns nil if that takes more than so many rows.
func Slices(cells pattern.Cells, box grid.Box3D, columns, rows int64) (lines []string) {
	const gap = "  "
	title := func(z int64) string { return fmt.Sprint("z=", z) }
	width := max(box.Width, int64(len(title(box.Z))), int64(len(title(box.Z+box.Depth-1))))
	across := (columns + int64(len(gap))) / (width + int64(len(gap)))
	if box.Depth == 0 || across == 0 || (box.Depth+across-1)/across*(box.Height+2)-1 > rows {
		return nil
	}
	for i := range box.Depth {
		if i%across == 0 {
			lines = append(lines, make([]string, box.Height+2)...)
		}
		band := lines[int64(len(lines))-box.Height-1:]
		for y, text := range append([]string{title(box.Z + i)}, Text(cells.Slice(box.Z+i), box.Face(), 2)...) {
			band[y] += fmt.Sprintf("%-*s%s", width, text, gap)
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines[1:]
}
