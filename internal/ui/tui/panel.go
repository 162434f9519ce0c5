package tui

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"

	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
)

// A control is a part of the screen that takes a click, at a column counted from its left.
type control struct {
	area  image.Rectangle
	click func(column int)
	drags bool // it is clicked again wherever the mouse drags along it
}

// A panel lays controls out in rows, from the top left.
type panel struct {
	*ui
	canvas *canvas // without the last two rows, which are the status's
	x, y   int
}

const (
	rowWidth    = panelWidth - 1 // leaves a column between the panel and the board
	minTallRows = 34             // a window with so many has room for gaps, and for more buttons
	graphRows   = 8
)

func (u *ui) drawPanel(screen *canvas) {
	c := &canvas{size: u.boardArea().Max, glyphs: screen.glyphs}
	p, f := &panel{ui: u, canvas: c}, u.frame
	p.heading("Density", fmt.Sprintf("%.3g%%", 100*f.Density), "d D")
	p.slider(f.Density, func(share float64) { u.do(protocol.SetDensity{Density: math.Round(share*20) / 20}) })
	p.button("Setup", "s", false).button("Clear", "c", false).newRow()
	p.gap()
	p.button(map[bool]string{false: "Go", true: "Stop"}[f.Busy], "g", f.Busy).button("Step", "n", false).button("Back", "b", false).newRow()
	p.heading("Speed", f.Speed.String(), "[ ]")
	p.slider(float64(f.Speed)/(rowWidth-1), func(share float64) { u.do(protocol.SetSpeed{Speed: int(math.Round(share * (rowWidth - 1)))}) })
	p.gap()
	isStamp := func(name string) bool { return f.Stamp != nil && f.Stamp.Name == name }
	p.button("Add cells", "a", f.Tool == protocol.Draw).button("Erase", "e", f.Tool == protocol.Erase).newRow()
	p.button("Add blinker", "1", isStamp("Blinker")).button("Undo", "u", false).newRow()
	p.button("Add glider", "2", isStamp("Glider")).button("Names", "i", f.Labelling).newRow()
	p.button("Patterns", "p", false).button("Select", "v", f.Tool == protocol.Select).newRow()
	p.gap()
	p.colourSlider("Foreground", &u.live, "l L")
	p.colourSlider("Background", &u.dead, "k K")
	p.button("Set colours", "C", false).button("Theme", "T", false).newRow()
	p.gap()
	p.setting("Size", f.Size(), "z")
	p.choice("Edges", []string{"wrap", "dead", "open"}, f.Edges, "w", func(edges string) { u.do(protocol.SetBoard{Edges: edges}) })
	p.setting("Rule", cmp.Or(f.Board.Rule.Name(), f.RuleText), "r")
	if f.Board.Rule.Grid().Depth() > 0 {
		p.write("Slice ", plain)
		p.button("Near", "<", false).button("Far", ">", false).newRow()
	} else {
		p.choice("Neighbours", []string{"4", "8"}, fmt.Sprint(cmp.Or(f.Counts, &protocol.Counts{}).Neighbours), "4 8", u.press)
	}
	p.gap()
	if u.size.Y >= minTallRows {
		p.setting("Synchrony", fmt.Sprintf("%.4g%%", 100*f.Sync), "Y")
		p.setting("Noise", fmt.Sprintf("%.4g%%", 100*f.Noise), "N")
		p.button("Open", "o", false).button("Save", "W", false).button("Fit", "f", false).newRow()
		p.button("Reset", "0", false).button("Help", "?", false).newRow()
		p.gap()
	}
	if len(f.Graph) < 2 {
		p.write("Population graph", faint)
	} else if p.y < c.size.Y {
		drawGraph(c, image.Rect(0, p.y, rowWidth, min(p.y+graphRows, c.size.Y)), f.Graph)
	}
}

func (p *panel) newRow() { p.x, p.y = 0, p.y+1 }

// gap leaves a row between two groups of controls, if the window is tall.
func (p *panel) gap() {
	if p.size.Y >= minTallRows {
		p.newRow()
	}
}

func (p *panel) write(text string, s style) { p.x = p.canvas.write(p.x, p.y, rowWidth, text, s) }

// control makes the present row take clicks between two columns.
func (p *panel) control(from, to int, drags bool, click func(column int)) {
	if p.y < p.canvas.size.Y {
		p.controls = append(p.controls, control{image.Rect(from, p.y, to, p.y+1), click, drags})
	}
}

func (p *panel) button(label, key string, isOn bool) *panel {
	from := p.x
	bracket, face, hint := faint, plain, keyStyle
	if isOn {
		bracket, face, hint = chosen, chosen, chosen
	}
	p.write("[", bracket)
	p.write(label+" ", face)
	p.write(key, hint)
	p.write("]", bracket)
	p.control(from, p.x, false, func(int) { p.press(key) })
	return p
}

// endRow writes a row's keys at its right.
func (p *panel) endRow(keys string) {
	p.x = rowWidth - len(keys)
	p.write(keys, keyStyle)
	p.newRow()
}

// heading is a row with a name, its value, and the keys that change it.
func (p *panel) heading(name, value, keys string) {
	p.write(name+" ", plain)
	p.canvas.write(p.x, p.y, rowWidth-len(keys)-1, value, bold)
	p.endRow(keys)
}

// setting is a heading on which a click presses the key that asks for a new value.
func (p *panel) setting(name, value, key string) {
	p.control(0, rowWidth, false, func(int) { p.press(key) })
	p.heading(name, value, key)
}

// choice is a row of options, of which a click chooses one.
func (p *panel) choice(name string, options []string, current, keys string, choose func(string)) {
	p.write(name, plain)
	for _, option := range options {
		from := p.x
		if option == current {
			p.write("["+option+"]", chosen)
		} else {
			p.write(" "+option+" ", plain)
		}
		p.control(from, p.x, false, func(int) { choose(option) })
	}
	p.endRow(keys)
}

// slider is a row with a knob, which stands at a share of its length from 0 to 1.
func (p *panel) slider(share float64, set func(share float64)) {
	knob := min(int(math.Round(share*(rowWidth-1))), rowWidth-1)
	p.write(strings.Repeat("━", knob)+"●", accent)
	p.write(strings.Repeat("─", rowWidth-1-knob), faint)
	p.control(0, rowWidth, true, func(column int) { set(float64(column) / (rowWidth - 1)) })
	p.newRow()
}

func (p *panel) colourSlider(name string, knob *int, keys string) {
	p.heading(name, rampNames[*knob], keys)
	for column, c := range ramp {
		switch {
		case column == *knob:
			p.write("●", style{Fg: render.Contrasting(c), Bg: c})
		case p.hasColour:
			p.write(" ", style{Bg: c})
		default:
			p.write("─", faint)
		}
	}
	p.control(0, rowWidth, true, func(column int) { *knob = column })
	p.newRow()
}
