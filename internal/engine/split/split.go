// Package split steps a large board as two parts: its middle on an engine of the plane, which is
// fast but knows no edges, and a band along the edges on the general engine.
//
// Edges are joined only to edges. So for n generations, the cells that are at least n from every edge
// go as they would on the plane, and the others depend only on those that start less than 2n from one.
// After so many generations the two parts are put together, and split anew.
package split

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/general"
	"lifelab.example/life/internal/engine/tile"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// Kind goes by the general engine's name, as a faster way to do its work.
var Kind = engine.Kind{Name: general.Kind.Name, Refuses: refuses, New: load}

const (
	// maxDepth is the most generations between splits. More would only widen the band.
	maxDepth = 64
	// minSide gives enough generations between splits to repay them.
	minSide = 512
	// bandStep is the most generations at once, since the band's cannot be interrupted.
	bandStep = 16
)

func refuses(l *law.Law, g grid.Grid) string {
	width, height := g.Size()
	if _, hasTables := l.TablePhases(); !hasTables && l.Function() == nil || min(width, height) < minSide {
		return "it needs a large board, and a rule of range 1"
	}
	return general.Kind.Refuses(l, g)
}

// depthOf returns the generations between splits.
func depthOf(g grid.Grid) int64 {
	width, height := g.Size()
	return min(width/8, height/8, maxDepth)
}

// inset returns the cells that are at least a distance from the edges.
func inset(cells quad.Tree, g grid.Grid, distance int64) quad.Tree {
	width, height := g.Size()
	return cells.Crop(grid.NewBox(g.Corner().X+distance, g.Corner().Y+distance, width-2*distance, height-2*distance))
}

// Band returns the cells that the general engine would have to step.
func Band(cells quad.Tree, g grid.Grid) quad.Tree {
	return cells.Without(inset(cells, g, 2*depthOf(g)))
}

// A board is the engine. If one of its parts is nil, the other has all the cells; if both are, the tree has.
type board struct {
	config       engine.Config // with the present parity
	middle, band engine.Engine
	safe         int64      // the generations until the next split
	cells        *quad.Tree // both parts together, or nil
}

func (b *board) isSplit() bool { return b.middle != nil && b.band != nil }

func load(ctx context.Context, cells quad.Tree, c engine.Config) (engine.Engine, error) {
	b := &board{config: c}
	return b, b.split(ctx, cells)
}

// split gives the cells to new parts. If it fails, the board still has them.
func (b *board) split(ctx context.Context, cells quad.Tree) (err error) {
	g, onPlane, depth := b.config.Grid, b.config, depthOf(b.config.Grid)
	onPlane.Grid, onPlane.Memory = grid.Grid{}, b.config.Memory/2 // the old part is kept until the new one is whole
	plane := tile.Kind
	if plane.Refuses(onPlane.Law, onPlane.Grid) != "" {
		plane = general.Kind
	}
	_, hasTables := onPlane.Law.TablePhases()
	next := board{config: b.config, safe: depth, cells: &cells}
	switch band := Band(cells, g); {
	case band.Empty():
		next.middle, err = plane.New(ctx, cells, onPlane)
		next.safe = margin(cells.Bounds(), g)
	case !hasTables: // such a pattern is often large and nearly all still, which costs nothing until it is split
		return b.keepWhole(ctx, cells, math.MaxInt64)
	case !b.isWorthSplitting(cells, band):
		return b.keepWhole(ctx, cells, 4*depth)
	default:
		inBand := b.config
		inBand.Threads = min(inBand.Threads, int(band.LeafCount())) // each takes some of the memory for its spread
		if next.middle, err = plane.New(ctx, cells, onPlane); err == nil {
			next.band, err = general.Kind.New(ctx, band, inBand)
		}
	}
	if errors.Is(err, budget.ErrExceeded) {
		return b.keepWhole(ctx, cells, math.MaxInt64)
	} else if err == nil {
		*b = next
	}
	return err
}

