package law

import (
	"errors"
	"fmt"

	"lifelab.example/life/grid"
)

// A Tiling is the shape in which a rule's cells are drawn.
type Tiling string

// The tilings.
const (
	Squares Tiling = ""
	// Hexagons lie in rows, each half a cell left of the row above. So north-east and south-west do not touch.
	Hexagons Tiling = "hexagons"
	// Triangles point down and up by turns; see [Law.PointsUp].
	Triangles Tiling = "triangles"
)

// PointsUp reports whether the triangle at (x, y) points up. Only the parities of x and y matter.
func (l *Law) PointsUp(g grid.Grid, x, y int64) bool {
	if g.Bounded() && !l.isAnchored() { // on a board, Golly counts from the corner
		x, y = x-g.Corner().X, y-g.Corner().Y
	}
	return (x+y)&1 == 1
}

// isAnchored reports whether the law is triangular in LifeViewer's way.
func (l *Law) isAnchored() bool {
	ranged, ok := l.StepKind(0).(*Ranged)
	return ok && ranged.Anchored
}

// Family names the law's family for a message, as in "a Margolus rule". It is "" unless the
// law has one or three dimensions, two steps in turn, or LifeViewer's triangles.
func (l *Law) Family() string {
	switch _, isMargolus := l.Kind.(*Margolus); {
	case isMargolus:
		return "a Margolus rule"
	case l.HasTwoSteps():
		return "an alternating rule"
	case l.isAnchored():
		return "a triangular rule"
	case l.IsLine():
		return "a rule of one dimension"
	case l.Is3D():
		return "a rule of three dimensions"
	}
	return ""
}

// HasEvenLattice reports whether the law is a Margolus rule, or triangular in LifeViewer's way.
// The sides of its boards are then even, and a file's corner lies on even coordinates.
func (l *Law) HasEvenLattice() bool {
	_, isMargolus := l.Kind.(*Margolus)
	return isMargolus || l.isAnchored()
}

// AllowsMove reports whether a pattern behaves the same when it is moved, in one generation. Only the parities matter.
func (l *Law) AllowsMove(dx, dy int64) bool {
	if _, isMargolus := l.Kind.(*Margolus); isMargolus {
		return (dx|dy)&1 == 0
	}
	ranged, isRanged := l.StepKind(0).(*Ranged)
	return !isRanged || !ranged.Triangular || (dx+dy)&1 == 0
}

// CheckGrid returns why the law has no meaning on a grid, or nil.
func (l *Law) CheckGrid(g grid.Grid) error {
	width, height := g.Size()
	switch {
	case g.Edges() == grid.Open:
	case l.Misfit3D(g) != "":
		return errors.New(l.Misfit3D(g))
	case l.IsLine() && (g.Edges() > grid.Torus || g.Shifted() || width == 0 || height != 1):
		return fmt.Errorf("a rule of one dimension runs on an endless line, a ring such as :T64,1 or a segment such as :P64,1, and not on %s", g.Describe())
	case !l.HasEvenLattice():
	case g.Edges() > grid.Torus:
		return errors.New("Margolus and triangular rules run only on the plane, within dead edges or on a torus")
	case (width|height)&1 == 1:
		return fmt.Errorf("Margolus and triangular rules need a board with even sides, such as %dx%d", width+width&1, height+height&1)
	case hasOddShift(g):
		return errors.New("Margolus and triangular rules need a torus's shift to be even")
	}
	return nil
}

// hasOddShift reports whether a torus with even sides slides a pair of edges by an odd number of cells.
func hasOddShift(g grid.Grid) bool {
	width, height := g.Size()
	across, _ := g.Wrap(grid.Point{X: width, Y: height})
	return (across.X|across.Y)&1 == 1
}

// NearestGrid returns a grid that is like g and passes CheckGrid: g itself, if that does, or if it
// has three dimensions where the law has not, or the other way round.
func (l *Law) NearestGrid(g grid.Grid) grid.Grid {
	if l.CheckGrid(g) == nil || l.Misfit3D(g) != "" {
		return g
	}
	width, height := g.Size()
	switch {
	case !l.IsLine():
		width, height = width+width&1, height+height&1
	case width == 0:
		return grid.Grid{}
	default:
		height = 1
	}
	nearest, _ := grid.New(min(g.Edges(), grid.Torus), width, height) // MaxSide is even
	return nearest
}

// Room returns the part of a grid in which cells may lie: all of it, but on the endless line only the row y = 0.
func (l *Law) Room(g grid.Grid) grid.Grid {
	if l.IsLine() && g.Edges() == grid.Open {
		g, _ = grid.New(grid.Dead, 0, 1) // it is a valid strip
	}
	return g
}

// Describe is [grid.Grid.Describe], with the names that grids have in one dimension.
func (l *Law) Describe(g grid.Grid) string {
	switch width, _ := g.Size(); {
	case !l.IsLine() || l.CheckGrid(g) != nil:
		return g.Describe()
	case g.Edges() == grid.Torus:
		return fmt.Sprintf("a ring of %d", width)
	case g.Edges() == grid.Dead:
		return fmt.Sprintf("a segment of %d with dead ends", width)
	}
	return "the endless line"
}
