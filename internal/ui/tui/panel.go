package tui

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"lifelab.example/life/internal/lab/protocol"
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
	canvas *canvas
	x, y   int
}

// rowWidth leaves a column between the panel and the board.
const rowWidth = panelWidth - 1

func (u *ui) drawPanel(c *canvas) {
	p, f := &panel{ui: u, canvas: c}, u.frame
	isStamp := func(name string) bool { return f.Stamp != nil && f.Stamp.Name == name }
	counts := cmp.Or(f.Counts(), &protocol.Counts{})
	groups := []func(){
		func() {
			p.heading("Density", fmt.Sprintf("%.3g%%", 100*f.Density), "d D")
			p.slider(f.Density, func(share float64) { u.do(protocol.SetDensity{Density: math.Round(share*20) / 20}) })
			p.button("Setup", "s", false).button("Clear", "c", false).newRow()
		},
		func() {
			p.button(map[bool]string{false: "Go", true: "Stop"}[f.IsBusy()], "g", f.IsBusy()).button("Step", "n", false).button("Back", "b", false).newRow()
			p.heading("Speed", f.Speed.String(), "[ ]")
			p.slider(float64(f.Speed)/(rowWidth-1), func(share float64) { u.do(protocol.SetSpeed{Speed: int(math.Round(share * (rowWidth - 1)))}) })
		},
		func() {
			p.button("Add cells", "a", f.Tool == protocol.Draw).button("Erase", "e", f.Tool == protocol.Erase).newRow()
			p.button("Add blinker", "1", isStamp("Blinker")).button("Undo", "u", false).newRow()
			p.button("Add glider", "2", isStamp("Glider")).button("Names", "i", f.Labelling).newRow()
			p.button("Patterns", "p", false).button("Select", "v", f.Tool == protocol.Select).newRow()
		},
		func() {
			p.heading("Foreground", ramp[u.live].name, "l L")
			p.colourSlider(&u.live)
			p.heading("Background", ramp[u.dead].name, "k K")
			p.colourSlider(&u.dead)
			p.button("Set colours", "C", false).button("Theme", "T", false).newRow()
		},
		func() {
			p.setting("Size", fmt.Sprintf("%dx%d", f.Width, f.Height), "z")
			p.choice("Edges", []string{"wrap", "dead", "open"}, f.Edges, "w", func(edges string) { u.do(protocol.SetBoard{Edges: edges}) })
			p.setting("Rule", cmp.Or(f.Board.Rule.Name(), f.RuleText()), "r")
			p.choice("Neighbours", []string{"4", "8"}, fmt.Sprint(counts.Neighbours), "4 8", u.press)
		},
	}
	const minTallRows, graphRows = 34, 8
	isTall := u.size.Y >= minTallRows
	for _, group := range groups {
		group()
		if isTall {
			p.newRow()
		}
	}
	if isTall {
		p.button("Open", "o", false).button("Save", "W", false).button("Fit", "f", false).newRow()
		p.button("Reset", "0", false).button("Help", "?", false).newRow()
		p.newRow()
	}
	if p.y < u.boardArea().Max.Y {
		drawGraph(c, image.Rect(0, p.y, rowWidth, min(p.y+graphRows, u.boardArea().Max.Y)), f.Graph)
		if len(f.Graph) < 2 {
			p.write("Population graph", faint)
		}
	}
}

func (p *panel) newRow() { p.x, p.y = 0, p.y+1 }

func (p *panel) isVisible() bool { return p.y < p.boardArea().Max.Y }

func (p *panel) write(text string, s style) {
	if p.isVisible() {
		p.x = p.canvas.write(p.x, p.y, rowWidth, text, s)
	}
}

// control makes what has been written since a column take clicks.
func (p *panel) control(from int, drags bool, click func(column int)) {
	if p.isVisible() {
		p.controls = append(p.controls, control{image.Rect(from, p.y, p.x, p.y+1), click, drags})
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
	p.control(from, false, func(int) { p.press(key) })
	return p
}

// endRow writes a row's keys at its right.
func (p *panel) endRow(keys string) {
	p.x = rowWidth - len(keys)
	p.write(keys, keyStyle)
	p.newRow()
}

// heading is the row above a slider.
func (p *panel) heading(name, value, keys string) {
	p.write(name+" ", plain)
	p.write(value, bold)
	p.endRow(keys)
}

// setting is a row with a value, on which a click presses the key that asks for a new one.
func (p *panel) setting(name, value, key string) {
	p.write(name+" ", plain)
	if p.isVisible() {
		p.canvas.write(p.x, p.y, rowWidth-2, value, bold)
	}
	p.x = rowWidth
	p.control(0, false, func(int) { p.press(key) })
	p.endRow(key)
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
		p.control(from, false, func(int) { choose(option) })
	}
	p.endRow(keys)
}

func (p *panel) slider(share float64, set func(share float64)) {
	knob := min(int(math.Round(share*(rowWidth-1))), rowWidth-1)
	for column := range rowWidth {
		switch {
		case column < knob:
			p.write("━", accent)
		case column == knob:
			p.write("●", accent)
		default:
			p.write("─", faint)
		}
	}
	p.control(0, true, func(column int) { set(float64(column) / (rowWidth - 1)) })
	p.newRow()
}

func (p *panel) colourSlider(knob *int) {
	for column, c := range ramp {
		switch {
		case column == *knob:
			p.write("●", style{fg: contrasting(c.RGBA), bg: c.RGBA})
		case p.hasColour:
			p.write(" ", style{bg: c.RGBA})
		default:
			p.write("─", faint)
		}
	}
	p.control(0, true, func(column int) { *knob = column })
	p.newRow()
}
