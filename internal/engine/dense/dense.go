// Package dense steps a bounded board as bit planes, every cell in every generation.
// Two states are one plane. A Generations rule adds a plane for each bit of the state.
//
// The board is cut into horizontal bands, and four or eight bands lie side by side in
// the words of each vector; see [kernel.Layout] for a row. Each thread has a strip of
// that many bands. A band borrows copies of some rows above and below it, and can then go
// as many generations alone, which is a pass. That spares the threads from meeting in every
// generation, and lets a board that is larger than the cache cross memory once for
// several generations.
//
// A grid that is unbounded along one axis is run as a board that follows the cells; see [endless].
package dense

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// Kind is the dense engine.
var Kind = engine.Kind{Name: "dense", Refuses: refuses, New: load}

func refuses(l *law.Law, g grid.Grid) string {
	switch _, isTable := l.TablePhases(); {
	case !isTable || l.States > 2 && l.HasTwoSteps():
		return "it runs only rules of range 1 that have two states or are Generations rules"
	case g.Edges() == grid.Open:
		return "it needs a bounded board or a strip"
	}
	return ""
}

const (
	wordBytes = 8
	// minWorkPerThread is the number of words, times the kernel's cost, that makes another thread worth using.
	minWorkPerThread = 1 << 15
	// maxDepth is the most generations in a pass; more gain nothing.
	maxDepth = 24
	// lookAhead is how many generations a run is taken to go on for, if it asks for as many.
	lookAhead = 1024
	// maxPassWork, in cells times the kernel's cost, keeps a pass, which cannot be interrupted, to a fraction of a second.
	maxPassWork = 1 << 34
)

// A board is the engine.
type board struct {
	kernel *kernel.Kernel
	layout *kernel.Layout
	fading *kernel.Fading // nil with two states
	planes int            // the first has the live cells
	corner grid.Point     // of the cells stored, which include the rim (see rimCell) if there is one
	width  int
	height int
	wraps  bool // it is a plain torus, which needs no rim
	rim    []rimCell

	strips   []strip
	bandRows int // in each band; the last bands may reach past the board
	depth    int // the most generations in a pass
	top      int // the row of its strip at which a band now starts; each generation moves it by one
	parity   int
	pool     parallel.Pool
}

func load(ctx context.Context, cells quad.Tree, c engine.Config) (engine.Engine, error) {
	if c.Grid.Bounded() {
		return loadBoard(ctx, cells, c)
	}
	e := &endless{config: c}
	return e, e.cut(ctx, cells)
}

func loadBoard(ctx context.Context, cells quad.Tree, c engine.Config) (*board, error) {
	b := &board{kernel: c.TableKernel(), planes: 1, corner: c.Grid.Corner(), parity: c.Parity}
	width, height := c.Grid.Size()
	b.width, b.height = int(width), int(height)
	b.wraps = c.Grid.Edges() == grid.Torus && !c.Grid.Shifted()
	hasRim := !b.wraps && c.Grid.Edges() != grid.Dead
	if hasRim {
		b.width, b.height = b.width+2, b.height+2
		b.corner = grid.Point{X: b.corner.X - 1, Y: b.corner.Y - 1}
	}
	b.layout = b.kernel.NewLayout(b.width, b.wraps)
	bands := b.layout.Bands

	// Thin bands would spend their time on borrowed rows.
	const minBandRows = 8
	strips := min(c.ThreadsFor(b.layout.Columns*b.height, minWorkPerThread/b.kernel.Cost()), c.ThreadsFor(b.height/bands, minBandRows))
	b.bandRows = (b.height + bands*strips - 1) / (bands * strips)
	// A deeper pass steps more borrowed rows, and a shallower one crosses memory more often. The square root balances them.
	b.depth = max(1, min(maxDepth, int(math.Sqrt(float64(b.bandRows)))/2, maxPassWork/b.kernel.Cost()/b.width/b.height))
	if c.ShareSmallWork {
		b.depth = 1 + (b.width+b.height)%maxDepth
	}
	if hasRim {
		b.depth = 1
	}
	b.top = 2 * b.depth // room to borrow, and to drift as far
	rows := b.bandRows + 4*b.depth
	if c.Law.States > 2 {
		b.planes += bits.Len(uint(c.Law.States - 1))
		b.fading = kernel.NewFading(c.Law.States, rows*b.layout.Stride)
	}

	// The tree that the board comes from, or is turned into, needs room beside it.
	need := float64(strips*rows)*float64(b.layout.Stride)*wordBytes + float64(b.layout.Columns)*float64(b.height/quad.LeafSide+1)*quad.DraftBytes
	need *= float64(b.planes)
	if hasRim {
		need += 2 * float64(b.width+b.height) * rimCellBytes
	}
	if err := c.Memory.Check(fmt.Sprintf("a board of %dx%d", width, height), need); err != nil {
		return nil, err
	}
	for i := range strips {
		b.strips = append(b.strips, b.newStrip(i*bands, rows))
	}
	if hasRim {
		b.rim = b.findRim(c.Grid)
	}
	return b, b.fill(ctx, cells)
}

