package search

import (
	"math"

	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
)

// SideBySide lays small finds out in the rows of a roughly square table, at least gap cells apart.
func SideBySide(finds []pattern.Cells, gap int64) pattern.Cells {
	width, height := gap, gap
	for _, cells := range finds {
		if b := cells.Bounds(); !b.Empty() {
			width, height = max(width, b.Width.Int64()+gap), max(height, b.Height.Int64()+gap)
		}
	}
	columns := int64(math.Ceil(math.Sqrt(float64(len(finds)) * float64(height) / float64(width))))
	var table pattern.Builder
	for i, cells := range finds {
		for _, at := range geometry.List(cells).AtOrigin() {
			table.Set(int64(i)%columns*width+at.X, int64(i)/columns*height+at.Y, 1)
		}
	}
	return table.Cells()
}

// Gallery returns the still lifes of the given apgcodes side by side, too far apart for any cell to see two of them.
func Gallery(codes []string) (pattern.Cells, error) {
	const gap = 3
	all := make([]pattern.Cells, len(codes))
	for i, code := range codes {
		p, err := pattern.Parse(code)
		if err != nil {
			return pattern.Cells{}, err
		}
		all[i] = p.Cells
	}
	return SideBySide(all, gap), nil
}
