package lab

import (
	"context"
	"errors"
	"math/big"
	"sync/atomic"
	"time"

	"lifelab.example/life"
	"lifelab.example/life/internal/base/notation"
)

type runner struct {
	chore
	going  bool
	speed  Speed
	began  time.Time // of the last step
	due    time.Time // of the next, while going
	target *big.Int  // the generation that was asked for, until it is reached
	// universe stands at the board, and keeps what its engine has learnt. It may be nil.
	universe *life.Universe
	reached  atomic.Pointer[big.Int] // within the step in hand
}

// step starts the next step, if one is due.
func (m *model) step() {
	r, now := &m.runner, m.history.last()
	if r.busy() {
		m.alarm.Reset(longStep)
		return
	}
	if r.target != nil {
		from := m.history.lastUpTo(r.target)
		if from.board.Generation.Cmp(r.target) < 0 {
			m.stepThrough(from, stopsOnTheWay(from.board.Generation, r.target, from.board != now.board))
		} else {
			m.rewind(r.target)
			r.target = nil
		}
		return
	}
	switch {
	case !r.going || m.hand.isDrawing():
	case now.board.Cells.Empty():
		r.going = false
	case time.Until(r.due) > 0:
		m.alarm.Reset(time.Until(r.due))
	default:
		// Counting from when it was due keeps a late alarm from slowing the rate.
		if r.due = r.due.Add(r.speed.interval()); time.Until(r.due) < 0 {
			r.due = time.Now()
		}
		m.stepThrough(now, []*big.Int{new(big.Int).Add(now.board.Generation, r.speed.stride())})
	}
}

// stopsOnTheWay adds checkpoints just before a target, so that stepping back from it is quick.
// HashLife is much faster for a round step, so a vast one gets them only once they are wanted.
func stopsOnTheWay(from, target *big.Int, isSteppingBack bool) (stops []*big.Int) {
	const vast = 24 // bits
	way := new(big.Int).Sub(target, from)
	for _, before := range []int64{4096, 256, 16} {
		if way.Cmp(big.NewInt(2*before)) > 0 && (isSteppingBack || way.BitLen() <= vast) {
			stops = append(stops, new(big.Int).Sub(target, big.NewInt(before)))
		}
	}
	return append(stops, target)
}

// stepThrough runs from a moment to each of some generations. If that moment is an
// earlier one, the board stays as it is until the last has been reached.
func (m *model) stepThrough(from moment, stops []*big.Int) {
	r, memory, isSteppingBack := &m.runner, m.MaxMemory, from.board != m.now()
	u, isJump := r.universe, !r.going
	if isSteppingBack {
		u = nil
	}
	options := []life.Option{life.WithThreads(m.Threads), life.WithMaxMemory(memory / 2), life.WithProgress(r.reached.Store)}
	r.universe, r.began = nil, time.Now()
	r.reached.Store(nil)
	m.alarm.Reset(longStep)
	m.start(&r.chore, func(ctx context.Context) func() {
		u, moments, err := advance(ctx, u, from, stops, options)
		return func() {
			if err != nil && !errors.Is(err, context.Canceled) {
				r.going, r.target = false, nil
				m.complain(err)
			}
			if isSteppingBack && err != nil {
				return
			} else if isSteppingBack {
				m.rewind(stops[len(stops)-1])
			}
			for _, next := range moments {
				next.jumped = isJump && new(big.Int).Sub(next.board.Generation, m.now().Generation).BitLen() > 1
				m.remember(next)
			}
			if memory == m.MaxMemory {
				r.universe = u
			}
		}
	})
}

// advance returns the moments that it reached, even with an error, and the universe if it stands at the last.
func advance(ctx context.Context, u *life.Universe, from moment, stops []*big.Int, options []life.Option) (_ *life.Universe, reached []moment, err error) {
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
			reached = append(reached, moment{board: board, bytes: bytesOf(board.Cells), revision: from.revision})
		}
		if stepErr != nil {
			return u, reached, stepErr
		}
	}
	return u, reached, nil
}

// rewind drops what came after a generation.
func (m *model) rewind(generation *big.Int) {
	if m.now().Generation.Cmp(generation) <= 0 {
		return
	}
	target, undone := m.runner.target, len(m.history.undone)
	m.travel(func() { m.history.rewind(generation) })
	if m.runner.target = target; len(m.history.undone) > undone {
		m.tell("That is before an edit; Redo brings it back")
	}
}

// remember adds a moment, and says so if that leaves no room for the start.
func (m *model) remember(next moment) {
	var earliest *big.Int
	if next.cause != started {
		earliest = m.history.earliest()
	}
	if m.history.add(next); earliest != nil && m.history.earliest().Cmp(earliest) > 0 && !m.history.hasLostStart {
		m.history.hasLostStart = true
		m.tell("Warning: memory is short, so the history no longer reaches back to generation %s", notation.Short(earliest))
	}
}

// shortStep is how long a command waits for a step that it asked for. The next command
// then usually finds it done.
const shortStep = 30 * time.Millisecond

func (m *model) awaitShortStep() {
	r := &m.runner
	for r.busy() && !r.going && time.Since(r.began) < shortStep {
		select {
		case finish := <-m.results:
			finish()
			m.startChores()
		case <-time.After(shortStep - time.Since(r.began)):
		}
	}
}
