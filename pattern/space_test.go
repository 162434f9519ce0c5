package pattern

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/rule"
)

const baysGlider = "3D version=1 size=40 pos=19,18,18 gen=7\n#N Bays' glider\nx=3 y=2 z=4 rule=3D4,5/5\n$boo/boo$o/boo$o/$boo!\n"

// summary3D gives the rule, the generation and each live cell.
func summary3D(p *Pattern) string {
	text := fmt.Sprint(p.Rule, " ", p.Generation)
	for at := range p.Cells.All() {
		text += fmt.Sprint(" ", at.In3D())
	}
	return text
}

var readings3D = map[string]string{
	"3D\nx=1 y=1 z=1 rule=3D4/4\no!":                                 "3D4/4:T100,100,100 0 {-50 -50 -50}",
	"3D pos=1,2,3 other=9 gen=5 size=4\n\n# a\nx=1 y=1 z=1\no!":      "3D5..7/6:T4,4,4 5 {-1 0 1}",
	"3D size=6\r\nx=3 y=3 z=3 rule=3d5,4/5v\r\n2\r\n/2$2\r\nbo!\r\n": "3D4,5/5F:T6,6,6 0 {-1 -1 -1}",
	"3D size=9\nx=2 y=1 z=1 rule=3D4/4:P2,1,3\n2o!":                  "3D4/4:P2,1,3 0 {-1 0 -1} {0 0 -1}",
	"3D version=1 size=4\nx=0 y=0 z=0 rule=BBW\n!":                   "BusyBoxesW:T4,4,4 0",
	"x = 2, y = 1, rule = 3D4/4:T4,4,4\n2o!":                         "3D4/4:T4,4,4 0 {-1 0 0} {0 0 0}",
}

var refusals3D = map[string]string{
	"3D version=2\nx=1 y=1 z=1\no!":                  "only version 1",
	"3D size=4 pos=2,0,0\nx=3 y=1 z=1\n3o!":          "overhangs a torus of 4x4x4",
	"3D size=4 pos=1,1\nx=1 y=1 z=1\no!":             "is not a position",
	"3D size=99999\nx=1 y=1 z=1\no!":                 "from 0 to 8192",
	"3D size=4 gen=-1\nx=1 y=1 z=1\no!":              "is not a generation",
	"3D size=4\nx=1 y=1 z=1\n99999999999999999999o!": "outside a torus",
	"3D size=4\nx=1 y=1 z=1\n4/o!":                   "outside a torus",
	"3D size=4\nx=1 y=1 z=1\nA!":                     "is not a cell or a count",
	"3D size=4\nx=1 y=1 z=1 rule=B3/S23\no!":         "the pattern has three dimensions",
	"3D size=5\nx=1 y=1 z=1 rule=BusyBoxes\no!":      "whose sides are even",
	"3D size=4\no!":                                  "expected a line",
}

func TestReadingThreeDimensions(t *testing.T) {
	for file, want := range readings3D {
		if p, err := Parse(file); err != nil {
			t.Errorf("%q: %v", file, err)
		} else if summary3D(p) != want {
			t.Errorf("%q: got %s, want %s", file, summary3D(p), want)
		}
	}
	for file, want := range refusals3D {
		if _, err := Parse(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestRLE3IsWrittenAsGollyWritesIt(t *testing.T) {
	p, err := Parse(baysGlider)
	if err != nil {
		t.Fatal(err)
	}
	var file strings.Builder
	if err := Write(&file, p, RLE3); err != nil || file.String() != baysGlider {
		t.Errorf("got %v and\n%s", err, &file)
	}
	if err := Write(&file, p, Macrocell); err == nil || !strings.Contains(err.Error(), ".rle3") {
		t.Errorf("a macrocell gives %v", err)
	}
}

func TestASoupOfThreeDimensionsComesBack(t *testing.T) {
	box, _ := grid.New3D(grid.Dead, 131, 67, 5)
	cells, err := Soup{Width: 131, Height: 67, Depth: 5, Density: 0.4, Seed: 2}.Cells(t.Context())
	if err != nil || cells.Bounds3D() != box.Box3D() {
		t.Fatalf("the soup fills %v: %v", cells.Bounds3D(), err)
	}
	p := &Pattern{Cells: cells, Rule: rule.MustParse("3D4/4").WithGrid(box)}
	for format, loader := range map[Format]Loader{RLE3: {}, NPY: {Rule: p.Rule}} {
		var file bytes.Buffer
		if err := Write(&file, p, format); err != nil {
			t.Fatal(err)
		}
		again, err := loader.Read(t.Context(), "", &file)
		if err != nil || again.Rule.String() != p.Rule.String() || again.Cells.tree().Differences(cells.tree()).Sign() != 0 {
			t.Errorf("format %v does not keep it: %v", format, err)
		}
	}
}

// FuzzRLE3 checks that whatever is read is on its board, and is written and read again the same.
func FuzzRLE3(f *testing.F) {
	for _, files := range []map[string]string{readings3D, refusals3D} {
		for file := range files {
			f.Add(file)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Loader{MaxMemory: 4 << 20}.Read(t.Context(), "", strings.NewReader("3D version=1 "+strings.TrimPrefix(text, "3D")))
		if err != nil || p.Cells.Population().BitLen() > 12 || p.Rule.Grid().Depth() == 0 {
			return
		}
		var file strings.Builder
		if err := Write(&file, p, RLE3); err != nil {
			t.Fatal(err)
		}
		if again, err := Parse(file.String()); err != nil || summary3D(again) != summary3D(p) {
			t.Errorf("%q does not come back: %v", &file, err)
		}
	})
}
