package tile

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine/kernel"
)

// A BatchStepper is the tile engine for many small patterns, one after another, on one
// thread. It keeps its memory between them, and spares them trees and big numbers.
type BatchStepper struct {
	plane
	order []uint32
	loner []grid.Point
}

// NewBatchStepper returns an empty dish.
func NewBatchStepper(k *kernel.Kernel, memory budget.Bytes) (*BatchStepper, error) {
	tiles, err := newStore(memory)
	return &BatchStepper{plane: plane{store: tiles, kernel: k, workers: make([]worker, 1)}}, err
}

// Fill replaces all the cells, and starts from generation 0.
func (d *BatchStepper) Fill(cells []grid.Point) error {
	d.empty()
	d.awake = d.awake[:0]
	const margin = 6 // a small pattern at the origin starts in the middle of a tile
	return d.Add(cells, grid.Point{X: margin, Y: margin})
}

// farBack makes a coordinate positive, so that division rounds down.
const farBack = side << 40

func positionOf(p grid.Point) position {
	return position{int64(uint64(p.X+farBack)/side) - farBack/side, int64(uint64(p.Y+farBack)/side) - farBack/side}
}

// Add brings to life some cells, moved. Awake takes no account of them until the next step.
func (d *BatchStepper) Add(cells []grid.Point, by grid.Point) (err error) {
	d.stride = 0
	last, tile := position{}, uint32(kernel.Void)
	for _, cell := range cells {
		cell = grid.Point{X: cell.X + by.X, Y: cell.Y + by.Y}
		if at := positionOf(cell); at != last || tile == kernel.Void {
			if tile, err = d.need(at); err != nil {
				return err
			}
			last = at
		}
		d.current[tile].AddRow(int(cell.Y-last.y*side), 1<<uint(cell.X-last.x*side))
	}
	return nil
}

// IsClear reports whether the tiles that a box touches are all empty.
func (d *BatchStepper) IsClear(first, last grid.Point) bool {
	return d.isClearBut(kernel.Void, first, last)
}

func (d *BatchStepper) isClearBut(spared uint32, first, last grid.Point) bool {
	from, to := positionOf(first), positionOf(last)
	for y := max(from.y, d.first.y); y <= min(to.y, d.last.y); y++ {
		for x := max(from.x, d.first.x); x <= min(to.x, d.last.x); x++ {
			if tile := *d.slot(position{x, y}); tile != kernel.Void && tile != spared && !d.current[tile].IsEmpty() {
				return false
			}
		}
	}
	return true
}

// These are enough for the common spaceships.
const mostInLoner, widestLoner = 18, 7

// Loners yields the cells of each awake tile that has few, and no others within
// a margin. They are valid until the next are yielded.
func (d *BatchStepper) Loners(margin int64) iter.Seq[[]grid.Point] {
	return func(yield func([]grid.Point) bool) {
		for i, tile := range d.awake {
			if count := kernel.Population(d.current[tile : tile+1]); count == 0 || count > mostInLoner {
				continue
			}
			at, rows, columns := d.positions[tile], d.current[tile].Rows(), d.current[tile].Columns()
			first := grid.Point{X: at.x*side + int64(bits.TrailingZeros32(columns)) - margin, Y: at.y*side + int64(bits.TrailingZeros32(rows)) - margin}
			last := grid.Point{X: at.x*side + int64(bits.Len32(columns)) - 1 + margin, Y: at.y*side + int64(bits.Len32(rows)) - 1 + margin}
			if max(last.X-first.X, last.Y-first.Y) >= 2*margin+widestLoner || !d.isClearBut(tile, first, last) {
				continue
			}
			if d.loner = d.appendRows(d.loner[:0], d.awake[i:i+1]); !yield(d.loner) {
				return
			}
		}
	}
}

// Lift removes the loner that was last yielded, if the other tiles that a box touches
// are empty. The box must reach four cells or more past it.
func (d *BatchStepper) Lift(first, last grid.Point) bool {
	tile := *d.slot(positionOf(d.loner[0]))
	alone := d.isClearBut(tile, first, last)
	if alone {
		d.current[tile] = kernel.Tile{}
	}
	return alone
}

// Step advances by an even number of generations.
func (d *BatchStepper) Step(generations int) error {
	if d.stride == 0 {
		if err := d.wakeAll(); err != nil {
			return err
		}
		d.stride = 2
	}
	for ; generations > 0 && len(d.awake) > 0; generations -= 2 {
		d.stepTiles(&d.workers[0], d.awake)
		d.current, d.next = d.next, d.current
		if err := d.schedule(d.workers); err != nil {
			return err
		}
	}
	return nil
}

// Awake returns how many tiles the next step takes. With none, the period is 1 or 2.
func (d *BatchStepper) Awake() int { return len(d.awake) }

// Count returns the population.
func (d *BatchStepper) Count() int64 { return int64(kernel.Population(d.current)) }

// AppendCells adds the live cells to a list, in reading order. They may all be moved alike.
func (d *BatchStepper) AppendCells(cells []grid.Point) []grid.Point {
	tiles := d.inReadingOrder()
	for len(tiles) > 0 {
		top, across := d.positions[tiles[0]].y, 1
		for across < len(tiles) && d.positions[tiles[across]].y == top {
			across++
		}
		cells, tiles = d.appendRows(cells, tiles[:across]), tiles[across:]
	}
	return cells
}

// appendRows adds the cells of tiles that lie side by side.
func (d *BatchStepper) appendRows(cells []grid.Point, tiles []uint32) []grid.Point {
	var rows uint32
	for _, tile := range tiles {
		rows |= d.current[tile].Rows()
	}
	for ; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros32(rows)
		for _, tile := range tiles {
			at := d.positions[tile]
			for row := d.current[tile].Row(y); row != 0; row &= row - 1 {
				cells = append(cells, grid.Point{X: at.x*side + int64(bits.TrailingZeros32(row)), Y: at.y*side + int64(y)})
			}
		}
	}
	return cells
}

func (d *BatchStepper) inReadingOrder() []uint32 {
	d.order = d.order[:0]
	for tile := range d.all() {
		if !d.current[tile].IsEmpty() {
			d.order = append(d.order, tile)
		}
	}
	slices.SortFunc(d.order, func(a, b uint32) int {
		return cmp.Or(cmp.Compare(d.positions[a].y, d.positions[b].y), cmp.Compare(d.positions[a].x, d.positions[b].x))
	})
	return d.order
}
