package census

import (
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/engine/tile"
	"lifelab.example/life/internal/model/geometry"
)

// Stepping the gliders that have left a soup would be half of the work. So a
// spaceship that is alone is lifted out of the dish, and only its place is kept. It
// is put back before anything could reach it, so nothing is ever assumed.

// A flight is a lifted ship. It has been moved to where it is in the current beat.
type flight struct {
	objects.Object
	leg         grid.Point // how far it goes in a beat
	first, last grid.Point // from its offset, the corners of what must be empty for a beat alone
}

const (
	// liftEvery is how many beats pass between searches for ships.
	liftEvery = 4
	// mostInFlight counts ships and awake tiles. Each can wake nine tiles in a beat,
	// so below this the lifted ships cannot decide whether a soup passes mostAwake.
	mostInFlight = mostAwake / 9
	// reach is how far off a cell can be and still disturb a ship within a beat.
	reach = beat + 1
)

// An airspace is a dish and the ships that have been lifted from it.
type airspace struct {
	*tile.BatchStepper
	classifier *objects.Classifier
	flights    []flight
	spare      geometry.Cells
}

func (a *airspace) fill(soup geometry.Cells) error {
	a.flights = a.flights[:0]
	return a.Fill(soup)
}

// advance steps by a beat, and returns the population.
func (a *airspace) advance(lift bool) (population int64, err error) {
	crowded := a.Awake()+len(a.flights) > mostInFlight
	for i := len(a.flights) - 1; i >= 0; i-- {
		if f := &a.flights[i]; crowded || !a.IsClear(geometry.Plus(f.Offset, f.first), geometry.Plus(f.Offset, f.last)) {
			if err := a.land(*f); err != nil {
				return 0, err
			}
			a.flights = slices.Delete(a.flights, i, i+1)
		}
	}
	if lift && !crowded {
		for cells := range a.Loners(reach) {
			a.takeOff(cells)
		}
	}
	for i := range a.flights {
		f := &a.flights[i]
		f.Offset = geometry.Plus(f.Offset, f.leg)
		population += int64(len(f.Phases[0]))
	}
	err = a.Step(beat)
	return population + a.Count(), err
}

// takeOff lifts cells that are one ship, which will never meet another in flight.
// Those that keep pace with it have just been seen to be far enough away.
func (a *airspace) takeOff(cells geometry.Cells) {
	parts, settled := a.classifier.ClassifyFast(cells)
	if !settled || len(parts) != 1 || !parts[0].Moves() || beat%parts[0].Period != 0 {
		return
	}
	f := flight{Object: parts[0], leg: geometry.Times(parts[0].Shift, beat/parts[0].Period)}
	for _, other := range a.flights {
		if objects.LastEncounter([]objects.Object{f.Object, other.Object}) >= 0 {
			return
		}
	}
	for generation := range int64(beat) {
		phase, shift := f.Phase(generation)
		first, last := phase.Corners()
		f.first = grid.Point{X: min(f.first.X, first.X+shift.X-reach), Y: min(f.first.Y, first.Y+shift.Y-reach)}
		f.last = grid.Point{X: max(f.last.X, last.X+shift.X+reach), Y: max(f.last.Y, last.Y+shift.Y+reach)}
	}
	if a.Lift(geometry.Plus(f.Offset, f.first), geometry.Plus(f.Offset, f.last)) {
		a.flights = append(a.flights, f)
	}
}

func (a *airspace) land(f flight) error { return a.Add(f.Phases[0], f.Offset) }

// isStill reports whether the period is 1 or 2.
func (a *airspace) isStill() bool { return a.Awake() == 0 && len(a.flights) == 0 }

// cells lands every ship, and returns all the cells. They are valid until the next call or beat.
func (a *airspace) cells() (geometry.Cells, error) {
	for _, f := range a.flights {
		if err := a.land(f); err != nil {
			return nil, err
		}
	}
	a.flights, a.spare = a.flights[:0], a.AppendCells(a.spare[:0])
	return a.spare, nil
}
