package tui

import (
	"math"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lifelab.example/life/internal/lab"
)

// A binding is some keys, of which the help shows the first, and what they do. Every
// button presses a key, so the mouse and the keys cannot disagree.
type binding struct {
	keys, help string
	act        func(*ui)
}

type keyGroup struct {
	name     string
	bindings []binding
}

func command(c lab.Command) func(*ui) { return func(u *ui) { u.do(c) } }

func keyGroups() []keyGroup {
	return []keyGroup{
		{"Run", []binding{
			{"space g", "go, or stop", (*ui).goOrStop},
			{"n .", "step", command(lab.Step{})},
			{"b ,", "step back", command(lab.Back{})},
			{"0 home", "reset", command(lab.Reset{})},
			{"j", "go to generation", (*ui).askGeneration},
			{"[", "slower", func(u *ui) { u.do(lab.SetSpeed{Speed: u.frame.Speed - 1}) }},
			{"]", "faster", func(u *ui) { u.do(lab.SetSpeed{Speed: u.frame.Speed + 1}) }},
		}},
		{"Board", []binding{
			{"s", "setup", command(lab.Setup{})},
			{"S", "setup from a seed", (*ui).askSeed},
			{"d", "lower density", func(u *ui) { u.changeDensity(-5) }},
			{"D", "higher density", func(u *ui) { u.changeDensity(5) }},
			{"%", "type a density", (*ui).askDensity},
			{"c", "clear", command(lab.Clear{})},
			{"z", "size", (*ui).askSize},
			{"w", "next kind of edge", (*ui).nextEdges},
			{"r", "rule", (*ui).pickRule},
			{"4", "four neighbours", command(lab.SetNeighbours{Neighbours: 4})},
			{"8", "eight neighbours", command(lab.SetNeighbours{Neighbours: 8})},
		}},
		{"Draw", []binding{
			{"←↑↓→", "move the pointer", nil},
			{"enter", "click there", (*ui).clickPointer},
			{"a", "add cells", command(lab.Draw)},
			{"e", "erase", command(lab.Erase)},
			{"#", "state to draw", (*ui).askState},
			{"1", "add blinker", func(u *ui) { u.hold(lab.Pick{Name: "blinker"}) }},
			{"2", "add glider", func(u *ui) { u.hold(lab.Pick{Name: "glider"}) }},
			{"p", "pick a pattern", (*ui).pickPattern},
			{"t", "turn it", command(lab.Turn{Clockwise: true})},
			{"h", "flip left-right", command(lab.Turn{LeftRight: true})},
			{"H", "flip top-bottom", command(lab.Turn{TopBottom: true})},
			{"esc", "drop it, or stop", (*ui).escape},
		}},
		{"Edit", []binding{
			{"u ctrl+z", "undo", command(lab.Undo{})},
			{"U ctrl+y", "redo", command(lab.Redo{})},
			{"v", "select", command(lab.Select)},
			{"A ctrl+a", "select all", command(lab.SelectAll{})},
			{"y", "copy", func(u *ui) { u.copy(lab.Copy{}) }},
			{"x ctrl+x", "cut", func(u *ui) { u.copy(lab.Cut{}) }},
			{"P ctrl+v", "paste", func(u *ui) { u.hold(lab.Paste{}) }},
			{"delete backspace", "erase selection", command(lab.Delete{})},
			{"o ctrl+o", "open", (*ui).askOpen},
			{"W ctrl+s", "save", (*ui).askSave},
		}},
		{"View", []binding{
			{"+ =", "zoom in", func(u *ui) { u.do(lab.Zoom{Steps: 1, About: u.frame.Pointer}) }},
			{"- _", "zoom out", func(u *ui) { u.do(lab.Zoom{Steps: -1, About: u.frame.Pointer}) }},
			{"f", "fit", command(lab.Fit{})},
			{"⇧arrow", "pan", nil},
			{"m", "pan with the mouse", command(lab.Move)},
			{"i", "name the objects", func(u *ui) { u.do(lab.Leave{}); u.do(lab.ShowNames{On: !u.frame.Labelling}) }},
			{"tab", "hide the controls", func(u *ui) { u.hidesPanel = !u.hidesPanel; u.layOut() }},
			{"l", "foreground left", func(u *ui) { slide(&u.live, -1) }},
			{"L", "foreground right", func(u *ui) { slide(&u.live, 1) }},
			{"k", "background left", func(u *ui) { slide(&u.dead, -1) }},
			{"K", "background right", func(u *ui) { slide(&u.dead, 1) }},
			{"C", "set colours", (*ui).setColours},
			{"T", "next theme", (*ui).nextTheme},
			{"?", "these keys", func(u *ui) { u.dialog = &help{} }},
			{"q", "quit", (*ui).quit},
		}},
	}
}

func (u *ui) key(msg tea.KeyPressMsg) {
	switch {
	case msg.String() == "ctrl+c":
		u.later(tea.Interrupt)
	case u.dialog != nil:
		u.dialog.update(u, msg)
	case !u.arrow(msg):
		u.press(msg.String())
	}
}

func (u *ui) press(key string) {
	for _, group := range keyGroups() {
		for _, b := range group.bindings {
			if b.act != nil && slices.Contains(strings.Fields(b.keys), key) {
				b.act(u)
				return
			}
		}
	}
}

func (u *ui) goOrStop() {
	if u.frame.IsBusy() {
		u.do(lab.Stop{})
	} else {
		u.do(lab.Go{})
	}
}

func (u *ui) escape() {
	switch u.isSelecting = false; {
	case u.stopFile != nil:
		u.stopFile()
	case u.frame.Tool != lab.Draw:
		u.do(lab.Draw)
	default:
		u.do(lab.Stop{})
		u.do(lab.Leave{})
	}
}

func (u *ui) changeDensity(percent float64) {
	u.do(lab.SetDensity{Density: max(0, min(math.Round(100*u.frame.Density+percent), 100)) / 100})
}

func (u *ui) nextEdges() {
	kinds := []string{"wrap", "dead", "open"}
	u.do(lab.SetBoard{Edges: kinds[(slices.Index(kinds, u.frame.Edges())+1)%len(kinds)]})
}

func (u *ui) quit() {
	if !u.frame.Unsaved {
		u.later(tea.Quit)
		return
	}
	u.dialog = &question{"Your edits are not saved. Quit anyway?", func() { u.later(tea.Quit) }}
}
