package conformance

import (
	"strconv"
	"strings"
	"testing"

	"lifelab.example/life/grid"
	"lifelab.example/life/pattern"
)

func TestBoardsAsPeopleWriteThem(t *testing.T) {
	for _, r := range table(t, "boards.tsv", 28) {
		var loader pattern.Loader
		if flags := strings.Fields(r["flags"]); len(flags) > 0 {
			side, err := strconv.ParseInt(flags[1], 10, 64)
			if err != nil || r["flags"] != "--size "+flags[1]+" --edges dead" {
				t.Fatalf("%s has flags that this test does not know: %s", r["file"], r["flags"])
			}
			loader.Board = func(grid.Grid) (grid.Grid, error) { return grid.New(grid.Dead, side, side) }
		}
		p, err := loader.Open(t.Context(), corpus(t, "boards/"+r["file"]))
		if err == nil && r["file"] == "rows-cols-count-pairs-a.txt" { // nothing in it says that rows come first
			if !strings.Contains(strings.Join(p.Warnings, ""), "--pairs row,col") {
				t.Errorf("%s: the warnings are %q", r["file"], p.Warnings)
			}
			loader.Reading.Pairs = pattern.RowColumn
			p, err = loader.Open(t.Context(), corpus(t, "boards/"+r["file"]))
		}
		if err != nil {
			t.Error(err)
			continue
		}
		if r["warning"] == "only" && p.Warnings == nil {
			t.Errorf("%s has no warning", r["file"])
		}
		if r["population"] != "" {
			check(t, r["file"], p, r)
		}
	}
}
