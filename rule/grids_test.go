package rule

import (
	"strings"
	"testing"

	"lifelab.example/life/internal/model/law"
)

func TestSpellingsOfLinesBlocksAndTriangles(t *testing.T) {
	const bbm = "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15"
	for text, want := range map[string]string{
		"MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15": bbm, "bbm:t8": bbm + ":T8,8", "BBM|bbm": bbm,
		"b4zx/s543l": "B4xz/S345L", "345/4L": "B4/S345L", "S345/B4LV": "B4/S345LV", "B4/S345/C3L": "345/4/3L", "B/SLE": "B/SLE", "B1S2LR": "B1/S2LR",
		"Life|HighLife:T30,20": "B3/S23|B36/S23:T30,20", "B3/S23|23/3": "B3/S23", "phoenix": "B24/S|B35/S", "B3/S2-i3|B3/S23": "B3/S2-i3|B3/S23",
		"SnowLife|Day & Night": "B3/S1237|B3678/S34678", "w31": "W31", "1d030": "1D30", "Rule 110": "1D110", "rule 0": "1D0", "rule255:T9": "1D255:T9,1", "Wolfram's rule 54": "1D54", "rule 30:P9": "1D30:P9,1",
		"1D30R1K2": "1D30", "1D1436965290,r=2": "1D1436965290R2", "code 777, k=3": "1DT777K3", "1DT20K2R2": "1DT20R2",
	} {
		if r, err := Parse(text); err != nil || r.String() != want {
			t.Errorf("Parse(%q): got %v, %v; want %s", text, r, err, want)
		} else if again := MustParse(want); again.String() != want || len(again.Explain()) == 0 {
			t.Errorf("%s is read again as %v", want, again)
		}
	}
}

func TestRefusalsOfLinesBlocksAndTriangles(t *testing.T) {
	for text, want := range map[string]string{
		"M0,1,2": "16 numbers", "M1,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15": "first number", "M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15": "first number",
		"M0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,16": "0 to 15", "BBM:T7,8": "even sides", "BBM:K8*,8": "only on the plane", "BBM:T8+1,8": "shift", "B4/S3L:P8,7": "even sides",
		"B4/S3LE": "at most 3", "B2a/S3L": "counts are", "B3/S23|": "one |", "Life|Life|Life": "one |", "Life|Jelly": "already two",
		"Life|B2/S34H": "same neighbourhood", "Life|B4/S3L": "same neighbourhood", "Life|345/2/4": "same number of states", "Life|B03/S23": "comes alive",
		"BBM|Tron": "comes alive", "Life|WireWorld": "alternate", "1D30|1D90": "cannot alternate", "W30|W90": "cannot alternate", "LifeHistory|B36/S23History": "cannot alternate",
		"rule 256": "0 to 255", "1DT16": "0 to 15", "1D30K9": "2 to 8", "1D30R0": "1 or more", "1D30R9": "totalistic", "1D30R2R2": "two R", "1D30:T9,9": "one dimension",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q): got %v, want %q", text, err, want)
		}
	}
}

// A rule that draws its history on the plane must draw that of the line, as differences from the background.
func TestWolframRulesDrawTheirLines(t *testing.T) {
	for _, number := range strings.Fields("30 110 1 45 57 73 105 127 129 151 193 255") {
		plane, line := law.Of(MustParse("W"+number)), law.Of(MustParse("1D"+number)).Kind.(*law.Line)
		backgrounds := []uint8{0, line.NextBackground(0)} // of the first row, and the second
		if line.NextBackground(0) == 1 && line.NextBackground(1) == 1 {
			backgrounds = []uint8{1}
		}
		for _, background := range backgrounds {
			stored := func(state, background uint8) uint8 {
				return (state ^ background) << (background * uint8(plane.States-2))
			}
			for cells := range uint8(8) {
				above := law.Block{law.NW: stored(cells>>2, background), law.N: stored(cells>>1&1, background), law.NE: stored(cells&1, background)}
				if got, want := plane.Function()(&above), stored(line.Next[cells], line.NextBackground(background)); got != want {
					t.Errorf("W%s under %03b on a background of %d: got %d, want %d", number, cells, background, got, want)
				}
			}
		}
	}
}
