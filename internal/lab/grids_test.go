package lab

import (
	"image"
	"math/big"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/rule"
)

func diagramOf(f *Frame) string {
	cells := f.Diagram().Cells
	return strings.Join(render.Text(cells, cells.Bounds(), 2), "/")
}

func TestALineHasItsPastAboveIt(t *testing.T) {
	b := open(t, Options{Rule: rule.MustParse("rule 30")})
	if f := b.do(protocol.Step{}, protocol.GoTo{Generation: "3"}); diagramOf(f) != "...O.../..OOO../.OO..O./OO.OOOO" {
		t.Errorf("got %s", diagramOf(f))
	}
	if f := b.do(protocol.Back{}); diagramOf(f) != "..O../.OOO./OO..O" {
		t.Errorf("a step back gives %s", diagramOf(f))
	}
	if why := b.do(protocol.Point{At: b.pixel(1, -1)}).Why(); why != "cell 1 in generation 1, alive in the middle of 110: dies" {
		t.Errorf("got %q", why)
	}
	if f := b.click(0, -1); !strings.Contains(f.Message.Text, "Only the lowest row") || f.CanUndo {
		t.Errorf("a click on the past gives %q", f.Message.Text)
	}
	if f := b.click(0, 0); diagramOf(f) != "..O../.OOO./OOO.O" {
		t.Errorf("an edit gives %s", diagramOf(f))
	}
	b.do(protocol.Pick{Name: "glider"})
	if err := b.Do(protocol.Press{At: b.pixel(9, 0)}); err == nil || !strings.Contains(err.Error(), "3 rows") {
		t.Errorf("a glider on a line: %v", err)
	}
}

func TestADiagramIsTheSameHoweverItIsReached(t *testing.T) {
	b := open(t, Options{Pattern: parse(t, "x = 5, y = 1, rule = 1DT777K3:T70,1\nAB.BA!")})
	jumped := b.do(protocol.GoTo{Generation: "5000"})
	b.do(protocol.Reset{}, protocol.GoTo{Generation: "2500"}, protocol.GoTo{Generation: "4999"}, protocol.GoTo{Generation: "5003"})
	walked := b.do(protocol.GoTo{Generation: "5000"})
	if jumped.past.rows != maxPastRows || quad.Tree(jumped.Diagram().Cells).Differences(quad.Tree(walked.Diagram().Cells)).Sign() != 0 {
		t.Errorf("a jump keeps %d rows and %v cells, and a walk %v", jumped.past.rows, jumped.past.cells.Population(), walked.past.cells.Population())
	}
	restored := b.do(Restore{Start: jumped.Start, Board: jumped.Board, Settings: protocol.Settings{Live: "red", Dead: "black"}})
	if diagramOf(restored) != diagramOf(jumped) {
		t.Error("a restored board has another diagram")
	}
}

func TestTheBoardSuitsItsRule(t *testing.T) {
	b := open(t, Options{})
	b.do(protocol.SetBoard{Size: "15x9"})
	for _, c := range []struct {
		command protocol.Command
		want    string
	}{
		{protocol.SetRule{Rule: "B4/S345L"}, "B4/S345L:T16,10"},
		{protocol.SetRule{Rule: "rule 1"}, "1D1:T16,1"},
		{protocol.SetBoard{Size: "21"}, "1D1:T21,1"},
		{protocol.Setup{}, "1D1:T21,1"},
		{protocol.SetRule{Rule: "Life"}, "B3/S23:T21,21"},
		{protocol.Setup{Rule: "1D90:P8"}, "1D90:P8,1"},
		{protocol.NextEdges{}, "1D90"},
		{protocol.Setup{}, "1D90"},
	} {
		if got := b.do(c.command).Board.Rule.String(); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.command, got, c.want)
		}
	}
	// An odd rule fills an empty ring.
	b.do(protocol.SetRule{Rule: "1D1:T5"}, protocol.Clear{}, protocol.SetSpeed{Speed: 6}, protocol.Go{})
	b.await("three generations", func(f *Frame) bool { return f.Board.Generation.Int64() > 2 })
}

func TestAReversibleBoardGoesBackPastItsStart(t *testing.T) {
	b := open(t, Options{Pattern: parse(t, "x = 1, y = 1, rule = BBM\no!")})
	b.want(b.do(protocol.Step{}, protocol.Back{}, protocol.Back{}, protocol.Back{}), "-2 (-2,-2) O")
	b.want(b.do(protocol.GoTo{Generation: "-999"}), "-1001 (-1001,-1001) O")
	b.want(b.do(protocol.Step{}), "-1000 (-1000,-1000) O")
	b.want(b.do(protocol.Reset{}), "0 (0,0) O")
	b.want(b.do(protocol.GoTo{Generation: "7"}, protocol.GoTo{Generation: "-2000"}), "-1993 (-1993,-1993) O")
	b.want(b.do(protocol.Undo{}), "0 (0,0) O")
	b.do(protocol.SetRule{Rule: "Sand"})
	if err := b.Do(protocol.Back{}); err == nil {
		t.Error("sand has run backwards")
	}
}

