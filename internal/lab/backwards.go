package lab

import (
	"cmp"
	"context"
	"math/big"

	"lifelab.example/life"
)

// stepBeforeStart runs a reversible rule backwards, in the background, from the board's start
// to an earlier generation. That becomes the start, and remembers the first one for Reset.
func (m *model) stepBeforeStart(start snapshot, target *big.Int) {
	s := &m.stepper
	options := m.beginStep()
	m.start(&s.task, func(ctx context.Context) func() {
		earlier := snapshot{revision: start.revision, origin: start.origin, home: cmp.Or(start.home, start.board.Generation), cause: started}
		u, err := life.NewContext(ctx, start.board, options...)
		if err == nil {
			err = u.StepBig(ctx, new(big.Int).Sub(target, start.board.Generation))
		}
		if err == nil {
			earlier.board, err = u.Pattern()
		}
		return func() {
			if err != nil {
				m.stopFor(err)
				return
			}
			wanted := s.target // which may have changed since
			m.rewind(target)
			if start.home != nil && len(m.history.snapshots) > 1 { // so that one Undo takes back all the steps
				m.history.dropLast()
			}
			earlier.bytes = bytesOf(earlier.board.Cells)
			m.resetTasks()
			m.record(earlier)
			s.target = wanted
		}
	})
}
