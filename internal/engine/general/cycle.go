package general

import (
	"bytes"
	"errors"
	"math/big"

	"lifelab.example/life/grid"
)

// HashLife cannot take long ranges, so this engine itself notices when a pattern on the plane has
// come back, in the same place or another. It finds that by Brent's method: it compares each
// generation with a saved one, which it replaces at doubling intervals.
type cycle struct {
	saved      []uint8   // the cells of box, in reading order; nil if they were too many
	box        rectangle // of the saved generation's live cells
	changes    rectangle // and of those that had just changed
	population int64
	age, span  int64 // the generations since then, and how many there will be before the next is saved

	period int64 // 0 until it is found
	shift  grid.Point
}

var errCycleFound = errors.New("the pattern has a cycle")

// findsCycle is called once after each generation, and reports whether that is the first to show a cycle.
func (w *world) findsCycle() bool {
	c := &w.cycle
	if c.period > 0 || w.config.Grid.Edges() != grid.Open {
		return false
	}
	var changes rectangle
	for _, b := range w.changed {
		changes = changes.union(b.changed.moved(b.at))
	}
	c.age++
	shift := grid.Point{X: changes.x - c.changes.x, Y: changes.y - c.changes.y}
	// Some rules depend on the parity of the generation, and some on that of the cell.
	isEven := c.age%2 == 0 && (shift.X+shift.Y)%2 == 0
	if c.saved != nil && isEven && changes == c.changes.moved(shift) && w.matchesSaved(shift) {
		*c = cycle{period: c.age, shift: shift}
		return true
	}
	if c.age >= max(c.span, 8) {
		w.save(changes)
	}
	return false
}

// save keeps the current generation for comparison, if it is small enough.
func (w *world) save(changes rectangle) {
	const maxSide, sharesOfMemory = 4096, 16
	c := cycle{box: w.liveBox(), changes: changes, span: 2 * w.cycle.age}
	if area := c.box.width * c.box.height; max(c.box.width, c.box.height) <= maxSide && area <= int64(w.config.Memory)/sharesOfMemory {
		c.saved, c.population = make([]uint8, area), w.population()
		for _, b := range w.blocks {
			for y := range b.live.height {
				copy(c.row(b.live.moved(b.at), y), b.cells[(b.live.y+y)*w.side+b.live.x:])
			}
		}
	}
	w.cycle = c
}

// row returns a row of a rectangle that lies within the saved box.
func (c *cycle) row(r rectangle, y int64) []uint8 {
	return c.saved[(r.y+y-c.box.y)*c.box.width+r.x-c.box.x:][:r.width]
}

// matchesSaved reports whether the cells are the saved ones, shifted. It looks first where they have
// changed, so that it seldom reads the rest.
func (w *world) matchesSaved(shift grid.Point) bool {
	c := &w.cycle
	matches := func(b *block, part rectangle) bool {
		was := part.moved(grid.Point{X: b.at.X - shift.X, Y: b.at.Y - shift.Y})
		if part.width > 0 && was.intersection(c.box) != was {
			return false
		}
		for y := range part.height {
			if !bytes.Equal(c.row(was, y), b.cells[(part.y+y)*w.side+part.x:][:part.width]) {
				return false
			}
		}
		return true
	}
	for _, b := range w.changed {
		if !matches(b, b.changed.intersection(b.live)) {
			return false
		}
	}
	for _, b := range w.blocks {
		if !matches(b, b.live) {
			return false
		}
	}
	return w.population() == c.population
}

// skipCycles moves the pattern on by as many whole cycles as fit in n generations, and returns the generations.
func (w *world) skipCycles(n *big.Int) *big.Int {
	if w.cycle.period == 0 {
		return new(big.Int)
	}
	period := big.NewInt(w.cycle.period)
	cycles := new(big.Int).Div(n, period)
	w.originX = new(big.Int).Add(w.originX, new(big.Int).Mul(cycles, big.NewInt(w.cycle.shift.X)))
	w.originY = new(big.Int).Add(w.originY, new(big.Int).Mul(cycles, big.NewInt(w.cycle.shift.Y)))
	return cycles.Mul(cycles, period)
}
