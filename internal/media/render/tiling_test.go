package render

import (
	"image"
	"math"
	"math/big"
	"strings"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Outlines are for SVG and the page, and Locate for pixels and the pointer. They must be one shape, and a regular one.
func TestOutlinesAreWhatLocateFinds(t *testing.T) {
	for _, tiling := range []*Tiling{&hexagons, &triangles} {
		for way, outline := range tiling.Outlines {
			var middleX, middleY float64
			for _, corner := range outline {
				middleX, middleY = middleX+corner[0]/float64(len(outline)), middleY+corner[1]/float64(len(outline))
			}
			radius := math.Hypot(tiling.Show(outline[0][0]-middleX, outline[0][1]-middleY))
			for _, corner := range outline {
				if got := math.Hypot(tiling.Show(corner[0]-middleX, corner[1]-middleY)); math.Abs(got-radius) > 1e-9 {
					t.Errorf("%s: the corner %v is %v from the middle, and the first %v", tiling.Shape, corner, got, radius)
				}
				for share, isInside := range map[float64]bool{0.98: true, 1.02: false} {
					x, y := middleX+share*(corner[0]-middleX), middleY+share*(corner[1]-middleY)
					square := image.Pt(int(math.Floor(x)), int(math.Floor(y)))
					step, _ := tiling.Locate(x-math.Floor(x), y-math.Floor(y), (way+square.X+square.Y)&1 == 1)
					if (square.Add(step) == image.Point{}) != isInside {
						t.Errorf("%s: %v of the way to %v is in the cell %v", tiling.Shape, share, corner, square.Add(step))
					}
				}
			}
		}
	}
}

func TestATrianglePointsAsItsRuleSays(t *testing.T) {
	for _, text := range []string{"B4/S345L", "B4/S345L:T6,4", "R1,C0,S1,B1,NL:T6,4"} {
		for x := range int64(2) {
			r, cells := rule.MustParse(text), pattern.Cells{}.With(x, 0, 1)
			picture := NewFrame(cells.Bounds(), r, Style{MaxSide: 400}).Image(cells)
			var widths []int
			for y := range picture.Rect.Dy() {
				if live := strings.Count(string(picture.Pix[y*picture.Stride:][:picture.Stride]), "\x01"); live > 0 {
					widths = append(widths, live)
				}
			}
			if got, want := widths[0] < widths[len(widths)-1], law.Of(r).PointsUp(r.Grid(), x, 0); got != want {
				t.Errorf("%s: that (%d, 0) points up is %v, want %v", text, x, got, want)
			}
		}
	}
}

func TestEveryCellShowsWithinTheSideAllowed(t *testing.T) {
	for _, text := range []string{"B2/S34H", "B4/S345L"} {
		for side := 30; side < 200; side += 7 {
			for x := range int64(9) {
				frame := NewFrame(grid.NewBox(0, 0, 9, 9), rule.MustParse(text), Style{MaxSide: side})
				picture := frame.Image(pattern.Cells{}.With(x, x*5%9, 1))
				if size := picture.Rect.Size(); max(size.X, size.Y) > side || !strings.Contains(string(picture.Pix), "\x01") {
					t.Fatalf("%s: a picture of %v, for at most %d, with the cell in column %d", text, size, side, x)
				}
			}
		}
	}
}

func TestADiagramSharesColumnsOnceItIsTooWide(t *testing.T) {
	for maxColumns, want := range map[int]string{20: ".....O...../...O..O..../.........../O.........O", 6: "..O.../.O.O../....../O....O"} {
		d := Diagram{Rule: rule.MustParse("1D30"), MaxColumns: maxColumns}
		for _, row := range [][]int64{{1}, {-1, 2}, {}, {-4, 6}} {
			var cells pattern.Cells
			for _, x := range row {
				cells = cells.With(x, 0, 1)
			}
			d.Add(cells.Translate(new(big.Int).Lsh(big.NewInt(-1), 80), new(big.Int)))
		}
		p, box, _ := d.Pattern()
		if got := strings.Join(Text(p.Cells, box, 2), "/"); got != want {
			t.Errorf("in %d columns: got %s, want %s", maxColumns, got, want)
		}
	}
}
