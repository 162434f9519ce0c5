package general

import (
	"image"

	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/law"
)

// A worker steps one block at a time, from a copy of it with its surroundings.
type worker struct {
	sources []source
	window  []uint8
	step    stepper
}

// A stepper computes a part of the plane from a window that holds it and its
// surroundings. Within the window, only the rectangle live has cells that are not 0.
// Out holds the part as it is now, in rows that are a block's side apart.
type stepper func(out, window []uint8, part, live rectangle, parity int)

// newWorker returns a worker with a stepper of its own for the law.
func (w *world) newWorker() *worker {
	stride := int(w.side + 2*w.reach)
	return &worker{window: make([]uint8, stride*stride+kernel.RangedBatch), step: w.newStepper(w.config.Law.Kind, stride)}
}

func (w *world) newStepper(kind law.Kind, stride int) (step stepper) {
	states := w.config.Law.States
	switch kind := kind.(type) {
	case *law.Ranged:
		step = w.rangedStepper(kernel.NewRanged(kind, states, stride, int(w.side)))
	case *law.Table:
		phases := kind.Phases()
		step = w.memoStepper(stride, phases[0].Function(states), phases[1].Function(states))
	case law.Function:
		step = w.memoStepper(stride, kind, kind)
	case *law.Alternating:
		steps := [2]stepper{w.newStepper(kind.Steps[0], stride), w.newStepper(kind.Steps[1], stride)}
		step = func(out, window []uint8, part, live rectangle, parity int) {
			steps[parity](out, window, part, live, parity)
		}
	case *law.Margolus, *law.Line, *law.Cubic, law.BusyBoxes: // refused
	}
	return step
}

// rangedStepper returns a stepper for a rule of any range.
func (w *world) rangedStepper(k *kernel.Ranged) stepper {
	origin := int64(0)
	if w.config.Law.PointsUp(w.config.Grid, int64(w.originX.Bit(0)), int64(w.originY.Bit(0))) {
		origin = 1
	}
	return func(out, window []uint8, part, live rectangle, parity int) {
		near := image.Rect(int(live.x), int(live.y), int(live.x+live.width), int(live.y+live.height))
		k.StepNear(out, window, int(part.width), int(part.height), near, int((origin+part.x+part.y)&1), parity)
	}
}

// memoStepper returns a stepper for a rule of range 1, given its steps from even and from odd generations.
func (w *world) memoStepper(stride int, even, odd law.Function) stepper {
	side, memo := int(w.side), law.NewMemo(even)
	memos := [2]*law.Memo{memo, memo}
	if w.config.Law.Strobes() { // else the two steps are the same
		memos[1] = law.NewMemo(odd)
	}
	return func(out, window []uint8, part, _ rectangle, parity int) {
		for y := range int(part.height) {
			memos[parity].Row(out[y*side:][:part.width], window[y*stride:], window[(y+1)*stride:], window[(y+2)*stride:])
		}
	}
}
