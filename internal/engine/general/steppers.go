package general

import (
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/law"
)

// newStepper returns a stepper, for one goroutine, whose windows have rows stride apart.
func (w *world) newStepper(stride int) stepper {
	states := w.config.Law.States
	switch kind := w.config.Law.Kind.(type) {
	case *law.Ranged:
		return w.rangedStepper(kernel.NewRanged(kind, states, stride, int(w.side)))
	case *law.Table:
		phases := kind.Phases()
		even := law.NewMemo(phases[0].Function(states))
		if !w.config.Law.Strobes() {
			return w.memoStepper(stride, even, even)
		}
		return w.memoStepper(stride, even, law.NewMemo(phases[1].Function(states)))
	case law.Function:
		memo := law.NewMemo(kind)
		return w.memoStepper(stride, memo, memo)
	}
	panic("a law has no kind")
}

func (w *world) rangedStepper(k *kernel.Ranged) stepper {
	origin := int64(0)
	if !w.config.Grid.Bounded() { // on a board, Golly counts x+y from the corner
		origin = int64(w.originX.Bit(0) ^ w.originY.Bit(0))
	}
	return func(out, window []uint8, part rectangle, parity int) {
		k.Step(out, window, int(part.width), int(part.height), int((origin+part.x+part.y)&1), parity)
	}
}

// memoStepper returns a stepper for a rule of range 1, given its memos for even and for odd generations.
func (w *world) memoStepper(stride int, memos ...*law.Memo) stepper {
	side := int(w.side)
	return func(out, window []uint8, part rectangle, parity int) {
		for y := range int(part.height) {
			memos[parity].Row(out[y*side:][:part.width], window[y*stride:], window[(y+1)*stride:], window[(y+2)*stride:])
		}
	}
}
