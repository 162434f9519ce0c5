package objects

import (
	"math"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/geometry"
)

// A Motion is the phases of cells that come back after Period generations, moved by Shift.
type Motion struct {
	Phases []geometry.Cells
	Period int64
	Shift  grid.Point

	classifier    *Classifier
	states        [][]uint8 // of each phase, as in a Frame
	code          string    // the apgcode, once Code has worked it out
	catagolueCode string    // likewise
	// In generation t the cells are within low + t*velocity and high + t*velocity.
	// Under a rule of long range the box is wider by the excess, so that near means the same in every rule.
	low, high, velocity [2]float64
}

// Follow returns the motion of the given cells, or nil if they do not repeat within maxPeriod.
func (c *Classifier) Follow(cells geometry.Cells, maxPeriod int64) *Motion {
	return c.FollowFrame(Frame{Cells: cells}, maxPeriod)
}

// FollowFrame is Follow for cells in any states.
func (c *Classifier) FollowFrame(first Frame, maxPeriod int64) *Motion {
	m := &Motion{classifier: c}
	for next := first; m.Period < maxPeriod && len(next.Cells) > 0; {
		m.Phases, m.states = append(m.Phases, next.Cells), append(m.states, next.States)
		next = c.stepFrame(next, m.Period)
		m.Period++
		if len(next.Cells) > 16*len(first.Cells)+4096*int(c.Reach()) && c.weighted != nil { // it explodes, and such steps are slow
			return nil
		}
		if shift, ok := first.ShiftTo(next); ok && m.Period%c.minPeriod == 0 {
			m.setShift(shift)
			return m
		}
	}
	return nil
}

// setShift also works out the velocity and the box.
func (m *Motion) setShift(shift grid.Point) {
	m.Shift = shift
	margin := float64(m.classifier.Reach() - 1)
	for axis := range m.velocity {
		m.velocity[axis] = along(shift, axis) / float64(m.Period)
		m.low[axis], m.high[axis] = math.Inf(1), math.Inf(-1)
	}
	for t, phase := range m.Phases {
		first, last := phase.Corners()
		for axis, velocity := range m.velocity {
			m.low[axis] = min(m.low[axis], along(first, axis)-margin-float64(t)*velocity)
			m.high[axis] = max(m.high[axis], along(last, axis)+margin-float64(t)*velocity)
		}
	}
}

// frame returns a phase with its states.
func (m *Motion) frame(phase int64) Frame { return Frame{m.Phases[phase], m.states[phase]} }

// along returns a point's X for axis 0, and its Y for axis 1.
func along(p grid.Point, axis int) float64 { return float64([2]int64{p.X, p.Y}[axis]) }

// Moves reports whether it is a spaceship.
func (m *Motion) Moves() bool { return m.Shift != grid.Point{} }

// SameVelocity reports whether two motions have the same velocity.
func (m *Motion) SameVelocity(other *Motion) bool {
	return geometry.Times(m.Shift, other.Period) == geometry.Times(other.Shift, m.Period)
}

// Phase returns the cells in any generation, also before 0, and how far to move them.
func (m *Motion) Phase(generation int64) (geometry.Cells, grid.Point) {
	phase := (generation%m.Period + m.Period) % m.Period
	return m.Phases[phase], geometry.Times(m.Shift, (generation-phase)/m.Period)
}

// Sweeps returns the corners of a box that holds the cells, with a margin, in a number of generations from 0.
func (m *Motion) Sweeps(generations, margin int64) (first, last grid.Point) {
	var low, high [2]int64
	for axis, velocity := range m.velocity {
		const rounding = 0.001
		travel := velocity * float64(generations-1)
		low[axis] = int64(math.Ceil(m.low[axis]+min(travel, 0)-rounding)) - margin
		high[axis] = int64(math.Floor(m.high[axis]+max(travel, 0)+rounding)) + margin
	}
	return grid.Point{X: low[0], Y: low[1]}, grid.Point{X: high[0], Y: high[1]}
}

// MeanPopulation returns the population, averaged over the phases.
func (m *Motion) MeanPopulation() float64 {
	total := 0
	for _, phase := range m.Phases {
		total += len(phase)
	}
	return float64(total) / float64(m.Period)
}

// An Object is a motion whose cells are all moved by an offset.
type Object struct {
	*Motion
	Offset grid.Point
}

// At returns the object's cells in a generation.
func (o Object) At(generation int64) geometry.Cells {
	phase, shift := o.Phase(generation)
	return phase.Moved(geometry.Plus(shift, o.Offset))
}

// FrameAt is At with the cells' states.
func (o Object) FrameAt(generation int64) Frame {
	return Frame{o.At(generation), o.states[(generation%o.Period+o.Period)%o.Period]}
}

// UnionFrame is Union with the cells' states.
func UnionFrame(objects []Object, generation int64) Frame {
	frames := make([]Frame, len(objects))
	for i, o := range objects {
		frames[i] = o.FrameAt(generation)
	}
	return Joined(frames...)
}

// Union returns the cells of several objects in a generation.
func Union(objects []Object, generation int64) geometry.Cells {
	var all geometry.Cells
	for _, o := range objects {
		all = append(all, o.At(generation)...)
	}
	return geometry.Sorted(all)
}

// encounter returns the range of generations in which two objects may be near enough to
// affect one cell. If there are none, from is greater than until.
func encounter(a, b Object) (from, until float64) {
	const reach = 2.001 // with room for rounding
	from, until = math.Inf(-1), math.Inf(1)
	apart := geometry.Minus(b.Offset, a.Offset)
	for axis := range 2 {
		// They are near while a has gained between minGain and maxGain on b.
		minGain := along(apart, axis) + b.low[axis] - a.high[axis] - reach
		maxGain := along(apart, axis) + b.high[axis] - a.low[axis] + reach
		switch rate := a.velocity[axis] - b.velocity[axis]; {
		case rate > 0:
			from, until = max(from, minGain/rate), min(until, maxGain/rate)
		case rate < 0:
			from, until = max(from, maxGain/rate), min(until, minGain/rate)
		case minGain > 0 || maxGain < 0:
			return 1, 0
		}
	}
	return from, until
}

// WillMeet is [WillMeet] for two objects.
func (o Object) WillMeet(other Object) bool {
	from, until := encounter(o, other)
	return from <= until && until >= 0 && !o.SameVelocity(other.Motion)
}

// FirstEncounter returns the first generation in which two objects could be near each
// other, if they had always gone on as they do alone, or 0 if they have one velocity or never are near.
func FirstEncounter(a, b Object) float64 {
	if from, until := encounter(a, b); from <= until && !a.SameVelocity(b.Motion) {
		return from
	}
	return 0
}
