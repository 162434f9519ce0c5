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
	order  []uint32     // the memory for occupiedTiles
	loner  []grid.Point // what Loners last yielded
	bitmap bitmap       // the memory for AppendPatches
}

// NewBatchStepper returns a stepper with no cells.
func NewBatchStepper(k *kernel.Kernel, memory budget.Bytes) (*BatchStepper, error) {
	tiles, err := newStore(memory)
	return &BatchStepper{plane: plane{store: tiles, kernel: k, workers: make([]worker, 1)}}, err
}

// Fill replaces all the cells with the given ones, which it moves a little right and down.
func (b *BatchStepper) Fill(cells []grid.Point) error {
	b.reset()
	b.awake = b.awake[:0]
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

func (b *BatchStepper) isClearExcept(ignored uint32, first, last grid.Point) bool {
	from, to := tileOf(first), tileOf(last)
	for y := max(from.y, b.first.y); y <= min(to.y, b.last.y); y++ {
		for x := max(from.x, b.first.x); x <= min(to.x, b.last.x); x++ {
			if tile := *b.slot(position{x, y}); tile != kernel.Void && tile != ignored && !b.current[tile].IsEmpty() {
				return false
			}
		}
	}
	return true
}

// These limits on what Loners yields are enough for the common spaceships.
const maxLonerCells, maxLonerSide = 18, 7

// Loners yields the cells of each awake tile that may hold a lone spaceship: they are few and close
// together, and the other tiles within a margin of them are empty. The slice is valid until the next is yielded.
func (b *BatchStepper) Loners(margin int64) iter.Seq[[]grid.Point] {
	return func(yield func([]grid.Point) bool) {
		for i, tile := range b.awake {
			columns := b.current[tile].Columns()
			if columns == 0 || span(columns) > maxLonerSide {
				continue
			}
			at, rows := b.positions[tile], b.current[tile].Rows()
			first := grid.Point{X: at.x*side + int64(bits.TrailingZeros32(columns)) - margin, Y: at.y*side + int64(bits.TrailingZeros32(rows)) - margin}
			last := grid.Point{X: at.x*side + int64(bits.Len32(columns)) - 1 + margin, Y: at.y*side + int64(bits.Len32(rows)) - 1 + margin}
			if span(rows) > maxLonerSide || !b.isClearExcept(tile, first, last) {
				continue
			}
			b.loner = b.appendRows(b.loner[:0], b.awake[i:i+1])
			if len(b.loner) <= maxLonerCells && !yield(b.loner) {
				return
			}
		}
	}
}

// span returns how many bits there are from the lowest that is set to the highest.
func span(set uint32) int { return bits.Len32(set) - bits.TrailingZeros32(set) }

// RemoveLoner removes the cells that Loners last yielded, and returns true, if the other tiles that
// touch the box from first to last are empty. The box must reach four cells or more past those cells.
func (b *BatchStepper) RemoveLoner(first, last grid.Point) bool {
	tile := *b.slot(tileOf(b.loner[0]))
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
	return true
}

// Step advances by a multiple of four generations.
func (b *BatchStepper) Step(generations int) (err error) {
	if b.stepSize != fullStep {
		err = b.wakeAll()
	}
	b.stepSize = fullStep
	for halves := generations / 2; halves > 0 && len(b.awake) > 0 && err == nil; {
		half := kernel.Half(halves % 2)
		if len(b.links) <= tilesPerCall {
			halves, err = b.stepSmall(half, halves)
		} else {
			halves, err = halves-1, b.stepHalf(half, 2)
		}
	}
	return err
}

// stepSmall does one or more of the halves that are left, for a plane of few tiles, and returns how many are left then.
// A soup has some six tiles awake, and to set up a job for each half would add a fifth to their time.
func (b *BatchStepper) stepSmall(half kernel.Half, halves int) (left int, err error) {
	job := b.jobFor(&b.workers[0], half)
	job.Awake = b.awakeWithRoom()
	done, missing := b.kernel.Halves(job, halves)
	b.awake = job.Awake
	err = b.addMissing(missing, 1-job.Half)
	b.sweepIfDue()
	return halves - done, err
}

// StepOne advances by one generation, under a rule without B0.
func (b *BatchStepper) StepOne() error {
	_, err := b.step(1)
	return err
}

// AwakeTiles returns how many tiles the next step must compute. With none, the period is 1, 2 or 4.
func (b *BatchStepper) AwakeTiles() int { return len(b.awake) }

// AwakeReach returns a distance from the origin, along either axis, past which nothing changed in the last step.
func (b *BatchStepper) AwakeReach() (reach int64) {
	for _, tile := range b.awake {
		at := b.positions[tile]
		reach = max(reach, (at.x+1)*side, (at.y+1)*side, -at.x*side, -at.y*side)
	}
	return reach
}

// Population returns the number of live cells.
func (b *BatchStepper) Population() int64 { return int64(kernel.Population(b.current)) }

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
	for tile := range b.all() {
		if !b.current[tile].IsEmpty() {
			b.order = append(b.order, tile)
		}
	}
	return b.order
}
