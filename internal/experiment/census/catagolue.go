package census

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
)

// A cellMap says where a cell's image is.
type cellMap func(x, y int64) (int64, int64)

// Catagolue's mirrors and turns work about the top side and the right side of the 16x16 cells.
func mirrorInTopRow(x, y int64) (int64, int64)      { return x, -y }
func mirrorAboveTop(x, y int64) (int64, int64)      { return x, -1 - y }
func mirrorInRightColumn(x, y int64) (int64, int64) { return 30 - x, y }
func mirrorPastRight(x, y int64) (int64, int64)     { return 31 - x, y }
func mirrorInDiagonal(x, y int64) (int64, int64)    { return 15 - y, 15 - x }
func halfTurnOnCell(x, y int64) (int64, int64)      { return 30 - x, -y }
func halfTurnOnSide(x, y int64) (int64, int64)      { return 31 - x, -y }
func halfTurnOnCorner(x, y int64) (int64, int64)    { return 31 - x, -1 - y }
func quarterTurnOnCell(x, y int64) (int64, int64)   { return 15 - y, x - 15 }
func quarterTurnOnCorner(x, y int64) (int64, int64) { return 15 - y, x - 16 }

// A catagolueShape is one of Catagolue's symmetries, or of its rectangles.
type catagolueShape struct {
	name  string
	width int64     // of the 256 cells that a digest gives
	maps  []cellMap // a soup has all the images of its cells under these

	// With a diagonal mirror, only the cells on and above the diagonal are used as they
	// are. Those on and below it are moved by lowerHalf, or left out if that is nil.
	isHalved  bool
	lowerHalf cellMap
}

var catagolueShapes = []catagolueShape{
	{name: "C1", width: 16},
	{name: "C2_1", width: 16, maps: []cellMap{halfTurnOnCell}},
	{name: "C2_2", width: 16, maps: []cellMap{halfTurnOnSide}},
	{name: "C2_4", width: 16, maps: []cellMap{halfTurnOnCorner}},
	{name: "C4_1", width: 16, maps: []cellMap{quarterTurnOnCell}},
	{name: "C4_4", width: 16, maps: []cellMap{quarterTurnOnCorner}},
	{name: "D2_+1", width: 16, maps: []cellMap{mirrorInTopRow}},
	{name: "D2_+2", width: 16, maps: []cellMap{mirrorAboveTop}},
	{name: "D2_x", width: 16, maps: []cellMap{mirrorInDiagonal}, isHalved: true},
	{name: "D4_+1", width: 16, maps: []cellMap{mirrorInTopRow, mirrorInRightColumn}},
	{name: "D4_+2", width: 16, maps: []cellMap{mirrorInTopRow, mirrorPastRight}},
	{name: "D4_+4", width: 16, maps: []cellMap{mirrorAboveTop, mirrorPastRight}},
	{name: "D4_x1", width: 16, maps: []cellMap{mirrorInDiagonal, halfTurnOnCell}, isHalved: true, lowerHalf: quarterTurnOnCell},
	{name: "D4_x4", width: 16, maps: []cellMap{mirrorInDiagonal, halfTurnOnCorner}, isHalved: true, lowerHalf: quarterTurnOnCorner},
	{name: "D8_1", width: 16, maps: []cellMap{mirrorInDiagonal, quarterTurnOnCell}, isHalved: true},
	{name: "D8_4", width: 16, maps: []cellMap{mirrorInDiagonal, quarterTurnOnCorner}, isHalved: true},
	{name: "8x32", width: 32}, {name: "4x64", width: 64}, {name: "2x128", width: 128}, {name: "1x256", width: 256},
}

// Rectangles returns the shapes that Catagolue has besides the symmetries.
func Rectangles() (names []string) {
	for _, s := range catagolueShapes[len(symmetries):] {
		names = append(names, s.name)
	}
	return names
}

