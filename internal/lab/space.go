package lab

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// This file has the board of three dimensions. The view and the tools have two, and work in one slice of it.

// usualSide3D is the side of a cube that is small enough to draw in.
const usualSide3D = 40

var errNot3D = errors.New("the board is flat; a rule such as 3D4,5/5 gives it three dimensions")

// slice returns the z of the slice in view, which on a flat board is 0.
func (m *model) slice() int64 {
	box := m.board().Rule.Grid().Box3D()
	return max(box.Z, min(m.chosenSlice, box.Z+max(box.Depth, 1)-1))
}

// setSlice stops at a dead face, and goes round one that wraps.
func (m *model) setSlice(c protocol.SetSlice) error {
	g := m.board().Rule.Grid()
	if g.Depth() == 0 {
		return errNot3D
	}
	m.chosenSlice = *cmp.Or(c.Z, new(m.slice()))
	m.chosenSlice = m.slice() + c.By%g.Depth()
	if wrapped, wraps := g.Wrap(grid.Point3D{Z: m.chosenSlice}.Flat()); wraps {
		m.chosenSlice = wrapped.In3D().Z
	}
	m.tools.stroke = nil
	return nil
}

// showFullestSlice chooses the slice with the most live cells.
func (m *model) showFullestSlice() {
	m.chosenSlice = 0
	if m.board().Rule.Grid().Depth() == 0 {
		return
	}
	counts := map[int64]int{}
	for at, word := range quad.Tree(m.board().Cells).Words3D() {
		counts[at.Z] += bits.OnesCount64(word)
		if counts[at.Z] > counts[m.chosenSlice] {
			m.chosenSlice = at.Z
		}
	}
}

// sliceOf returns the cells of a board that are in view at a z, as a flat pattern.
func sliceOf(cells pattern.Cells, g grid.Grid, z int64) pattern.Cells {
	if g.Depth() == 0 {
		return cells
	}
	return cells.Slice(z)
}

// inView returns the cells of the slice in view, or all those of a flat board.
func (m *model) inView() quad.Tree {
	return quad.Tree(sliceOf(m.board().Cells, m.board().Rule.Grid(), m.slice()))
}

// toSlice moves flat cells into the slice in view.
func (m *model) toSlice(cells quad.Tree) quad.Tree { return cells.Moved3D(grid.Point3D{Z: m.slice()}) }

// inSlice returns where a position of the view is among the board's cells.
func (p position) inSlice(z int64) position { return p.plus(pos(0, grid.Point3D{Z: z}.Flat().Y)) }

// faceOf returns the flat board that is one slice of a box. A board that is flat already stays as it is.
func faceOf(g grid.Grid) grid.Grid {
	if box := g.Box3D(); box.Depth > 0 {
		g, _ = grid.New(g.Edges(), box.Width, box.Height) // a box's sides and edges suit any board
	}
	return g
}

// onThisBoard returns a rule on the present board or, if that has the wrong dimensions, on one like it.
func (m *model) onThisBoard(r *rule.Rule) *rule.Rule {
	g := m.board().Rule.Grid()
	switch {
	case !law.Of(r).Is3D():
		g = faceOf(g)
	case g.Depth() == 0:
		g = boxFor(m.board().Cells.Bounds())
	}
	return r.WithGrid(g)
}

// boxFor returns a torus in which flat cells with the given bounds can lie. Its sides are even, as BusyBoxes needs.
func boxFor(bounds grid.Box) grid.Grid {
	width, height := int64(usualSide3D), int64(usualSide3D)
	if !bounds.Empty() {
		const maxSide = 512
		side := func(cells float64) int64 { return (int64(max(usualSide3D, min(cells, maxSide))) + 1) &^ 1 }
		width, height = side(notation.Float(bounds.Width)), side(notation.Float(bounds.Height))
	}
	g, _ := grid.New3D(grid.Torus, width, height, usualSide3D) // the sides are within its limits
	return g
}

// cellsFor returns the board's cells for a grid that may have other dimensions, and a note if that drops any.
func (m *model) cellsFor(g grid.Grid) (cells pattern.Cells, notes []string) {
	cells = m.board().Cells
	switch depth := m.board().Rule.Grid().Depth(); {
	case depth > 0 && g.Depth() == 0:
		kept := pattern.Cells(m.inView())
		if lost := cellsLost(cells, kept); lost.Sign() > 0 {
			notes = []string{fmt.Sprintf("dropped %s in the other slices", notation.Cells(lost))}
		}
		return kept, notes
	case depth == 0 && g.Depth() > 0 && !fitsOn(cells, faceOf(g)):
		return clipped(centred(cells), rule.Life().WithGrid(faceOf(g)))
	}
	return cells, nil
}

// setBox is setBoard for three dimensions.
func (m *model) setBox(c protocol.SetBoard) (err error) {
	r := m.board().Rule
	box, edges := r.Grid().Box3D(), r.Grid().Edges()
	if c.Size != "" {
		if box.Width, box.Height, box.Depth, err = notation.Size3D(c.Size); err != nil {
			return fmt.Errorf("%q is not a size: %w", c.Size, err)
		}
	}
	if c.Edges != "" {
		if edges, err = notation.Edges(c.Edges); err != nil {
			return fmt.Errorf("%q is not a kind of edge: %w", c.Edges, err)
		}
	}
	g, err := grid.New3D(edges, box.Width, box.Height, box.Depth)
	if err != nil {
		return err
	}
	return m.changeRule(r.WithGrid(g))
}

// sizeText writes a board's size. Its depth is 0 if it is flat.
func sizeText(width, height, depth int64) string {
	if depth > 0 {
		return fmt.Sprintf("%dx%dx%d", width, height, depth)
	}
	return fmt.Sprintf("%dx%d", width, height)
}

// checkDimensions refuses a stamp that no place on the board could hold.
func checkDimensions(name string, stamp *pattern.Pattern, g grid.Grid) error {
	isSolid := law.Of(stamp.Rule).Is3D()
	switch {
	case g.Depth() == 0 && isSolid && stamp.Cells.Bounds3D().Depth > 1:
		return fmt.Errorf("%s has three dimensions, and the board two; clear the board, or open the pattern in its place", name)
	case g.Depth() > 0 && (!fitsOn(stamp.Cells, g) || !isSolid && !fitsOn(stamp.Cells, faceOf(g))):
		return fmt.Errorf("%s does not fit %s; give the board a larger size", name, g.Describe())
	}
	return nil
}
