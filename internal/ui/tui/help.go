package tui

import (
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lifelab.example/life/internal/lab/protocol"
)

// help lists every key, in as many columns as fit.
type help struct{ top int } // the first row that is shown

func (h *help) update(u *ui, msg tea.Msg) {
	key, _ := msg.(tea.KeyPressMsg)
	if move := map[rune]int{tea.KeyUp: -1, tea.KeyDown: 1}[key.Code]; move != 0 {
		h.top += move
	} else {
		u.dialog = nil
	}
}

func (h *help) draw(u *ui, c *canvas) {
	const columnWidth, keyWidth = 26, 7
	screen := image.Rectangle{Max: u.size}
	c.clear(screen)
	u.controls = []control{{area: screen, click: func(int) { u.dialog = nil }}}
	lines := protocol.KeysOf(protocol.Terminal)
	columns := max(1, min(u.size.X/columnWidth, 3))
	rows, room := (len(lines)+columns-1)/columns, u.size.Y-3
	h.top = max(0, min(h.top, rows-room))
	for i, line := range lines {
		switch x, y := i/rows*columnWidth, i%rows-h.top; {
		case y >= room:
		case line.Action == "":
			c.write(x, y, u.size.X, line.Help, style{Fg: accent.Fg, Attrs: bold.Attrs})
		default:
			c.write(x, y, u.size.X, strings.Fields(line.Keys)[0], keyStyle)
			c.write(x+keyWidth, y, x+columnWidth, line.Help, plain)
		}
	}
	c.write(0, u.size.Y-2, u.size.X, "Mouse: left draws, right erases, middle pans, wheel zooms. Pasted RLE is placed", plain)
	closing := "Any key closes this"
	if rows > room {
		closing = "↑ and ↓ scroll; any other key closes this"
	}
	c.write(0, u.size.Y-1, u.size.X, closing, faint)
}
