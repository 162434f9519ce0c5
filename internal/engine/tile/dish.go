package tile

import (
	"cmp"
	"math/bits"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/budget"
	"lifelab.example/life/internal/kernel"
)

// A Dish is the tile engine for many small patterns, one after another, on one
// thread. It keeps its memory between them, and spares them trees and big numbers.
type Dish struct {
	plane
	order []uint32
}

// NewDish returns an empty dish.
func NewDish(k *kernel.Kernel, memory budget.Bytes) (*Dish, error) {
	tiles, err := newStore(memory)
	return &Dish{plane: plane{store: tiles, kernel: k, workers: make([]worker, 1)}}, err
}

// Fill replaces all the cells, and starts from generation 0.
func (d *Dish) Fill(cells []grid.Point) (err error) {
	d.empty()
	// A small pattern at the origin starts in the middle of a tile.
	const margin, farBack = 6, side << 40
	last, tile := position{}, uint32(kernel.Void)
	for _, cell := range cells {
		x, y := cell.X+margin+farBack, cell.Y+margin+farBack
		if at := (position{x/side - farBack/side, y/side - farBack/side}); at != last || tile == kernel.Void {
			if tile, err = d.need(at); err != nil {
				return err
			}
			last = at
		}
		d.current[tile].AddRow(int(y%side), 1<<(x%side))
	}
	err = d.wakeAll()
	d.stride = 2
	return err
}

// Step advances by an even number of generations.
func (d *Dish) Step(generations int) error {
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
func (d *Dish) Awake() int { return len(d.awake) }

// Count returns the population.
func (d *Dish) Count() int64 { return int64(kernel.Population(d.current)) }

// AppendCells adds the live cells to a list, in reading order. They may all be moved alike.
func (d *Dish) AppendCells(cells []grid.Point) []grid.Point {
	tiles := d.inReadingOrder()
	for len(tiles) > 0 {
		top, across := d.positions[tiles[0]].y, 1
		for across < len(tiles) && d.positions[tiles[across]].y == top {
			across++
		}
		for y := range side {
			for _, tile := range tiles[:across] {
				for row := d.current[tile].Row(y); row != 0; row &= row - 1 {
					cells = append(cells, grid.Point{X: d.positions[tile].x*side + int64(bits.TrailingZeros32(row)), Y: top*side + int64(y)})
				}
			}
		}
		tiles = tiles[across:]
	}
	return cells
}

func (d *Dish) inReadingOrder() []uint32 {
	d.order = d.order[:0]
	for tile := range d.all() {
		if d.current[tile] != (kernel.Tile{}) {
			d.order = append(d.order, tile)
		}
	}
	slices.SortFunc(d.order, func(a, b uint32) int {
		return cmp.Or(cmp.Compare(d.positions[a].y, d.positions[b].y), cmp.Compare(d.positions[a].x, d.positions[b].x))
	})
	return d.order
}
