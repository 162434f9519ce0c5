// Package protocol is what a lab and a front end say to each other, whatever carries it:
// commands go to the lab, and frames and notices come back. It also has the table of keys.
//
// To add a command, give it a type and a row of [Commands], a case in the lab's dispatch,
// and perhaps a row of [Keys]. Then go generate writes the page's TypeScript again.
//
//nolint:revive // a type of one line has its comment beside it
package protocol

//go:generate go run ../../dev/tsgen ../../ui/web/_client/src/protocol.gen.ts

import (
	"image"
)

// A Command is a value of one of the types in [Commands].
type Command any

// Commands has the zero value of every command, by its name on the wire.
var Commands = map[string]Command{
	"go": Go{}, "stop": Stop{}, "goOrStop": GoOrStop{}, "step": Step{}, "back": Back{}, "reset": Reset{}, "goTo": GoTo{},
	"speed": SetSpeed{}, "changeSpeed": ChangeSpeed{}, "undo": Undo{}, "redo": Redo{},
	"density": SetDensity{}, "changeDensity": ChangeDensity{}, "setup": Setup{}, "clear": Clear{}, "board": SetBoard{}, "nextEdges": NextEdges{},
	"rule": SetRule{}, "chance": SetChance{}, "counts": Counts{}, "neighbours": SetNeighbours{},
	"screen": Screen{}, "fit": Fit{}, "pan": Pan{}, "zoom": Zoom{}, "names": ShowNames{}, "colours": Colours{}, "message": Message{},
	"slice": SetSlice{}, "solid": SolidSize{}, "orbit": Orbit{},
	"tool": SetTool{}, "state": SetState{}, "point": Point{}, "press": Press{}, "release": Release{}, "leave": Leave{},
	"nudge": Nudge{}, "click": Click{},
	"pick": Pick{}, "turn": Transform{}, "selectAll": SelectAll{}, "copy": Copy{}, "cut": Cut{}, "paste": Paste{}, "delete": Delete{},
	"experiment": StartExperiment{}, "cancel": CancelExperiment{}, "drawn": Drawn{},
}

// Commands that move through the generations and the edits.
type (
	Go          struct{}                    // Go runs until Stop, or until nothing is left.
	Stop        struct{}                    // Stop also interrupts a long step, and keeps the generation reached.
	GoOrStop    struct{}                    // GoOrStop is Stop while the board is changing by itself, and otherwise Go.
	Step        struct{}                    // Step goes one generation on.
	Back        struct{}                    // Back goes one generation back.
	Reset       struct{}                    // Reset goes back to the last edit before this generation, or else to the start.
	GoTo        struct{ Generation string } // GoTo takes 5206, 1e6 or 2^30. A sign counts from the present generation.
	SetSpeed    struct{ Speed int }         // SetSpeed sets the pace of Go; 0 is the slowest.
	ChangeSpeed struct{ By int }            // ChangeSpeed adds to the speed.
	Undo        struct{}                    // Undo takes back a Reset that was just made, or else the last edit.
	Redo        struct{}                    // Redo brings back what Undo took, or an edit that was stepped back past.
)

// Commands for the board and its rule.
type (
	SetDensity    struct{ Density float64 } // SetDensity sets the share of cells, from 0 to 1, that Setup brings to life.
	ChangeDensity struct{ Percent float64 } // ChangeDensity adds to that share, and rounds it to a whole percentage.
	Clear         struct{}                  // Clear empties the board, and starts again from generation 0.
	NextEdges     struct{}                  // NextEdges goes from wrap to dead to open, and round again.
	SetRule       struct{ Rule string }     // SetRule changes the rule, and the board too if the rule has a grid's suffix.
	SetNeighbours struct{ Neighbours int }  // SetNeighbours keeps the rule's counts, and has it look at 4, 6 or 8 neighbours.
)

// Setup fills the board with a soup. With no Seed, one is drawn. A Rule, as [SetRule]
// takes it, and a Density come into use with the soup, so that one Undo brings the board back.
type Setup struct {
	Seed, Rule string `json:",omitempty"`
	Density    *float64
}

// SetBoard changes the size, typed as 64 or 80x24, and the edges: dead, wrap or open.
// Either may be "", and then stays as it is. A size alone gives the open plane edges that wrap.
type SetBoard struct {
	Size, Edges string `json:",omitempty"`
}

