package lab

import (
	"fmt"
	"image"
	"image/color"
	"math/big"
	"sync/atomic"
	"time"

	"lifelab.example/life/internal/analysis/why"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
)

// A Frame is how a lab stood at one time. Nothing in it ever changes. What is
// costly is left to its methods, which run on the front end's goroutine.
type Frame struct {
	Board  *pattern.Pattern
	Start  *pattern.Pattern // the board as it was last edited or set up; nil for the empty one that a lab makes for itself
	Origin Origin
	View   View
	Slice  int64 // the z of the slice in view; 0 on a flat board

	Running bool // between Go and Stop
	Busy    bool // the board is changing by itself: it is running, or has a Target
	Speed   Speed
	// Target is the generation that a step is on its way to, or nil. Reached is how far
	// it has got, once it has taken long enough for that to be of interest.
	Target, Reached *big.Int
	Fate            string // such as "Still since generation 4"
	Graph           []Sample
	Message         protocol.Message

	Density       float64          // for Setup
	Seed          string           // of the soup that the board came from, or ""
	Width, Height int64            // of the board, or of what Setup fills
	Edges         string           // wrap, dead or open, or else the grid's own notation
	RuleText      string           // the rule's spelling, without its grid
	Sync, Noise   float64          // 1 and 0 without chance
	Counts        *protocol.Counts // nil if the rule does not go by them
	Live, Dead    color.RGBA       // as they were chosen

	Tools
	Labelling bool

	CanUndo, CanRedo, CanGoBack bool
	CanUndoReset                bool // the last change was a Reset, so Undo takes that back
	Unsaved                     bool // it has edits that are in no file

	revision, version int
	past              past
	objects           *boardObjects // nil if they are not known
	solid             solidView
	lastSolid         *atomic.Pointer[solidPicture]
}

// A Sample is a point of the population graph.
type Sample struct{ Generation, Population float64 }

const (
	maxSamples = 240
	maxLabels  = 600                    // more could not be read
	longStep   = 300 * time.Millisecond // after which a step shows its progress
)

func (m *model) frame() *Frame {
	s, last := &m.stepper, m.history.last()
	f := &Frame{
		Board: last.board, View: m.camera.View, Running: s.running, Busy: s.running || s.target != nil, Speed: s.speed, Target: s.target,
		Fate: m.fate.describe(last.board), Graph: m.history.samples(), Message: m.message,
		Density: m.Density, Seed: seedOf(last.board.Name), Edges: edgesName(last.board.Rule.Grid()),
		RuleText: spelling(last.board.Rule), Counts: countsOf(last.board.Rule), Live: m.live, Dead: m.dead, Tools: m.tools,
		Labelling: m.labeller.on, CanUndo: m.history.canUndo(), CanRedo: len(m.history.undone) > 0,
		CanGoBack: last.board.Generation.Cmp(m.history.earliest()) > 0 || last.board.Rule.Reversible(),
		Unsaved:   last.revision != 0 && last.revision != m.history.saved, revision: last.revision,
		Slice: m.slice(), solid: m.solid, lastSolid: &m.lastSolid,
		CanUndoReset: m.history.beforeReset != nil, Origin: last.origin, version: m.history.version,
	}
	if !m.isUntouched() {
		f.Start = m.history.lastEdit().board
	}
	f.Width, f.Height = m.size()
	f.past = last.past
	f.Sync, f.Noise = chanceOf(last.board).Sync, chanceOf(last.board).Noise
	if f.Fate == "" && last.cause == stepped && isExtinct(last.board) {
		f.Fate = "Died out"
	}
	if s.busy() && time.Since(s.began) > longStep {
		f.Reached = s.reached.Load()
	}
	// A running board may show the labels of an earlier generation; a paused one only its own.
	if found := m.labeller.found; found != nil && (s.running || found.board == last.board) && f.View.Scale == 0 {
		f.objects = found
	}
	return f
}

