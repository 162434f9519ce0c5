package tui

import (
	"image"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"lifelab.example/life/internal/lab/protocol"
)

func TestArrowsAreShownAndTurnWithTheStamp(t *testing.T) {
	p := newPerson(t)
	p.do(protocol.Clear{})
	p.send(tea.PasteMsg{Content: "x = 3, y = 1, rule = JvN29\nIJpA!"})
	p.do(protocol.Transform{LeftRight: true})
	p.drag(image.Pt(50, 10), image.Pt(50, 10))
	p.do(protocol.SetTool{})
	p.send(tea.MouseMotionMsg{X: 70, Y: 15})
	if board := p.boardText(); !strings.Contains(board, "██↑ ← ") {
		t.Errorf("the mirrored arrows are not on the board:\n%s", board)
	}
}
