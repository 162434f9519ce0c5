package textgrid

import (
	"strings"
	"testing"
)

func TestNumbersCountUpWholeOrByTheirLastDigits(t *testing.T) {
	for labels, want := range map[string]bool{
		"0 1 2 3 4 5 6 7 8 9 10 11":                             true,
		"1 2 3 4 5 6 7 8 9 0 1":                                 true,
		"0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 0 1": false, // a second board has started
		"2 3 4": false,
	} {
		if got := countsUp(strings.Fields(labels)); got != want {
			t.Errorf("%s: %v, want %v", labels, got, want)
		}
	}
}

func TestEmptyRowsBetweenBarsAreNoFrame(t *testing.T) {
	g, err := Parse([]string{"|   |", "|** |", "|   |"}, Options{})
	if err != nil || len(g.Rows) != 3 {
		t.Errorf("%v, %v; want three rows", g.Rows, err)
	}
}
