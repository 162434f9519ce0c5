package check

import (
	"image"

	"lifelab.example/life/internal/model/law"
)

// A program is a way to compute generations: the right one, or one with a mistake.
type program struct {
	table *law.Table
	edges edges

	isMistaken bool
	inPlace    when // cells are written to the array that is being read
	byColumns  bool // which then matters: the outer loop is over the columns
	ring       ring
	transpose  when // the result is stored with rows and columns swapped
	skips      bool // any few steps may come between two boards

	// These need a first board that is known, and not only printed.
	readsSwapped bool // a position is read as a column and then a row
	stepsFirst   bool // the first board is not shown
}

// when says in which steps something happens.
type when int

const (
	never when = iota
	always
	firstStep
	laterSteps
)

func (w when) includes(step int) bool {
	return w == always || w == firstStep && step == 0 || w == laterSteps && step > 0
}

// ring is what becomes of the outermost cells.
type ring int

const (
	ringUpdated ring = iota
	ringKept
	ringCleared
	ringSwapped // two arrays take turns, and only the first was filled in
)

// A run is a program's state.
type run struct {
	program
	first, cells Board
	margin       int // how far the array has grown on each side, with open edges
	steps        int
}

func (p program) start(first Board) *run {
	if p.readsSwapped && len(first) == len(first[0]) {
		first = first.transposed()
	}
	r := &run{program: p, first: first, cells: first}
	if p.stepsFirst {
		r.step()
	}
	return r
}

// shown returns the part of the array that is printed.
func (r *run) shown() Board {
	if r.margin == 0 {
		return r.cells
	}
	return r.cells.cut(image.Rectangle{Max: r.first.size()}.Add(image.Pt(r.margin, r.margin)))
}

// step computes the next generation. It changes no board that it has given out.
func (r *run) step() {
	const growth = 8
	whole := image.Rectangle{Max: r.cells.size()}
	if r.edges == openEdges && !r.cells.live().In(whole.Inset(1)) {
		whole = whole.Inset(-growth)
		r.cells = r.cells.cut(whole)
		r.margin += growth
	}
	size := whole.Size()
	next := NewBoard(size.X, size.Y)
	read := r.cells
	if r.inPlace.includes(r.steps) {
		next = r.cells.cut(image.Rectangle{Max: size})
		read = next
	}
	if r.byColumns {
		for x := range size.X {
			for y := range size.Y {
				next[y][x] = r.nextState(read, x, y)
			}
		}
	} else {
		for y := range size.Y {
			for x := range size.X {
				next[y][x] = r.nextState(read, x, y)
			}
		}
	}
	if r.transpose.includes(r.steps) && size.X == size.Y {
		next = next.transposed()
	}
	r.cells = next
	r.steps++
}

func (r *run) nextState(b Board, x, y int) uint8 {
	if r.ring != ringUpdated && (x == 0 || y == 0 || x == len(b[0])-1 || y == len(b)-1) {
		if r.ring == ringKept || r.ring == ringSwapped && r.steps%2 == 1 {
			return r.first[y][x]
		}
		return 0
	}
	if r.table[r.edges.block(b, x, y)] {
		return 1
	}
	return 0
}
