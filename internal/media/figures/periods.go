package figures

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/geometry"
)

// A PeriodMap is an oscillator's active cells, in a layer for each period that some of them have.
type PeriodMap struct {
	Width  int           `json:"width"` // in cells
	Height int           `json:"height"`
	Layers []PeriodLayer `json:"layers"` // the longest period first
}

// A PeriodLayer is the cells that have one period.
type PeriodLayer struct {
	Label string `json:"label"`
	Color string `json:"color"`
	Path  string `json:"path"` // of an SVG, with a cell as its unit

	RGBA  color.RGBA    `json:"-"`
	Cells []image.Point `json:"-"`
}

// The stator is grey. The others show on white and on black, and the first seven can be told apart by most people who are colour-blind.
var (
	statorColor = color.RGBA{0x8a, 0x8f, 0x98, 0xff}
	rotorColors = []color.RGBA{
		{0xd5, 0x5e, 0x00, 0xff}, {0x00, 0x72, 0xb2, 0xff}, {0x00, 0x9e, 0x73, 0xff}, {0xe6, 0x9f, 0x00, 0xff},
		{0xcc, 0x79, 0xa7, 0xff}, {0x56, 0xb4, 0xe9, 0xff}, {0xd8, 0xcc, 0x30, 0xff}, {0x7b, 0x3f, 0xc4, 0xff},
		{0x8c, 0x56, 0x2b, 0xff}, {0x7c, 0xc0, 0x3a, 0xff}, {0xc4, 0x1e, 0x5a, 0xff}, {0x1d, 0x6b, 0x6b, 0xff},
	}
)

// MaxMapSide is the longest side of a map, in cells.
const MaxMapSide = 4096

// NewPeriodMap returns an oscillator's map. It is nil for any other verdict, and for one that is wider than MaxMapSide.
func NewPeriodMap(v identify.Verdict) *PeriodMap {
	if v.Figures == nil || len(v.Figures.CellPeriods) == 0 {
		return nil
	}
	periods := v.Figures.CellPeriods
	cells := geometry.Sorted(slices.Collect(maps.Keys(periods)))
	first, last := cells.Corners()
	size := geometry.Plus(geometry.Minus(last, first), grid.Point{X: 1, Y: 1})
	if geometry.Distance(size) > MaxMapSide {
		return nil
	}
	byPeriod := map[int64][]image.Point{}
	for _, at := range cells {
		byPeriod[periods[at]] = append(byPeriod[periods[at]], image.Pt(int(at.X-first.X), int(at.Y-first.Y)))
	}
	m := &PeriodMap{Width: int(size.X), Height: int(size.Y)}
	for _, period := range slices.Backward(slices.Sorted(maps.Keys(byPeriod))) {
		name, c := fmt.Sprint("period ", period), rotorColors[len(m.Layers)%len(rotorColors)]
		if period == 1 {
			name, c = "stator", statorColor
		}
		m.Layers = append(m.Layers, newLayer(name, c, byPeriod[period]))
	}
	return m
}

func newLayer(name string, c color.RGBA, cells []image.Point) PeriodLayer {
	var path strings.Builder
	for _, at := range cells {
		fmt.Fprintf(&path, "M%d %dh.9v.9h-.9z", at.X, at.Y)
	}
	label := name + ": " + notation.Counted(int64(len(cells)), "cell")
	return PeriodLayer{Label: label, Color: render.Hex(c), Path: path.String(), RGBA: c, Cells: cells}
}