// keepWhole gives all the cells to the general engine for some generations. That has all the
// memory, so it may hold what the middle cannot. If it fails, the cells are only in the tree.
func (b *board) keepWhole(ctx context.Context, cells quad.Tree, generations int64) error {
	*b = board{config: b.config, cells: &cells} // so that the parts' memory can be reused
	whole, err := general.Kind.New(ctx, cells, b.config)
	if err == nil {
		b.band, b.safe = whole, generations
	}
	return err
}

// isWorthSplitting reports whether a band is the lesser part, and cannot outgrow its memory however it spreads.
func (b *board) isWorthSplitting(cells, band quad.Tree) bool {
	const bytesPerCell = 4
	spread := 2 * (quad.LeafSide + depthOf(b.config.Grid))
	return 2*band.Population().Int64() < cells.Population().Int64() &&
		float64(band.LeafCount())*float64(spread*spread*bytesPerCell) < float64(b.config.Memory)/4
}

// margin returns the least distance from a box to an edge.
func margin(box grid.Box, g grid.Grid) int64 {
	if box.Empty() {
		return grid.MaxSide
	}
	width, height := g.Size()
	left, top := box.X.Int64()-g.Corner().X, box.Y.Int64()-g.Corner().Y
	return min(left, top, width-left-box.Width.Int64(), height-top-box.Height.Int64())
}

func (b *board) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	return engine.StepLoop(ctx, n, func(limit uint64) (uint64, bool, error) {
		if err := b.splitIfDue(ctx); err != nil {
			return 0, false, err
		}
		done, err := b.stepParts(ctx, min(int64(limit), b.safe))
		b.cells, b.safe = nil, b.safe-done.Int64()
		b.config.Parity ^= int(done.Bit(0))
		if errors.Is(err, budget.ErrExceeded) && b.middle != nil {
			err = b.keepWhole(ctx, b.tree(), math.MaxInt64)
		}
		return done.Uint64(), false, err
	})
}

func (b *board) splitIfDue(ctx context.Context) error {
	if b.safe > 0 {
		return nil
	}
	if b.band == nil && b.middle != nil {
		if room := margin(b.middle.Bounds(), b.config.Grid); room >= 2*depthOf(b.config.Grid) {
			b.safe = room
			return nil
		}
	}
	return b.split(ctx, b.tree())
}

// stepParts takes both parts through the same number of generations, up to n.
func (b *board) stepParts(ctx context.Context, n int64) (*big.Int, error) {
	if !b.isSplit() {
		return cmp.Or(b.middle, b.band).Step(ctx, big.NewInt(n))
	}
	done, err := b.middle.Step(ctx, big.NewInt(min(n, bandStep)))
	if _, err := b.band.Step(context.WithoutCancel(ctx), done); err != nil {
		panic(err) // it has the memory for any spread
	}
	return done, err
}

// tree puts the parts together. Neither engine can fail to make a tree.
func (b *board) tree() quad.Tree {
	if b.cells != nil {
		return *b.cells
	}
	cells, _ := cmp.Or(b.middle, b.band).Cells()
	if g := b.config.Grid; b.isSplit() {
		band, _ := b.band.Cells()
		cells = inset(cells, g, depthOf(g)).Overlaid(band.Without(inset(band, g, depthOf(g))))
	}
	b.cells = &cells
	return cells
}

// whole returns what holds all the cells: a tree, or the only part if that spares making one.
func (b *board) whole() interface {
	Population() *big.Int
	Bounds() grid.Box
} {
	if b.isSplit() || b.cells != nil {
		return b.tree()
	}
	return cmp.Or(b.middle, b.band)
}

func (b *board) Population() *big.Int      { return b.whole().Population() }
func (b *board) Bounds() grid.Box          { return b.whole().Bounds() }
func (b *board) Cells() (quad.Tree, error) { return b.tree(), nil }
