package lab

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"

	"lifelab.example/life/internal/base/notation"
)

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
	if m.board().Cells.Empty() {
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
	if earliest := m.history.earliest(); generation.Cmp(earliest) < 0 {
		return fmt.Errorf("this board's history starts at generation %s", notation.Short(earliest))
	}
	// The present step is kept only if it is on the way.
	if s.running || generation.Cmp(m.destination()) < 0 || m.isSteppingBack() {
		s.abandon()
	}
	s.running, s.target = false, generation
	return nil
}
