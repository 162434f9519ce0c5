package dense

import (
	"context"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/model/quad"
)

// An endless is the engine for a grid that is unbounded along one axis. It steps a board that holds
// the cells with a margin at each end, and cuts a new one before they could have crossed that.
type endless struct {
	board  *board
	config engine.Config
	x, y   *big.Int // where the board's (0, 0) lies on the grid
	safe   int64    // the generations until the cells could reach an end
}

// cut replaces the board with one that suits the cells, unless it fails.
func (e *endless) cut(ctx context.Context, cells quad.Tree) error {
	c, box := e.config, cells.Bounds()
	if box.Empty() {
		box = grid.NewBox(0, 0, 1, 1)
	}
	width, height := c.Grid.Size()
	x, y := new(big.Int), new(big.Int)
	side, shift, first, length := &width, x, box.X, box.Width
	if height == 0 {
		side, shift, first, length = &height, y, box.Y, box.Height
	}
	if length.Cmp(big.NewInt(grid.MaxSide/2)) > 0 {
		return budget.Fixed("the pattern is too long for a dense board; the engine general holds longer ones")
	}
	// A cut costs about as much as some hundreds of generations, and a margin costs its share of each.
	margin := min(max(length.Int64()/4, 256), 4096)
	if c.ShareSmallWork { // so that tests cut often
		margin = 5
	}
	*side = length.Int64() + 2*margin
	shift.Add(first, big.NewInt(*side/2-margin))

	var err error
	if c.Grid, err = grid.New(c.Grid.Edges(), width, height); err != nil {
		return err
	}
	if e.board != nil {
		c.Parity = e.board.parity
	}
	c.Memory /= 2 // the old board is kept until the new one is whole
	b, err := loadBoard(ctx, cells.Translate(new(big.Int).Neg(x), new(big.Int).Neg(y)), c)
	if err == nil {
		e.board, e.x, e.y, e.safe = b, x, y, margin-1
	}
	return err
}

func (e *endless) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	return engine.StepLoop(ctx, n, func(limit uint64) (uint64, bool, error) {
		if e.safe == 0 {
			if err := e.cut(ctx, e.tree()); err != nil {
				return 0, false, err
			}
		}
		done, err := e.board.Step(ctx, big.NewInt(min(int64(limit), e.safe)))
		e.safe -= done.Int64()
		return done.Uint64(), false, err
	})
}

func (e *endless) tree() quad.Tree { return e.board.tree().Translate(e.x, e.y) }

func (e *endless) Population() *big.Int { return e.board.Population() }

func (e *endless) Bounds() grid.Box { return e.tree().Bounds() }

func (e *endless) Cells() (quad.Tree, error) { return e.tree(), nil }
