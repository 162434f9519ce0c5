package tile

import (
	"iter"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/geometry"
)

// A BatchStepper is the tile engine for many small patterns, one after another, on one
// thread. It keeps its memory between them, and spares them trees and big numbers.
type BatchStepper struct {
	plane
	small       kernel.SmallJob // while the plane is small, the awake tiles may be in its set and not in the plane's list
	populations []int32         // of each tile
	population  int             // their sum

	loner  uint32   // the tile whose cells Loners last yielded
	order  []uint32 // the memory for occupiedTiles
	bitmap bitmap   // the memory for Divide
}

// NewBatchStepper returns a stepper with no cells.
func NewBatchStepper(k *kernel.Kernel, memory budget.Bytes) (*BatchStepper, error) {
	tiles, err := newStore(memory)
	b := &BatchStepper{plane: plane{store: tiles, kernel: k, workers: make([]worker, 1)}}
	b.countAll()
	return b, err
}

// Fill replaces all the cells with the given ones, which it moves a little right and down.
func (b *BatchStepper) Fill(cells []grid.Point) error {
	b.reset()
	b.awake, b.small.Awake = b.awake[:0], 0
	const margin = 6 // a small pattern at the origin starts in the middle of a tile
	return b.Add(cells, grid.Point{X: margin, Y: margin})
}

// coordinateBias makes a coordinate positive, so that division rounds down.
const coordinateBias = side << 40

// tileOf returns the position of the tile that holds a cell.
func tileOf(p grid.Point) position {
	return position{int64(uint64(p.X+coordinateBias)/side) - coordinateBias/side, int64(uint64(p.Y+coordinateBias)/side) - coordinateBias/side}
}

// Add brings cells to life, each moved by an offset. AwakeTiles takes no account of them until the next step.
func (b *BatchStepper) Add(cells []grid.Point, by grid.Point) (err error) {
	defer b.countAll()
	b.stepSize = 0
	var corner grid.Point // of the tile, before the offset
	tile := uint32(kernel.Void)
	for _, cell := range cells {
		if uint64(cell.X-corner.X) >= side || uint64(cell.Y-corner.Y) >= side || tile == kernel.Void {
			at := tileOf(geometry.Plus(cell, by))
			if tile, err = b.findOrAdd(at); err != nil {
				return err
			}
			corner = grid.Point{X: at.x*side - by.X, Y: at.y*side - by.Y}
		}
		b.current[tile].AddRow(int(cell.Y-corner.Y), 1<<uint(cell.X-corner.X))
	}
	return nil
}

// IsClear reports whether all the tiles are empty that touch the box with the corners first and last.
func (b *BatchStepper) IsClear(first, last grid.Point) bool {
	return b.isClearExcept(kernel.Void, first, last)
}

// isClearExcept is IsClear but for one tile, which is Void or touches the box.
func (b *BatchStepper) isClearExcept(ignored uint32, first, last grid.Point) bool {
	if last.X < b.first.x*side || last.Y < b.first.y*side || first.X >= (b.last.x+1)*side || first.Y >= (b.last.y+1)*side {
		return true
	}
	from, to := tileOf(first), tileOf(last)
	var population int32
	for y := from.y; y <= to.y; y++ {
		for x := from.x; x <= to.x; x++ {
			population += b.populations[*b.slot(position{x, y})]
		}
	}
	return population == b.populations[ignored]
}

// These limits on what Loners yields are enough for the common spaceships.
const maxLonerCells, maxLonerSide = 18, 7

// Loners yields the cells of each awake tile that may hold a lone spaceship: they are few and close
// together, and the other tiles within a margin of them are empty.
func (b *BatchStepper) Loners(margin int64) iter.Seq[geometry.Patch] {
	return func(yield func(geometry.Patch) bool) {
		for _, tile := range b.listAwake() {
			if population := b.populations[tile]; population == 0 || population > maxLonerCells {
				continue
			}
			cells, at := &b.current[tile], b.positions[tile]
			columns := cells.Columns()
			if span(columns) > maxLonerSide {
				continue
			}
			rows := cells.Rows()
			left, top := bits.TrailingZeros32(columns), bits.TrailingZeros32(rows)
			patch := geometry.Patch{Corner: grid.Point{X: at.x*side + int64(left), Y: at.y*side + int64(top)}}
			first := geometry.Minus(patch.Corner, grid.Point{X: margin, Y: margin})
			last := geometry.Plus(patch.Corner, grid.Point{X: int64(span(columns)) - 1 + margin, Y: int64(span(rows)) - 1 + margin})
			if span(rows) > maxLonerSide || !b.isClearExcept(tile, first, last) {
				continue
			}
			for y := range span(rows) {
				patch.Shape[y] = uint16(cells.Row(top+y) >> left)
			}
			b.loner = tile
			if !yield(patch) {
				return
			}
		}
	}
}

// span returns how many bits there are from the lowest that is set to the highest.
func span[T uint32 | uint64](set T) int {
	return bits.Len64(uint64(set)) - bits.TrailingZeros64(uint64(set))
}

