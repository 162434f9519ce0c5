package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lifelab.example/life/internal/lab/protocol"
)

// actions has the code for each of the terminal's rows of [protocol.Keys] that is not just a command.
// The rows for the arrows are only for the help.
var actions = map[string]func(*ui){
	"goTo": (*ui).askGeneration, "seed": (*ui).askSeed, "density": (*ui).askDensity, "size": (*ui).askSize, "state": (*ui).askState,
	"sync": (*ui).askSync, "noise": (*ui).askNoise,
	"rule": (*ui).pickRule, "patterns": (*ui).pickPattern, "open": (*ui).askOpen, "save": (*ui).askSave,
	"click": (*ui).clickPointer, "drop": (*ui).escape, "names": (*ui).toggleNames, "controls": (*ui).togglePanel,
	"colours": (*ui).setColours, "theme": (*ui).nextTheme, "quit": (*ui).quit, "identify": (*ui).identify,
	"copy":      func(u *ui) { u.copy(protocol.Copy{}) },
	"cut":       func(u *ui) { u.copy(protocol.Cut{}) },
	"liveLeft":  func(u *ui) { slide(&u.live, -1) },
	"liveRight": func(u *ui) { slide(&u.live, 1) },
	"deadLeft":  func(u *ui) { slide(&u.dead, -1) },
	"deadRight": func(u *ui) { slide(&u.dead, 1) },
	"help":      func(u *ui) { u.dialog = &help{} },
}

func (u *ui) key(msg tea.KeyPressMsg) {
	switch way, isArrow := arrows[msg.Code]; {
	case msg.String() == "ctrl+c":
		u.queue(tea.Interrupt)
	case u.dialog != nil:
		u.dialog.update(u, msg)
	case isArrow:
		u.arrow(way, msg.Mod != 0)
	default:
		u.press(msg.String())
	}
}

// press does what the table of keys says. Every button presses a key, so the mouse and the keys cannot disagree.
func (u *ui) press(key string) {
	for _, b := range protocol.KeysOf(protocol.Terminal) {
		if !slices.Contains(strings.Fields(b.Keys), key) {
			continue
		} else if b.Command != nil {
			u.doAtPointer(b.Command)
		} else if act := actions[b.Action]; act != nil {
			act(u)
		}
	}
}

// escape stops a file's reading or writing, or else drops the tool, or else stops the board.
func (u *ui) escape() {
	u.isSelecting = false
	switch {
	case u.stopFile != nil:
		u.stopFile()
	case u.frame.Tool != protocol.Draw:
		u.do(protocol.SetTool{Tool: protocol.Draw})
	default:
		u.do(protocol.Stop{})
		u.do(protocol.Leave{})
	}
}

func (u *ui) toggleNames() {
	u.do(protocol.Leave{}) // so that the last line counts the objects, and does not explain a cell
	u.do(protocol.ShowNames{On: !u.frame.Labelling})
}

func (u *ui) togglePanel() {
	u.hidesPanel = !u.hidesPanel
	u.sendScreenSize()
}

// quit asks first if there are unsaved edits.
func (u *ui) quit() {
	if u.frame.Unsaved {
		u.dialog = &question{"Your edits are not saved. Quit anyway?", func() { u.queue(tea.Quit) }}
	} else {
		u.queue(tea.Quit)
	}
}
