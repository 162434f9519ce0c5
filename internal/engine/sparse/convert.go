package sparse

import (
	"context"
	"math"
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/quartet"
	"lifelab.example/life/internal/model/quad"
)

// Load returns the engine for a tree that is Flat.
func Load(ctx context.Context, cells quad.Tree, c engine.Config) (engine.Engine, error) {
	w := &world{config: c, byPlace: map[grid.Point]*block{}, maxBlocks: int(min(c.Memory/blockBytes, math.MaxInt32))}
	w.originX, w.originY = cells.Origin()
	if err := w.checkMemory(float64(cells.LeafCount())); err != nil {
		return nil, err
	}
	for top, band := range cells.Bands() {
		for _, leaf := range band {
			if err := parallel.Poll(ctx); err != nil {
				return nil, err
			}
			w.addLeaf(leaf.Node, grid.Point{X: leaf.X, Y: top})
			if err := w.checkMemory(float64(len(w.blocks))); err != nil {
				return nil, err
			}
		}
	}
	w.planSweep()
	w.addWorker()
	return w, nil
}

// addLeaf makes a block of each part of a leaf that is not empty.
func (w *world) addLeaf(leaf *quad.Node, corner grid.Point) {
	for y := 0; y < quad.LeafSide; y += cellsWide {
		var rows [side]uint64 // the live cells of each row of quartets
		var columns uint64
		for i := range rows {
			rows[i] = leaf.Live(y+2*i) | leaf.Live(y+2*i+1)
			columns |= rows[i]
		}
		for x := 0; x < quad.LeafSide; x += cellsWide {
			if uint16(columns>>x) == 0 {
				continue
			}
			b := w.findOrAdd(grid.Point{X: (corner.X + int64(x)) / cellsWide, Y: (corner.Y + int64(y)) / cellsWide})
			var filled quartet.Set
			for i, live := range rows {
				for j := 0; j < side && uint16(live>>x) != 0; j += 2 {
					b.quartets[0][i*stride+j], b.quartets[0][i*stride+j+1] = quartet.ReadPair(leaf, x+2*j, y+2*i).Split()
					filled |= 3 << (i*side + j)
				}
			}
			// They differ from the empty space that was there, and do not follow from the other phase, which is empty.
			k := waker{woken: w.awake[1]}
			w.passOn(change{b, filled}, 0, &k)
			b.due[0] = uint64(filled)
			w.awake = [2][]*block{append(w.awake[0], b), k.woken}
		}
	}
}

// pairs is a block's current cells.
type pairs [side][side / 2]quartet.Pair

// read sets the pairs, and returns them all ORed together.
func (p *pairs) read(own *quartet.Output) (all quartet.Pair) {
	for y := range p {
		for x := range p[y] {
			p[y][x] = quartet.Join(own[y*stride+2*x], own[y*stride+2*x+1])
			all |= p[y][x]
		}
	}
	return all
}

// row returns one bit of the state of each cell in a row.
func (p *pairs) row(y, bit int) (cells uint64) {
	if p[y/2] == [side / 2]quartet.Pair{} {
		return 0
	}
	for x, pair := range p[y/2] {
		cells |= pair.Row(y%2, bit) << (quartet.PairWidth * x)
	}
	return cells
}

// treeOf returns the cells of the blocks that are wanted.
func (w *world) treeOf(wanted func(*block) bool) quad.Tree {
	var cells quad.Builder
	var p pairs
	for _, b := range w.blocks {
		if !wanted(b) {
			continue
		}
		for bit := bits.Len8(p.read(b.own(w.phase)).States()) - 1; bit >= 0; bit-- { // the highest first, so that the leaf is widened once
			for y := range cellsWide {
				if row := p.row(y, bit); row != 0 {
					cells.Add(b.at.X*cellsWide, b.at.Y*cellsWide+int64(y), row, 1<<bit)
				}
			}
		}
	}
	shift := big.NewInt(int64(w.phase))
	return cells.Tree().Translate(new(big.Int).Add(w.originX, shift), new(big.Int).Add(w.originY, shift))
}

func (w *world) Cells() (quad.Tree, error) { return w.treeOf(func(*block) bool { return true }), nil }

// Bounds looks at the cells of only the outermost blocks.
func (w *world) Bounds() grid.Box {
	var p pairs
	first, last := grid.Point{X: math.MaxInt64, Y: math.MaxInt64}, grid.Point{X: math.MinInt64, Y: math.MinInt64}
	isOutermost := func(b *block) bool {
		return b.at.X <= first.X || b.at.X >= last.X || b.at.Y <= first.Y || b.at.Y >= last.Y
	}
	for _, b := range w.blocks {
		if isOutermost(b) && p.read(b.own(w.phase)) != 0 {
			first = grid.Point{X: min(first.X, b.at.X), Y: min(first.Y, b.at.Y)}
			last = grid.Point{X: max(last.X, b.at.X), Y: max(last.Y, b.at.Y)}
		}
	}
	return w.treeOf(isOutermost).Bounds()
}

func (w *world) Population() *big.Int {
	total := 0
	for _, b := range w.blocks {
		own := b.own(w.phase)
		for i := range side * side / 2 {
			at := 2*i + 2*i/side
			total += bits.OnesCount64(uint64(quartet.Join(own[at], own[at+1]).Live()))
		}
	}
	return big.NewInt(int64(total))
}
