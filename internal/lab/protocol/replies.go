package protocol

import (
	"encoding/binary"
	"encoding/json"

	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/media/figures"
	"lifelab.example/life/internal/media/render"
)

// A Status is all of a frame but its cells. Numbers that may be too big for JavaScript are text.
type Status struct {
	Name       string       `json:"name"`
	About      []string     `json:"about"`   // the first lines of the file's authors and comments
	File       string       `json:"file"`    // the name of the file that the board came from
	Version    int          `json:"version"` // changes whenever the board does
	Generation string       `json:"generation"`
	Population string       `json:"population"`
	LiveShare  float64      `json:"liveShare"`
	Fate       string       `json:"fate"`
	Graph      [][2]float32 `json:"graph"` // generations since the first sample, and populations
	Message    string       `json:"message"`
	IsError    bool         `json:"isError"`

	Busy      bool   `json:"busy"`    // the board is changing by itself
	Reached   string `json:"reached"` // the generation that a long step has got to
	Speed     int    `json:"speed"`
	SpeedText string `json:"speedText"`

	Rule     string    `json:"rule"`
	RuleName string    `json:"ruleName"`
	Clauses  []string  `json:"clauses" ts:"string[] | null"` // the rule in words
	Counts   *Counts   `json:"counts"`
	Size     string    `json:"size"`
	Edges    string    `json:"edges"`
	Density  float64   `json:"density"`
	Seed     string    `json:"seed"`
	Colours  [2]string `json:"colours"`                                    // dead and live, as they were chosen
	Palette  []string  `json:"palette" ts:"[string, string, ...string[]]"` // by state, as they are shown

	Arrows     []render.Arrow `json:"arrows" ts:"[number, number][] | null"` // by state, in a rule that has arrows
	Sync       float64        `json:"sync"`
	Noise      float64        `json:"noise"`
	ChanceSeed string         `json:"chanceSeed"` // "" without chance

	Tool         Tool    `json:"tool"`
	State        uint8   `json:"state"`
	Stamp        string  `json:"held"` // its name
	Why          string  `json:"why"`  // what becomes of the cell under the pointer
	Labelling    bool    `json:"labelling"`
	Labels       []Label `json:"labels"`
	Objects      string  `json:"objects"` // a count of the labels, as in "3 blocks, 1 glider"
	CanUndo      bool    `json:"canUndo"`
	CanUndoReset bool    `json:"canUndoReset"`
	CanPaste     bool    `json:"canPaste"`
	CanRedo      bool    `json:"canRedo"`
	CanGoBack    bool    `json:"canGoBack"`

	Screen    Rectangle `json:"screen"`
	CellSize  int       `json:"cellSize"` // the side of a square, in pixels
	Scale     uint      `json:"scale"`    // a square covers 2^Scale cells a side
	Lattice   [2]int    `json:"lattice"`  // how far the first square starts left of and above the screen
	Board     Rectangle `json:"board"`
	Selection Rectangle `json:"selection"`
	Pointer   Rectangle `json:"pointer"`
	Block     Rectangle `json:"block"` // one that a Margolus rule replaces next
	// With a Tiling, the rectangles and the layers are still those of squares, and it says where they are shown.
	// PointsUp is for the triangle of the first square.
	Tiling   *render.Tiling `json:"tiling"`
	PointsUp bool           `json:"pointsUp"`
	Bits     int            `json:"bits"`   // for each square of a layer
	Layers   [2]Layer       `json:"layers"` // the cells, and the stamp's preview

	Space *Space `json:"space,omitempty"`
}

// A Rectangle is x, y, width and height, in pixels.
type Rectangle [4]int

// A Label names the object in a rectangle of pixels.
type Label struct {
	Name  string    `json:"name"`
	Place Rectangle `json:"place"`
}

// A Layer is a block of a view's squares. X and Y are its top-left pixel.
type Layer struct {
	X       int     `json:"x"`
	Y       int     `json:"y"`
	Columns int     `json:"columns"`
	Rows    int     `json:"rows"`
	States  []uint8 `json:"-"` // of each square, in reading order
}

