package objects

import (
	"cmp"
	"math"
	"slices"
)

// WillMeet reports whether [LastEncounter] is still to come.
func WillMeet(objects []Object) bool { return LastEncounter(objects, 0) >= 0 }

// LastEncounter returns the last generation in which two objects of different
// velocities could be near each other, if they went on as they do alone. It is
// negative if that is all in the past, and -Inf if they never were.
// It stops at one that reaches enough, since a glider synthesis has millions of pairs.
func LastEncounter(objects []Object, enough float64) float64 {
	s := encounterSearch{last: math.Inf(-1), enough: enough}
	s.among(objects)
	return s.last
}

// An encounterSearch looks for the last encounter.
type encounterSearch struct {
	last, enough float64
	compared     int // pairs of objects or flocks, for tests
}

func (s *encounterSearch) among(objects []Object) {
	const few = 256 // for a soup's ash, trying every pair is quicker than sorting
	if len(objects) <= few {
		for i, o := range objects {
			if o.Moves() {
				s.betweenObjects(objects[i:i+1], objects)
			}
		}
		return
	}
	flocks := byVelocity(objects)
	for i, a := range flocks {
		for _, b := range flocks[:i] {
			s.betweenFlocks(a, b)
		}
	}
}

func (s *encounterSearch) betweenObjects(some, others []Object) {
	for i := 0; i < len(some) && s.last < s.enough; i++ {
		s.compared += len(others)
		for _, other := range others {
			if some[i].SameVelocity(other.Motion) {
				continue
			}
			if from, until := encounter(some[i], other); from <= until {
				s.last = max(s.last, until)
			}
		}
	}
}

// betweenFlocks passes over flocks whose outlines never meet, or part before the last encounter so far.
func (s *encounterSearch) betweenFlocks(a, b *flock) {
	s.compared++
	if from, until := encounter(a.outline, b.outline); from > until || until <= s.last || s.last >= s.enough {
		return
	}
	if len(a.members) < len(b.members) {
		a, b = b, a
	}
	if a.halves[0] == nil {
		s.betweenObjects(a.members, b.members)
		return
	}
	_, until := encounter(a.halves[0].outline, b.outline)
	first, second := a.halves[0], a.halves[1]
	if _, otherUntil := encounter(second.outline, b.outline); otherUntil > until {
		first, second = second, first
	}
	s.betweenFlocks(first, b)
	s.betweenFlocks(second, b)
}

// A flock is objects of one velocity, as a hierarchy of bounding boxes.
type flock struct {
	members []Object
	outline Object    // it has their velocity and a box that holds them all, but no cells
	halves  [2]*flock // nil if the members are few
}

// byVelocity returns a flock for each velocity that the objects have.
func byVelocity(objects []Object) (flocks []*flock) {
	var groups [][]Object
	for _, o := range objects {
		i := slices.IndexFunc(groups, func(group []Object) bool { return o.SameVelocity(group[0].Motion) })
		if i < 0 {
			i = len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], o)
	}
	for _, group := range groups {
		flocks = append(flocks, newFlock(group))
	}
	return flocks
}

// newFlock reorders the members.
func newFlock(members []Object) *flock {
	const margin, few = 1, 4 // the margin is room for rounding
	first := members[0]
	box := &Motion{velocity: first.velocity, low: first.low, high: first.high}
	for _, o := range members {
		for axis := range 2 {
			apart := along(o.Offset, axis) - along(first.Offset, axis)
			box.low[axis] = min(box.low[axis], apart+o.low[axis]-margin)
			box.high[axis] = max(box.high[axis], apart+o.high[axis]+margin)
		}
	}
	f := &flock{members: members, outline: Object{box, first.Offset}}
	if len(members) > few {
		longer := 0
		if box.high[1]-box.low[1] > box.high[0]-box.low[0] {
			longer = 1
		}
		slices.SortFunc(members, func(a, b Object) int { return cmp.Compare(along(a.Offset, longer), along(b.Offset, longer)) })
		f.halves = [2]*flock{newFlock(members[:len(members)/2]), newFlock(members[len(members)/2:])}
	}
	return f
}

// isEverNear reports whether an object and any member are ever near each other.
func (f *flock) isEverNear(o Object) bool {
	isNear := func(other Object) bool {
		from, until := encounter(o, other)
		return from <= until
	}
	if f.halves[0] == nil {
		return slices.ContainsFunc(f.members, isNear)
	}
	return isNear(f.outline) && (f.halves[0].isEverNear(o) || f.halves[1].isEverNear(o))
}