// RemoveLoner removes the cells that Loners last yielded, and returns true, if the other tiles that
// touch the box from first to last are empty. The box must reach four cells or more past those cells.
func (b *BatchStepper) RemoveLoner(first, last grid.Point) bool {
	tile := b.loner
	if !b.isClearExcept(tile, first, last) {
		return false
	}
	// It is awake, and so is each neighbour that read its cells, unless those lay just where others did a step ago.
	for reach := b.current[tile].TouchedNeighbours(kernel.Back); reach != 0; reach &= reach - 1 {
		if neighbour := b.links[tile][kernel.Back][bits.TrailingZeros8(reach)]; neighbour != kernel.Void && !slices.Contains(b.awake, neighbour) {
			b.awake = append(b.awake, neighbour)
		}
	}
	b.current[tile] = kernel.Tile{}
	b.population -= int(b.populations[tile])
	b.populations[tile] = 0
	return true
}

// Step advances by a multiple of four generations.
func (b *BatchStepper) Step(generations int) (err error) {
	halves := generations / 2
	if b.stepSize != fullStep && halves > 0 {
		b.small.Awake = 0
		if err = b.wakeAll(); err == nil {
			err = b.stepHalf(kernel.Forth, 2)
		}
		b.stepSize = fullStep
		halves--
	}
	for halves > 0 && (len(b.awake) > 0 || b.small.Awake != 0) && err == nil {
		if len(b.links) <= kernel.FewTiles {
			halves, err = b.stepSmall(halves)
		} else {
			b.listAwake()
			err = b.stepHalf(kernel.Half(halves%2), 2)
			halves--
		}
	}
	b.count()
	return err
}

// stepSmall does one or more of the halves that are left, for a plane of few tiles, and returns how many are left then.
func (b *BatchStepper) stepSmall(halves int) (left int, err error) {
	job := &b.small
	job.Tiles[kernel.Forth], job.Tiles[kernel.Back], job.Links = b.current, b.staggered, b.links
	job.Missing, job.Halves = b.workers[0].scratch[:], halves
	job.Awake |= kernel.SetOf(b.awake)
	b.awake = b.awake[:0]
	if missing := b.kernel.Halves(job); len(missing) > 0 {
		b.listAwake()
		err = b.addMissing(missing, kernel.Half(1-job.Halves%2))
		b.sweepIfDue()
	}
	return job.Halves, err
}

// listAwake puts the awake tiles in the plane's list, and returns that.
func (b *BatchStepper) listAwake() []uint32 {
	b.awake = b.small.Awake.AppendTo(b.awake)
	b.small.Awake = 0
	return b.awake
}

// StepOne advances by one generation, under a rule without B0.
func (b *BatchStepper) StepOne() error {
	b.listAwake()
	_, err := b.step(1)
	b.countAll()
	return err
}

// AwakeTiles returns how many tiles the next step must compute. With none, the period is 1, 2 or 4.
func (b *BatchStepper) AwakeTiles() int { return len(b.awake) + b.small.Awake.Len() }

// AwakeReach returns a distance from the origin, along either axis, past which nothing changed in the last step.
func (b *BatchStepper) AwakeReach() (reach int64) {
	for _, tile := range b.listAwake() {
		at := b.positions[tile]
		reach = max(reach, (at.x+1)*side, (at.y+1)*side, -at.x*side, -at.y*side)
	}
	return reach
}

// Population returns the number of live cells.
func (b *BatchStepper) Population() int64 { return int64(b.population) }

// count brings the populations up to date after a step. On a small plane, only the tiles that were written need it.
func (b *BatchStepper) count() {
	if len(b.links) > kernel.FewTiles {
		b.countAll()
		return
	}
	b.population += kernel.Recount(b.populations, b.current, b.small.Written)
	b.small.Written = 0
}

func (b *BatchStepper) countAll() {
	room := max(len(b.current), kernel.FewTiles)
	b.populations = slices.Grow(b.populations[:0], room)[:room]
	clear(b.populations)
	b.population, b.small.Written = 0, 0
	for first := 0; first < len(b.current); first += kernel.FewTiles {
		b.population += kernel.Recount(b.populations[first:], b.current[first:], kernel.TilesBelow(len(b.current)-first))
	}
}

// AppendCells adds the live cells to a list, in reading order. They keep the offset that Fill gave them.
func (b *BatchStepper) AppendCells(cells []grid.Point) []grid.Point {
	tiles := b.occupiedTiles()
	b.inReadingOrder(tiles)
	for len(tiles) > 0 {
		top, across := b.positions[tiles[0]].y, 1
		for across < len(tiles) && b.positions[tiles[across]].y == top {
			across++
		}
		cells = b.appendRows(cells, tiles[:across])
		tiles = tiles[across:]
	}
	return cells
}

// appendRows adds the cells of tiles that lie side by side.
func (b *BatchStepper) appendRows(cells []grid.Point, tiles []uint32) []grid.Point {
	var rows uint32
	for _, tile := range tiles {
		rows |= b.current[tile].Rows()
	}
	for ; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros32(rows)
		for _, tile := range tiles {
			at := b.positions[tile]
			for row := b.current[tile].Row(y); row != 0; row &= row - 1 {
				cells = append(cells, grid.Point{X: at.x*side + int64(bits.TrailingZeros32(row)), Y: at.y*side + int64(y)})
			}
		}
	}
	return cells
}

// occupiedTiles returns the tiles that have live cells.
func (b *BatchStepper) occupiedTiles() []uint32 {
	b.order = b.order[:0]
	for tile, population := range b.populations[:len(b.current)] {
		if population > 0 {
			b.order = append(b.order, uint32(tile))
		}
	}
	return b.order
}
