package lab

import (
	"bytes"
	"image/png"
	"math/big"
	"strings"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/why"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/rule"
)

const baysGlider = "3D version=1 size=12 pos=5,5,4\nx=3 y=2 z=4 rule=3D4,5/5\n$boo/boo$o/boo$o/$boo!"

// wantSlices compares the live cells with their slices, as render.Slices draws them.
func (b testLab) wantSlices(f *Frame, want ...string) {
	b.Helper()
	got := render.Slices(f.Board.Cells, f.Board.Cells.Bounds3D(), 80, 50)
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		b.Errorf("the board is\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAGliderTwoSlicesThickFliesInLife5766(t *testing.T) {
	b := open(t, Options{})
	b.do(protocol.Pick{Name: "glider"})
	b.click(0, 0)
	if f := b.do(protocol.SetRule{Rule: "Life 5766"}, protocol.SetSlice{By: 1}); f.Size() != "40x40x40" || !f.Cells().Empty() || f.CellsAndBeside().At(1, 1) != 2 {
		t.Fatalf("the box is %s, and its second slice has %v cells", f.Size(), f.Cells().Population())
	}
	b.click(0, 0)
	f := b.do(protocol.GoTo{Generation: "4"})
	b.wantSlices(f, "z=0  z=1", ".O.  .O.", "..O  ..O", "OOO  OOO")
	b.await("its fate", func(f *Frame) bool { return f.Fate == "Moves by (1, 1, 0) with period 4" })
	f = b.do(protocol.SetRule{Rule: "Life"})
	b.want(f, "4 (0,0) .O./..O/OOO")
	if f.Board.Rule.String() != "B3/S23:T40,40" || !strings.Contains(f.Message.Text, "dropped 5 cells in the other slices") {
		t.Errorf("flat again, it is %v: %s", f.Board.Rule, f.Message.Text)
	}
	if f = b.do(protocol.Undo{}); f.Board.Cells.Population().Int64() != 10 {
		t.Errorf("Undo left %v cells", f.Board.Cells.Population())
	}
}

func TestTheToolsWorkInTheSliceInView(t *testing.T) {
	b := open(t, Options{Pattern: parse(t, baysGlider)})
	b.do(protocol.SetSlice{Z: new(int64(1))})
	b.click(-1, -1)
	f := b.click(0, 0)
	b.wantSlices(f, "z=-2  z=-1  z=0   z=1", "...   .OO   .OO   O..", ".OO   O..   O..   ..O")
	if want := "(0, 0, 1) dead with 5 live neighbours (3+2+0 by slice)"; !strings.HasPrefix(f.Why(), want) {
		t.Errorf("why is %q", f.Why())
	}
	b.do(protocol.SetSlice{By: -1}, protocol.SelectAll{}, protocol.Cut{}, protocol.SetSlice{By: 2}, protocol.Paste{})
	b.wantSlices(b.click(0, 0), "z=-2  z=-1  z=0   z=1   z=2", "...   .OO   ...   O..   .OO", ".OO   O..   ...   ..O   O..")
}

func TestASolidStampTurnsAndWraps(t *testing.T) {
	b := open(t, Options{})
	b.do(Hold{Pattern: parse(t, baysGlider)}, protocol.Transform{LeftRight: true})
	b.wantSlices(b.click(0, 0), "z=-2  z=-1  z=0   z=1", "...   OO.   OO.   ...", "OO.   ..O   ..O   OO.")
	b.do(protocol.Clear{}, protocol.SetSlice{By: 6})
	if f := b.click(-6, -6); f.Slice != -6 || f.Board.Cells.Population().Int64() != 10 || f.Board.Cells.Bounds3D() != f.Board.Rule.Grid().Box3D() {
		t.Errorf("in the corner of slice %d it has %v cells in %v", f.Slice, f.Board.Cells.Population(), f.Board.Cells.Bounds3D())
	}
	b.do(protocol.SetRule{Rule: "Life"})
	if err := b.Do(protocol.Press{At: b.pixel(0, 0)}); err == nil || !strings.Contains(err.Error(), "has three dimensions") {
		t.Errorf("on a flat board the stamp gives %v", err)
	}
}

func TestABoxTakesThreeSidesAndIsNeverOpen(t *testing.T) {
	b := open(t, Options{Rule: rule.MustParse("3D4,5/5")})
	f := b.do(protocol.SetBoard{Size: "10x8x6"}, protocol.NextEdges{}, protocol.Setup{Density: new(1.0)}, protocol.SetSlice{By: 5})
	if f.Board.Rule.String() != "3D4,5/5:P10,8,6" || f.LiveShare() != 1 || f.Slice != 2 {
		t.Errorf("it is %v, %v alive, at slice %d", f.Board.Rule, f.LiveShare(), f.Slice)
	}
	for command, want := range map[protocol.Command]string{
		protocol.SetBoard{Size: "10x8"}:            "40 or 60x40x20",
		protocol.SetBoard{Edges: "open"}:           "wrap or are dead",
		protocol.SetRule{Rule: "BusyBoxes"}:        "needs a torus",
		protocol.Setup{Rule: "Life:T4,4,4"}:        "needs a rule of three dimensions",
		protocol.SolidSize{Width: 5000, Height: 9}: "1 to 1200",
	} {
		if err := b.Do(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%#v gives %v, want %q", command, err, want)
		}
	}
	if f = b.do(protocol.NextEdges{}); f.Edges != "wrap" || f.Board.Cells.Population().Int64() != 480 {
		t.Errorf("the edges are %s, round %v cells", f.Edges, f.Board.Cells.Population())
	}
}

func TestTheSolidTurns(t *testing.T) {
	b := open(t, Options{Pattern: parse(t, baysGlider)})
	first := b.do(protocol.SolidSize{Width: 120, Height: 90}).Status().Space.Solid
	if size, err := png.DecodeConfig(bytes.NewReader(first)); err != nil || size.Width != 120 || size.Height != 90 {
		t.Fatalf("the picture is %v: %v", size, err)
	}
	for _, c := range []protocol.Command{protocol.Orbit{Right: 40}, protocol.Orbit{Reset: true, Up: 1e300}, protocol.Orbit{Reset: true, Zoom: 1 << 30}} {
		if bytes.Equal(b.do(c).Status().Space.Solid, first) {
			t.Errorf("%#v changes nothing", c)
		}
	}
	if !bytes.Equal(b.do(protocol.Orbit{Reset: true}).Status().Space.Solid, first) {
		t.Error("a reset does not bring back the first picture")
	}
}

func TestWhyForetellsEachCube(t *testing.T) {
	for _, r := range []string{"3D4..7/5:T6,5,4", "3D0,2/1,3H:P6,5,4", "BusyBoxes:T6,8,6", "BusyBoxesW:T6,8,6"} {
		b := open(t, Options{})
		before := b.do(protocol.Setup{Seed: "1", Rule: r, Density: new(0.12)}).Board
		for range 6 {
			after := b.do(protocol.Step{}).Board
			box := before.Rule.Grid().Box3D()
			for i := range box.Width * box.Height * box.Depth {
				at := grid.Point3D{X: box.X + i%box.Width, Y: box.Y + i/box.Width%box.Height, Z: box.Z + i/box.Width/box.Height}.Flat()
				if next, reason := why.Cell(before, big.NewInt(at.X), big.NewInt(at.Y)); next != after.Cells.At(at.X, at.Y) {
					t.Fatalf("under %s, %v is not %d next: %s", r, at.In3D(), next, reason)
				}
			}
			before = after
		}
	}
}
