package lab

import (
	"cmp"
	"fmt"
	"image"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Tools is the state of the pointer, and of what it edits with.
type Tools struct {
	Tool        protocol.Tool
	State       uint8            // that Draw gives
	Stamp       *pattern.Pattern // that a click places, with its middle at (0, 0); nil under any other tool
	Clipboard   *pattern.Pattern
	Selection   grid.Box
	Pointer     *image.Point // nil while it is off the screen
	lastPointer *image.Point // where it was last seen
	stroke      *stroke      // nil while the button is up
}

// A stroke is a drag, from Press to Release.
type stroke struct {
	tool   protocol.Tool
	state  uint8            // that it gives to cells; 0 erases
	anchor grid.Box         // where it started
	last   image.Point      // where it has got to
	result *pattern.Pattern // the board that it made last
}

func (t *Tools) isDrawing() bool {
	return t.stroke != nil && (t.stroke.tool == protocol.Draw || t.stroke.tool == protocol.Erase)
}

// choose changes the tool, and drops the stamp, the stroke and the selection.
func (t *Tools) choose(tool protocol.Tool) {
	*t = Tools{Tool: tool, State: t.State, Clipboard: t.Clipboard, Pointer: t.Pointer, lastPointer: t.lastPointer}
}

// limitState goes back to drawing in state 1 if a rule does not have the state that was chosen.
func (t *Tools) limitState(r *rule.Rule) {
	if int(t.State) >= r.States() {
		t.State = 1
		t.stroke = nil
	}
}

func (m *model) setState(state int) error {
	if states := m.board().Rule.States(); state < 1 || state >= states {
		return fmt.Errorf("this rule's live states are 1 to %d", states-1)
	}
	m.tools.choose(protocol.Draw)
	m.tools.State = uint8(state)
	return nil
}

// movePointer puts the pointer at a pixel, and carries on the stroke if there is one.
func (m *model) movePointer(to image.Point) {
	c := &m.camera
	// This bounds the length of a line, for a drag that has left the window.
	to = image.Pt(max(-c.Width, min(to.X, 2*c.Width)), max(-c.Height, min(to.Y, 2*c.Height)))
	m.tools.Pointer, m.tools.lastPointer = &to, &to
	s := m.tools.stroke
	if s == nil {
		return
	}
	switch s.tool {
	case protocol.Move:
		c.moveBy(c.Unshown(s.last).Sub(c.Unshown(to)))
	case protocol.Select:
		m.tools.Selection = s.anchor.Union(c.squareAt(to))
	case protocol.Ask:
	default:
		m.drawLine(s.last, to)
	}
	s.last = to
}

// press places the stamp, or else starts a stroke.
func (m *model) press(c protocol.Press) error {
	t := &m.tools
	t.stroke = nil
	m.movePointer(c.At)
	at := *t.Pointer
	s := &stroke{tool: *cmp.Or(c.With, &t.Tool), anchor: m.camera.squareAt(at), last: at}
	switch {
	case s.tool == protocol.Stamp:
		return m.placeStamp(m.camera.cellAt(at))
	case s.tool == protocol.Move || s.tool == protocol.Select || s.tool == protocol.Ask:
	case m.camera.Scale > 0:
		s.tool = protocol.Move
		m.showMessage("Zoom in to draw; from this far, dragging pans")
	case m.camera.isDiagram && m.camera.cellAt(at).Y.Sign() != 0:
		m.showMessage("Only the lowest row can be drawn in: it is the present, and those above are earlier generations")
		s.state = map[protocol.Tool]uint8{protocol.Draw: t.State}[s.tool]
	case s.tool == protocol.Draw && stateAt(m.board().Cells, m.camera.cellAt(at).inSlice(m.slice())) != t.State:
		s.state = t.State
	}
	t.stroke = s
	m.movePointer(at)
	return nil
}

// nudge moves the pointer by squares. At the side of the screen it pans instead, and it stops at the board's edge.
func (m *model) nudge(c protocol.Nudge) {
	v, g := &m.camera, roomOf(m.board().Rule)
	from := *cmp.Or(m.tools.lastPointer, new(v.centre()))
	if !from.In(v.Rectangle()) || !v.cellAt(from).isOn(g) {
		from = v.Home()
	}
	switch to := v.pixelBeside(from, image.Pt(max(-1, min(c.DX, 1)), max(-1, min(c.DY, 1)))); {
	case !v.cellAt(to).isOn(g):
	case to.In(v.Rectangle()):
		from = to
	default:
		v.pan(to.X-from.X, to.Y-from.Y)
	}
	m.movePointer(from)
}

// click presses and releases at the pointer, or only shows the pointer if it is not in view. A selection takes two clicks.
func (m *model) click() error {
	t := &m.tools
	switch {
	case t.Pointer == nil:
		m.nudge(protocol.Nudge{})
	case t.stroke != nil:
		t.stroke = nil
	default:
		err := m.press(protocol.Press{At: *t.Pointer})
		if t.Tool != protocol.Select {
			t.stroke = nil
		}
		return err
	}
	return nil
}

// drawLine gives the stroke's state to the cells between two pixels. A whole stroke is one edit.
func (m *model) drawLine(from, to image.Point) {
	if m.camera.Scale > 0 { // it was zoomed out in mid-stroke
		return
	}
	s := m.tools.stroke
	start := m.camera.cellAt(from)
	delta, _ := m.camera.cellAt(to).minus(start).point()
	var line pattern.Builder
	length := max(delta.X, -delta.X, delta.Y, -delta.Y, 1)
	rounded := func(n int64) int64 { return (2*n+length+2*length*length)/(2*length) - length } // n/length, also for n < 0
	for i := range length + 1 {
		line.Set(rounded(i*delta.X), rounded(i*delta.Y), max(s.state, 1))
	}
	mark := m.toSlice(quad.Tree(line.Cells().Translate(start.X, start.Y).Clip(faceOf(roomOf(m.board().Rule)))))
	before := quad.Tree(m.board().Cells)
	after := before.Overlaid(mark)
	if s.state == 0 {
		after = before.Without(mark)
	}
	if box := mark.Bounds(); after.Crop(box).Equal(before.Crop(box)) {
		return
	}
	cost := mark.Bytes()
	if last := m.history.last(); last.board == s.result && last.cause == edited {
		cost += last.bytes
		m.history.dropLast()
	}
	m.edit(after, cost)
	s.result = m.board()
}

// edit replaces the board's cells, which share all but so many bytes with those before.
func (m *model) edit(cells quad.Tree, bytes int64) {
	board := *m.board()
	board.Cells = pattern.Cells(cells)
	m.resetTasks()
	m.history.revisions++
	_, level := cells.Root()
	m.record(snapshot{board: &board, cause: edited, bytes: bytes + int64(level)*quad.NodeBytes, revision: m.history.revisions, past: m.history.last().past})
}
