package pattern_test

import (
	"bytes"
	"maps"
	"math/big"
	"strings"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func after(t *testing.T, p *pattern.Pattern, generations int64) *pattern.Pattern {
	t.Helper()
	u, err := life.New(p)
	if err == nil {
		err = u.StepBig(t.Context(), big.NewInt(generations))
	}
	if err == nil {
		p, err = u.Pattern()
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func sameCells(a, b *pattern.Pattern) bool {
	return maps.Equal(maps.Collect(a.Cells.All()), maps.Collect(b.Cells.All()))
}

func TestASavedRunGoesOn(t *testing.T) {
	for _, text := range []string{
		"BBM", "Critters", "Critters:T14,10", "Sand:P14,12", "BBM|Rotations", "B3/S23|B36/S23", "Jelly:T15,11", "B4/S345L", "B04/S34L:T14,10", "B4/S345L|B45/S34L", "1D57", "1D151",
	} {
		r := rule.MustParse(text)
		soup := pattern.Soup{Width: 9, Height: 7, Density: 0.4, Seed: 3}
		if strings.HasPrefix(text, "1D") {
			soup.Height = 1
		}
		cells, _ := soup.Cells(t.Context())
		start := &pattern.Pattern{Cells: cells, Rule: r, Comments: []string{"mine"}}
		for _, f := range []pattern.Format{pattern.RLE, pattern.Plaintext, pattern.Life105, pattern.Life106, pattern.Macrocell} {
			p := start
			for _, generations := range []int64{0, 1, 2, 1, 3} {
				var file bytes.Buffer
				if err := pattern.Write(&file, after(t, p, generations), f); err != nil {
					t.Fatal(err)
				}
				var err error
				if p, err = pattern.Read(&file); err != nil || len(p.Comments) != 1 || p.Warnings != nil {
					t.Fatalf("%s in format %d: %+v, %v", text, f, p, err)
				}
			}
			if !sameCells(after(t, p, 2), after(t, start, 9)) {
				t.Errorf("%s in format %d goes another way once it has been saved", text, f)
			}
		}
	}
}

func TestTheFileDecidesTheParity(t *testing.T) {
	for file, want := range map[string]string{ // where the cells are one generation on
		"x = 1, y = 1, rule = BBM\no!":                            "1x1 at (1, 1)",
		"x = 2, y = 2, rule = BBM\n$bo!":                          "1x1 at (0, 0)",
		"#CXRLE Pos=-3,5\nx = 1, y = 1, rule = BBM\no!":           "1x1 at (-1, 7)",
		"#CXRLE Pos=0,0 Gen=7\nx = 1, y = 1, rule = BBM\no!":      "1x1 at (1, 1)",
		"x = 6, y = 6, rule = BBM:T6,6\n5$5bo!":                   "1x1 at (2, 2)",
		"#CXRLE Pos=1,0\nx = 1, y = 1, rule = B1/SLE\no!":         "3x2 at (1, -1)",
		"#CXRLE Gen=1\nx = 3, y = 1, rule = B3/S23|B/S\n3o!":      "1x3 at (1, -1)",
		"#CXRLE Gen=1\nx = 1, y = 1, rule = B0/S0LE\no!":          "3x2 at (-1, -1)",
		"#CXRLE Pos=4,9\nx = 1, y = 1, rule = Rule 30\no!":        "3x1 at (3, 0)",
		"#CXRLE Pos=0,0 Gen=-4\nx = 1, y = 1, rule = HPP_Gas\no!": "1x1 at (1, 1)",
	} {
		p, err := pattern.Parse(file)
		if err != nil {
			t.Errorf("%q: %v", file, err)
		} else if got := after(t, p, 1).Cells.Bounds().String(); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
	for file, want := range map[string]string{
		"x = 1, y = 2, rule = 1D30\no$o!":              "a single row, but this one has 2",
		"x = 1, y = 1, rule = BBM:T5,4\no!":            "even sides",
		"#CXRLE Gen=-1\nx = 1, y = 1, rule = Sand\no!": "cannot run backwards",
	} {
		if _, err := pattern.Parse(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestALiveBackgroundIsNotLostInSilence(t *testing.T) {
	for _, c := range []struct {
		generation, own, given string
		warns                  bool
	}{
		{"1", "1D73", "1D73:T30", true}, {"2", "1D73", "1D73:T30", false}, {"2", "1D129:T30,1", "1D129", true},
		{"1", "1D73:T30,1", "1D73:P40", false}, {"1", "1D30", "1D30:T30", false},
	} {
		file := "#CXRLE Pos=0,0 Gen=" + c.generation + "\nx = 2, y = 1, rule = " + c.own + "\n2o!"
		p, err := pattern.Loader{Rule: rule.MustParse(c.given)}.Read(t.Context(), "line.rle", strings.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(strings.Join(p.Warnings, "\n"), "background") != c.warns {
			t.Errorf("%+v: %q", c, p.Warnings)
		}
	}
}

func TestABoxTurnsSliceBySlice(t *testing.T) {
	cells, _ := pattern.Soup{Width: 6, Height: 5, Depth: 4, Density: 0.3, Seed: 1}.Cells(t.Context())
	p := &pattern.Pattern{Cells: cells, Rule: rule.MustParse("3D4..7/5:P6,5,4")}
	rotate := func(p *pattern.Pattern) *pattern.Pattern {
		turned, _ := p.Rotate(1)
		return turned
	}
	for i, turn := range []func(*pattern.Pattern) *pattern.Pattern{rotate, (*pattern.Pattern).FlipLeftRight, (*pattern.Pattern).FlipTopBottom} {
		turned := turn(p)
		if sameCells(turned, p) || turned.Cells.Slice(-2).Population().Cmp(cells.Slice(-2).Population()) != 0 || !sameCells(after(t, turned, 3), turn(after(t, p, 3))) {
			t.Errorf("turn %d gives another run, under %v", i, turned.Rule)
		}
	}
}

func TestARowMakesOnlyHalfTurns(t *testing.T) {
	p := &pattern.Pattern{Cells: pattern.Cells{}.With(0, 0, 1).With(1, 0, 1).With(3, 0, 1), Rule: rule.MustParse("1D30")}
	for quarterTurns := -3; quarterTurns <= 3; quarterTurns++ {
		turned, err := p.Rotate(quarterTurns)
		if (err != nil) != (quarterTurns%2 != 0) || err == nil && turned.Cells.Bounds().String() != p.Cells.Bounds().String() {
			t.Errorf("%d quarter turns: %v, %v", quarterTurns, turned, err)
		}
	}
}

func TestAReversibleRunGoesBackPastZero(t *testing.T) {
	for _, text := range []string{"BBM", "Critters", "Tron:T10,8", "MargSingRot|BBM"} {
		cells, _ := pattern.Soup{Width: 8, Height: 8, Density: 0.4, Seed: 3}.Cells(t.Context())
		start := &pattern.Pattern{Cells: cells, Rule: rule.MustParse(text)}
		var file bytes.Buffer
		if err := pattern.Write(&file, after(t, after(t, start, 12), -19), pattern.RLE); err != nil {
			t.Fatal(err)
		}
		earlier, err := pattern.Read(&file)
		if err != nil || earlier.Generation.Int64() != -7 || sameCells(earlier, start) || !sameCells(after(t, earlier, 7), start) {
			t.Errorf("%s does not come back from generation -7: %v", text, err)
		}
	}
}
