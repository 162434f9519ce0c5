package lab

import (
	"image"
	"image/color"
	"math/big"
	"time"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
)

// A Frame is how a lab stood at one moment. Nothing in it ever changes. What is
// costly is left to its methods, which run on the front end's goroutine.
type Frame struct {
	Board *pattern.Pattern
	View  View

	Going bool
	Speed Speed
	// Heading is the generation that a step is on its way to, or nil. Reached is how far
	// it has got, once it has taken long enough for that to be of interest.
	Heading, Reached *big.Int
	Fate             string // such as "Still since generation 4"
	Graph            []Sample
	Message          Message

	Density       float64 // for Setup
	Seed          string  // of the soup that the board came from, or ""
	Width, Height int64   // of the board, or of what Setup fills
	Colours       Colours

	Tool      Tool
	State     uint8
	Held      *pattern.Pattern
	Clipboard *pattern.Pattern
	Selection grid.Box
	Pointer   *image.Point
	Labelling bool

	CanUndo, CanRedo, CanGoBack bool
	Unsaved                     bool // it has edits that are in no file

	revision int
	objects  *naming
}

// A Sample is a point of the population graph.
type Sample struct{ Generation, Population float64 }

const (
	mostSamples = 240
	mostLabels  = 600 // more could not be read
	longStep    = 300 * time.Millisecond
)

func (m *model) frame() *Frame {
	h, r, last := &m.hand, &m.runner, m.history.last()
	f := &Frame{
		Board: last.board, View: m.camera.View, Going: r.going, Speed: r.speed, Heading: r.target,
		Fate: m.watcher.fate(last.board), Graph: m.history.samples(), Message: m.message,
		Density: m.board.density, Seed: seedOf(last.board.Name), Colours: m.colours,
		Tool: h.tool, State: h.state, Held: h.held, Clipboard: h.clipboard, Selection: h.selection, Pointer: h.pointer,
		Labelling: m.namer.labelling, CanUndo: m.history.canUndo(), CanRedo: len(m.history.undone) > 0,
		CanGoBack: last.board.Generation.Cmp(m.history.earliest()) > 0,
		Unsaved:   last.revision != 0 && last.revision != m.history.saved, revision: last.revision,
	}
	f.Width, f.Height = m.size()
	if f.Fate == "" && last.cause == stepped && last.board.Cells.Empty() {
		f.Fate = "Died out"
	}
	if r.busy() && time.Since(r.began) > longStep {
		f.Reached = r.reached.Load()
	}
	// A running board may wear the labels of a moment ago; a paused one only its own.
	if found := m.namer.found; found != nil && (r.going || found.board == last.board) && f.View.Scale == 0 {
		f.objects = found
	}
	return f
}

// samples counts generations from the first sample, so that late ones keep their digits.
func (h *history) samples() []Sample {
	last := len(h.moments) - 1
	first := last
	for h.moments[first].cause != started && !h.moments[first].jumped && last-first < mostSamples {
		first--
	}
	var elapsed big.Int
	samples := make([]Sample, 0, last+1-first)
	for _, m := range h.moments[first:] {
		samples = append(samples, Sample{notation.Float(elapsed.Sub(m.board.Generation, h.moments[first].board.Generation)), m.population})
	}
	return samples
}

// IsBusy reports whether the board is changing by itself.
func (f *Frame) IsBusy() bool { return f.Going || f.Heading != nil }

// LiveShare returns the share of the board that is alive or, where it has no end, of the pattern's box.
func (f *Frame) LiveShare() float64 {
	box := f.Board.Rule.Grid().Box()
	if box.Empty() {
		box = f.Board.Cells.Bounds()
	}
	if box.Empty() {
		return 0
	}
	share, _ := new(big.Rat).SetFrac(f.Board.Cells.Population(), new(big.Int).Mul(box.Width, box.Height)).Float64()
	return share
}

// RuleText returns the rule's spelling, without its grid.
func (f *Frame) RuleText() string { return spelling(f.Board.Rule) }

// Counts returns the rule's counts, or nil if it does not go by them.
func (f *Frame) Counts() *Counts { return countsOf(f.Board.Rule) }

// Edges returns wrap, dead or open, or else the grid's own notation.
func (f *Frame) Edges() string {
	g := f.Board.Rule.Grid()
	if name, ok := map[grid.Edges]string{grid.Open: "open", grid.Dead: "dead", grid.Torus: "wrap"}[g.Edges()]; ok && !g.Shifted() {
		return name
	}
	return g.String()[1:]
}

// Style returns the colours for a picture. A rule that has its own keeps them.
func (f *Frame) Style() render.Style {
	for state := range f.Board.Rule.States() {
		if _, hasOwn := f.Board.Rule.Color(uint8(state)); hasOwn {
			return render.Style{}
		}
	}
	return render.Style{Live: new(f.Colours.Live), Dead: new(f.Colours.Dead)}
}

// Palette returns the colour of each state.
func (f *Frame) Palette() color.Palette { return render.Palette(f.Board.Rule, f.Style()) }

// BoardPlace returns the pixels that are on the board.
func (f *Frame) BoardPlace() image.Rectangle {
	g, box := f.Board.Rule.Grid(), grown(f.View.box(), 1)
	width, height := g.Size()
	if width > 0 {
		box.X, box.Width = big.NewInt(g.Corner().X), big.NewInt(width)
	}
	if height > 0 {
		box.Y, box.Height = big.NewInt(g.Corner().Y), big.NewInt(height)
	}
	return f.View.Place(box)
}

// pointed returns the cell under the pointer, if that is on the board.
func (f *Frame) pointed() (Cell, bool) {
	if f.Pointer == nil {
		return Cell{}, false
	}
	at := f.View.cellAt(*f.Pointer)
	return at, at.isOn(f.Board.Rule.Grid())
}

// PointerPlace returns the pixels of the cell under the pointer.
func (f *Frame) PointerPlace() image.Rectangle {
	if at, ok := f.pointed(); ok {
		return f.View.Place(at.box())
	}
	return image.Rectangle{}
}

// Preview returns the pattern in hand, as it would lie if it were put down now.
func (f *Frame) Preview() pattern.Cells {
	if at, ok := f.pointed(); ok && f.Held != nil {
		return laidOn(f.Held.Cells, at, f.Board.Rule.Grid())
	}
	return pattern.Cells{}
}

// Why says what will become of the cell under the pointer, and what object it is in. It may be "".
func (f *Frame) Why() string {
	at, ok := f.pointed()
	if !ok {
		return ""
	} else if f.View.Scale > 0 {
		return at.String()
	}
	_, reason := why(f.Board, at)
	if f.objects != nil && f.objects.board == f.Board {
		if object := f.objects.objectAt(at); object != "" {
			return object + ", " + reason
		}
	}
	return at.String() + " " + reason
}

// A Label names the object in some pixels.
type Label struct {
	Name  string
	Place image.Rectangle
}

// Labels returns those of the objects in view, and a line that counts them, if names are on and known.
func (f *Frame) Labels() (labels []Label, line string) {
	if !f.Labelling || f.objects == nil {
		return nil, ""
	}
	labels = f.objects.labels(f.View)
	if line = summary(labels); len(labels) > mostLabels {
		return nil, "Zoom in for labels: " + line
	}
	return labels, line
}
