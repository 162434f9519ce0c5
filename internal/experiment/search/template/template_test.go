package template

import (
	"errors"
	"strings"
	"testing"

	"lifelab.example/life/pattern"
)

func TestTheWaysToWriteATemplate(t *testing.T) {
	for text, want := range map[string]string{
		"0 1\n* *\n\n* a\nA a":             "0 1\nv1 v2\n\nv3 v4\nv5 v4\n",
		"\uFEFF,a,\t7 ,\r\n , \r\n\r\n7 a": "v1 v2\n\nv2 v1\n",
		"a\r\r-a\r\r--a\r\r---a''":         "v1\n\n-v1\n\nv1\n\n-v1'\n",
		"-0 -1 --1 -*\n\n0' -1’ *' -*'":    "1 0 1 -v1\n\n0' 0' v2' -v3'\n",
		"# title\n1 a#b\n# next\na 1 # 0":  "1 v1\n\nv1 1\n",
	} {
		if got, err := Parse("t", text); err != nil || got.String() != want || len(got.Warnings) > 0 {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestAFaultHasItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "t:1:1: the template has no cells",
		"0 0\n0 é’ 1":          "t:2:6: this row has 3 cells, and the first has 2",
		"0 0\r\n\r\n  ab":      "t:3:5: this row has 1 cell,",
		"0\n\n0\n 1":           "t:4:2: generation 1 has more rows than the 1 of",
		"0\n0\n\n0\n# note\n0": "t:4:1: generation 1 ends here after 1 row,",
		"0\n0\n\n0":            "t:4:1: generation 1 ends here",
		"0 - 1":                `t:1:3: "-" is not a cell`,
		"0 1 '":                `t:1:5: "'" is not a cell`,
		"a\x1b[2J":             `t:1:1: "a\x1b[2J" is not a cell`,
		"x = 3, y = 1\n3o!":    "t:2:4: this row has 1 cell,",
	} {
		if _, err := Parse("t", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestWhatLooksLikeAMistakeIsAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"0 010\n\n0 0": `t:1:3: "010" is taken as the name of one variable`,
		"110\n\n110":   `"110" is taken`,
		"0;*\n\n0;*":   `"0;*" is taken`,
		". O\n\n. O":   `"." is taken`,
		"0 1":          "only one generation",
	} {
		if got, err := Parse("t", text); err != nil || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], want) {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("0 a -a'\n\n*,1,b # c\r")
	f.Fuzz(func(t *testing.T, text string) {
		first, err := Parse("t", text)
		if place, ok := errors.AsType[*pattern.Error](err); ok && place.Line > 0 && place.Column > 0 {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		if second, err := Parse("t", first.String()); err != nil || second.String() != first.String() {
			t.Errorf("%q became %q, %v", first, second, err)
		}
	})
}