// EncodeFrame writes the length of the status in four little-endian bytes, the status as
// JSON, and then each layer's states, Bits to a square and packed from a byte's lowest bits.
func EncodeFrame(s Status) []byte {
	text, _ := json.Marshal(s) // its numbers are finite
	frame := append(binary.LittleEndian.AppendUint32(nil, uint32(len(text))), text...)
	for _, layer := range s.Layers {
		frame = append(frame, pack(layer.States, s.Bits)...)
	}
	return frame
}

func pack(states []uint8, bits int) []byte {
	packed := make([]byte, (len(states)*bits+7)/8)
	highest := uint8(1<<bits - 1)
	for i, state := range states {
		packed[i*bits>>3] |= min(state, highest) << (i * bits & 7)
	}
	return packed
}

// A Notice is any message to a front end that is not a frame.
type Notice struct {
	Lab        string   `json:"lab,omitempty"`     // the lab's id, in a connection's first notice
	Refusal    string   `json:"refusal,omitempty"` // why the connection gets no lab, or has lost it
	Reply      int      `json:"reply,omitempty"`   // the id of the command that this answers
	Error      string   `json:"error,omitempty"`   // of that command, for the front end to show
	Experiment *Outcome `json:"experiment,omitempty"`
}

// An Outcome is what an experiment has found so far.
type Outcome struct {
	Kind    string           `json:"kind"`
	Running bool             `json:"running"`
	Share   float64          `json:"share"`           // of the work that is done, from 0 to 1
	Place   int              `json:"place,omitempty"` // in the queue for the server's cores, from 1; 0 once it has begun
	Error   string           `json:"error,omitempty"`
	Lines   []string         `json:"lines,omitempty"`
	Cards   []Card           `json:"cards,omitempty"`
	Points  []job.ChartPoint `json:"points,omitempty"`
	Table   [][]string       `json:"table,omitempty"` // a header and rows, once a census or a sweep has ended
	Recipe  *job.Recipe      `json:"recipe,omitempty"`

	Figures   []figures.Row      `json:"figures,omitempty"`
	PeriodMap *figures.PeriodMap `json:"periodMap,omitempty"`
}

// A Card is a pattern that a click puts on the board.
type Card struct {
	Title  string        `json:"title"`
	Note   string        `json:"note"`
	Kind   string        `json:"kind,omitempty"`
	Period int64         `json:"period,omitempty"`
	Sketch render.Sketch `json:"sketch"`
	RLE    string        `json:"rle"`
}

// A Catalog lists what is built in, for a front end's pickers.
type Catalog struct {
	Patterns []CatalogPattern `json:"patterns"`
	Rules    []CatalogRule    `json:"rules"`
	Themes   []Theme          `json:"themes"`
}

// A CatalogPattern is a pattern that [Pick] takes by its name.
type CatalogPattern struct {
	Name        string        `json:"name"`
	OtherNames  []string      `json:"otherNames,omitempty"`
	Kind        string        `json:"kind"`
	Description string        `json:"description"`
	Sketch      render.Sketch `json:"sketch"`
}

// A CatalogRule is a rule that has a name.
type CatalogRule struct {
	Name        string `json:"name"`
	Spelling    string `json:"spelling"`
	Description string `json:"description"`
}

// A Theme is a pair of colours that go well together.
type Theme struct {
	Name string `json:"name"`
	Live string `json:"live"`
	Dead string `json:"dead"`
}

// Themes lists them. A lab starts with the first.
var Themes = []Theme{
	{"Night", "#5eead4", "#0f172a"}, {"Paper", "#1e293b", "#fdfcf8"}, {"Phosphor", "#4ade80", "#04140a"},
	{"Amber", "#fbbf24", "#1c1206"}, {"Blueprint", "#f0f6ff", "#1d4ed8"}, {"Contrast", "#ffffff", "#000000"},
}
