package lab

import (
	"testing"

	"lifelab.example/life/internal/lab/protocol"
)

func TestAGridAsLargeAsTheBoardKeepsItsPlace(t *testing.T) {
	whole := parse(t, "1,1,0,0\n0,0,0,0\n0,0,0,0\n")
	for _, command := range []protocol.Command{Open{Pattern: whole}, Place{whole}} {
		f := open(t, Options{Pattern: parse(t, "x = 0, y = 0, rule = Life:P4,3\n!")}).do(command)
		if cells := f.Board.Cells; f.Board.Rule.String() != "B3/S23:P4,3" || cells.At(-2, -1) != 1 || cells.At(-1, -1) != 1 || cells.Population().Int64() != 2 {
			t.Errorf("%T gives %v:\n%s", command, f.Board.Rule, shown(f))
		}
	}
	if f := open(t, Options{Pattern: parse(t, "x = 0, y = 0, rule = Life:P5,3\n!")}).do(Open{Pattern: whole}); f.Board.Rule.Grid().Bounded() {
		t.Errorf("a smaller grid opens on %v", f.Board.Rule)
	}
}
