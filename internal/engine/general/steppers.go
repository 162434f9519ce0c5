package general

import (
	"lifelab.example/life/internal/engine/kernel"
	"lifelab.example/life/internal/model/law"
)

// newStepper returns a stepper, for one goroutine, whose windows have rows stride apart.
func (w *world) newStepper(stride int) stepper {
	l, side := w.config.Law, int(w.side)
	if l.Wide != nil {
		wide, origin := kernel.NewWide(l, stride, side), int64(0)
		if !w.config.Grid.Bounded() { // on a board, Golly counts x+y from the corner
			origin = int64(w.originX.Bit(0) ^ w.originY.Bit(0))
		}
		return func(out, window []uint8, part rectangle, parity int) {
			wide.Step(out, window, int(part.width), int(part.height), int((origin+part.x+part.y)&1), parity)
		}
	}
	memos := [2]*law.Memo{law.NewMemo(l)}
	memos[1] = memos[0]
	if w.flashes {
		for parity, table := range l.Table.Phases() {
			memos[parity] = law.NewMemo(law.FromTable(table, 2))
		}
	}
	return func(out, window []uint8, part rectangle, parity int) {
		for y := range int(part.height) {
			memos[parity].Row(out[y*side:][:part.width], window[y*stride:], window[(y+1)*stride:], window[(y+2)*stride:])
		}
	}
}
