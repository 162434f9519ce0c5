package law

import (
	"slices"

	"lifelab.example/life/grid"
)

// A State is what one state of a law stands for.
type State struct {
	Name string // such as "marked and alive"
	// Live says that it is a live cell of the law's plain rule.
	Live bool
	// Obstructs says that where it is present, the live cells may not follow the plain rule.
	Obstructs bool
	// Points is the step to the neighbour that an arrow points at. It is zero for any other state.
	Points grid.Point
	// Turned is the state that it becomes in a quarter turn anticlockwise, or 0 if that is itself.
	Turned uint8
}

// A Decision is a cell's next state, and the grounds for it.
type Decision struct {
	Next uint8
	// Reason is a phrase such as "beside a boundary". It is "" if the law's plain rule
	// decided, and then Alive is the places which that rule took to be alive.
	Reason string
	Alive  Set
}

// FromDecisions returns the law that decide computes, from a cell and the given neighbours.
func FromDecisions(decide func(*Block) Decision, neighbours Set, legend []State) *Law {
	l := FromFunction(func(b *Block) uint8 { return decide(b).Next }, len(legend))
	l.Decide = decide
	l.Ignores = Moore &^ neighbours
	l.Legend = legend
	return l
}

// IsLive reports whether a state is a live cell of the law's plain rule. For a law without one, any state but 0 is.
func (l *Law) IsLive(state uint8) bool {
	if l.Plain == nil {
		return state != 0
	}
	return l.Legend[state].Live
}

// HasArrows reports whether any state points somewhere.
func (l *Law) HasArrows() bool {
	return slices.ContainsFunc(l.Legend, func(s State) bool { return s.Points != grid.Point{} })
}

// StatesAfter returns what each state becomes when cells are turned or flipped by one of the square's
// symmetries, given as its effect on a point. It is nil if every state stays as it is.
func (l *Law) StatesAfter(move func(grid.Point) grid.Point) []uint8 {
	if !l.HasArrows() {
		return nil
	}
	swapsAxes := move(grid.Point{X: 1}).X == 0
	after := make([]uint8, l.States)
	for state, s := range l.Legend {
		turned := uint8(state)
		switch {
		case s.Points != grid.Point{}:
			for l.Legend[turned].Points != move(s.Points) {
				turned = l.Legend[turned].Turned
			}
		case s.Turned != 0 && swapsAxes: // it lies along an axis
			turned = s.Turned
		}
		after[state] = turned
	}
	return after
}