// maxInflations limits the i's before a name, each of which makes every cell a 2x2 block.
const maxInflations = 4

// catagolueLayout returns the usual spelling of a shape's name, and its layout for the seeds with a root.
func catagolueLayout(name, root string) (string, soupLayout, error) {
	bare := strings.TrimLeft(name, "i")
	inflations := len(name) - len(bare)
	// G and H name the same soups as C and D, searched on a GPU.
	bare = strings.NewReplacer("G", "C", "H", "D").Replace(strings.ToUpper(bare))
	for _, s := range catagolueShapes {
		if isCalled(s.name, bare) && inflations <= maxInflations {
			return name[:inflations] + s.name, s.layout(root).inflated(1 << inflations), nil
		}
	}
	return "", nil, fmt.Errorf("the symmetry must be one of %s, with up to %d i's before it to inflate the soup",
		strings.Join(slices.Concat(Symmetries(), Rectangles()), ", "), maxInflations)
}

// layout lists a cell once for each bit that can make it live.
func (s catagolueShape) layout(root string) (layout soupLayout) {
	for i := range int64(soupSide * soupSide) {
		x, y := i%s.width, i/s.width
		bit := uint8(i ^ (s.width - 8)) // a row's bytes are big-endian, and its lowest bit is leftmost
		var starts []grid.Point
		switch {
		case s.name == "C2_2" && !strings.HasPrefix(root, "l_"): // the roots of apgluxe 4 are the exception
			starts = append(starts, cellMap(mirrorInDiagonal).apply(grid.Point{X: x, Y: y}))
		case !s.isHalved || x+y < soupSide:
			starts = append(starts, grid.Point{X: x, Y: y})
		}
		if s.lowerHalf != nil && x+y >= soupSide-1 {
			starts = append(starts, s.lowerHalf.apply(grid.Point{X: x, Y: y}))
		}
		for _, at := range withImages(starts, s.maps) {
			layout = append(layout, soupCell{at, bit})
		}
	}
	return layout
}

func (m cellMap) apply(p grid.Point) grid.Point {
	p.X, p.Y = m(p.X, p.Y)
	return p
}

// withImages adds to some cells their images under the group that some maps generate.
func withImages(cells []grid.Point, maps []cellMap) []grid.Point {
	for i := 0; i < len(cells); i++ {
		for _, m := range maps {
			if image := m.apply(cells[i]); !slices.Contains(cells, image) {
				cells = append(cells, image)
			}
		}
	}
	return cells
}

// inflated returns the layout, sorted, in which each cell has become a square with a side.
func (l soupLayout) inflated(side int64) (larger soupLayout) {
	for _, cell := range l {
		for i := range side * side {
			larger = append(larger, soupCell{geometry.Plus(geometry.Times(cell.at, side), grid.Point{X: i % side, Y: i / side}), cell.bit})
		}
	}
	return larger.sorted()
}

// withGrowthCodes gives the outcome of a soup that grows at a rate its objects as Catagolue counts them: a yl code
// for each part that grows, and all else as it stands. It gives none unless those parts account for all the growth.
func (w *worker) withGrowthCodes(ctx context.Context, end *outcome, cells objects.Frame, rate float64) (*outcome, error) {
	for _, window := range []int64{128, 512} {
		found, err := w.classifier.SeparateFrame(ctx, cells, window)
		if err != nil {
			return nil, err
		}
		var codes []string
		explained := 0.0
		for _, part := range found.ActiveGroups {
			growth, err := w.classifier.Growth(ctx, part, objects.MaxGrowthPeriod, w.maxMemory)
			if err != nil {
				return nil, err
			} else if growth.Code == "" {
				break
			}
			codes = append(codes, growth.Code)
			explained += growth.Rate
		}
		if len(codes) == len(found.ActiveGroups) && math.Abs(explained/rate-1) < 1e-6 {
			end.objects, end.growthCodes = found.Objects, codes
			break
		}
	}
	return end, nil
}
