package lab

import (
	"cmp"
	"errors"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// This file is for the rules that take only some boards, or under which a pattern that is moved by one cell is another pattern.

// roomOf returns where a rule's cells may lie.
func roomOf(r *rule.Rule) grid.Grid { return law.Of(r).Room(r.Grid()) }

// suited returns a rule on the board that is most like its own, among those that it takes.
// If the rule has two steps, it makes the first from generations of the given parity.
func (m *model) suited(r *rule.Rule, parity uint) *rule.Rule {
	l, g := law.Of(r), r.Grid()
	present := m.board().Rule
	if law.Of(present).IsLine() && !l.IsLine() {
		if m.settings.height == 1 {
			m.settings.height = m.settings.width
		}
		if width, _ := g.Size(); g.Bounded() && g == present.Grid() {
			g, _ = grid.New(g.Edges(), width, m.settings.height) // both sides have been those of a board
		}
	}
	return (*rule.Rule)(law.NewRule(l.WithFirstStepAt(parity), l.NearestGrid(g)))
}

// firstStepParity returns that of the generations from which a new rule should make its first step.
// That is the present one, unless the board's rule has two steps, which the new one then takes over.
func (m *model) firstStepParity() uint {
	board := m.board()
	if law.Of(board.Rule).IsAtSecondStep(board.Generation) {
		return 1 - board.Generation.Bit(0)
	}
	return board.Generation.Bit(0)
}

// anchor returns a cell by (0, 0) that is the top left of a block in the next step, or a triangle that points down.
func anchor(p *pattern.Pattern) position {
	l := law.Of(p.Rule)
	if margolus, ok := l.Kind.(*law.Margolus); ok {
		offset := int64(margolus.Steps[cmp.Or(p.Generation, new(big.Int)).Bit(0)].Offset)
		return pos(offset, offset)
	}
	if l.Tiling == law.Triangles && l.PointsUp(p.Rule.Grid(), 0, 0) {
		return pos(1, 0)
	}
	return pos(0, 0)
}

// snapped returns the cell at a position, or just left of it or above, that is like a pattern's anchor.
func snapped(at position, p *pattern.Pattern) position {
	l, move := law.Of(p.Rule), at.minus(anchor(p))
	dx, dy := int64(move.X.Bit(0)), int64(move.Y.Bit(0))
	switch {
	case l.AllowsMove(dx, dy):
		return at
	case l.Tiling == law.Triangles:
		return at.minus(pos(1, 0))
	}
	return at.minus(pos(dx, dy))
}

// aboutAnchor moves a pattern's cells so that one by their middle, which is like its anchor, is at (0, 0).
func aboutAnchor(p *pattern.Pattern) pattern.Cells {
	return relativeTo(p.Cells, snapped(middleOf(p.Cells.Bounds()), p))
}

// centredAlike is centred, by a move under which the pattern stays the same.
func centredAlike(p *pattern.Pattern) pattern.Cells {
	to := anchor(p)
	return aboutAnchor(p).Translate(to.X, to.Y)
}

// stampPlace returns where a stamp's (0, 0) goes on a board, when the pointer is at a cell.
func stampPlace(stamp, board *pattern.Pattern, at position) position {
	if law.Of(stamp.Rule).AllowsMove(1, 0) {
		return at
	}
	return snapped(at, board)
}

// turnedAsHexagons flips hexagons as they are shown, and turns them by a sixth of a circle. It visits each cell, so it refuses too many.
func turnedAsHexagons(cells pattern.Cells, c protocol.Transform) (pattern.Cells, error) {
	const maxCells = 1 << 20
	if cells.Population().Cmp(big.NewInt(maxCells)) > 0 || !fitsInt64(cells.Bounds()) {
		return cells, errors.New("the pattern is too large to turn on hexagons")
	}
	var turned pattern.Builder
	for at, state := range cells.All() {
		if c.LeftRight {
			at.X = at.Y - at.X
		}
		if c.TopBottom {
			at = grid.Point{X: at.X - at.Y, Y: -at.Y}
		}
		if c.Clockwise {
			at = grid.Point{X: at.X - at.Y, Y: at.X}
		}
		turned.Set(at.X, at.Y, state)
	}
	return turned.Cells(), nil
}
