package rule

import (
	"strings"
	"testing"
)

func TestSpellingsOfThreeDimensions(t *testing.T) {
	for text, want := range map[string]string{
		"3d9,7,4..6/7,5,4": "3D4..7,9/4,5,7", "3D0..6/1,3v": "3D0..6/1,3F", "3D4..5/": "3D4,5/", "3D/12e": "3D/12E", "3D26/8..8": "3D26/8",
		"Life 4555": "3D4,5/5", "life5766": "3D5..7/6", "Life (10,21,10,21)": "3D10..21/10..21", "bb": "BusyBoxes", "BBW:T4,6,8": "BusyBoxesW:T4,6,8",
		"3D3/3h:p9,8,7": "3D3/3H:P9,8,7",
	} {
		if r, err := Parse(text); err != nil || r.String() != want {
			t.Errorf("%s: got %v, %v; want %s", text, r, err, want)
		}
	}
	for text, want := range map[string]string{
		"3D4/0": "no birth on 0", "3D27/4": "26 neighbours", "3D4/7F": "6 neighbours", "3D9/4C": "8 neighbours", "3D45/5": "parted by commas",
		"3D5..4/4": "rising range", "3D4,/5": "not a count", "3D4": "a slash", "Life 5466": "least and most",
		"3D4/4:T9,9": "needs a box", "Life:T9,9,9": "needs a rule of three", "3D4/4:K9,9,9": "wrap or are dead", "BB:T4,4,5": "sides are even",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
