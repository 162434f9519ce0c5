package lab

import (
	"strings"
	"testing"

	"lifelab.example/life/internal/lab/protocol"
)

func TestTheKeyboardAndTheMouseShareOnePointer(t *testing.T) {
	b := open(t, Options{})
	right := protocol.Nudge{DX: 1}
	b.want(b.do(protocol.Click{}), "0 empty") // it only shows the pointer
	b.want(b.do(protocol.Point{At: b.pixel(3, 4)}, protocol.Click{}), "0 (3,4) O")
	b.want(b.do(protocol.Leave{}, protocol.Pick{Name: "blinker"}, right, right, right, protocol.Click{}), "0 (3,4) O.OOO")
	b.do(protocol.SetTool{Tool: protocol.Select}, protocol.Click{}, right, protocol.SetTool{Tool: protocol.Select})
	if f := b.do(protocol.Click{}, right, right, protocol.Click{}, right); f.Selection.X.Int64() != 7 || f.Selection.Width.Int64() != 3 {
		t.Errorf("the second selection is %v", f.Selection)
	}
}

func TestAskingChangesNothing(t *testing.T) {
	b := open(t, Options{})
	f := b.do(protocol.SetTool{Tool: protocol.Ask}, protocol.Press{At: b.pixel(1, 1)}, protocol.Point{At: b.pixel(2, 1)}, protocol.Release{})
	if f.CanUndo || !strings.HasPrefix(f.Why(), "(2, 1)") {
		t.Errorf("the board is %s, and why is %q", shown(f), f.Why())
	}
}

func TestAGunOnATorusIsExplained(t *testing.T) {
	b := open(t, Options{})
	b.do(protocol.Pick{Name: "gosper"})
	if text := b.click(0, 0).Message.Text; !strings.Contains(text, "needs the open plane") {
		t.Errorf("the message is %q", text)
	}
}

func TestEdgesComeBackAtTheEarlierSize(t *testing.T) {
	b := open(t, Options{})
	b.do(protocol.SetBoard{Edges: "open"}, protocol.Pick{Name: "r-pentomino"})
	b.click(0, 0)
	f := b.do(protocol.GoTo{Generation: "1e6"}, protocol.SetBoard{Edges: "wrap"})
	if f.Board.Rule.String() != "B3/S23:T40,30" || f.Board.Cells.Empty() || !strings.Contains(f.Message.Text, "dropped") {
		t.Errorf("the board is %v with %v cells: %s", f.Board.Rule, f.Board.Cells.Population(), f.Message.Text)
	}
}
