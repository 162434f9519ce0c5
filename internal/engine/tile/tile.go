// Package tile steps two states on the unbounded plane, only where something is happening.
//
// The plane is cut into tiles of 28x28, which exist only near live cells. A step is four
// generations, so that blinkers, like still lifes, leave their tile unchanged. It goes in
// two halves, to staggered tiles and back; see [kernel.Half]. A tile is computed again
// only if the cells that it is computed from have changed since the step before.
package tile

import (
	"context"
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// Kind is the tile engine.
var Kind = engine.Kind{Name: "tile", Refuses: refuses, New: load}

func refuses(l *law.Law, g grid.Grid) string {
	switch _, ok := l.TablePhases(); {
	case !ok || l.States > 2:
		return "it runs only rules with two states and range 1"
	case g.Edges() != grid.Open:
		return "it runs only on the unbounded plane"
	}
	return ""
}

const (
	side = kernel.TileSide
	// minTilesPerThread is the number of awake tiles that makes another thread worth using.
	minTilesPerThread = 384
	// tilesPerCall limits one call of the kernel, which cannot be preempted.
	tilesPerCall = kernel.ManyTiles
	// fullStep is the most generations in a step.
	fullStep = 4
)

// A plane is the engine.
type plane struct {
	store
	config           engine.Config
	kernel           *kernel.Kernel
	originX, originY *big.Int // of the tile at (0, 0)
	parity           int

	awake    []uint32 // the tiles that the next step may change
	stepSize int      // the generations, 1 to 4, in the step for which awake is right; 0 if it is out of date
	workers  []worker
	pool     parallel.Pool
}

// A worker has its own record of what to wake, so that threads write to nothing in common.
type worker struct {
	job     kernel.TileJob
	missing []uint32 // the neighbours to make, as in kernel.TileJob.Missing
	scratch [3 * tilesPerCall]uint32
}

func load(ctx context.Context, cells quad.Tree, c engine.Config) (engine.Engine, error) {
	if !cells.Flat() {
		return nil, budget.Fixed("the pattern spans more than 2^60 cells, too many for tiles; the engine hash holds any span")
	}
	// A leaf takes about a tile at the least, so a vast tree is refused without being walked.
	if err := c.Memory.Check("the pattern, cell by cell,", float64(cells.LeafCount())*tileBytes); err != nil {
		return nil, err
	}
	tiles, err := newStore(c.Memory - budget.Bytes(cells.LeafCount()*quad.PlaneBytes)) // the tree is in memory too, until it is loaded
	if err != nil {
		return nil, err
	}
	p := &plane{store: tiles, config: c, kernel: c.TableKernel(), parity: c.Parity, workers: make([]worker, max(c.Threads, 1))}
	p.originX, p.originY = cells.Origin()
	for top, band := range cells.Bands() {
		if err := parallel.Poll(ctx); err != nil {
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
	p.limit = c.Memory
	p.planSweep()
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

func (p *plane) Step(ctx context.Context, n *big.Int) (*big.Int, error) {
	defer p.pool.Stop()
	// A change of step wakes every tile, which a short run does well to avoid.
	most := uint64(fullStep)
	if n.BitLen() <= 6 && n.Uint64()%fullStep == 2 {
		most = 2
	}
	return engine.StepLoop(ctx, n, func(limit uint64) (uint64, bool, error) {
		stepSize := int(min(limit, most))
		// Where the two phases differ, a tile that is still in one may change in the other.
		if stepSize%2 == 1 && p.config.Law.DependsOnParity() {
			p.stepSize = 0
		}
		done, err := p.step(stepSize)
		return uint64(done), err == nil && stepSize%2 == 0 && len(p.awake) == 0, err
	})
}

// step goes up to fullStep generations, and returns how many it went: all of them, or after an error perhaps none.
func (p *plane) step(generations int) (done int, err error) {
	if generations != p.stepSize {
		if err := p.wakeAll(); err != nil {
			return 0, err
		}
	}
	p.stepSize = 0
	first := min(generations, fullStep/2)
	if err := p.stepHalf(kernel.Forth, first); err != nil {
		return 0, err
	}
	p.parity ^= first & 1
	err = p.stepHalf(kernel.Back, generations-first)
	p.parity ^= (generations - first) & 1
	if err == nil {
		p.stepSize = generations
	}
	return generations, err
}

// stepHalf computes the awake tiles, and finds those that the other half must.
func (p *plane) stepHalf(half kernel.Half, generations int) error {
	threads := p.pool.Tune(p.config.ThreadsFor(len(p.awake), minTilesPerThread), len(p.awake))
	if threads == 1 {
		p.stepTiles(&p.workers[0], p.awake, half, generations)
		return p.schedule(p.workers[:1], half)
	}
	p.pool.Run(threads, func(i int) {
		p.stepTiles(&p.workers[i], p.awake[len(p.awake)*i/threads:len(p.awake)*(i+1)/threads], half, generations)
	})
	return p.schedule(p.workers[:threads], half)
}

// stepTiles computes the given tiles, and records in the worker which to wake.
func (p *plane) stepTiles(w *worker, tiles []uint32, half kernel.Half, generations int) {
	if half == kernel.Back && len(tiles) > tilesPerCall {
		slices.Reverse(tiles) // so it starts with those that are still in the cache
	}
	job := p.jobFor(w, half)
	job.Generations = generations
	w.missing = w.missing[:0]
	for ; len(tiles) > 0; tiles = tiles[len(job.Awake):] {
		job.Awake = tiles[:min(tilesPerCall, len(tiles))]
		if missing := p.kernel.Tiles(job, p.parity); len(missing) > 0 {
			w.missing = append(w.missing, missing...)
		}
	}
}

// jobFor returns a worker's job, set up for a half but for its tiles and generations.
func (p *plane) jobFor(w *worker, half kernel.Half) *kernel.TileJob {
	p.makeRoom(w)
	job := &w.job // set field by field, which is quicker than a copy
	job.Tiles[kernel.Forth], job.Tiles[kernel.Back], job.Links = p.current, p.staggered, p.links
	job.Half, job.Missing = half, w.scratch[:]
	return job
}

// makeRoom gives a worker a mark for every tile. Its marks must be clear.
func (p *plane) makeRoom(w *worker) {
	if len(w.job.Wake) < len(p.links) {
		w.job.Wake = make([]byte, kernel.WakeRoom(cap(p.links)))
	}
}

// awakeWithRoom returns the awake tiles, in memory that can take the next list.
func (p *plane) awakeWithRoom() []uint32 {
	return slices.Grow(p.awake, kernel.WakeRoom(len(p.links))-len(p.awake))
}

// schedule turns the workers' records into the next list of awake tiles.
func (p *plane) schedule(workers []worker, half kernel.Half) error {
	wake := workers[0].job.Wake[:kernel.WakeRoom(len(p.links))]
	for i := 1; i < len(workers); i++ {
		moveFlags(wake, workers[i].job.Wake)
	}
	p.awake = kernel.TakeWoken(p.awakeWithRoom(), wake, len(p.links))
	for i := range workers {
		if err := p.addMissing(workers[i].missing, half); err != nil {
			return err
		}
	}
	p.sweepIfDue()
	return nil
}

// moveFlags sets each flag in to that is set in from, and clears it there.
func moveFlags(to, from []byte) {
	for i := 0; i < len(to); i += 8 {
		binary.LittleEndian.PutUint64(to[i:], binary.LittleEndian.Uint64(to[i:])|binary.LittleEndian.Uint64(from[i:]))
	}
	clear(from[:len(to)])
}

// addMissing makes and wakes the neighbours that a half found missing.
func (p *plane) addMissing(missing []uint32, half kernel.Half) error {
	for _, entry := range missing {
		if err := p.addNeighbour(entry/4, half, int(entry%4)); err != nil {
			return err
		}
	}
	return nil
}

func (p *plane) sweepIfDue() {
	if p.count >= p.sweepAt {
		p.sweep(p.awake)
	}
}

// addNeighbour makes and wakes a tile's neighbour, unless it exists.
func (p *plane) addNeighbour(tile uint32, half kernel.Half, direction int) error {
	if p.links[tile][half][direction] != kernel.Void {
		return nil
	}
	made, err := p.add(p.positions[tile].towards(kernel.Directions[half][direction]))
	if err == nil {
		p.awake = append(p.awake, made)
	}
	return err
}

// wakeAll wakes every tile for both halves of the next step, and makes those that live cells could spread to.
func (p *plane) wakeAll() error {
	p.stepSize = 0
	p.awake = p.awake[:0]
	for tile := range p.all() {
		p.awake = append(p.awake, tile)
	}
	for _, tile := range p.awake { // as it is now, without those that are added
		for reach := p.current[tile].TouchedNeighbours(kernel.Back); reach != 0; reach &= reach - 1 {
			if err := p.addNeighbour(tile, kernel.Back, bits.TrailingZeros8(reach)); err != nil {
				return err
			}
		}
	}
	clear(p.staggered) // so that all their cells count as changes, and make the tiles that they reach
	p.makeRoom(&p.workers[0])
	for _, tile := range p.awake {
		p.workers[0].job.Wake[tile] = 1
	}
	return nil
}

func (p *plane) Population() *big.Int { return big.NewInt(int64(kernel.Population(p.current))) }

func (p *plane) Bounds() grid.Box { return p.tree().Bounds() }

func (p *plane) Cells() (quad.Tree, error) { return p.tree(), nil }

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
