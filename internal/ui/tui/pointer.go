package tui

import (
	"cmp"
	"image"

	tea "charm.land/bubbletea/v2"

	"lifelab.example/life/internal/lab"
)

func (u *ui) mouse(msg tea.MouseMsg) {
	m, area := msg.Mouse(), u.boardArea()
	at := image.Pt(m.X, m.Y)
	dot := image.Pt((at.X-area.Min.X)*dotsAcross, (at.Y-area.Min.Y)*dotsDown)
	_, isPicking := u.dialog.(*picker)
	isOnBoard := at.In(area) && (u.dialog == nil || isPicking && at.X >= panelWidth)
	switch msg.(type) {
	case tea.MouseClickMsg:
		if u.clickControl(at) || !isOnBoard {
			return
		}
		u.dialog, u.isSelecting = nil, false
		u.do(lab.Press{At: dot, With: map[tea.MouseButton]*lab.Tool{tea.MouseRight: new(lab.Erase), tea.MouseMiddle: new(lab.Move)}[m.Button]})
	case tea.MouseReleaseMsg:
		u.dragged = nil
		u.do(lab.Release{})
	case tea.MouseWheelMsg:
		if steps := map[tea.MouseButton]int{tea.MouseWheelUp: 1, tea.MouseWheelDown: -1}[m.Button]; isOnBoard {
			u.do(lab.Zoom{Steps: steps, About: &dot})
		} else if u.dialog != nil && steps != 0 {
			u.dialog.update(u, tea.KeyPressMsg{Code: map[int]rune{1: tea.KeyUp, -1: tea.KeyDown}[steps]})
		}
	case tea.MouseMotionMsg:
		u.moveMouse(at, dot, m.Button != tea.MouseNone, isOnBoard)
	}
}

func (u *ui) moveMouse(at, dot image.Point, isDown, isOnBoard bool) {
	if !isDown && !u.isSelecting { // the button may have come up outside the window
		u.dragged = nil
		u.do(lab.Release{})
	}
	switch c := u.dragged; {
	case c != nil:
		c.click(max(0, min(at.X, c.area.Max.X-1)-c.area.Min.X))
	case isOnBoard:
		u.point(dot)
	case !isDown && u.frame.Pointer != nil && u.frame.Held == nil:
		u.do(lab.Leave{})
	}
}

// point moves the pointer. News gives way to what it points at, but an error stays to be read.
func (u *ui) point(dot image.Point) {
	if f := u.frame; f.Message.Text != "" && !f.Message.IsError && f.Held == nil && u.stopFile == nil {
		u.tell("")
	}
	u.do(lab.Point{At: dot})
}

func (u *ui) clickControl(at image.Point) bool {
	for _, c := range u.controls {
		if at.In(c.area) {
			if c.click(at.X - c.area.Min.X); c.drags {
				u.dragged = &c
			}
			return true
		}
	}
	return false
}

// pointer returns where the pointer is, or else the middle of the board.
func (u *ui) pointer() image.Point {
	return *cmp.Or(u.frame.Pointer, &image.Point{X: u.frame.View.Width / 2, Y: u.frame.View.Height / 2})
}

// arrow moves the pointer, which pans at the window's edge, or with Shift pans at once.
func (u *ui) arrow(msg tea.KeyPressMsg) bool {
	way, ok := map[rune]image.Point{tea.KeyLeft: {X: -1}, tea.KeyRight: {X: 1}, tea.KeyUp: {Y: -1}, tea.KeyDown: {Y: 1}}[msg.Code]
	view := u.frame.View
	switch to := u.pointer().Add(way.Mul(view.CellSize)); {
	case !ok:
	case msg.Mod != 0:
		u.do(lab.Pan{DX: way.X * max(view.Width/8, view.CellSize), DY: way.Y * max(view.Height/8, view.CellSize)})
	case u.frame.Pointer == nil:
		u.point(u.pointer())
	case to.In(image.Rect(0, 0, view.Width, view.Height)):
		u.tell("")
		u.point(to)
	default:
		u.do(lab.Pan{DX: way.X * view.CellSize, DY: way.Y * view.CellSize})
		u.point(u.pointer())
	}
	return ok
}

// clickPointer is the mouse's button, for a keyboard. A selection takes a press at each corner.
func (u *ui) clickPointer() {
	if !u.isSelecting || u.frame.Tool != lab.Select {
		u.do(lab.Press{At: u.pointer()})
	}
	if u.isSelecting = !u.isSelecting && u.frame.Tool == lab.Select; !u.isSelecting {
		u.do(lab.Release{})
	}
}

// hold takes a pattern in hand, and sees to it that its preview shows.
func (u *ui) hold(c lab.Command) {
	if u.do(c) {
		u.do(lab.Point{At: u.pointer()})
	}
}
