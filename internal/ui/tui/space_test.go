package tui

import (
	"image"
	"strings"
	"testing"

	"lifelab.example/life/internal/lab/protocol"
)

func TestEachSliceIsDrawnInByItself(t *testing.T) {
	p := newPerson(t)
	p.do(protocol.SetRule{Rule: "3D4,5/5:T8,8,8"})
	p.do(protocol.Clear{})
	p.drag(image.Pt(52, 11), image.Pt(52, 11))
	p.do(protocol.Leave{})
	p.clicks("Far")
	if board := p.boardText(); strings.Count(board, "+") != 1 {
		t.Errorf("the next slice has no mark for it:\n%s", board)
	}
	p.types(">")
	p.find("z=2 of -4..3")
	if board := p.boardText(); strings.Contains(board, "█") {
		t.Errorf("another slice's cell is shown:\n%s", board)
	}
	p.types("<<")
	if board := p.boardText(); strings.Count(board, "█") == 0 {
		t.Errorf("the cell is gone:\n%s", board)
	}
}
