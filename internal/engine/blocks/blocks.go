// Package blocks steps Margolus rules, which replace 2x2 blocks of cells.
//
// Cells lie in tiles of 64x64 bits, which exist only where something is alive. The blocks of one
// generation straddle those of the last, so each step first copies the cells to new tiles that lie a cell
// further along both axes, or a cell back. No block then crosses a tile's side, and a table replaces two at a time.
package blocks

import (
	"context"
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// Kind is the engine of Margolus rules.
var Kind = engine.Kind{Name: "blocks", Refuses: refuses, New: load}

func refuses(l *law.Law, g grid.Grid) string {
	if _, isMargolus := l.Kind.(*law.Margolus); !isMargolus {
		return "it runs only Margolus rules"
	}
	if err := l.CheckGrid(g); err != nil {
		return err.Error()
	}
	return ""
}

// A world is the engine.
type world struct {
	config engine.Config
	rule   *law.Margolus
	tables [2]pairTable // for the steps from even and from odd generations
	parity int

	// Positions count from the origin, which on a bounded side is the board's corner.
	originX, originY *big.Int
	offset           grid.Point // the position of the first cell of the tile at (0, 0); each coordinate is 0 or 1
	cells, spare     *layer
}

func load(ctx context.Context, cells quad.Tree, c engine.Config) (engine.Engine, error) {
	if !cells.Flat() {
		return nil, budget.Fixed("the pattern spans more than 2^60 cells, too many for a Margolus rule; run its parts one at a time")
	}
	w := &world{config: c, rule: c.Law.Kind.(*law.Margolus), parity: c.Parity, cells: newLayer(c.Grid), spare: newLayer(c.Grid)}
	if err := w.checkMemory(float64(cells.LeafCount())); err != nil {
		return nil, err
	}
	for parity, step := range w.rule.Steps {
		w.tables[parity] = newPairTable(step.Next)
	}
	var left, top int64 // of the tree, from the origin
	w.originX, w.originY = cells.Origin()
	width, height := c.Grid.Size()
	if corner := c.Grid.Corner(); width > 0 {
		left = w.originX.Int64() - corner.X
		w.originX.SetInt64(corner.X)
	}
	if corner := c.Grid.Corner(); height > 0 {
		top = w.originY.Int64() - corner.Y
		w.originY.SetInt64(corner.Y)
	}
	for y, band := range cells.Bands() {
		if err := parallel.Poll(ctx); err != nil {
			return nil, err
		}
		for _, leaf := range band {
			t := tile{rows: leaf.Node.Planes[0], usedRows: ^uint64(0)}
			t.findUsed()
			w.cells.add(&t, left+leaf.X, top+y)
		}
	}
	return w, nil
}

// checkMemory returns an error unless so many tiles fit twice, and then once more as a tree.
func (w *world) checkMemory(tiles float64) error {
	return w.config.Memory.Check("the pattern", tiles*(2*tileBytes+quad.DraftBytes))
}

func (w *world) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	return engine.StepLoop(ctx, n, func(uint64) (uint64, bool, error) {
		if err := w.step(ctx); err != nil {
			return 0, false, err
		}
		return 1, len(w.cells.tiles) == 0, nil
	})
}

// step computes the next generation in the spare layer, so after an error the cells are as they were.
func (w *world) step(ctx context.Context) error {
	corner := uint(w.rule.Steps[w.parity].Offset)
	offset := grid.Point{X: int64(corner ^ w.originX.Bit(0)), Y: int64(corner ^ w.originY.Bit(0))}
	if err := w.copyToSpare(ctx, offset); err != nil {
		return err
	}
	if err := w.checkMemory(float64(len(w.spare.tiles))); err != nil {
		return err
	}
	hasDeadEdges := w.config.Grid.Edges() == grid.Dead
	width, height := w.config.Grid.Size()
	for _, t := range w.spare.tiles {
		w.tables[w.parity].replaceBlocks(t)
		if hasDeadEdges {
			t.keep(onBoard(t.at.X+offset.X, width), onBoard(t.at.Y+offset.Y, height))
		}
	}
	w.cells, w.spare = w.spare, w.cells
	w.offset = offset
	w.parity = 1 - w.parity
	return nil
}

// copyToSpare puts the cells in the spare layer, on tiles with another offset.
func (w *world) copyToSpare(ctx context.Context, offset grid.Point) error {
	const tilesPerPoll = 4096
	w.spare.reset()
	for i, t := range w.cells.tiles {
		if i%tilesPerPoll == tilesPerPoll-1 {
			if err := parallel.Poll(ctx); err != nil {
				return err
			}
		}
		w.spare.add(t, t.at.X+w.offset.X-offset.X, t.at.Y+w.offset.Y-offset.Y)
	}
	return nil
}

// onBoard returns a bit for each of the 64 positions from first on that is on a side of the board. A length of 0 has no end.
func onBoard(first, length int64) uint64 {
	if length == 0 {
		return ^uint64(0)
	}
	return lowBits(length-first) &^ lowBits(-first)
}

func (w *world) Population() *big.Int {
	var total int64
	for _, t := range w.cells.tiles {
		for rows := t.usedRows; rows != 0; rows &= rows - 1 {
			total += int64(bits.OnesCount64(t.rows[bits.TrailingZeros64(rows)]))
		}
	}
	return big.NewInt(total)
}

func (w *world) Bounds() grid.Box { return w.tree().Bounds() }

func (w *world) Cells() (quad.Tree, error) { return w.tree(), nil }

func (w *world) tree() quad.Tree {
	_ = w.copyToSpare(context.Background(), grid.Point{}) // only its context can make it fail
	var cells quad.Builder
	for _, t := range w.spare.tiles {
		cells.AddRows(t.at.X, t.at.Y, t.rows[:])
	}
	return cells.Tree().Translate(w.originX, w.originY)
}
