package pattern

import (
	"fmt"
	"math/big"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// This file is for the rules under which it matters where a pattern lies, or which step comes next.
// As in LifeViewer, a file starts with its rule's first step, and its cells start at even x and y.

// secondStepComment marks a file that starts with the second step instead. LifeViewer does not know it.
const secondStepComment = "The next step is the second of the rule's two."

// readSecondStep reports whether a comment is secondStepComment, and notes that.
func (d *draft) readSecondStep(comment string) bool {
	isMark := strings.TrimSpace(comment) == secondStepComment
	d.isAtSecondStep = d.isAtSecondStep || isMark
	return isMark
}

// phasedLaw returns the law whose step from the file's generation is the one that the file starts with.
func (d *draft) phasedLaw(l *law.Law) *law.Law {
	parity := d.pattern.Generation.Bit(0)
	if d.isAtSecondStep {
		parity = 1 - parity
	}
	return l.WithFirstStepAt(parity)
}

// onLattice moves cells that have been placed on a board to where the law needs them.
func (d *draft) onLattice(l *law.Law, board grid.Grid, placed Cells) Cells {
	if placed.Empty() || !l.IsLine() && !l.HasEvenLattice() {
		return placed
	}
	before, after := d.tree.Bounds(), placed.Bounds()
	if l.IsLine() {
		return placed.Translate(new(big.Int), after.Y.Neg(after.Y))
	}
	// These are the parities of where the cell that was read as (0, 0) has landed.
	dx, dy := after.X.Bit(0)^before.X.Bit(0), after.Y.Bit(0)^before.Y.Bit(0)
	if d.isAtSecondStep && d.originX != nil { // the position is exact
		dx, dy = dx^d.originX.Bit(0), dy^d.originY.Bit(0)
	}
	if dx == 0 && dy == 0 {
		return placed
	}
	moved := placed.Translate(big.NewInt(int64(dx)), big.NewInt(int64(dy)))
	if geometry.IsPlainTorus(board) && placed.Clip(board).Population().Cmp(placed.Population()) == 0 {
		return moved.wrapped(board)
	}
	return moved
}

// wrapped brings the cells that are just past the edges of a plain torus back at the opposite ones.
func (c Cells) wrapped(torus grid.Grid) Cells {
	var all quad.Tree
	for _, shift := range geometry.TorusShifts(torus) {
		all = all.Overlaid(c.Translate(big.NewInt(shift.X), big.NewInt(shift.Y)).Clip(torus).tree())
	}
	return Cells(all)
}

// checkRows refuses more than one row of cells under a rule of one dimension.
func (d *draft) checkRows(l *law.Law) error {
	if !l.IsLine() || d.tree.Empty() {
		return nil
	}
	if rows := d.tree.Bounds().Height; rows.Cmp(big.NewInt(1)) > 0 {
		return fmt.Errorf("%s has one dimension, so its pattern is a single row, but this one has %v", l.Spelling, rows)
	}
	return nil
}

// keepLattice widens the box that is written, so that its corner is that of a block of
// the next step, or a triangle that points down. It marks a pattern that is at its second step.
func (w *writer) keepLattice() {
	l := law.Of(w.Rule)
	if l.IsAtSecondStep(w.Generation) {
		w.Comments = append([]string{secondStepComment}, w.Comments...)
	}
	if !l.HasEvenLattice() || w.Cells.Empty() {
		return
	}
	var parity uint
	if m, ok := l.Kind.(*law.Margolus); ok {
		parity = uint(m.Steps[w.Generation.Bit(0)].Offset)
	}
	widen := func(start, length *big.Int) {
		extra := big.NewInt(int64(start.Bit(0) ^ parity))
		start.Sub(start, extra)
		length.Add(length, extra)
	}
	widen(w.box.X, w.box.Width)
	widen(w.box.Y, w.box.Height)
}