// SetChance changes the probability that a cell follows the rule, the probability that it is then
// flipped, and their seed. The first two are typed as 0.9 or 90%. Any may be "", and then stays as it is.
type SetChance struct {
	Sync, Noise, Seed string `json:",omitempty"`
}

// Counts is a rule that goes by the number of live neighbours, out of 4, 6 or 8. As
// a command it changes the rule, and keeps its number of states.
type Counts struct {
	Neighbours int `json:"neighbours"`
	// Bit n is set if a cell is born, or survives, with n live neighbours.
	Birth    uint16 `json:"birth"`
	Survival uint16 `json:"survival"`
}

// A Screen is the area in which a front end shows the board, in square pixels. As a
// command it says that the area has changed.
type Screen struct {
	Width, Height int
	// DefaultCellSize is the side, in pixels, of a cell that is easy to draw on.
	DefaultCellSize int `json:"roomy"`
	// Coarse is for a terminal, whose pixels are braille dots: a cell's side is then a
	// power of two, and the view moves by whole cells.
	Coarse bool
	// Narrowed says that a panel has part of the area for now, so the first board is not sized to it.
	Narrowed bool
	// Tiled says that the front end can draw hexagons and triangles. Otherwise every cell is a square.
	Tiled bool
}

// Commands for what is shown.
type (
	Fit       struct{}                    // Fit shows the whole board or, where that has no end, the whole pattern.
	Pan       struct{ DX, DY int }        // Pan moves the view right and down, by pixels.
	ShowNames struct{ On bool }           // ShowNames turns the labels on objects on or off.
	Colours   struct{ Live, Dead string } // Colours sets those of the cells, each as a name or as in #5eead4.
)

// Zoom goes in by a given number of steps, or out by a negative number, about a pixel or else the centre.
type Zoom struct {
	Steps int
	About *image.Point
}

// A Message is a line for the person, about the last command. As a command it shows that line.
type Message struct {
	Text    string
	IsError bool
}

// A Tool says what the pointer does.
type Tool string

// The tools.
const (
	Draw   Tool = "" // erases instead, if the stroke starts on a cell that is already drawn
	Erase  Tool = "erase"
	Move   Tool = "move"
	Select Tool = "select"
	Ask    Tool = "ask"   // only points, so that a finger can ask why without drawing
	Stamp  Tool = "stamp" // places a pattern, the stamp; only Pick and Paste choose this tool
)

// Tools lists them.
var Tools = []Tool{Draw, Erase, Move, Select, Ask, Stamp}

// Commands for the pointer, the stamp and the selection.
type (
	SetTool   struct{ Tool Tool }      // SetTool also drops the stamp and the selection.
	SetState  struct{ State int }      // SetState chooses Draw, and the state that it gives to cells.
	Point     struct{ At image.Point } // Point says that the pointer is at a pixel. After Press, it drags.
	Release   struct{}                 // Release is the button coming up.
	Leave     struct{}                 // Leave says that the pointer is no longer on the board.
	Nudge     struct{ DX, DY int }     // Nudge is an arrow key: it moves the pointer by squares, from where it last was.
	Click     struct{}                 // Click is Enter: it clicks at the pointer, or starts or ends a selection.
	Pick      struct{ Name string }    // Pick makes a built-in pattern the stamp.
	SelectAll struct{}                 // SelectAll selects the whole pattern.
	Copy      struct{}                 // Copy puts the selected cells, or else all of them, on the lab's clipboard.
	Cut       struct{}                 // Cut is Copy and then Delete.
	Paste     struct{}                 // Paste makes what was copied the stamp.
	Delete    struct{}                 // Delete erases the selected cells.
)

// Press is the button going down at a pixel. With, if not nil, stands in for the tool.
type Press struct {
	At   image.Point
	With *Tool
}

// Transform rotates or flips the stamp.
type Transform struct{ Clockwise, LeftRight, TopBottom bool }

// Commands that are for a session, and not for its lab.
type (
	// StartExperiment starts an experiment on the board. On the wire, the fields of its form stand beside its kind.
	StartExperiment struct {
		Kind   string
		Fields map[string]string `json:"-"` // by their names in lower case
	}
	CancelExperiment struct{} // CancelExperiment stops the experiment, and keeps what it has found.
	Drawn            struct{} // Drawn says that a frame has been shown, so another may be sent. It gets no reply.
)