// Wherever and whenever it is put, a ball that flies down and right goes on so, unless it has been turned.
func TestAStampKeepsItsBlocks(t *testing.T) {
	for turn, want := range map[protocol.Transform]image.Point{
		{}: {1, 1}, {LeftRight: true}: {-1, 1}, {TopBottom: true}: {1, -1}, {Clockwise: true}: {-1, 1}, {Clockwise: true, LeftRight: true}: {-1, -1},
	} {
		for i := range int64(8) {
			b := open(t, Options{Pattern: parse(t, "x = 1, y = 1, rule = BBM\no!")})
			b.do(protocol.GoTo{Generation: big.NewInt(i >> 2).String()}, protocol.SelectAll{}, protocol.Cut{}, protocol.Paste{}, turn)
			if i&1 == 1 {
				b.do(protocol.Step{})
			}
			before := b.click(i&1, i>>1&1).Board.Cells.Bounds()
			after := b.do(protocol.Step{}).Board.Cells.Bounds()
			if got := image.Pt(int(after.X.Int64()-before.X.Int64()), int(after.Y.Int64()-before.Y.Int64())); got != want {
				t.Errorf("case %d, after %+v: it flies by %v, want %v", i, turn, got, want)
			}
		}
	}
}

func TestThePointerFindsHexagonsAndTriangles(t *testing.T) {
	for _, text := range []string{"B2/S34H:T9,7", "B4/S345L:T10,6", "R1,C0,S1,B1,NL:T10,4"} {
		b := open(t, Options{Rule: rule.MustParse(text)})
		v := b.do(protocol.Screen{Width: 400, Height: 300, DefaultCellSize: 10, Tiled: true}).View
		for at := range 36 {
			cell := pos(int64(at%9-4), int64(at/9-2))
			square := v.RectOf(cell.box())
			outline := v.Tiling.Outlines[map[bool]int{true: 1}[v.PointsUp(square.Min)]]
			for _, corner := range outline { // which is past the square
				x, y := v.Tiling.Show(float64(square.Min.X)+(0.15+0.7*corner[0])*float64(v.CellSize), float64(square.Min.Y)+(0.15+0.7*corner[1])*float64(v.CellSize))
				if pixel := image.Pt(int(x), int(y)); v.cellAt(pixel).String() != cell.String() || !pixel.In(v.Rectangle()) {
					t.Fatalf("%s: the pixel %v of %v is in %v", text, pixel, cell, v.cellAt(pixel))
				}
			}
		}
		about := v.pixelBeside(v.centre(), image.Pt(2, -1))
		if zoomed := b.do(protocol.Zoom{Steps: 1, About: &about}, protocol.Pan{DX: 40, DY: -60}).View; zoomed.cellAt(about.Add(image.Pt(-40, 60))).String() != v.cellAt(about).String() {
			t.Errorf("%s: zooming and panning lose %v", text, v.cellAt(about))
		}
	}
}

// Under an isotropic rule, a pattern that has been turned has the same future.
func TestHexagonsTrianglesAndBlocksTurnAsTheyAreShown(t *testing.T) {
	const cells = "\n2obo2bo$b3o$o2b3o$3obobo!"
	for _, c := range []struct {
		rule string
		turn protocol.Transform
	}{
		{"B2/S34H", protocol.Transform{Clockwise: true}}, {"B2/S34H", protocol.Transform{LeftRight: true}}, {"B2/S34H", protocol.Transform{TopBottom: true}},
		{"B45/S3456L", protocol.Transform{LeftRight: true}}, {"B45/S3456L", protocol.Transform{TopBottom: true}},
		{"M0,0,0,15,0,15,9,0,0,6,15,0,15,0,0,0", protocol.Transform{Clockwise: true}}, {"M0,0,0,15,0,15,9,0,0,6,15,0,15,0,0,0", protocol.Transform{LeftRight: true}}, {"M0,0,0,15,0,15,9,0,0,6,15,0,15,0,0,0", protocol.Transform{TopBottom: true, Clockwise: true}},
	} {
		b := open(t, Options{Pattern: parse(t, "x = 7, y = 4, rule = "+c.rule+cells)})
		before := b.do(protocol.Screen{Width: 400, Height: 300, DefaultCellSize: 10, Tiled: true})
		want := b.do(protocol.GoTo{Generation: "6"}).Graph
		turned := b.do(protocol.Reset{}, protocol.SelectAll{}, protocol.Cut{}, protocol.Paste{}, c.turn, protocol.Press{At: image.Pt(190, 140)}, protocol.Release{})
		got := b.do(protocol.GoTo{Generation: "6"}).Graph
		if diagramOf(before) == diagramOf(turned) || !slices.Equal(got[len(got)-6:], want[1:]) {
			t.Errorf("%+v: the populations are %v, want %v", c, got, want)
		}
	}
}
