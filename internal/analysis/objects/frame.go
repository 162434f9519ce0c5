package objects

import (
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// A Frame is the cells of one generation that are not in state 0.
type Frame struct {
	Cells  geometry.Cells
	States []uint8 // of each cell, or nil if all are in state 1
}

// A cell is a place and its state. A lineage also gives it a label.
type cell struct {
	grid.Point
	state uint8
	label int32
}

// FrameOf lists a pattern's cells.
func FrameOf(cells pattern.Cells) (f Frame) {
	for at, state := range cells.All() {
		f.add(at, state)
	}
	return f
}

// sortedFrame puts cells in reading order, in place, and returns their frame.
func sortedFrame(cells []cell) Frame {
	slices.SortFunc(cells, func(a, b cell) int { return geometry.Compare(a.Point, b.Point) })
	f := Frame{Cells: make(geometry.Cells, 0, len(cells))}
	for _, c := range cells {
		f.add(c.Point, c.state)
	}
	return f
}

func (f *Frame) add(at grid.Point, state uint8) {
	if f.States == nil && state != 1 {
		f.States = slices.Repeat([]uint8{1}, len(f.Cells))
	}
	if f.States != nil {
		f.States = append(f.States, state)
	}
	f.Cells = append(f.Cells, at)
}

// State returns the state of the cell with an index.
func (f Frame) State(i int) uint8 {
	if f.States == nil {
		return 1
	}
	return f.States[i]
}

// Tree returns the cells as a pattern holds them.
func (f Frame) Tree() pattern.Cells {
	var b quad.Builder
	for i, at := range f.Cells {
		b.Set(at.X, at.Y, f.State(i))
	}
	return pattern.Cells(b.Tree())
}

// ShiftTo returns the shift that moves the cells onto others in the same states, if there is one.
func (f Frame) ShiftTo(other Frame) (shift grid.Point, ok bool) {
	shift, ok = f.Cells.ShiftTo(other.Cells)
	for i := 0; ok && i < max(len(f.States), len(other.States)); i++ {
		ok = f.State(i) == other.State(i)
	}
	return shift, ok
}

// Equal reports whether two frames have the same cells in the same states.
func (f Frame) Equal(other Frame) bool {
	shift, ok := f.ShiftTo(other)
	return ok && shift == grid.Point{} || len(f.Cells)+len(other.Cells) == 0
}

// Holds reports whether each cell of a part is in the frame, in the same state.
func (f Frame) Holds(part Frame) bool {
	for i, at := range part.Cells {
		if j, found := slices.BinarySearchFunc(f.Cells, at, geometry.Compare); !found || f.State(j) != part.State(i) {
			return false
		}
	}
	return true
}

// Where returns the cells that pass a test.
func (f Frame) Where(passes func(grid.Point) bool) (kept Frame) {
	for i, at := range f.Cells {
		if passes(at) {
			kept.add(at, f.State(i))
		}
	}
	return kept
}

// Moved returns a copy of the frame, moved.
func (f Frame) Moved(by grid.Point) Frame { return Frame{f.Cells.Moved(by), f.States} }

func (f Frame) transformed(t geometry.Transform) Frame {
	if f.States == nil {
		return Frame{Cells: f.Cells.Transformed(t)}
	}
	cells := make([]cell, len(f.Cells))
	for i, at := range f.Cells {
		cells[i] = cell{Point: t.Apply(at), state: f.States[i]}
	}
	return sortedFrame(cells)
}

// Joined returns the cells of several frames that do not overlap.
func Joined(frames ...Frame) Frame {
	var cells []cell
	for _, f := range frames {
		for i, at := range f.Cells {
			cells = append(cells, cell{Point: at, state: f.State(i)})
		}
	}
	return sortedFrame(cells)
}
