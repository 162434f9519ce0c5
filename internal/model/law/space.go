package law

import (
	"fmt"

	"lifelab.example/life/grid"
)

// DefaultSide3D is the side of a cube that is given no size. It is Golly's, and the largest that Golly runs.
const DefaultSide3D = 100

// A Cubic is a two-state law of three dimensions that goes by the number of live neighbours.
type Cubic struct {
	Neighbours []grid.Point3D // some of the 26 nearest cells
	// Bit n is set if a cell is born, or survives, with n live neighbours. There is no birth on 0.
	Birth, Survival uint32
}

// Reach is 1.
func (*Cubic) Reach() int { return 1 }

func (*Cubic) background() (born, survives bool) { return false, false }

// BusyBoxes is Fredkin and Miller's reversible law of three dimensions, in which live
// cells are never born and never die, but move diagonally. It needs a torus with even sides.
type BusyBoxes struct {
	Wraps bool // a cell may move across a face; it looks across them either way
}

// BusyBoxesCycle is the number of generations after which the same cells move in the same plane again.
const BusyBoxesCycle = 6

// Reach is 3.
func (BusyBoxes) Reach() int { return 3 }

func (BusyBoxes) background() (born, survives bool) { return false, false }

// Move returns where the live cell at a point of a board goes in a generation, and
// whether it moves. alive is asked about points that may be past the board's faces.
func (law BusyBoxes) Move(g grid.Grid, generation int, at grid.Point3D, alive func(grid.Point3D) bool) (to grid.Point3D, moves bool) {
	if !law.HasTurn(g, generation, at) {
		return at, false
	}
	near := func(u, v int64) grid.Point3D {
		by := [...]grid.Point3D{{X: u, Y: v}, {Y: u, Z: v}, {X: u, Z: v}}[generation%3]
		return grid.Point3D{X: at.X + by.X, Y: at.Y + by.Y, Z: at.Z + by.Z}
	}
	count := func(offsets ...[2]int64) (n int) {
		for _, o := range offsets {
			if alive(near(o[0], o[1])) {
				n++
			}
		}
		return n
	}
	type uv = [2]int64
	knights := count(uv{1, 2}, uv{2, 1}, uv{2, -1}, uv{1, -2}, uv{-1, -2}, uv{-2, -1}, uv{-2, 1}, uv{-1, 2})
	for _, diagonal := range [...]uv{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		a, b := diagonal[0], diagonal[1]
		isCalled := knights > 0 && count(uv{2 * a, -b}, uv{-a, 2 * b}) == knights
		if isCalled && count(uv{a, b}, uv{-a, 0}, uv{0, -b}, uv{3 * a, 0}, uv{0, 3 * b}, uv{3 * a, 2 * b}, uv{2 * a, 3 * b}) == 0 {
			if target := near(a, b).Flat(); law.Wraps || g.Contains(target) {
				target, _ = g.Wrap(target)
				return target.In3D(), true
			}
		}
	}
	return at, false
}

// HasTurn reports whether a cell is of the half of the board that may move in a generation.
func (BusyBoxes) HasTurn(g grid.Grid, generation int, at grid.Point3D) bool {
	corner := g.Box3D()
	return (at.X-corner.X+at.Y-corner.Y+at.Z-corner.Z+int64(generation))%2 == 0
}

// Is3D reports whether the law is one of three dimensions.
func (l *Law) Is3D() bool {
	_, isCubic := l.Kind.(*Cubic)
	_, isBusyBoxes := l.Kind.(BusyBoxes)
	return isCubic || isBusyBoxes
}

// Misfit3D returns why a law cannot be on a grid, where either has three dimensions. It is "" if they fit.
func (l *Law) Misfit3D(g grid.Grid) string {
	_, isBusyBoxes := l.Kind.(BusyBoxes)
	switch box := g.Box3D(); {
	case l.Is3D() && box.Depth == 0:
		return fmt.Sprintf("a rule of three dimensions needs a box, such as 40x40x40, and not %s", g.Describe())
	case !l.Is3D() && box.Depth > 0:
		return fmt.Sprintf("%s needs a rule of three dimensions, such as 3D4,5/5", g.Describe())
	case isBusyBoxes && (g.Edges() != grid.Torus || (box.Width|box.Height|box.Depth)%2 != 0):
		return fmt.Sprintf("it needs a torus whose sides are even, and not %s", g.Describe())
	}
	return ""
}
