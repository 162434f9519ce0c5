package window

import (
	"math/bits"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
)

// A Stepper is a rule of two states and range 1, without B0.
type Stepper struct {
	// next has the new state of a block's centre. In each row of its index, as in a window's, the west cell is the lowest bit.
	next   [law.Everywhere + 1]uint8
	isLife bool
}

var lifeTable = law.Life.Table()

// NewStepper returns the stepper for a rule's table.
func NewStepper(table *law.Table) *Stepper {
	const west, middle, east = 0b100_100_100, 0b010_010_010, 0b001_001_001
	s := &Stepper{isLife: *table == *lifeTable}
	for block, alive := range table {
		if alive {
			s.next[block&west>>2|block&middle|block&east<<2] = 1
		}
	}
	return s
}

// Step makes next the generation after w, and reports whether that fits. They must be different windows.
func (s *Stepper) Step(next, w *Window) bool {
	rows := next.rows[:w.Height+2] // with a margin of one cell all round
	if s.isLife {
		stepLife(rows, w.Rows())
	} else {
		s.stepByTable(rows, w.Rows())
	}
	top := 0
	for top < len(rows) && rows[top] == 0 {
		top++
	}
	rows = rows[top:]
	for len(rows) > 0 && rows[len(rows)-1] == 0 {
		rows = rows[:len(rows)-1]
	}
	var columns uint64
	population := 0
	for _, row := range rows {
		columns |= row
		population += bits.OnesCount64(row)
	}
	left := bits.TrailingZeros64(columns) & 63
	for y, row := range rows {
		next.rows[y] = row >> left
	}
	next.Corner = grid.Point{X: w.Corner.X + int64(left) - 1, Y: w.Corner.Y + int64(top) - 1}
	next.Width, next.Height, next.Population = bits.Len64(columns)-left, len(rows), population
	return max(next.Width, next.Height) <= MaxSide
}

// stepLife adds up neighbours a row at a time, as two-bit sums whose low and high bits are in separate words.
func stepLife(next, rows []uint64) {
	var aboveLow, aboveHigh, middleLow, middleHigh uint64 // sums of three cells in a row
	var centre, sidesLow, sidesHigh uint64                // the middle row, and the sum of each cell's two sides
	for y := range next {
		var row uint64
		if y < len(rows) {
			row = rows[y]
		}
		below, pairLow, pairHigh := row<<1, row^row<<2, row&(row<<2)
		belowLow, belowHigh := pairLow^below, pairHigh|pairLow&below
		ones := aboveLow ^ belowLow ^ sidesLow
		carry := aboveLow&belowLow | (aboveLow^belowLow)&sidesLow
		oneTwo := (aboveHigh ^ belowHigh ^ sidesHigh ^ carry) &^ (aboveHigh&belowHigh | sidesHigh&carry)
		next[y] = oneTwo & (ones | centre)
		aboveLow, aboveHigh, middleLow, middleHigh = middleLow, middleHigh, belowLow, belowHigh
		centre, sidesLow, sidesHigh = below, pairLow, pairHigh
	}
}

// stepByTable looks up each cell that has a live one in its block.
func (s *Stepper) stepByTable(next, rows []uint64) {
	var above, middle uint64 // two bits to the left, so that a cell's block starts at the cell's own bit of next
	for y := range next {
		var below, alive uint64
		if y < len(rows) {
			below = rows[y] << 2
		}
		occupied := above | middle | below
		for due := occupied | occupied>>1 | occupied>>2; due != 0; due &= due - 1 {
			x := bits.TrailingZeros64(due) & 63
			alive |= uint64(s.next[above>>x&7<<6|middle>>x&7<<3|below>>x&7]) << x
		}
		next[y] = alive
		above, middle = middle, below
	}
}

// An End is why a run ended.
type End int

// The ends.
const (
	Stopped End = iota // its visitor returned false
	Settled            // it died out, or came back to an earlier shape
	CutOff             // it outgrew the window, or its generations ran out
)

// Run steps a window for up to a number of generations, and visits each after the first. The
// visitor's window is valid only during the call. A cycle may be run a few times before it is noticed.
func (s *Stepper) Run(start *Window, generations int, visit func(w *Window, generation int) bool) End {
	const minInterval = 6 // between the shapes that later ones are compared with
	var pair [2]Window
	var earlier Window
	earlier.Set(start)
	w, due := start, minInterval
	for generation := 1; generation <= generations; generation++ {
		next := &pair[generation&1]
		switch {
		case !s.Step(next, w):
			return CutOff
		case !visit(next, generation):
			return Stopped
		case next.Population == 0 || next.SameShape(&earlier):
			return Settled
		case generation == due:
			earlier.Set(next)
			due += max(minInterval, generation/4)
		}
		w = next
	}
	return CutOff
}