// row returns the row of a strip that holds the board's row y, and which of the strip's bands does.
func (b *board) row(plane, y int) (words []uint64, band int) {
	band, bands := y/b.bandRows, b.layout.Bands
	return b.strips[band/bands].row(plane, b.top+y%b.bandRows), band % bands
}

// firstStatePlane returns the plane that has bit 0 of each state; the other bits follow.
func (b *board) firstStatePlane() int { return min(1, b.planes-1) }

func (b *board) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	defer b.pool.Stop()
	var p pass
	expected := 0 // the generations to come that the kernel has been told of
	borrow := func(i int) {
		for plane := range b.planes {
			b.borrowRows(&b.strips[i], plane, p.generations)
		}
	}
	step := func(i int) { b.runPass(&b.strips[i], p) }
	return engine.StepLoop(ctx, n, func(limit uint64) (uint64, bool, error) {
		p = pass{generations: int(min(limit, uint64(b.depth))), direction: 1}
		if b.top < 2*b.depth {
			p.direction = -1 // so that the bands drift back down their strips
		}
		if expected <= 0 {
			expected = int(min(limit, lookAhead))
			b.kernel.Expect(int64(expected) * int64(b.height) * int64(b.layout.Columns) / int64(len(kernel.Vector{})))
		}
		expected -= p.generations
		b.pool.Tune(len(b.strips), p.generations)
		b.fillRim()
		b.pool.Run(len(b.strips), borrow)
		b.pool.Run(len(b.strips), step)
		b.top -= p.direction * p.generations
		b.parity = (b.parity + p.generations) % 2
		return uint64(p.generations), false, nil
	})
}

func (b *board) Population() *big.Int {
	b.clearRim()
	total := int64(0)
	occupied := make([]uint64, b.layout.Columns)
	for y := range b.height {
		for plane := range b.planes {
			words, band := b.row(plane, y)
			for column := range occupied {
				occupied[column] |= words[b.layout.Index(column, band)]
			}
		}
		for column, cells := range occupied {
			total += int64(bits.OnesCount64(cells & b.layout.Lanes(column)))
		}
		clear(occupied)
	}
	return big.NewInt(total)
}

func (b *board) Hash() (hash uint64) {
	const odd = 0x9e3779b97f4a7c15
	b.clearRim()
	last := b.layout.Columns - 1
	for y := range b.height {
		for plane := range b.planes {
			words, band := b.row(plane, y)
			row := words[b.layout.Index(last, band)] & b.layout.Lanes(last)
			for column := range last {
				row = bits.RotateLeft64(row*odd, 29) ^ words[b.layout.Index(column, band)]
			}
			high, low := bits.Mul64(row^uint64(y*b.planes+plane+1)*odd, odd)
			hash += high ^ low
		}
	}
	return hash
}

func (b *board) Bounds() grid.Box { return b.tree().Bounds() }

func (b *board) Cells() (quad.Tree, error) { return b.tree(), nil }
