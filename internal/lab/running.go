package lab

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"

	"lifelab.example/life/internal/base/notation"
)

// A Speed is one of some rates of single generations, or else steps of a power of two at the top rate.
type Speed int

var stepsPerSecond = [...]int{1, 2, 5, 10, 20, 30, 60}

const (
	defaultSpeed Speed = 4
	topRate            = Speed(len(stepsPerSecond) - 1)
	// TopSpeed takes steps of 2^64 generations.
	TopSpeed = topRate + 64
)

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

// Go runs until Stop, or until nothing is left.
type Go struct{}

func (Go) apply(m *model) error {
	if m.now().Cells.Empty() {
		return errors.New("the board is empty: Setup fills it, or draw some cells")
	}
	if m.heading().Cmp(m.now().Generation) < 0 {
		m.runner.abandon()
		m.runner.target = nil
	}
	m.runner.going, m.runner.due, m.hand.stroke = true, time.Now(), nil
	return nil
}

// Stop also interrupts a long step, and keeps the generation that it has reached.
type Stop struct{}

func (Stop) apply(m *model) error {
	r := &m.runner
	if r.going, r.target = false, nil; r.busy() {
		r.cancel()
	}
	return nil
}

// Step goes one generation on.
type Step struct{}

func (Step) apply(m *model) error { return m.goTo(new(big.Int).Add(m.heading(), big.NewInt(1))) }

// Back goes one generation back.
type Back struct{}

func (Back) apply(m *model) error { return m.goTo(new(big.Int).Sub(m.heading(), big.NewInt(1))) }

// Reset goes back to where the pattern started, or last changed its rule or board.
type Reset struct{}

func (Reset) apply(m *model) error { return m.goTo(m.history.earliest()) }

// GoTo goes to a generation, typed as 5206, 1e6 or 2^30. A sign counts from the present one.
type GoTo struct{ Generation string }

func (c GoTo) apply(m *model) error {
	text := strings.TrimSpace(c.Generation)
	digits := strings.TrimLeft(text, "+-")
	generation, err := notation.Count(digits)
	switch sign := strings.TrimSuffix(text, digits); {
	case err != nil || len(sign) > 1:
		return fmt.Errorf("%q is not a generation: write it as 5206, 1e6 or 2^30, or as +100 or -100 from here", text)
	case sign == "+":
		generation.Add(m.now().Generation, generation)
	case sign == "-":
		generation.Sub(m.now().Generation, generation)
	}
	return m.goTo(generation)
}

// heading returns the generation at which the board will stop.
func (m *model) heading() *big.Int {
	if m.runner.target != nil {
		return m.runner.target
	}
	return m.now().Generation
}

func (m *model) goTo(generation *big.Int) error {
	r := &m.runner
	if earliest := m.history.earliest(); generation.Cmp(earliest) < 0 {
		return fmt.Errorf("this board's history starts at generation %s", notation.Short(earliest))
	}
	// The step in hand is kept only if it is on the way.
	if r.going || generation.Cmp(m.heading()) < 0 || m.heading().Cmp(m.now().Generation) < 0 {
		r.abandon()
	}
	r.going, r.target = false, generation
	return nil
}

// SetSpeed sets the pace of Go.
type SetSpeed struct{ Speed Speed }

func (c SetSpeed) apply(m *model) error {
	r := &m.runner
	speed := max(0, min(c.Speed, TopSpeed))
	if speed < r.speed && r.going && r.busy() { // the step in hand may be one that never ends
		r.cancel()
	}
	r.speed, r.due = speed, r.began.Add(speed.interval())
	return nil
}
