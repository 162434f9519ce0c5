package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

// Bounds3D returns the smallest box that holds the cells of a pattern of three dimensions.
// They lie on the plane as [grid.Point3D] says, and that is how the other methods see them.
func (c Cells) Bounds3D() grid.Box3D { return c.tree().Bounds3D() }

// Slice returns the cells of a pattern of three dimensions that are at one z, as a pattern of two.
func (c Cells) Slice(z int64) Cells { return Cells(c.tree().Slice3D(z)) }

// transformed3D turns or flips each slice of a box, as a board of its own.
func (p *Pattern) transformed3D(t geometry.Transform) *Pattern {
	g := p.Rule.Grid()
	width, height := g.Size()
	flat, _ := grid.New(g.Edges(), width, height) // a box's sides are valid for a board
	if t.XX == 0 {
		width, height = height, width
	}
	box, _ := grid.New3D(g.Edges(), width, height, g.Depth()) // the same sides were valid
	turned := *p
	turned.Cells, turned.Rule = Cells{}, p.Rule.WithGrid(box)
	bounds := p.Cells.Bounds3D()
	for z := bounds.Z; z < bounds.Z+bounds.Depth; z++ {
		slice := &Pattern{Cells: p.Cells.Slice(z), Rule: rule.Life().WithGrid(flat)}
		cells := slice.transformed(t).Cells
		turned.Cells = turned.Cells.Overlay(Cells(cells.tree().Moved3D(grid.Point3D{Z: z})))
	}
	return &turned
}

// finish3D is the rest of finish, where the file or the rule has three dimensions.
func (d *draft) finish3D(chosen *rule.Rule) (*Pattern, error) {
	l := law.Of(chosen)
	if !l.Is3D() {
		at := d.ruleText.at
		if d.Rule != nil {
			at = place{}
		}
		return nil, at.errorf("the pattern has three dimensions, and the rule %s does not; give one such as 3D4,5/5", l.Spelling)
	}
	d.pattern.Generation = cmp.Or(d.pattern.Generation, new(big.Int))
	if d.pattern.Generation.Sign() < 0 {
		return nil, d.generationAt.errorf("%.30s is not a generation under %v, which cannot run backwards", d.pattern.Generation.String(), chosen)
	}
	cells, own, err := d.cellsInOwnBox()
	if err != nil {
		return nil, err
	}
	board := cmp.Or(chosen.Grid(), own)
	if d.Board != nil {
		if board, err = d.Board(board); err != nil {
			return nil, err
		}
	}
	if misfit := l.Misfit3D(board); misfit != "" {
		return nil, fmt.Errorf("cannot run %s: %s", l.Spelling, misfit)
	}
	if cells.Clip(board).Population().Cmp(cells.Population()) != 0 && d.box.Depth() > 0 {
		d.warn(place{}, "at its own position the pattern is not all on the new board, so it has been centred")
		cells = Cells(cells.tree().Centred3D())
	}
	d.pattern.Cells, d.pattern.Rule = cells, chosen.WithGrid(board)
	return new(d.pattern), nil
}

// cellsInOwnBox returns the cells, placed on the file's board. A flat pattern goes in the middle of a cube.
func (d *draft) cellsInOwnBox() (Cells, grid.Grid, error) {
	if d.tree.Empty() {
		d.tree = d.cells.Tree()
	}
	if box := d.box.Box3D(); box.Depth > 0 {
		return Cells(d.tree.Moved3D(grid.Point3D{X: box.X, Y: box.Y, Z: box.Z})), d.box, nil
	}
	cells, side := Cells(d.tree), int64(law.DefaultSide3D)
	if bounds := cells.Bounds(); !bounds.Empty() {
		if limit := big.NewInt(grid.MaxSide3D); bounds.Width.Cmp(limit) > 0 || bounds.Height.Cmp(limit) > 0 {
			return cells, d.box, fmt.Errorf("the pattern is too large for three dimensions, where a side has at most %d cells", limit)
		}
		cells, side = cells.centredOnBounds(), max(side, bounds.Width.Int64(), bounds.Height.Int64())
		d.warn(place{}, "the pattern has two dimensions and the rule three, so it lies in the middle slice, z = 0")
	}
	cube, err := grid.New3D(grid.Torus, side, side, side)
	return cells, cube, err
}

// format3D returns the format to write, which for RLE of three dimensions is RLE3. It refuses one that has the wrong number of dimensions.
func (w *writer) format3D(f Format) (Format, error) {
	l, board := law.Of(w.Rule), w.Rule.Grid()
	switch misfit := l.Misfit3D(board); {
	case misfit != "":
		return f, errors.New(misfit)
	case !l.Is3D() && f == RLE3:
		return f, text.Unsupported(fmt.Sprintf("RLE3 is for three dimensions, and the rule %s does not have them; write the pattern as RLE", l.Spelling))
	case !l.Is3D():
		return f, nil
	case f != RLE && f != RLE3 && f != NPY:
		return f, text.Unsupported(fmt.Sprintf("the rule %s has three dimensions, which %s cannot hold; write the pattern as .rle3 or .npy", l.Spelling, formats[f].title))
	case w.Cells.Clip(board).Population().Cmp(w.Cells.Population()) != 0:
		return f, fmt.Errorf("some cells are outside %s, which is all that this format holds", board.Describe())
	case f == RLE:
		return RLE3, nil
	}
	return f, nil
}
