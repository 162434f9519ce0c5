package lab

import (
	"context"
	"image"
	"math/big"
	"slices"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/why"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// A board of one dimension is the row y = 0. The view shows it at the foot of its space-time
// diagram, where the row y = -n is the board as it was n generations before.

// A past is the rows of the diagram above the board.
type past struct {
	cells quad.Tree
	rows  int64
}

const (
	maxPastRows = 2048
	// maxNewPastCells limits the rows that one step adds, and so how much slower it is for them.
	maxNewPastCells = 1 << 22
	maxPastCells    = 1 << 26
)

// oneCell is what a line starts with.
func oneCell() pattern.Cells { return pattern.Cells{}.With(0, 0, 1) }

// rowsWithin returns how many rows as wide as some cells make up so many, but at most maxPastRows.
func rowsWithin(cells int64, box grid.Box) int64 {
	if box.Empty() {
		return maxPastRows
	}
	return int64(min(maxPastRows, float64(cells)/notation.Float(box.Width)))
}

// stepLineTo is stepTo for a line, which it takes through its last generations one at a time, to add them to the past.
func stepLineTo(ctx context.Context, u *life.Universe, stop *big.Int, isJump bool, before past) (passed []Sample, after past, err error) {
	// The row may grow on the way, so it closes in on the stop.
	for {
		left := new(big.Int).Sub(stop, u.Generation())
		leap := new(big.Int).Sub(left, big.NewInt(rowsWithin(maxNewPastCells, u.Bounds())))
		if leap.Sign() <= 0 {
			break
		}
		before = past{}
		earlier, from := passed, u.Generation()
		passed, err = stepTo(ctx, u, leap.Add(leap, from), isJump)
		passed = slices.Concat(backdated(earlier, notation.Float(from.Sub(u.Generation(), from))), passed)
		if err != nil {
			return passed, past{}, err
		}
	}
	var rows []pattern.Cells
	for err == nil && u.Generation().Cmp(stop) < 0 {
		var row *pattern.Pattern
		if row, err = u.Pattern(); err != nil {
			break
		}
		if err = u.Step(ctx, 1); u.Generation().Cmp(row.Generation) > 0 {
			rows = append(rows, row.Cells)
		}
	}
	const maxSamples = 128
	for i := 1; isJump && i < len(rows); i += len(rows)/maxSamples + 1 {
		passed = append(passed, Sample{float64(i), notation.Float(rows[i].Population())})
	}
	return backdated(passed, float64(len(rows))), before.extended(stacked(rows), int64(len(rows))), err
}

// stacked returns rows, each of which is at y = 0, one under another with the last at y = -1.
func stacked(rows []pattern.Cells) quad.Tree {
	if len(rows) == 0 {
		return quad.Tree{}
	}
	var cells quad.Builder
	origin, _ := quad.Tree(rows[0]).Origin()
	for i, row := range rows {
		left, top := quad.Tree(row).Origin()
		left.Sub(left, origin)
		for y, band := range quad.Tree(row).Bands() {
			for _, leaf := range band {
				for bit := range leaf.Node.Planes {
					cells.Add(left.Int64()+leaf.X, int64(i-len(rows)), leaf.Node.Planes[bit][-top.Int64()-y], 1<<bit)
				}
			}
		}
	}
	return cells.Tree().Translate(origin, new(big.Int))
}

// backdated returns samples as they are counted from so many generations later.
func backdated(samples []Sample, generations float64) []Sample {
	for i := range samples {
		samples[i].Generation -= generations
	}
	return samples
}

// extended returns the past as it is some rows later, given those rows in their places.
func (p past) extended(added quad.Tree, rows int64) past {
	cells := p.cells.Translate(new(big.Int), big.NewInt(-rows)).Overlaid(added)
	box := cells.Bounds()
	kept := min(p.rows+rows, rowsWithin(maxPastCells, box))
	if !box.Empty() && box.Y.Int64() < -kept {
		cells = cells.Crop(boxAt(position{box.X, big.NewInt(-kept)}, position{box.Width, big.NewInt(kept)}))
	}
	return past{cells, kept}
}

// newBytes returns about how much of a past is not shared with that of so many generations before.
func (p past) newBytes(generations *big.Int) int64 {
	if p.rows == 0 {
		return 0
	}
	const copiedRows = 2 * quad.LeafSide // the leaves at both ends
	return int64(float64(p.cells.Bytes()) * min(1, (notation.Float(generations)+copiedRows)/float64(p.rows)))
}

// isQuickToRunAgain reports whether a board has one dimension, and follows from its start in a moment.
func isQuickToRunAgain(start, board *pattern.Pattern) bool {
	const maxCells = 1 << 28
	box := start.Cells.Bounds().Union(board.Cells.Bounds()).Union(board.Rule.Grid().Box())
	generations := notation.Float(new(big.Int).Sub(board.Generation, start.Generation))
	return law.Of(board.Rule).IsLine() && !box.Empty() && (notation.Float(box.Width)+quad.LeafSide)*generations < maxCells
}

// fitDiagram shows the whole width of the board or of its diagram, with the present near the foot of the screen.
func (m *model) fitDiagram() {
	c, g := &m.camera, m.board().Rule.Grid()
	box, maxCellSize := g.Box(), 2*c.DefaultCellSize
	if !g.Bounded() {
		box = m.board().Cells.Bounds().Union(m.history.last().past.cells.Bounds())
		maxCellSize = max(c.DefaultCellSize/2, 2)
	}
	if box.Empty() {
		box = pos(0, 0).box()
	}
	below := min(5*c.DefaultCellSize, c.Height/4) // for what floats over the page's board
	if c.Coarse {
		maxCellSize, below = min(maxCellSize, c.DefaultCellSize), c.DefaultCellSize
	}
	c.show(boxAt(position{box.X, new(big.Int)}, position{box.Width, big.NewInt(1)}), maxCellSize)
	c.align(position{c.corner.X, big.NewInt(int64(c.CellSize))}, image.Pt(0, c.Height-below))
}

// Home returns the pixel at which a keyboard's pointer starts.
func (v View) Home() image.Point {
	if v.isDiagram {
		return image.Pt(v.Width/2, v.RectOf(pos(0, 0).box()).Min.Y)
	}
	return v.centre()
}

// Diagram returns the board with its past above it, which it has only in one dimension. That is for showing, and cannot be run.
func (f *Frame) Diagram() *pattern.Pattern {
	if f.past.cells.Empty() {
		return f.Board
	}
	diagram := *f.Board
	diagram.Cells = pattern.Cells(f.past.cells.Overlaid(quad.Tree(diagram.Cells)))
	return &diagram
}

// pointedPast returns the cell under the pointer, if that is in the rows of a diagram's past.
func (f *Frame) pointedPast() (position, bool) {
	if f.Pointer == nil || f.past.rows == 0 {
		return position{}, false
	}
	at := f.View.cellAt(*f.Pointer)
	return at, at.Y.Sign() < 0 && at.Y.Cmp(big.NewInt(-f.past.rows)) >= 0 && position{at.X, new(big.Int)}.isOn(f.Board.Rule.Grid())
}

// whyInPast is Why for a pointer on those rows, and otherwise "".
func (f *Frame) whyInPast() string {
	at, ok := f.pointedPast()
	if !ok || f.View.Scale > 0 {
		return ""
	}
	then := pattern.Pattern{Rule: f.Board.Rule, Generation: new(big.Int).Add(f.Board.Generation, at.Y)}
	then.Cells = relativeTo(pattern.Cells(f.past.cells), position{new(big.Int), at.Y})
	_, reason := why.Cell(&then, at.X, new(big.Int))
	return "cell " + notation.Short(at.X) + " in generation " + notation.Short(then.Generation) + ", " + reason
}