// samples returns the graph since the last start. It counts generations from
// the first sample, so that late ones keep their digits.
func (h *history) samples() []Sample {
	last := len(h.snapshots) - 1
	first := last
	for h.snapshots[first].cause != started && last-first < maxSamples {
		first--
	}
	var elapsed big.Int
	samples := []Sample{{0, h.snapshots[first].population}}
	for _, s := range h.snapshots[first+1:] {
		at := notation.Float(elapsed.Sub(s.board.Generation, h.snapshots[first].board.Generation))
		for _, passed := range s.passed {
			samples = append(samples, Sample{at + passed.Generation, passed.Population})
		}
		samples = append(samples, Sample{at, s.population})
	}
	return samples[max(0, len(samples)-4*maxSamples):]
}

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
	return share / float64(max(f.Board.Rule.Grid().Depth(), 1))
}

// Style returns the colours for a picture. A rule that has its own keeps them.
func (f *Frame) Style() render.Style {
	for state := range f.Board.Rule.States() {
		if _, hasOwn := f.Board.Rule.Color(uint8(state)); hasOwn {
			return render.Style{}
		}
	}
	return render.Style{Live: new(f.Live), Dead: new(f.Dead), Angle: new(f.solid.angle)}
}

// Palette returns the colour of each state.
func (f *Frame) Palette() color.Palette { return render.Palette(f.Board.Rule, f.Style()) }

// BoardRect returns the pixels that are on the board.
func (f *Frame) BoardRect() image.Rectangle {
	g := f.Board.Rule.Grid()
	box := withMargin(f.View.box(), 1)
	width, height := g.Size()
	if width > 0 {
		box.X, box.Width = big.NewInt(g.Corner().X), big.NewInt(width)
	}
	if height > 0 {
		box.Y, box.Height = big.NewInt(g.Corner().Y), big.NewInt(height)
	}
	if f.View.isDiagram {
		box.Y, box.Height = big.NewInt(-f.past.rows), big.NewInt(f.past.rows+1)
	}
	return f.View.RectOf(box)
}

// pointedCell returns the cell under the pointer, if that is on the board.
func (f *Frame) pointedCell() (position, bool) {
	if f.Pointer == nil {
		return position{}, false
	}
	at := f.View.cellAt(*f.Pointer)
	return at, at.isOn(roomOf(f.Board.Rule))
}

// PointerRect returns the pixels of the cell under the pointer.
func (f *Frame) PointerRect() image.Rectangle {
	if at, ok := f.pointedCell(); ok {
		return f.View.RectOf(at.box())
	}
	if at, ok := f.pointedPast(); ok {
		return f.View.RectOf(at.box())
	}
	return image.Rectangle{}
}

// Preview returns the stamp, as it would lie if it were put down now.
func (f *Frame) Preview() pattern.Cells {
	if at, ok := f.pointedCell(); ok && f.Stamp != nil {
		at = stampPlace(f.Stamp, f.Board, at)
		g := f.Board.Rule.Grid()
		return sliceOf(placedAt(f.Stamp.Cells, at.inSlice(f.Slice), g), g, f.Slice)
	}
	return pattern.Cells{}
}

// Why says what will become of the cell under the pointer, and what object it is in. It may be "".
func (f *Frame) Why() string {
	at, ok := f.pointedCell()
	if !ok {
		return f.whyInPast()
	} else if f.View.Scale > 0 {
		return at.String()
	}
	_, reason := why.Cell(f.Board, at.X, at.inSlice(f.Slice).Y)
	if f.Board.Rule.Grid().Depth() > 0 {
		return fmt.Sprintf("(%v, %v, %d) %s", at.X, at.Y, f.Slice, reason)
	}
	if f.objects != nil && f.objects.board == f.Board {
		if object := f.objects.describeAt(at); object != "" {
			return object + ", " + reason
		}
	}
	return at.String() + " " + reason
}

// Labels returns those of the objects in view, and a line that counts them, if names are on and known.
func (f *Frame) Labels() (labels []protocol.Label, line string) {
	if !f.Labelling || f.objects == nil {
		return nil, ""
	}
	labels = f.objects.labels(f.View)
	if len(labels) > maxLabels {
		return nil, "Zoom in for labels: " + countLabels(labels)
	}
	return labels, countLabels(labels)
}
