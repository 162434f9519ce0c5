package protocol

import "slices"

// FrontEnds is a set of the lab's front ends.
type FrontEnds int

// The front ends.
const (
	Terminal FrontEnds = 1 << iota
	Page
	Both = Terminal | Page
)

// A Binding is a row of the table of keys. An action whose keys or help differ between
// the front ends has a row for each.
type Binding struct {
	In     FrontEnds
	Action string // or "" for a heading of the help, which has only In and Help
	Keys   string // with spaces between them; the help shows the first
	Help   string // at most 19 characters in the terminal; the page gives it a capital
	// Command is what the keys send. If it is nil, the front end has code of its own for the Action.
	Command Command
}

// KeysOf returns the rows of the table that a front end has, with the headings.
func KeysOf(frontEnd FrontEnds) []Binding {
	return slices.DeleteFunc(slices.Clone(Keys), func(b Binding) bool { return b.In&frontEnd == 0 })
}

// Keys is the table from which each front end takes its keys and its help.
var Keys = []Binding{
	{In: Both, Help: "Run"},
	{Both, "go", "space g", "go, or stop", GoOrStop{}},
	{Both, "step", "n .", "step", Step{}},
	{Both, "back", "b ,", "step back", Back{}},
	{Terminal, "reset", "0 home", "reset", Reset{}},
	{Page, "reset", "0", "reset", Reset{}},
	{Terminal, "goTo", "j", "go to generation", nil},
	{Page, "goTo", "j", "go to a generation", nil},
	{Both, "slower", "[", "slower", ChangeSpeed{-1}},
	{Both, "faster", "]", "faster", ChangeSpeed{1}},
	{In: Both, Help: "Board"},
	{Both, "setup", "s", "setup", Setup{}},
	{Both, "seed", "S", "setup from a seed", nil},
	{Both, "sparser", "d", "lower density", ChangeDensity{-5}},
	{Both, "denser", "D", "higher density", ChangeDensity{5}},
	{Terminal, "density", "%", "type a density", nil},
	{Both, "clear", "c", "clear", Clear{}},
	{Both, "size", "z", "size", nil},
	{Both, "edges", "w", "next kind of edge", NextEdges{}},
	{Both, "rule", "r", "rule", nil},
	{Both, "four", "4", "four neighbours", SetNeighbours{4}},
	{Page, "six", "6", "six neighbours", SetNeighbours{6}},
	{Both, "eight", "8", "eight neighbours", SetNeighbours{8}},
	{Both, "sync", "Y", "synchrony", nil},
	{Both, "noise", "N", "noise", nil},
	{In: Both, Help: "Draw"},
	{Terminal, "arrows", "←↑↓→", "move the pointer", nil},
	{Terminal, "click", "enter", "click there", nil},
	{Both, "draw", "a", "add cells", SetTool{Draw}},
	{Both, "erase", "e", "erase", SetTool{Erase}},
	{Terminal, "state", "#", "state to draw", nil},
	{Both, "blinker", "1", "add blinker", Pick{"blinker"}},
	{Both, "glider", "2", "add glider", Pick{"glider"}},
	{Both, "patterns", "p", "pick a pattern", nil},
	{Both, "turn", "t", "turn it", Transform{Clockwise: true}},
	{Both, "flipAcross", "h", "flip left-right", Transform{LeftRight: true}},
	{Both, "flipDown", "H", "flip top-bottom", Transform{TopBottom: true}},
	{Both, "drop", "esc", "drop it, or stop", nil},
	{In: Both, Help: "Edit"},
	{Both, "undo", "u ctrl+z", "undo", Undo{}},
	{Terminal, "redo", "U ctrl+y", "redo", Redo{}},
	{Page, "redo", "U ctrl+Z ctrl+y", "redo", Redo{}},
	{Both, "select", "v", "select", SetTool{Select}},
	{Both, "selectAll", "A ctrl+a", "select all", SelectAll{}},
	{Terminal, "copy", "y", "copy", nil},
	{Page, "copy", "y ctrl+c", "copy, also as RLE", nil},
	{Both, "cut", "x ctrl+x", "cut", nil},
	{Terminal, "paste", "P ctrl+v", "paste", Paste{}},
	{Page, "paste", "P", "paste what was copied", Paste{}},
	{Terminal, "delete", "delete backspace", "erase selection", Delete{}},
	{Page, "delete", "delete backspace", "erase the selection", Delete{}},
	{Terminal, "open", "o ctrl+o", "open", nil},
	{Page, "open", "o ctrl+o", "open a file", nil},
	{Terminal, "save", "W ctrl+s", "save", nil},
	{Page, "save", "W ctrl+s", "download", nil},
	{Page, "link", "", "copy a link", nil},
	{In: Both, Help: "View"},
	{Both, "zoomIn", "+ =", "zoom in", Zoom{Steps: 1}},
	{Both, "zoomOut", "- _", "zoom out", Zoom{Steps: -1}},
	{Both, "fit", "f", "fit", Fit{}},
	{Both, "nearer", "<", "3-D: nearer slice", SetSlice{By: -1}},
	{Both, "further", ">", "3-D: further slice", SetSlice{By: 1}},
	{Terminal, "shiftArrows", "⇧arrow", "pan", nil},
	{Terminal, "move", "m", "pan with the mouse", SetTool{Move}},
	{Page, "move", "m", "pan by dragging", SetTool{Move}},
	{Page, "ask", "q", "ask why, without drawing", SetTool{Ask}},
	{Both, "names", "i", "name the objects", nil},
	{Terminal, "identify", "I", "identify; figures", nil},
	{Terminal, "controls", "tab", "hide the controls", nil},
	{Terminal, "liveLeft", "l", "foreground left", nil},
	{Terminal, "liveRight", "L", "foreground right", nil},
	{Terminal, "deadLeft", "k", "background left", nil},
	{Terminal, "deadRight", "K", "background right", nil},
	{Terminal, "colours", "C", "set colours", nil},
	{Terminal, "theme", "T", "next theme", nil},
	{Page, "theme", "T", "next colours", nil},
	{Terminal, "help", "?", "these keys", nil},
	{Page, "help", "?", "help", nil},
	{Terminal, "quit", "q", "quit", nil},
}
