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
// It gives whole rows to a vector kernel where there is one for the law, and otherwise looks the results up.
type Stepper struct {
	ageing  *kernel.Ageing // or nil
	next    law.Function
	ignores law.Set
	table   *table // nil until it is needed
}

// NewStepper returns a stepper for the step of a law of range 1 from generations of the given parity.
func NewStepper(l *law.Law, parity int) *Stepper {
	next := l.Function()
	if phases, ok := l.TablePhases(); ok {
		next = phases[parity].Function(l.States)
	}
	return &Stepper{ageing: kernel.NewAgeing(l, parity), next: next, ignores: l.Ignores}
}

// Step computes the quartets of out that are due, and perhaps others, and returns those that it changed.
// The quartet at (x, y) is made from the four that start at (x, y) of in.
func (s *Stepper) Step(out *Output, in *Input, due Set) Set {
	if s.ageing != nil && due != 0 {
		first, last := bits.TrailingZeros64(uint64(due))/Side, (bits.Len64(uint64(due))-1)/Side
		if changed, ok := s.ageing.Step(out[first*Stride:], in[first*Stride:], last+1-first); ok {
			return Set(changed) << (first * Side)
		}
	}
	if s.table == nil {
		s.table = newTable(s.next, s.ignores)
	}
	return s.table.step(out, in, due)
}
