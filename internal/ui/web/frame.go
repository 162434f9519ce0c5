package web

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/color"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/pattern"
)

// A status is all of a frame but its cells. _client/src/frame.ts has its twin. Numbers
// that may be too big for a page are text.
type status struct {
	Name       string       `json:"name"`
	About      []string     `json:"about"`
	Generation string       `json:"generation"`
	Population string       `json:"population"`
	LiveShare  float64      `json:"liveShare"`
	Fate       string       `json:"fate"`
	Graph      [][2]float32 `json:"graph"`
	Message    string       `json:"message"`
	IsError    bool         `json:"isError"`

	Busy      bool      `json:"busy"`
	Reached   string    `json:"reached"`
	Speed     lab.Speed `json:"speed"`
	SpeedText string    `json:"speedText"`

	Rule     string      `json:"rule"`
	RuleName string      `json:"ruleName"`
	Clauses  []string    `json:"clauses"`
	Counts   *lab.Counts `json:"counts"`
	Size     string      `json:"size"`
	Edges    string      `json:"edges"`
	Density  float64     `json:"density"`
	Seed     string      `json:"seed"`
	Colours  [2]string   `json:"colours"` // dead and live, as they were chosen
	Palette  []string    `json:"palette"`

	Tool      lab.Tool `json:"tool"`
	State     uint8    `json:"state"`
	Held      string   `json:"held"`
	Why       string   `json:"why"`
	Labelling bool     `json:"labelling"`
	Labels    []label  `json:"labels"`
	Objects   string   `json:"objects"`
	CanUndo   bool     `json:"canUndo"`
	CanRedo   bool     `json:"canRedo"`
	CanGoBack bool     `json:"canGoBack"`

	Screen    rectangle `json:"screen"`
	CellSize  int       `json:"cellSize"`
	Scale     uint      `json:"scale"`
	Lattice   [2]int    `json:"lattice"`
	Board     rectangle `json:"board"`
	Selection rectangle `json:"selection"`
	Pointer   rectangle `json:"pointer"`
	Bits      int       `json:"bits"`   // for each square
	Layers    [2]layer  `json:"layers"` // the cells, and the pattern in hand
}

// A rectangle is x, y, width and height, in pixels.
type rectangle [4]int

func rectangleOf(r image.Rectangle) rectangle { return rectangle{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

type label struct {
	Name  string    `json:"name"`
	Place rectangle `json:"place"`
}

type layer struct {
	X       int `json:"x"`
	Y       int `json:"y"`
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
}

func hex(c color.Color) string {
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

func statusOf(f *lab.Frame) status {
	r, v := f.Board.Rule, f.View
	s := status{
		Name: shortened(f.Board.Name), About: about(f.Board), Generation: notation.Short(f.Board.Generation),
		Population: notation.Short(f.Board.Cells.Population()), LiveShare: f.LiveShare(), Fate: f.Fate, Graph: [][2]float32{},
		Message: f.Message.Text, IsError: f.Message.IsError, Busy: f.IsBusy(), Speed: f.Speed, SpeedText: f.Speed.String(),
		Rule: f.RuleText(), RuleName: r.Name(), Clauses: r.Explain(), Counts: f.Counts(), Size: fmt.Sprintf("%dx%d", f.Width, f.Height),
		Edges: f.Edges(), Density: f.Density, Seed: f.Seed, Colours: [2]string{hex(f.Colours.Dead), hex(f.Colours.Live)},
		Tool: f.Tool, State: f.State, Why: f.Why(), Labelling: f.Labelling, Labels: []label{},
		CanUndo: f.CanUndo, CanRedo: f.CanRedo, CanGoBack: f.CanGoBack,
		Screen: rectangle{0, 0, v.Width, v.Height}, CellSize: v.CellSize, Scale: v.Scale, Lattice: [2]int{v.Offset().X, v.Offset().Y},
		Board: rectangleOf(f.BoardPlace()), Selection: rectangleOf(v.Place(f.Selection)), Pointer: rectangleOf(f.PointerPlace()), Bits: 1,
	}
	for 1<<s.Bits < r.States() {
		s.Bits *= 2
	}
	for _, c := range f.Palette() {
		s.Palette = append(s.Palette, hex(c))
	}
	const largest = 1e38 // of a float32
	for _, sample := range f.Graph {
		s.Graph = append(s.Graph, [2]float32{float32(min(sample.Generation, largest)), float32(min(sample.Population, largest))})
	}
	var labels []lab.Label
	labels, s.Objects = f.Labels()
	for _, l := range labels {
		s.Labels = append(s.Labels, label{shortened(l.Name), rectangleOf(l.Place)})
	}
	if f.Held != nil {
		s.Held = shortened(f.Held.Name)
	}
	if f.Reached != nil {
		s.Reached = notation.Short(f.Reached)
	}
	return s
}

// about returns the start of what a file says of itself, since every frame carries it.
func about(p *pattern.Pattern) []string {
	const mostLines = 12
	lines := []string{}
	for _, part := range [][]string{p.Authors, p.Comments} {
		for _, line := range part[:min(len(part), mostLines-len(lines))] {
			lines = append(lines, shortened(line))
		}
	}
	return lines
}

func shortened(text string) string { return notation.Printable(fmt.Sprintf("%.200s", text)) }

// encodeFrame writes the status's length in four bytes, the status as JSON, and then
// each layer's squares in reading order, packed from a byte's lowest bits.
func encodeFrame(f *lab.Frame) []byte {
	s := statusOf(f)
	var packed []byte
	for i, cells := range []pattern.Cells{f.Board.Cells, f.Preview()} {
		l := f.View.Draw(cells)
		s.Layers[i] = layer{l.Corner.X, l.Corner.Y, l.Columns, l.Rows}
		packed = append(packed, pack(l.States, s.Bits)...)
	}
	text, _ := json.Marshal(s) // its numbers are finite
	return append(append(binary.LittleEndian.AppendUint32(nil, uint32(len(text))), text...), packed...)
}

func pack(states []uint8, bits int) []byte {
	packed, highest := make([]byte, (len(states)*bits+7)/8), uint8(1<<bits-1)
	for i, state := range states {
		packed[i*bits>>3] |= min(state, highest) << (i * bits & 7)
	}
	return packed
}
