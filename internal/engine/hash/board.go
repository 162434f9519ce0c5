package hash

import (
	"context"
	"errors"
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// A board is the engine for a torus, a board with dead edges, or a strip of either. For each step it lays
// the board on the plane, among copies of itself or within a wall, and cuts the board out of the result.
type board struct {
	plane       *universe // it keeps its results from step to step
	grid        grid.Grid
	cells       quad.Tree
	wall        *quad.Node // a leaf that is all wall, if the edges are dead
	maxExponent int
}

func loadBoard(ctx context.Context, cells quad.Tree, c engine.Config) (engine.Engine, error) {
	b := &board{grid: c.Grid, cells: cells, maxExponent: quad.MaxLevel}
	if c.Grid.Edges() == grid.Dead {
		planes := make([]quad.Plane, bits.Len(uint(c.Law.States)))
		for p := range planes {
			for y := range planes[p] {
				planes[p][y] = -uint64(c.Law.States >> p & 1)
			}
		}
		b.wall, c.Law = quad.NewLeaf(planes), withWall(c.Law)
	} else if width, height := c.Grid.Size(); oddPart(width)*oddPart(height) > maxDistinctCopies {
		b.maxExponent = max(bits.Len64(uint64(max(width, height)))-3, 0)
	}
	b.plane = newUniverse(c)
	return b, b.plane.read(ctx, cells)
}

// Copies of a torus share their nodes only if they lie alike among the squares. If they can
// lie in more than so many ways, steps are kept too short to need many copies.
const maxDistinctCopies = 128

// oddPart returns a side without its factors of two, or 1 if it is unbounded.
func oddPart(side int64) int64 { return max(side>>bits.TrailingZeros64(uint64(side)), 1) }

// withWall returns a law with one more state, which never changes, and which its neighbours take for 0.
func withWall(l *law.Law) *law.Law {
	next, wall := l.Function(), uint8(l.States)
	walled := law.FromFunction(func(b *law.Block) uint8 {
		if b[law.C] == wall {
			return wall
		}
		seen := *b
		for place, state := range seen {
			if state == wall {
				seen[place] = 0
			}
		}
		return next(&seen)
	}, l.States+1)
	walled.Ignores = l.Ignores
	return walled
}

func (b *board) Population() *big.Int      { return b.cells.Population() }
func (b *board) Bounds() grid.Box          { return b.cells.Bounds() }
func (b *board) Cells() (quad.Tree, error) { return b.cells, nil }
func (b *board) Bytes() int64              { return b.plane.Bytes() }

func (b *board) Reload(_ context.Context, cells quad.Tree, parity int) error {
	b.cells, b.plane.parity = cells, parity
	return nil
}

func (b *board) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	return b.plane.stepInPowers(ctx, n, b.maxExponent, func(ctx context.Context) error {
		err := b.step(ctx)
		if errors.Is(err, budget.ErrExceeded) { // the store may have been too full to take the board
			b.plane.root = empty
			b.plane.resetWorkers()
			if err = b.plane.collectGarbage(); err == nil {
				err = b.step(ctx)
			}
		}
		return err
	})
}

// step advances by 2^exponent generations, or not at all.
func (b *board) step(ctx context.Context) error {
	if b.cells.Empty() {
		return ctx.Err()
	}
	x, y, level := b.square()
	var around quad.Tree
	var err error
	if b.wall != nil {
		around = b.walled(x, y, level)
	} else if around, err = b.repeated(ctx, level); err != nil {
		return err
	}
	if err := b.plane.readRoot(ctx, around.Square(x, y, level), level, x, y); err != nil {
		return err
	}
	if err := b.plane.stepRoot(ctx); err != nil {
		return err
	}
	result, err := b.plane.Cells()
	if err == nil {
		b.cells = result.Clip(b.grid)
	}
	return err
}

// square returns the corner and the level of a square whose result covers all that the cells can reach in the step.
// Its small nodes lie where those of earlier steps did, so that their results serve again.
func (b *board) square() (x, y *big.Int, level int) {
	box, reach, corner := b.cells.Bounds(), powerOfTwo(b.plane.exponent), b.grid.Corner()
	width, height := b.grid.Size()
	// span returns the first cell to cover along an axis, and how many from there.
	span := func(edge, side int64, first, length *big.Int) (*big.Int, *big.Int) {
		if side > 0 {
			return big.NewInt(edge), big.NewInt(side)
		}
		unit := uint(max(b.plane.exponent, length.BitLen()-2, quad.LeafLevel))
		start, end := new(big.Int).Sub(first, reach), new(big.Int).Add(first, length)
		start.Rsh(start, unit).Lsh(start, unit)
		return start, end.Add(end, reach).Sub(end, start)
	}
	x, across := span(corner.X, width, box.X, box.Width)
	y, down := span(corner.Y, height, box.Y, box.Height)
	one := big.NewInt(1)
	level = 1 + max(across.Sub(across, one).BitLen(), down.Sub(down, one).BitLen(), b.plane.exponent+1, quad.LeafLevel+1)
	margin := powerOfTwo(level - 2)
	return x.Sub(x, margin), y.Sub(y, margin), level
}

// walled returns the cells, and wall in the rest of a square.
func (b *board) walled(x, y *big.Int, level int) quad.Tree {
	solid := b.wall
	for range level - quad.LeafLevel {
		solid = quad.NewBranch([4]*quad.Node{solid, solid, solid, solid})
	}
	wall := quad.NewTree(solid, level, x, y)
	return wall.Without(wall.Clip(b.grid)).Overlaid(b.cells)
}

// repeated returns enough copies of a torus to fill the square of a level.
func (b *board) repeated(ctx context.Context, level int) (cells quad.Tree, err error) {
	cells = b.cells
	width, height := b.grid.Size()
	for axis, side := range []int64{width, height} {
		if side == 0 {
			continue
		}
		moved := func(by *big.Int) quad.Tree {
			offset := [2]*big.Int{new(big.Int), new(big.Int)}
			offset[axis] = by
			return cells.Translate(offset[0], offset[1])
		}
		length := big.NewInt(side)
		first := new(big.Int).Lsh(big.NewInt(-1), uint(level-2))
		first.Div(first, length).Mul(first, length) // the last copy that starts before the square
		needed := new(big.Int).Lsh(big.NewInt(3), uint(level-2))
		needed.Sub(needed, first)
		for cells = moved(first); length.Cmp(needed) < 0; length.Lsh(length, 1) {
			// The store finds the equal nodes, of which there would otherwise be twice as many each time.
			if err = b.plane.read(ctx, cells.Overlaid(moved(length))); err == nil {
				cells, err = b.plane.Cells()
			}
			if err != nil {
				return cells, err
			}
		}
	}
	return cells, nil
}
