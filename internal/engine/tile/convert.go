package tile

import (
	"context"
	"fmt"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/quad"
)

const side = kernel.TileSide

func load(ctx context.Context, cells quad.Tree, c engine.Config) (engine.Engine, error) {
	if !cells.Flat() {
		return nil, fmt.Errorf("%w: the pattern spans more than 2^60 cells, too many for tiles", budget.ErrExceeded)
	}
	// A leaf takes about a tile at the least, so a vast tree is refused without being walked.
	if err := c.Memory.Check("the pattern, cell by cell,", float64(cells.LeafCount())*tileBytes); err != nil {
		return nil, err
	}
	tiles, err := newStore(c.Memory)
	if err != nil {
		return nil, err
	}
	p := &plane{store: tiles, config: c, kernel: c.TableKernel(), parity: c.Parity, workers: make([]worker, max(c.Threads, 1))}
	p.originX, p.originY = cells.Origin()
	for top, band := range cells.Bands() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for y := top / side; y*side < top+quad.LeafSide; y++ {
			for _, leaf := range band {
				for x := leaf.X / side; x*side < leaf.X+quad.LeafSide; x++ {
					if err := p.copyFromLeaf(position{x, y}, &leaf.Node.Planes[0], int(x*side-leaf.X), int(y*side-top)); err != nil {
						return nil, err
					}
				}
			}
		}
	}
	return p, nil
}

// copyFromLeaf adds to the tile at a position the cells of a leaf that lie in it. The tile's corner is (left, top) from the leaf's.
func (p *plane) copyFromLeaf(at position, leaf *quad.Plane, left, top int) (err error) {
	tile := uint32(kernel.Void)
	for y := max(0, top); y < min(quad.LeafSide, top+side); y++ {
		row := uint32(leaf[y] >> max(left, 0) << max(-left, 0) & (1<<side - 1))
		if row == 0 {
			continue
		}
		if tile == kernel.Void {
			if tile, err = p.findOrAdd(at); err != nil {
				return err
			}
		}
		p.current[tile].AddRow(y-top, row)
	}
	return nil
}

func (p *plane) tree() quad.Tree {
	var cells quad.Builder
	var rows [side]uint64
	for tile := range p.all() {
		for y := range rows {
			rows[y] = uint64(p.current[tile].Row(y))
		}
		cells.AddRows(p.positions[tile].x*side, p.positions[tile].y*side, rows[:])
	}
	return cells.Tree().Translate(p.originX, p.originY)
}
