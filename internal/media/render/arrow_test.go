package render

import (
	"strings"
	"testing"

	"lifelab.example/life/pattern"
)

func TestArrowsAreDrawnAsArrowsWhenClose(t *testing.T) {
	p, err := pattern.Parse("x = 5, y = 1, rule = JvN29:P5,1\nIJKLpA!") // east, north, west, south, and a confluent
	if err != nil {
		t.Fatal(err)
	}
	draw := func(cellSize int) (text string) {
		picture := NewFrame(p.Cells.Bounds(), p.Rule, Style{CellSize: cellSize, MaxSide: 100}).Image(p.Cells)
		for i, state := range picture.Pix {
			if i%picture.Stride == 0 {
				text += "\n"
			}
			text += string(".#"[min(state, 1)])
		}
		return text
	}
	want := `
..#.....#.....#.....#...#####.
..##...###...##.....#...#####.
#####.#####.#####.#####.#####.
..##....#....##....###..#####.
..#.....#.....#.....#...#####.
..............................`
	if got := draw(6); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	if got := draw(5); strings.Contains(got, ".") {
		t.Errorf("small cells should be squares, and are %s", got)
	}
	var svg strings.Builder
	if err := NewFrame(p.Cells.Bounds(), p.Rule, Style{CellSize: 7, MaxSide: 100}).SVG(&svg, p); err != nil {
		t.Fatal(err)
	}
	if east := `d="M 0.0 2.0 3.0 2.0 3.0 0.0 6.0 3.0 3.0 6.0 3.0 4.0 0.0 4.0z"`; !strings.Contains(svg.String(), east) {
		t.Errorf("%s lacks %s", &svg, east)
	}
}
