package lab

import (
	"fmt"
	"image"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
)

// Status returns the frame as the protocol has it, with its layers drawn.
func (f *Frame) Status() protocol.Status {
	r, v := f.Board.Rule, f.View
	labels, objects := f.Labels()
	firstSquare := v.RectOf(v.squareIn(image.Point{})).Min
	s := protocol.Status{
		Name: Shortened(f.Board.Name), File: Shortened(f.Origin.File), Version: f.version, About: []string{}, Generation: notation.Short(f.Board.Generation),
		Population: notation.Short(f.Board.Cells.Population()), LiveShare: f.LiveShare(), Fate: f.Fate, Graph: [][2]float32{},
		Message: f.Message.Text, IsError: f.Message.IsError, Busy: f.Busy, Speed: int(f.Speed), SpeedText: f.Speed.String(),
		Rule: f.RuleText, RuleName: r.Name(), Clauses: r.Explain(), Counts: f.Counts, Size: f.Size(),
		Edges: f.Edges, Density: f.Density, Seed: f.Seed, Colours: [2]string{render.Hex(f.Dead), render.Hex(f.Live)},
		Tool: f.Tool, State: f.State, Why: f.Why(), Labelling: f.Labelling, Labels: append([]protocol.Label{}, labels...), Objects: objects,
		CanUndo: f.CanUndo, CanRedo: f.CanRedo, CanGoBack: f.CanGoBack, CanUndoReset: f.CanUndoReset, CanPaste: f.Clipboard != nil,
		Screen: rectangleOf(v.Rectangle()), CellSize: v.CellSize, Scale: v.Scale, Lattice: [2]int{-firstSquare.X, -firstSquare.Y},
		Board: rectangleOf(f.BoardRect()), Selection: rectangleOf(v.RectOf(f.Selection)), Pointer: rectangleOf(f.PointerRect()),
		Arrows: render.Arrows(r), Space: f.space(), Bits: 1, Layers: [2]protocol.Layer{v.Draw(f.CellsAndBeside()), v.Draw(f.Preview())},
	}
	if s.Space != nil {
		s.Bits = 2
	}
	s.Sync, s.Noise = f.Sync, f.Noise
	if c := f.Board.Chance; c != nil {
		s.ChanceSeed = fmt.Sprint(c.Seed)
	}
	for 1<<s.Bits < r.States() {
		s.Bits *= 2
	}
	s.Tiling, s.PointsUp, s.Block = v.Tiling, v.PointsUp(image.Point{}), rectangleOf(f.Blocks())
	const maxAboutLines = 12 // since every frame carries them
	for _, lines := range [][]string{f.Board.Authors, f.Board.Comments} {
		for _, line := range lines[:min(len(lines), maxAboutLines-len(s.About))] {
			s.About = append(s.About, Shortened(line))
		}
	}
	for _, c := range f.Palette() {
		s.Palette = append(s.Palette, render.Hex(c))
	}
	const maxFloat = 1e38 // within a float32
	for _, sample := range f.Graph {
		s.Graph = append(s.Graph, [2]float32{float32(min(sample.Generation, maxFloat)), float32(min(sample.Population, maxFloat))})
	}
	for i, l := range s.Labels {
		s.Labels[i].Name = Shortened(l.Name)
	}
	if f.Stamp != nil {
		s.Stamp = Shortened(f.Stamp.Name)
	}
	if f.Reached != nil {
		s.Reached = notation.Short(f.Reached)
	}
	return s
}

func rectangleOf(r image.Rectangle) protocol.Rectangle {
	return protocol.Rectangle{r.Min.X, r.Min.Y, r.Dx(), r.Dy()}
}

// Shortened makes text from a file or a front end fit to show: printable, and at most 200 characters.
func Shortened(text string) string { return notation.Printable(fmt.Sprintf("%.200s", text)) }
