package lab

import (
	"context"
	"errors"
	"math/big"
	"sync/atomic"
	"time"

	"lifelab.example/life"
)

// A stepper is the task that takes the board to another generation.
type stepper struct {
	task
	running bool // between Go and Stop
	speed   Speed
	began   time.Time // of the last step
	due     time.Time // of the next, while running
	target  *big.Int  // the generation that was asked for, until it is reached
	// universe is at the board's generation, and keeps its engine's caches between steps. It may be nil.
	universe *life.Universe
	reached  atomic.Pointer[big.Int] // the generation that the present step has got to
}

// startStep starts the next step if one is due, and otherwise sets the timer.
func (m *model) startStep() {
	s := &m.stepper
	switch {
	case s.busy():
		m.timer.Reset(longStep)
	case s.target != nil:
		if from := m.history.lastUpTo(s.target); from.board.Generation.Cmp(s.target) < 0 {
			m.stepThrough(from, stopsOnTheWay(from.board.Generation, s.target, from.board != m.board()))
		} else {
			m.rewind(s.target)
			s.target = nil
		}
	case !s.running || m.tools.isDrawing():
	case m.board().Cells.Empty():
		s.running = false
	case time.Until(s.due) > 0:
		m.timer.Reset(time.Until(s.due))
	default:
		// Counting from when it was due keeps a late timer from slowing the rate.
		s.due = s.due.Add(s.speed.interval())
		if time.Until(s.due) < 0 {
			s.due = time.Now()
		}
		m.stepThrough(m.history.last(), []*big.Int{new(big.Int).Add(m.board().Generation, s.speed.stride())})
	}
}

// stopsOnTheWay returns a target, after checkpoints just before it that make stepping back from it quick.
// HashLife is much faster for a round step, so a very long one gets them only when it is a step back.
func stopsOnTheWay(from, target *big.Int, isSteppingBack bool) (stops []*big.Int) {
	const maxBits = 24
	distance := new(big.Int).Sub(target, from)
	for _, before := range []int64{4096, 256, 16} {
		if distance.Cmp(big.NewInt(2*before)) > 0 && (isSteppingBack || distance.BitLen() <= maxBits) {
			stops = append(stops, new(big.Int).Sub(target, big.NewInt(before)))
		}
	}
	return append(stops, target)
}

// stepThrough runs, in the background, from a snapshot to each of some generations. If that
// snapshot is an earlier one, the board stays as it is until the last has been reached.
func (m *model) stepThrough(from snapshot, stops []*big.Int) {
	s := &m.stepper
	isSteppingBack, isJump := from.board != m.board(), !s.running
	u, memory := s.universe, m.MaxMemory
	if isSteppingBack {
		u = nil
	}
	options := []life.Option{life.WithThreads(m.Threads), life.WithMaxMemory(memory / 2), life.WithProgress(s.reached.Store)}
	s.universe = nil
	s.began = time.Now()
	s.reached.Store(nil)
	m.timer.Reset(longStep)
	m.start(&s.task, func(ctx context.Context) func() {
		u, snapshots, err := advance(ctx, u, from, stops, options)
		return func() {
			if err != nil && !errors.Is(err, context.Canceled) {
				s.stop()
				m.showError(err)
			}
			if isSteppingBack && err != nil {
				return
			} else if isSteppingBack {
				m.rewind(stops[len(stops)-1])
			}
			for _, next := range snapshots {
				next.jumped = isJump && new(big.Int).Sub(next.board.Generation, m.board().Generation).BitLen() > 1
				m.record(next)
			}
			if memory == m.MaxMemory {
				s.universe = u
			}
		}
	})
}

// advance steps a universe, or a new one for nil, to each stop. It returns the snapshots
// that it reached, even with an error, and the universe if that is at the last of them.
func advance(ctx context.Context, u *life.Universe, from snapshot, stops []*big.Int, options []life.Option) (_ *life.Universe, reached []snapshot, err error) {
	if u == nil {
		if u, err = life.NewContext(ctx, from.board, options...); err != nil {
			return nil, nil, err
		}
	}
	for _, stop := range stops {
		before := u.Generation()
		stepErr := u.StepBig(ctx, new(big.Int).Sub(stop, before))
		board, err := u.Pattern()
		if err != nil {
			return nil, reached, err
		} else if board.Generation.Cmp(before) > 0 {
			reached = append(reached, snapshot{board: board, bytes: bytesOf(board.Cells), revision: from.revision})
		}
		if stepErr != nil {
			return u, reached, stepErr
		}
	}
	return u, reached, nil
}

// rewind drops the history after a generation, and keeps the stepper's target.
func (m *model) rewind(generation *big.Int) {
	if !m.history.last().isAfter(generation) {
		return
	}
	target := m.stepper.target
	undone := len(m.history.undone)
	m.moveInHistory(func() { m.history.rewind(generation) })
	m.stepper.target = target
	if len(m.history.undone) > undone {
		m.showMessage("That is before an edit; Redo brings it back")
	}
}

// awaitShortStep waits a little for a step that a command asked for, so that the next command usually finds it done.
func (m *model) awaitShortStep() {
	const shortStep = 30 * time.Millisecond
	s := &m.stepper
	for s.busy() && !s.running && time.Since(s.began) < shortStep {
		select {
		case finish := <-m.results:
			finish()
			m.startTasks()
		case <-time.After(shortStep - time.Since(s.began)):
		}
	}
}
