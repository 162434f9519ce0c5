package tui

import (
	"strings"
	"testing"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/pattern"
)

func TestCellsHaveTheirShapes(t *testing.T) {
	for file, want := range map[string]string{
		"x = 4, y = 2, rule = B4/S345L:T4,4\n2o$o!":   "▿ ▵ ▿ ▵\n▵ ▿ ▵ ▿\n◥◤◢◣▿ ▵\n◢◣▿ ▵ ▿",
		"x = 2, y = 3, rule = B2/S34H:T2,3\n2o$o$bo!": "  ⬢ ⬢\n ⬢ ·\n· ⬢",
		"x = 4, y = 4, rule = BBM:T4,4\no!":           "██· ┌ ·\n· · · ·\n┌ · ┌ ·\n· · · ·",
	} {
		board, err := pattern.Parse(file)
		if err != nil {
			t.Fatal(err)
		}
		p := newPerson(t)
		p.do(lab.Open{Pattern: board})
		p.do(protocol.Leave{})
		if got := trimmed(p.boardText()); got != want {
			t.Errorf("%q is drawn as\n%s\nwant\n%s", file, got, want)
		}
	}
}

// trimmed returns a picture without the spaces round it.
func trimmed(picture string) string {
	var rows []string
	indent := len(picture)
	for row := range strings.Lines(picture) {
		if row = strings.TrimRight(row, " \n"); row != "" {
			rows = append(rows, row)
			indent = min(indent, len(row)-len(strings.TrimLeft(row, " ")))
		}
	}
	for i := range rows {
		rows[i] = rows[i][indent:]
	}
	return strings.Join(rows, "\n")
}
