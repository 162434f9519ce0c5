package quartet

import (
	"math/bits"

	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/law"
)

// A step makes up to Side x Side quartets, from one more each way.
const (
	Side   = 8
	Stride = kernel.QuartetStride
)

// An Input is Stride x Stride quartets, in reading order.
type Input [Stride * Stride]uint32

// An Output is Side x Side quartets, in rows that are Stride apart. So it can be a part of the next Input.
type Output [Side*Stride - 1]uint32

// A Set has a bit for each quartet of an Output, in reading order.
type Set uint64

// A Stepper makes one step of a law. It is for one goroutine.
//
// It keeps the results that the law has given in a flat table, since a pattern uses few of the
// possible squares. A square that is not there is stepped by cells, which have a table of their own.
// Where a vector kernel can take whole rows, it is used instead.
type Stepper struct {
	ageing       *kernel.Ageing // or nil
	next         law.Function
	cells        *law.Memo
	columns      [3]law.Column          // masks of the cells that the law looks at, round one cell
	north, south Pair                   // and round a quartet
	entries      *[1 << tableBits]entry // nil until it is needed, as is cells
}

// tableBits keeps the table well within a core's own cache, which matters more than how often it misses.
const tableBits = 13

// An entry is a square of four quartets, and its result. The zero entry is right: empty space stays empty.
type entry struct {
	north, south Pair
	next         uint32
}

// NewStepper returns a stepper for the step of a law of range 1 from generations of the given parity.
func NewStepper(l *law.Law, parity int) *Stepper {
	next := l.Function()
	if phases, ok := l.TablePhases(); ok {
		next = phases[parity].Function(l.States)
	}
	s := &Stepper{ageing: kernel.NewAgeing(l, parity), next: next}
	for place := range len(law.Block{}) {
		if x, y := place%3, place/3; !l.Ignores.Has(place) {
			s.columns[x] |= 0xff << (8 * y)
			seen := Pair(0xffff) << (8 * y) // from both rows of the quartet
			s.north |= seen & 0xffff * 0x1_0001 << (16 * x)
			s.south |= seen >> 16 * 0x1_0001 << (16 * x)
		}
	}
	return s
}

// Step computes the quartets of out that are due, and returns those that it changed.
// The quartet at (x, y) is made from the four that start at (x, y) of in.
// It may compute others too.
func (s *Stepper) Step(out *Output, in *Input, due Set) Set {
	if s.ageing != nil && due != 0 {
		first, last := bits.TrailingZeros64(uint64(due))/Side, (bits.Len64(uint64(due))-1)/Side
		if changed, ok := s.ageing.Step(out[first*Stride:], in[first*Stride:], last+1-first); ok {
			return Set(changed) << (first * Side)
		}
	}
	if s.entries == nil {
		s.cells, s.entries = law.NewMemo(s.next), new([1 << tableBits]entry)
	}
	return s.lookUp(out, in, due)
}

// lookUp is Step by way of the table.
func (s *Stepper) lookUp(out *Output, in *Input, due Set) (changed Set) {
	entries := s.entries
	_, _, _ = entries[0], in[0], out[0] // so that the loop need not check for nil
	for ; due != 0; due &= due - 1 {
		i := uint(bits.TrailingZeros64(uint64(due))) % (Side * Side)
		at := i + i/Side
		square := (*[Stride + 2]uint32)(in[at:])
		north, south := Join(square[0], square[1])&s.north, Join(square[Stride], square[Stride+1])&s.south
		high, low := bits.Mul64(uint64(north)^0x9e3779b97f4a7c15, uint64(south)^0xc2b2ae3d27d4eb4f)
		e := &entries[(high^low)%(1<<tableBits)]
		if (e.north^north)|(e.south^south) != 0 {
			*e = entry{north, south, s.stepCells(north, south)}
		}
		with := changed | due&-due
		if out[at] != e.next {
			changed = with
		}
		out[at] = e.next
	}
	return changed
}

// stepCells returns the next generation of the quartet in the middle of two pairs.
func (s *Stepper) stepCells(north, south Pair) (next uint32) {
	var c [PairWidth]law.Column
	for x := range c {
		c[x] = law.Column(uint16(north>>(16*x))) | law.Column(south>>(16*x))<<16
	}
	for cell := range 4 {
		x, up := cell/2, cell%2*8
		next |= uint32(s.cells.Next(c[x]>>up&s.columns[0], c[x+1]>>up&s.columns[1], c[x+2]>>up&s.columns[2])) << (8 * cell)
	}
	return next
}
