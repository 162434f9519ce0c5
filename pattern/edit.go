package pattern

import (
	"errors"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// The edits of Cells are for two dimensions. They take time in proportion to the distinct parts of a pattern, and not to its cells.

// Rotate returns the cells turned about (0, 0) by so many quarter turns clockwise. [Pattern.Rotate] turns states too.
func (c Cells) Rotate(quarterTurns int) Cells { return c.transformed(rotation(quarterTurns)) }

// FlipLeftRight returns the cells with each x negated.
func (c Cells) FlipLeftRight() Cells { return c.transformed(geometry.LeftRight) }

// FlipTopBottom returns the cells with each y negated.
func (c Cells) FlipTopBottom() Cells { return c.transformed(geometry.TopBottom) }

// Crop returns the cells that are in a box.
func (c Cells) Crop(box grid.Box) Cells { return Cells(c.tree().Crop(box)) }

// Overlay returns the cells with those of top put over them. Where top has state 0, they show through.
func (c Cells) Overlay(top Cells) Cells { return Cells(c.tree().Overlaid(top.tree())) }

// MapStates returns the cells with each state but 0 replaced. It calls to once for each state up to the highest.
func (c Cells) MapStates(to func(state uint8) uint8) Cells {
	states := make([]uint8, int(c.tree().MaxState())+1)
	for state := 1; state < len(states); state++ {
		states[state] = to(uint8(state))
	}
	return Cells(c.tree().Renumbered(states))
}

func rotation(quarterTurns int) geometry.Transform { return geometry.C4[quarterTurns&3] }

func (c Cells) transformed(t geometry.Transform) Cells {
	return Cells(c.tree().Mirrored(t.XX+t.YX < 0, t.XY+t.YY < 0, t.XX == 0))
}

// Rotate returns a pattern turned by so many quarter turns clockwise. States that point
// somewhere turn with it. On the plane its bounding box keeps its top-left corner, and a board is turned
// as a whole. If the rule has blocks or triangles, the corner may move by a cell to stay on their lattice.
// In three dimensions each slice is turned, and keeps its z. In one, only whole half turns are possible.
func (p *Pattern) Rotate(quarterTurns int) (*Pattern, error) {
	if law.Of(p.Rule).IsLine() && quarterTurns%2 != 0 {
		return nil, errors.New("a row cannot be given a quarter turn")
	}
	return p.transformed(rotation(quarterTurns)), nil
}

// FlipLeftRight is like [Pattern.Rotate], for a mirror image.
func (p *Pattern) FlipLeftRight() *Pattern { return p.transformed(geometry.LeftRight) }

// FlipTopBottom is like [Pattern.Rotate], for a mirror image.
func (p *Pattern) FlipTopBottom() *Pattern { return p.transformed(geometry.TopBottom) }

func (p *Pattern) transformed(t geometry.Transform) *Pattern {
	l, g := law.Of(p.Rule), p.Rule.Grid()
	if g.Depth() > 0 {
		return p.transformed3D(t)
	}
	turned := *p
	turned.Canvas = grid.Box{}
	width, height := g.Size()
	if t.XX == 0 && width != height {
		width, height = height, width
		g, _ = grid.New(g.Edges(), width, height) // the same sides were valid
		turned.Rule = p.Rule.WithGrid(g)
	}
	if p.Cells.Empty() {
		return &turned
	}
	turned.Cells = Cells(p.Cells.transformed(t).tree().Renumbered(l.StatesAfter(t.Apply)))
	before, after := p.Cells.Bounds(), turned.Cells.Bounds()
	reversed := t.Apply(grid.Point{X: 1, Y: 1}) // -1 along each axis that now runs the other way
	shift := func(first, firstAfter *big.Int, side, direction int64) *big.Int {
		switch {
		case side == 0:
			return new(big.Int).Sub(first, firstAfter)
		case side%2 == 0 && direction < 0: // the board's centre is between two cells
			return big.NewInt(-1)
		}
		return new(big.Int)
	}
	dx, dy := shift(before.X, after.X, width, reversed.X), shift(before.Y, after.Y, height, reversed.Y)
	// A block's mirror image is a block only after an odd shift. So is that of a triangle which is turned upside down.
	offX, offY := int64(dx.Bit(0))+min(reversed.X, 0), int64(dy.Bit(0))+min(reversed.Y, 0)
	if l.Tiling == law.Triangles {
		offX, offY = int64(dx.Bit(0))+offY, 0
	}
	if g.Edges() == grid.Open && !l.AllowsMove(offX, offY) {
		dx.Add(dx, big.NewInt(offX&1))
		dy.Add(dy, big.NewInt(offY&1))
	}
	turned.Cells = turned.Cells.Translate(dx, dy)
	return &turned
}
