package edit

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

var turns = map[string]Turn{"90": Rotation(1), "180": Rotation(2), "-90": Rotation(-1), "lr": LeftRight, "tb": TopBottom}

func editor(t *testing.T, rule, rle string) *Editor {
	t.Helper()
	p, err := pattern.Parse("#CXRLE Pos=0,0\nx = 0, y = 0, rule = " + rule + "\n" + rle)
	if err != nil {
		t.Fatal(err)
	}
	return &Editor{Pattern: p}
}

func (e *Editor) describe() string {
	text := e.Rule.String()
	for at, state := range e.Cells.All() {
		text += fmt.Sprintf(" %d,%d", at.X, at.Y)
		if state > 1 {
			text += fmt.Sprint("=", state)
		}
	}
	return text + strings.Repeat("!", len(e.Warnings))
}

func TestTurns(t *testing.T) {
	for _, c := range []struct{ rule, rle, turn, want string }{
		{"B3/S23", "3o$o!", "90", "B3/S23 0,0 1,0 1,1 1,2"},
		{"B3/S23", "3o$o!", "-90", "B3/S23 0,0 0,1 0,2 1,2"},
		{"B3/S23", "3o$o!", "180", "B3/S23 2,0 0,1 1,1 2,1"},
		{"B3/S23", "3o$o!", "lr", "B3/S23 0,0 1,0 2,0 2,1"},
		{"B3/S23", "3o$o!", "tb", "B3/S23 0,0 0,1 1,1 2,1"},
		{"B3/S23:T6,3", "3o$o!", "90", "B3/S23:T3,6 -1,0 0,0 0,1 0,2"},
		{"B3/S23:P6,3", "3o$o!", "lr", "B3/S23:P6,3 -3,0 -2,0 -1,0 -1,1"},
		{"JvN29", "IA!", "90", "JvN29 0,0=12 0,1"}, // east becomes south
	} {
		e := editor(t, c.rule, c.rle)
		if err := e.Turn(t.Context(), turns[c.turn]); err != nil || strings.TrimSuffix(e.describe(), "!") != c.want {
			t.Errorf("%+v: got %s (%v)", c, e.describe(), err)
		}
	}
}

func TestWhichTurnsGetAWarning(t *testing.T) {
	for rule, symmetric := range map[string]string{
		"B3/S23": "90 180 -90 lr tb", "B3/S2-i34q": "90 180 -90 lr tb", "345/2/4": "90 180 -90 lr tb", "WireWorld": "90 180 -90 lr tb", "Bosco": "90 180 -90 lr tb",
		"B2/S34H": "180", "W30": "", "W22": "lr", "BBM": "90 180 -90 lr tb", "Sand": "lr", "MargSingRot": "90 180 -90", "B4/S345L": "180 lr tb",
		"B3/S23:K20*,20": "",
	} {
		for name, turn := range turns {
			for _, rle := range []string{"3o$o!", "$b2o$2bo$2bo!"} {
				e := editor(t, rule, rle)
				if err := e.Turn(t.Context(), turn); err != nil || (len(e.Warnings) == 0) != strings.Contains(" "+symmetric+" ", " "+name+" ") {
					t.Errorf("%s, %s: %q (%v)", rule, name, e.Warnings, err)
				}
			}
		}
	}
}

func TestWhichTurnsOfABoxGetAWarning(t *testing.T) {
	for spelling, isSymmetric := range map[string]bool{"3D4,5/5:T9,8,7": true, "3D0..6/1,3F:P9,8,7": true, "3D3/3H:T8,8,8": false} {
		for name, turn := range turns {
			e := &Editor{Pattern: &pattern.Pattern{Cells: pattern.Cells{}.With(0, 0, 1), Rule: rule.MustParse(spelling)}}
			if err := e.Turn(t.Context(), turn); err != nil || (len(e.Warnings) == 0) != isSymmetric {
				t.Errorf("%s, %s: %q (%v)", spelling, name, e.Warnings, err)
			}
		}
	}
}

func TestTheOtherEdits(t *testing.T) {
	n := big.NewInt
	shift := func(e *Editor) error { return e.Shift(n(-9), n(1)) }
	twoState := func(e *Editor) error { e.TwoState(); return nil }
	for _, c := range []struct {
		rule, rle string
		edit      func(*Editor) error
		want      string
	}{
		{"B3/S23", "2o!", shift, "B3/S23 -9,1 -8,1"},
		{"B3/S23:T6,4", "2o$o!", func(e *Editor) error { return e.Shift(n(14), n(-7)) }, "B3/S23:T6,4 2,-2 -3,1 2,1"},
		{"B3/S23:P16,4", "2o!", shift, "B3/S23:P16,4 -8,1!"},
		{"B3/S23", "3o$3o!", func(e *Editor) error { return e.Crop(grid.NewBox(1, 1, 5, 5)) }, "B3/S23 1,1 2,1"},
		{"B3/S23", "2o!", func(e *Editor) error { return e.Add(editor(t, "B3/S23", "$3b2o!").Pattern, n(1), n(0)) }, "B3/S23 0,0 1,0 2,0!"},
		{"B3/S23", "3o!", func(e *Editor) error { return e.Advance(t.Context(), n(1)) }, "B3/S23 1,-1 1,0 1,1"},
		{"LifeHistory", "ABCDE!", twoState, "B3/S23 0,0 2,0 4,0"},
		{"B36/S23Super", "AFM!", twoState, "B36/S23 0,0 2,0!"},
		{"345/2/4", "ABC!", twoState, "B2/S345 0,0!"},
		{"R2,C3,M1,S2..3,B3..3,NM", "AB!", twoState, "R2,C0,M1,S2..3,B3..3,NM 0,0!"},
		{"WireWorld", "A.C!", twoState, "B3/S23 0,0 2,0!"},
	} {
		e := editor(t, c.rule, c.rle)
		if err := c.edit(e); err != nil || e.describe() != c.want {
			t.Errorf("%s %s: got %s (%v), want %s", c.rule, c.rle, e.describe(), err, c.want)
		}
	}
}

func TestAddingOutOfPhaseGetsAWarning(t *testing.T) {
	for rule, hasTwoSteps := range map[string]bool{"BBM": true, "B3/S23|B36/S23": true, "B03/S23": true, "1D1": true, "B3/S23": false} {
		for generations := range int64(3) {
			e, other := editor(t, rule, "!"), editor(t, rule, "3o!")
			if err := other.Advance(t.Context(), big.NewInt(generations)); err != nil {
				t.Fatal(err)
			}
			if err := e.Add(other.Pattern, nil, nil); err != nil || (len(e.Warnings) > 0) != (hasTwoSteps && generations == 1) {
				t.Errorf("%s after %d: %q (%v)", rule, generations, e.Warnings, err)
			}
		}
	}
}

func TestAVastPatternIsNotListed(t *testing.T) {
	e := editor(t, "B3/S23", "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!")
	if err := e.Advance(t.Context(), new(big.Int).Lsh(big.NewInt(30), 70)); err != nil {
		t.Fatal(err)
	}
	before := e.Cells
	for range 4 {
		if err := e.Turn(t.Context(), turns["90"]); err != nil {
			t.Fatal(err)
		}
	}
	if before.Population().BitLen() < 70 || e.Cells.Bounds().String() != before.Bounds().String() || atOrigin(e.Cells).Differences(atOrigin(before)).Sign() != 0 {
		t.Errorf("%v has become %v", before.Bounds(), e.Cells.Bounds())
	}
}
