package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"sync/atomic"
	"time"

	"lifelab.example/life"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/law"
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
		} else if from.isAfter(s.target) && from.board.Rule.Reversible() {
			m.stepBeforeStart(from, s.target)
		} else {
			m.rewind(s.target)
			s.target = nil
		}
	case !s.running || m.tools.isDrawing():
	case isExtinct(m.board()):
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

// maxShortJumpBits is the length of the longest jump that is worth cutting into many steps.
const maxShortJumpBits = 24

// stopsOnTheWay returns a target, after checkpoints just before it that make stepping back from it quick.
// HashLife is much faster for a round step, so a very long one gets them only when it is a step back.
func stopsOnTheWay(from, target *big.Int, isSteppingBack bool) (stops []*big.Int) {
	distance := new(big.Int).Sub(target, from)
	for _, before := range []int64{4096, 256, 16} {
		if distance.Cmp(big.NewInt(2*before)) > 0 && (isSteppingBack || distance.BitLen() <= maxShortJumpBits) {
			stops = append(stops, new(big.Int).Sub(target, big.NewInt(before)))
		}
	}
	return append(stops, target)
}

// stepThrough runs, in the background, from a snapshot to each of the given generations. If that
// snapshot is an earlier one, the board stays as it is until the last has been reached.
func (m *model) stepThrough(from snapshot, stops []*big.Int) {
	s := &m.stepper
	isSteppingBack, isJump := from.board != m.board(), !s.running
	u, memory := s.universe, m.MaxMemory
	if isSteppingBack {
		u = nil
	}
	options := m.beginStep()
	m.start(&s.task, func(ctx context.Context) func() {
		u, snapshots, err := advance(ctx, u, from, stops, isJump, options)
		return func() {
			m.stopFor(err)
			if isSteppingBack && err != nil {
				return
			} else if isSteppingBack {
				m.rewind(stops[len(stops)-1])
			}
			for _, next := range snapshots {
				m.record(next)
			}
			if memory == m.MaxMemory {
				s.universe = u
			}
		}
	})
}

// beginStep starts the clock of a step, and returns the options for its universe.
func (m *model) beginStep() []life.Option {
	s := &m.stepper
	s.universe = nil
	s.began = time.Now()
	s.reached.Store(nil)
	m.timer.Reset(longStep)
	return []life.Option{life.WithThreads(m.Threads), life.WithMaxMemory(m.MaxMemory / 2), life.WithProgress(s.reached.Store)}
}

// stopFor stops the board and says why, if a step has failed and was not just cancelled.
func (m *model) stopFor(err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		m.stepper.stop()
		m.showError(err)
	}
}

// advance steps a universe, or a new one for nil, to each stop. It returns the snapshots
// that it reached, even with an error, and the universe if that is at the last of them.
func advance(ctx context.Context, u *life.Universe, from snapshot, stops []*big.Int, isJump bool, options []life.Option) (_ *life.Universe, reached []snapshot, err error) {
	if u == nil {
		if u, err = life.NewContext(ctx, from.board, options...); err != nil {
			return nil, nil, err
		}
	}
	for _, stop := range stops {
		before := u.Generation()
		var passed []Sample
		var stepErr error
		if law.Of(u.Rule()).IsLine() {
			passed, from.past, stepErr = stepLineTo(ctx, u, stop, isJump, from.past)
		} else {
			passed, stepErr = stepTo(ctx, u, stop, isJump)
		}
		board, err := u.Pattern()
		if err != nil {
			return nil, reached, err
		} else if board.Generation.Cmp(before) > 0 {
			bytes := bytesOf(board.Cells) + from.past.newBytes(before.Sub(board.Generation, before))
			reached = append(reached, snapshot{board: board, bytes: bytes, revision: from.revision, passed: passed, past: from.past})
		}
		if stepErr != nil {
			return u, reached, stepErr
		}
	}
	return u, reached, nil
}

