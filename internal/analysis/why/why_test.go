package why

import (
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

func parse(t *testing.T, text string) *pattern.Pattern {
	t.Helper()
	p, err := pattern.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestWhyAgreesWithTheEngines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range strings.Fields(`B3/S23 B3/S23:T9,7 B36/S125:P9,7 B3/S23:K9*,7 B3/S23:C9,7 B3/S23:S8 B3/S23:T9+2,7 B2/S34H B1/S12V B3/S2-i34q
		B013/S24 B0123478/S01234678:P9,7 345/2/4 WireWorld LifeHistory LifeSuper B0123478/S01234678Super B2/S34HInvestigator ExtendedLife JvN29 Nobili32 Hutton32:K9*,7 W30 R2,C0,M1,S6..12,B7..9,NM:T9,7 R2,C3,S2,4-6,B3,NN R1,C0,S3-5,B4,NL R2,C0,M1,S3..9,B0..4,NM:T9,7 R2,C0,M1,S9..25,B0..4,NM R2,C0,S9-20,B10-15,NG
		BBM Critters Sand:P10,8 Tron:T10,8 BBM|Rotations B4/S345L B04/S34LV:T10,6 345/4/3LI Jelly B4/S34L|B45/S3L R2,C0,S2-6,B3|R2,C0,S4-9,B5 W31 W151
		1D30 1D57 1D151:P9 1D1:T7 1DT777K3 1DT778K3 1D1436965290R2:T11`) {
		r := rule.MustParse(text)
		room := law.Of(r).Room(r.Grid())
		for generation := range int64(2) {
			var soup pattern.Builder
			for i := range int64(144) {
				soup.Set(i%12-6, i/12-6, uint8(random.IntN(2)*(1+random.IntN(r.States()-1))))
			}
			board := &pattern.Pattern{Cells: soup.Cells().Clip(room), Rule: r, Generation: big.NewInt(generation)}
			u, err := life.New(board)
			if err == nil {
				err = u.Step(t.Context(), 1)
			}
			if err != nil {
				t.Fatal(text, err)
			}
			after, _ := u.Pattern()
			for i := range int64(196) {
				if at := (grid.Point{X: i%14 - 7, Y: i/14 - 7}); room.Contains(at) {
					if next, reason := Cell(board, big.NewInt(at.X), big.NewInt(at.Y)); next != after.Cells.At(at.X, at.Y) {
						t.Fatalf("under %s, %v becomes %d, not %d: %s", text, at, after.Cells.At(at.X, at.Y), next, reason)
					}
				}
			}
		}
	}
}

func TestWhyNamesTheClause(t *testing.T) {
	for file, want := range map[string]string{
		"B3/S23\nbo$bo!":           "alive with 1 live neighbour: dies of isolation",
		"B3/S23\n3o$2o!":           "alive with 4 live neighbours: dies of overcrowding",
		"B3/S23\n3o$bo!":           "alive with 3 live neighbours: survives",
		"B3/S23\n3o!":              "dead with 3 live neighbours: is born",
		"B36/S23\n2o!":             "dead with 2 live neighbours: stays dead, since birth needs 3 or 6",
		"B3/S23V\n3o!":             "dead with 1 live neighbour: stays dead, since birth needs 3",
		"B3/S24\n3o$bo!":           "alive with 3 live neighbours: dies, since survival needs 2 or 4",
		"B2/S\n3o$bo!":             "alive with 3 live neighbours: dies, as every cell does under this rule",
		"B3/S2-i3\nbo$bo$bo!":      "alive with 2 live neighbours: dies, in this arrangement",
		"345/2/4\nA$.B!":           "state 2: fades to state 3, whatever its neighbours",
		"WireWorld\nAC$.C$.C!":     "state 3, with 1 in state 1, 2 in state 3 round it: becomes state 1",
		"LifeHistory\nA$.C!":       "state 3 (marked and alive), with 1 live neighbour: dies of isolation, and becomes state 4 (marked and dead)",
		"LifeSuper\n3I!":           "state 0 (dead), with 3 live neighbours: is born, and becomes state 9 (alive, in the second colour)",
		"LifeSuper\n3A$FA!":        "state 1 (alive), beside a boundary: becomes state 2 (once alive)",
		"LifeInvestigator\n2D$.A!": "state 1 (alive), with 2 live neighbours: survives",
		"JvN29\n$MJ!":              "state 10 (a quiet ordinary arrow, pointing north), fed by a neighbour: becomes state 14 (an excited ordinary arrow, pointing north)",
		"JvN29\n$MpAK!":            "state 25 (an idle confluent), with a quiet ordinary input or none: stays as it is",
		"BBM\no!":                  "dead at the bottom right of the block O./.., which becomes ../.O: is born",
		"Critters\no!":             "dead at the bottom right of the block O./.., which stays as it is: stays dead (shown as it differs from the flashing background)",
		"Jelly\n3o!":               "dead with 3 live neighbours: is born, by the first step's rule",
		"B3/S23LE\n3o!":            "dead with 1 live neighbour: stays dead, since birth needs 3",
		"B03/S23\n9bo!":            "dead with 0 live neighbours: is born",
		"B03/S238\n$bo!":           "dead with 8 live neighbours: stays dead, since birth needs 0 or 3 (shown inverted)",
		"B/S01234V\n3o$3o!":        "alive with any neighbours: survives",
	} {
		board := parse(t, "#CXRLE Pos=0,0 Gen=2\nx = 3, y = 3, rule = "+file)
		if _, got := Cell(board, big.NewInt(1), big.NewInt(1)); got != want {
			t.Errorf("%q: %s, want %s", file, got, want)
		}
	}
}

func TestWhyCallsACountWeightedOnlyIfItIs(t *testing.T) {
	for file, want := range map[string]string{
		"R2,C0,M0,S2..3,B3..3,NM\n3o!":                 "dead with 3 live neighbours: is born",
		"R2,C0,M1,S6..12,B7..9,NM\n3o$bo!":             "alive with 4 live neighbours, itself included: dies of isolation",
		"R2,C4,S2,4-6,B3,NN\nABC$A!":                   "dead with 2 live neighbours: stays dead, since birth needs 3",
		"R1,C0,S2,B3,NW101000101\n3o!":                 "dead with 2 live neighbours: stays dead, since birth needs 3",
		"R1,C3,S2,B3,NW111101111,010\nABA!":            "dead with 2 live neighbours: stays dead, since birth needs 3",
		"R2,C0,S2,B4,NW0000001210010100111000000\n3o!": "dead with a weighted count of 4: is born",
		"R1,C3,S2,B3,NW111101111,011\nABA!":            "dead with a weighted count of 3: is born",
		"R1,C3,S2,B3,NW111101111,020\nABA!":            "dead with a weighted count of 4: stays dead, since birth needs 3",
	} {
		board := parse(t, "#CXRLE Pos=0,0\nx = 3, y = 3, rule = "+file)
		if _, got := Cell(board, big.NewInt(1), big.NewInt(1)); got != want {
			t.Errorf("%q: %s, want %s", file, got, want)
		}
	}
}

func TestWhyReadsALine(t *testing.T) {
	for file, want := range map[string]string{
		"1DT777K3\nAB!": "state 2 in the middle of 120, whose sum is 3: becomes state 1",
		"1D1\no!":       "alive in the middle of 011: dies (shown as it differs from the background)",
	} {
		board := parse(t, "#CXRLE Gen=1\nx = 3, y = 1, rule = "+file)
		if _, got := Cell(board, big.NewInt(1), new(big.Int)); got != want {
			t.Errorf("%q: %s, want %s", file, got, want)
		}
	}
}
