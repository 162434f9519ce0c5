package identify

import (
	"math/big"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A frame is one generation: its cells that are not in state 0, and the state of each.
type frame struct {
	cells  geometry.Cells
	states []uint8
	// background is the state that the others count from, on an endless line.
	background uint8
}

// frameBytes is what a cell costs, in the few frames that are held at a time.
const frameBytes = 128

func newFrame(cells pattern.Cells) frame {
	count := cells.Population().Int64()
	f := frame{cells: make(geometry.Cells, 0, count), states: make([]uint8, 0, count)}
	for at, state := range cells.All() {
		f.cells = append(f.cells, at)
		f.states = append(f.states, state)
	}
	return f
}

// forClassifier returns the frame as package objects takes it.
func (f frame) forClassifier() objects.Frame {
	if !slices.ContainsFunc(f.states, func(state uint8) bool { return state > 1 }) {
		return objects.Frame{Cells: f.cells}
	}
	return objects.Frame{Cells: f.cells, States: f.states}
}

// scatter counts the cells that are far from the one before, each of which costs the engines a tile's row.
func (f frame) scatter() (count int64) {
	for i := 1; i < len(f.cells); i++ {
		if f.cells[i].Y != f.cells[i-1].Y || f.cells[i].X > f.cells[i-1].X+32 {
			count++
		}
	}
	return count
}

func (f frame) equal(other frame) bool {
	return f.background == other.background && slices.Equal(f.cells, other.cells) && slices.Equal(f.states, other.states)
}

// A space is what a rule and its board say of the periods and moves with which a pattern can repeat.
type space struct {
	grid      grid.Grid
	minPeriod int64 // every period is a multiple of it
	reach     int64 // the furthest that anything travels in a generation
	law       *law.Law
	isBoard   bool // the rule's own grid is bounded
}

func newSpace(r *rule.Rule) space {
	l := law.Of(r)
	return space{grid: r.Grid(), minPeriod: int64(l.MinPeriod()), reach: int64(l.Kind.Reach()), law: l, isBoard: r.Grid().Bounded()}
}

// frameAt lists the cells of a generation.
func (s space) frameAt(cells pattern.Cells, generation *big.Int) frame {
	f := newFrame(cells)
	if line, ok := s.law.Kind.(*law.Line); ok && !s.isBoard {
		f.background = line.Background(grid.Grid{}, generation)
	}
	return f
}

// shift returns the shortest move that turns one frame into a later one, if any does.
func (s space) shift(before, after frame, generations int64) (shortest grid.Point, found bool) {
	switch {
	case len(before.cells) != len(after.cells) || generations%s.minPeriod != 0 || before.background != after.background:
		return shortest, false
	case s.grid.Depth() > 0:
		return s.shift3D(before, after, generations)
	case before.equal(after):
		return shortest, true
	case !geometry.IsPlainTorus(s.grid):
		move, ok := before.cells.ShiftTo(after.cells)
		width, height := s.grid.Size()
		alongOpenSides := (move.X == 0 || width == 0) && (move.Y == 0 || height == 0)
		return move, ok && alongOpenSides && s.allowsMove(move, generations) && slices.Equal(before.states, after.states)
	}
	// The first cell may have crossed an edge, and so be any of the later ones.
	length := func(p grid.Point) int64 { return max(p.X, -p.X) + max(p.Y, -p.Y) }
	for _, target := range after.cells {
		move, _ := s.grid.Wrap(geometry.Minus(target, before.cells[0])) // boards are centred, so this is the short way round
		if (!found || length(move) < length(shortest)) && s.allowsMove(move, generations) && s.mapsOnto(before, after, move) {
			shortest, found = move, true
		}
	}
	return shortest, found
}

// allowsMove reports whether a move is within the speed of light and keeps triangles pointing their own way, and blocks whole.
func (s space) allowsMove(move grid.Point, generations int64) bool {
	return geometry.Distance(move) <= s.reach*generations && s.law.AllowsMove(move.X, move.Y)
}

// mapsOnto reports whether a move round a torus takes each cell of one frame to a cell of the same state in another.
func (s space) mapsOnto(before, after frame, move grid.Point) bool {
	// Backwards, since cells far from the first are the likeliest to miss.
	for i, at := range slices.Backward(before.cells) {
		to, _ := s.grid.Wrap(geometry.Plus(at, move))
		if j, found := slices.BinarySearchFunc(after.cells, to, geometry.Compare); !found || after.states[j] != before.states[i] {
			return false
		}
	}
	return true
}