// stepTo steps a universe to a generation. On a jump it samples the population on the way,
// at generations that it counts from where it ends. They are a power of two apart, as suits HashLife.
func stepTo(ctx context.Context, u *life.Universe, stop *big.Int, isJump bool) (passed []Sample, err error) {
	start := u.Generation()
	stride := new(big.Int).Sub(stop, start)
	if bits := stride.BitLen(); isJump && bits <= maxShortJumpBits {
		stride.Lsh(big.NewInt(1), uint(max(0, bits-7))) // up to 128 samples
	} else if isJump {
		stride.Lsh(big.NewInt(1), uint(bits-3)) // only up to 8, since each may cost as much as the whole jump
	}
	elapsed := func() float64 { return notation.Float(new(big.Int).Sub(u.Generation(), start)) }
	for {
		left := new(big.Int).Sub(stop, u.Generation())
		if left.Cmp(stride) <= 0 {
			err = u.StepBig(ctx, left)
			break
		}
		if err = u.StepBig(ctx, stride); err != nil {
			break
		}
		passed = append(passed, Sample{elapsed(), notation.Float(u.Population())})
	}
	for i := range passed {
		passed[i].Generation -= elapsed()
	}
	return passed, err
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

// A Speed up to topRate is an index of stepsPerSecond, with steps of one generation. Each above that doubles the step.
type Speed int

var stepsPerSecond = [...]int{1, 2, 5, 10, 20, 30, 60}

const (
	defaultSpeed Speed = 4
	topRate            = Speed(len(stepsPerSecond) - 1)
	maxSpeed           = topRate + 64
)

// stride returns the generations in one step.
func (s Speed) stride() *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(max(0, s-topRate))) }

func (s Speed) interval() time.Duration {
	return time.Second / time.Duration(stepsPerSecond[min(s, topRate)])
}

// String returns "20 gen/s", or "2^10 a step".
func (s Speed) String() string {
	switch {
	case s <= topRate:
		return fmt.Sprint(stepsPerSecond[s], " gen/s")
	case s < topRate+10:
		return fmt.Sprint(s.stride(), " a step")
	}
	return fmt.Sprintf("2^%d a step", s-topRate)
}

func (s *stepper) setSpeed(speed Speed) {
	speed = max(0, min(speed, maxSpeed))
	if speed < s.speed && s.running { // the present step may be one that never ends
		s.interrupt()
	}
	s.speed = speed
	s.due = s.began.Add(speed.interval())
}

// run sets the board running, from now.
func (m *model) run() error {
	if isExtinct(m.board()) {
		return errors.New("the board is empty: Setup fills it, or draw some cells")
	}
	if m.isSteppingBack() {
		m.stepper.abandon()
		m.stepper.target = nil
	}
	m.stepper.running = true
	m.stepper.due = time.Now()
	m.tools.stroke = nil
	return nil
}

// stop leaves the board at the generation that it has reached.
func (s *stepper) stop() {
	s.running, s.target = false, nil
	s.interrupt()
}

// destination returns the generation that the board is on its way to, or else the present one.
func (m *model) destination() *big.Int { return cmp.Or(m.stepper.target, m.board().Generation) }

func (m *model) isSteppingBack() bool { return m.board().Generation.Cmp(m.destination()) > 0 }

func (m *model) goToTyped(text string) error {
	text = strings.TrimSpace(text)
	digits := strings.TrimLeft(text, "+-")
	generation, err := notation.Count(digits)
	switch sign := strings.TrimSuffix(text, digits); {
	case err != nil || len(sign) > 1:
		return fmt.Errorf("%q is not a generation: write it as 5206, 1e6 or 2^30, or as +100 or -100 from here", text)
	case sign == "+":
		generation.Add(m.board().Generation, generation)
	case sign == "-":
		generation.Sub(m.board().Generation, generation)
	}
	return m.goTo(generation)
}

// goTo makes a generation the stepper's target.
func (m *model) goTo(generation *big.Int) error {
	s := &m.stepper
	if earliest := m.history.earliest(); generation.Cmp(earliest) < 0 && !m.board().Rule.Reversible() {
		return fmt.Errorf("this board's history starts at generation %s", notation.Short(earliest))
	}
	// The present step is kept only if it is on the way.
	if s.running || generation.Cmp(m.destination()) < 0 || m.isSteppingBack() {
		s.abandon()
	}
	s.running, s.target = false, generation
	return nil
}
