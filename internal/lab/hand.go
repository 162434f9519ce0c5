package lab

import (
	"fmt"
	"image"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// A Tool says what the pointer does. As a command it picks that tool.
type Tool string

// The tools.
const (
	Draw   Tool = "" // erases instead, if the stroke starts on a cell that is already drawn
	Erase  Tool = "erase"
	Move   Tool = "move"
	Select Tool = "select"
	Stamp  Tool = "stamp" // places the pattern in hand
)

type hand struct {
	tool      Tool
	state     uint8            // that Draw gives
	held      *pattern.Pattern // for Stamp, with its middle at (0, 0)
	clipboard *pattern.Pattern
	selection grid.Box
	pointer   *image.Point
	stroke    *stroke // while the button is down
}

type stroke struct {
	tool   Tool
	state  uint8
	anchor grid.Box         // where it started
	last   image.Point      // where it has got to
	result *pattern.Pattern // the board that it made last
}

func (h *hand) isDrawing() bool {
	return h.stroke != nil && (h.stroke.tool == Draw || h.stroke.tool == Erase)
}

func (h *hand) take(t Tool) {
	h.tool, h.held, h.stroke, h.selection = t, nil, nil, grid.Box{}
}

func (t Tool) apply(m *model) error {
	if t != Draw && t != Erase && t != Move && t != Select {
		return fmt.Errorf("there is no tool %q", t)
	}
	m.hand.take(t)
	return nil
}

// SetState chooses the state that Draw gives.
type SetState struct{ State int }

func (c SetState) apply(m *model) error {
	if states := m.now().Rule.States(); c.State < 1 || c.State >= states {
		return fmt.Errorf("this rule's live states are 1 to %d", states-1)
	}
	m.hand.take(Draw)
	m.hand.state = uint8(c.State)
	return nil
}

// Point says that the pointer is at a pixel. After Press, it drags.
type Point struct{ At image.Point }

func (Point) keepsMessage() {}

func (c Point) apply(m *model) error {
	h := &m.hand
	at := m.nearScreen(c.At)
	if h.pointer = &at; h.stroke == nil {
		return nil
	}
	s, from := h.stroke, h.stroke.last
	switch s.last = at; s.tool {
	case Move:
		return Pan{from.X - at.X, from.Y - at.Y}.apply(m)
	case Select:
		h.selection = s.anchor.Union(m.camera.squareAt(at))
	default:
		m.drawLine(from, at)
	}
	return nil
}

// nearScreen bounds the length of a line, for a drag that has left the window.
func (m *model) nearScreen(at image.Point) image.Point {
	c := m.camera
	return image.Pt(max(-c.Width, min(at.X, 2*c.Width)), max(-c.Height, min(at.Y, 2*c.Height)))
}

// Press is the button going down at a pixel. With, if not nil, stands in for the tool.
type Press struct {
	At   image.Point
	With *Tool
}

func (c Press) apply(m *model) error {
	h := &m.hand
	at, tool := m.nearScreen(c.At), h.tool
	if c.With != nil {
		tool = *c.With
	}
	h.pointer, h.stroke = &at, nil
	target := m.camera.cellAt(at)
	s := &stroke{tool: tool, anchor: m.camera.squareAt(at), last: at}
	switch {
	case tool == Stamp:
		return m.stamp(target)
	case tool == Move || tool == Select:
	case m.camera.Scale > 0:
		s.tool = Move
		m.tell("Zoom in to draw; from this far, dragging pans")
	case tool == Draw && stateAt(m.now().Cells, target) != h.state:
		s.state = h.state
	}
	h.stroke = s
	return Point{at}.apply(m)
}

// Release is the button coming up.
type Release struct{}

func (Release) keepsMessage() {}

func (Release) apply(m *model) error {
	m.hand.stroke = nil
	return nil
}

// Leave says that the pointer is no longer on the board.
type Leave struct{}

func (Leave) keepsMessage() {}

func (Leave) apply(m *model) error {
	m.hand.pointer, m.hand.stroke = nil, nil
	return nil
}

// drawLine gives the stroke's state to the cells between two pixels. A whole stroke is one edit.
func (m *model) drawLine(from, to image.Point) {
	s, start := m.hand.stroke, m.camera.cellAt(from)
	way, _ := m.camera.cellAt(to).minus(start).point()
	if m.camera.Scale > 0 { // it was zoomed out in mid-stroke
		return
	}
	var line pattern.Builder
	length := max(way.X, -way.X, way.Y, -way.Y, 1)
	nearest := func(n int64) int64 { return (2*n+length+2*length*length)/(2*length) - length }
	for i := range length + 1 {
		line.Set(nearest(i*way.X), nearest(i*way.Y), max(s.state, 1))
	}
	before, mark := quad.Tree(m.now().Cells), quad.Tree(line.Cells().Translate(start.X, start.Y).Clip(m.now().Rule.Grid()))
	after := before.Overlaid(mark)
	if s.state == 0 {
		after = before.Without(mark)
	}
	if box := mark.Bounds(); after.Crop(box).Differences(before.Crop(box)).Sign() == 0 {
		return
	}
	cost := mark.Bytes()
	if last := m.history.last(); last.board == s.result && last.cause == edited {
		cost += last.bytes
		m.history.cut(len(m.history.moments) - 1)
	}
	m.edit(after, cost)
	s.result = m.now()
}

// edit replaces the board's cells, which share all but some bytes with those before.
func (m *model) edit(cells quad.Tree, bytes int64) {
	board := *m.now()
	board.Cells = pattern.Cells(cells)
	m.forgetFuture()
	m.history.revisions++
	_, level := cells.Root()
	m.remember(moment{board: &board, cause: edited, bytes: bytes + int64(level)*quad.NodeBytes, revision: m.history.revisions})
}
