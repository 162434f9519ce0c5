package general

import (
	"context"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/sparse"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

func load(ctx context.Context, cells quad.Tree, c engine.Config) (_ engine.Engine, err error) {
	if !cells.Flat() {
		return nil, budget.Fixed("the pattern spans more than 2^60 cells, too many for blocks; run its parts one at a time or, in a rule of range 1, use the engine hash")
	}
	if _, hasTables := c.Law.TablePhases(); c.Grid.Edges() == grid.Open && (hasTables || c.Law.Function() != nil) {
		return sparse.Load(ctx, cells, c)
	}
	w := &world{config: c, reach: int64(c.Law.Kind.Reach()), side: 32, twoPhases: c.Law.DependsOnParity(), parity: c.Parity, blocks: map[grid.Point]*block{}}
	w.growth = w.reach
	if ranged, ok := c.Law.Kind.(*law.Ranged); ok && !c.Law.HasB0() {
		w.growth = int64(ranged.Growth())
	}
	if _, isRanged := c.Law.StepKind(0).(*law.Ranged); isRanged {
		w.chooseRangedSide()
	}
	if err := w.checkMemory(float64(cells.LeafCount()) * min(1, float64(quad.LeafSide*quad.LeafSide)/float64(w.side*w.side))); err != nil {
		return nil, err
	}
	w.blank = make([]uint8, w.side*w.side)
	left, top := w.chooseOrigin(cells)
	var last *block
	for run := range cells.Runs() {
		for x, y := left+run.X, top+run.Y; x < left+run.X+run.Length; x++ {
			if at := (grid.Point{X: x & -w.side, Y: y & -w.side}); last == nil || last.at != at {
				if err := parallel.Poll(ctx); err != nil {
					return nil, err
				}
				last = w.blocks[at]
				if last == nil {
					if last, err = w.add(at); err != nil {
						return nil, err
					}
					w.changed = append(w.changed, last)
				}
			}
			last.cells[(y-last.at.Y)*w.side+x-last.at.X] = run.State
		}
	}
	for _, b := range w.changed {
		copy(b.next, b.cells)
		b.live = w.differingPart(b.cells, w.blank, rectangle{0, 0, w.side, w.side})
		b.changed = b.live
	}
	return w, nil
}

// chooseRangedSide sets the side of a block for a rule of any range. Small blocks sleep better,
// but each is stepped with a margin of the range all round it.
func (w *world) chooseRangedSide() {
	const minSide, maxSide, rangesInSide, blocksInMemory = 64, 2048, 8, 256
	width, height := w.config.Grid.Size()
	for w.side = maxSide; w.side > minSide; w.side /= 2 {
		exceedsBoard := w.config.Grid.Bounded() && w.side/2 >= max(width, height)
		isTight := w.bytesFor(blocksInMemory*minSide/float64(w.side)) > float64(w.config.Memory)/4
		if w.side/2 <= rangesInSide*w.reach && !exceedsBoard && !isTight {
			return
		}
	}
}

// chooseOrigin sets the world's origin, and returns the offset of the tree's origin from it.
func (w *world) chooseOrigin(cells quad.Tree) (left, top int64) {
	w.originX, w.originY = cells.Origin()
	width, height := w.config.Grid.Size()
	corner := w.config.Grid.Corner()
	if box := cells.Bounds(); w.config.Grid.Edges() == grid.Open && !box.Empty() { // a small pattern then lies in one block
		left, top = w.centreOn(w.originX, box.X, box.Width), w.centreOn(w.originY, box.Y, box.Height)
	}
	if width > 0 {
		left = w.originX.Int64() - corner.X
		w.originX.SetInt64(corner.X)
	}
	if height > 0 {
		top = w.originY.Int64() - corner.Y
		w.originY.SetInt64(corner.Y)
	}
	return left, top
}

// centreOn moves an origin so that the middle of a stretch is in the middle of a block, and returns how far back it went.
func (w *world) centreOn(origin, start, length *big.Int) int64 {
	middle := new(big.Int).Sub(start, origin).Int64() + length.Int64()/2
	by := (w.side/2 - middle) & (w.side - 1)
	origin.Sub(origin, big.NewInt(by))
	return by
}

func (w *world) tree() quad.Tree {
	var cells quad.Builder
	for _, b := range w.blocks {
		for y := b.live.y; y < b.live.y+b.live.height; y++ {
			row := b.cells[y*w.side+b.live.x:][:b.live.width]
			if countDead(row) == len(row) {
				continue
			}
			for x, state := range row {
				if state != 0 {
					cells.Set(b.at.X+b.live.x+int64(x), b.at.Y+y, state)
				}
			}
		}
	}
	return cells.Tree().Translate(w.originX, w.originY)
}
