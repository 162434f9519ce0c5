package tui

import (
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lifelab.example/life/internal/lab/protocol"
)

// help lists every key, in as many columns as fit.
type help struct{ top int } // the first row that is shown

func (h *help) update(u *ui, msg tea.Msg) { u.scrollOrClose(&h.top, msg) }

// scrollOrClose takes a key for a dialog that fills the screen.
func (u *ui) scrollOrClose(top *int, msg tea.Msg) {
	key, _ := msg.(tea.KeyPressMsg)
	if move := map[rune]int{tea.KeyUp: -1, tea.KeyDown: 1}[key.Code]; move != 0 {
		*top = max(0, *top+move)
	} else {
		u.dialog = nil
	}
}

// coverScreen clears the screen for such a dialog, which a click closes.
func (u *ui) coverScreen(c *canvas) {
	screen := image.Rectangle{Max: u.size}
	c.clear(screen)
	u.controls = []control{{area: screen, click: func(int) { u.dialog = nil }}}
}

func closingHint(scrolls bool) string {
	if scrolls {
		return "↑ and ↓ scroll; any other key closes this"
	}
	return "Any key closes this"
}

func (h *help) draw(u *ui, c *canvas) {
	const columnWidth, keyWidth = 26, 7
	u.coverScreen(c)
	lines := protocol.KeysOf(protocol.Terminal)
	columns := max(1, min(u.size.X/columnWidth, 3))
	rows, room := (len(lines)+columns-1)/columns, u.size.Y-2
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
	c.write(0, u.size.Y-1, u.size.X, closingHint(rows > room), faint)
}
