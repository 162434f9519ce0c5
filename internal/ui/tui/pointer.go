package tui

import (
	"cmp"
	"image"

	tea "charm.land/bubbletea/v2"

	"lifelab.example/life/internal/lab/protocol"
)

// mouse gives an event to the control or the dot of the board that it is on.
func (u *ui) mouse(msg tea.MouseMsg) {
	_, isClick := msg.(tea.MouseClickMsg)
	if _, isOffer := u.dialog.(*Recovery); isOffer && isClick {
		u.dialog = nil
		u.View() // which finds the controls again
	}
	m := msg.Mouse()
	area := u.boardArea()
	at := image.Pt(m.X, m.Y)
	dot := image.Pt((at.X-area.Min.X)*dotsAcross, (at.Y-area.Min.Y)*dotsDown)
	_, isPicking := u.dialog.(*picker)
	isOnBoard := at.In(area) && (u.dialog == nil || isPicking && at.X >= panelWidth)
	switch msg.(type) {
	case tea.MouseClickMsg:
		if u.clickControl(at) || !isOnBoard {
			return
		}
		u.dialog = nil
		u.isSelecting = false
		u.do(protocol.Press{At: dot, With: map[tea.MouseButton]*protocol.Tool{tea.MouseRight: new(protocol.Erase), tea.MouseMiddle: new(protocol.Move)}[m.Button]})
	case tea.MouseReleaseMsg:
		u.dragged = nil
		u.do(protocol.Release{})
	case tea.MouseWheelMsg:
		if steps := map[tea.MouseButton]int{tea.MouseWheelUp: 1, tea.MouseWheelDown: -1}[m.Button]; isOnBoard {
			u.do(protocol.Zoom{Steps: steps, About: &dot})
		} else if u.dialog != nil && steps != 0 {
			u.dialog.update(u, tea.KeyPressMsg{Code: map[int]rune{1: tea.KeyUp, -1: tea.KeyDown}[steps]})
		}
	case tea.MouseMotionMsg:
		u.moveMouse(at, dot, m.Button != tea.MouseNone, isOnBoard)
	}
}

// moveMouse drags a slider or moves the pointer. The mouse is at a character, which starts at a dot of the board.
func (u *ui) moveMouse(at, dot image.Point, isDown, isOnBoard bool) {
	if !isDown && !u.isSelecting { // the button may have come up outside the window
		u.dragged = nil
		u.do(protocol.Release{})
	}
	switch c := u.dragged; {
	case c != nil:
		c.click(max(0, min(at.X, c.area.Max.X-1)-c.area.Min.X))
	case isOnBoard:
		u.point(dot)
	case !isDown && u.frame.Pointer != nil && u.frame.Stamp == nil:
		u.do(protocol.Leave{})
	}
}

// point moves the pointer. It clears a message, to make way for the cell's explanation, but leaves an error to be read.
func (u *ui) point(dot image.Point) {
	if f := u.frame; f.Message.Text != "" && !f.Message.IsError && f.Stamp == nil && u.stopFile == nil {
		u.showMessage("")
	}
	u.do(protocol.Point{At: dot})
}

// clickControl clicks the control at a character, and reports whether there is one.
func (u *ui) clickControl(at image.Point) bool {
	for _, c := range u.controls {
		if at.In(c.area) {
			c.click(at.X - c.area.Min.X)
			if c.drags {
				u.dragged = &c
			}
			return true
		}
	}
	return false
}

// pointer returns where the pointer is, or else the middle of the board.
func (u *ui) pointer() image.Point {
	return *cmp.Or(u.frame.Pointer, new(u.frame.View.Home()))
}

var arrows = map[rune]image.Point{tea.KeyLeft: {X: -1}, tea.KeyRight: {X: 1}, tea.KeyUp: {Y: -1}, tea.KeyDown: {Y: 1}}

// arrow moves the pointer, which pans at the window's edge, or with Shift or the like pans at once.
func (u *ui) arrow(way image.Point, hasModifier bool) {
	view := u.frame.View
	switch to := u.pointer().Add(way.Mul(view.CellSize)); {
	case hasModifier:
		u.do(protocol.Pan{DX: way.X * max(view.Width/8, view.CellSize), DY: way.Y * max(view.Height/8, view.CellSize)})
	case u.frame.Pointer == nil:
		u.point(u.pointer())
	case to.In(view.Rectangle()):
		u.showMessage("")
		u.point(to)
	default:
		u.do(protocol.Pan{DX: way.X * view.CellSize, DY: way.Y * view.CellSize})
		u.point(u.pointer())
	}
}

// clickPointer is the mouse's button, for a keyboard. A selection takes a press at each corner.
func (u *ui) clickPointer() {
	if !u.isSelecting || u.frame.Tool != protocol.Select {
		u.do(protocol.Press{At: u.pointer()})
	}
	u.isSelecting = !u.isSelecting && u.frame.Tool == protocol.Select
	if !u.isSelecting {
		u.do(protocol.Release{})
	}
}

// doAtPointer is do, but it zooms about the pointer, and shows a new stamp there.
func (u *ui) doAtPointer(command protocol.Command) {
	switch c := command.(type) {
	case protocol.Zoom:
		u.do(protocol.Zoom{Steps: c.Steps, About: u.frame.Pointer})
	case protocol.Pick, protocol.Paste:
		if u.do(c) {
			u.do(protocol.Point{At: u.pointer()})
		}
	default:
		u.do(c)
	}
}
