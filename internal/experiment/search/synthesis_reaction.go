package search

import (
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/analysis/window"
	"lifelab.example/life/internal/model/geometry"
)

// An incoming is a glider that has always gone on undisturbed. Its generation 0 is at its reaction's time Start.
type incoming struct {
	objects.Object
	Start int
}

// gliderCells returns where gliders are at a time, if nothing has disturbed them.
func gliderCells(gliders []incoming, time int) (cells geometry.Cells) {
	for _, g := range gliders {
		cells = append(cells, g.At(int64(time-g.Start))...)
	}
	return geometry.Sorted(cells)
}

// A reaction is gliders, and what they make. At time 0 some of them are about to affect each other for the first time.
type reaction struct {
	gliders []incoming
	frames  []window.Window // one for each generation, from the time first on
	first   int
}

// lookBack is how far before time 0 a reaction's frames start. Gliders that meet earlier still are found out when a find is checked.
const lookBack = 24

// at returns the frame of a time, or nil if there is none.
func (r *reaction) at(time int) *window.Window {
	if i := time - r.first; i >= 0 && i < len(r.frames) {
		return &r.frames[i]
	}
	return nil
}

// newReaction runs gliders up to the time last, or until they settle or outgrow a window.
func newReaction(s *window.Stepper, gliders []incoming, last int) *reaction {
	r := &reaction{gliders: gliders, first: 1}
	for r.first > -lookBack {
		w, fits := window.Of(gliderCells(gliders, r.first-1))
		if !fits {
			break
		}
		r.frames = append(r.frames, w)
		r.first--
	}
	slices.Reverse(r.frames)
	if start := r.at(0); start != nil {
		s.Run(new(*start), last, func(w *window.Window, _ int) bool {
			r.frames = append(r.frames, *w)
			return true
		})
	}
	return r
}

// loneGlider returns the frames of a glider, whose phases are the times 0 to 3, back to a time.
func loneGlider(m *objects.Motion, first int) *reaction {
	r := &reaction{gliders: []incoming{{Object: objects.Object{Motion: m}}}, first: first}
	for time := first; time <= int(m.Period); time++ {
		w, _ := window.Of(gliderCells(r.gliders, time)) // a glider fits
		r.frames = append(r.frames, w)
	}
	return r
}

// A meeting is two reactions at a time of each, the second moved by a shift.
type meeting struct {
	a, b         *reaction
	timeA, timeB int
	shift        grid.Point
}

// gliders returns those of both reactions, with the times of the first.
func (m meeting) gliders() []incoming {
	all := slices.Clone(m.a.gliders)
	for _, g := range m.b.gliders {
		g.Offset = geometry.Plus(g.Offset, m.shift)
		g.Start += m.timeA - m.timeB
		all = append(all, g)
	}
	return all
}

// A joiner finds the places in which two reactions first affect each other. It is for one goroutine.
type joiner struct {
	*window.Stepper
	joined, stepped, apart window.Window // scratch
}

// eachMeeting visits every shift at which two reactions, at the given times, are about to affect each other for the first
// time. The visitor gets their cells together, which are valid during the call.
func (j *joiner) eachMeeting(m meeting, visit func(meeting, *window.Window)) {
	const reach = 2
	a, b := m.a.at(m.timeA), m.b.at(m.timeB)
	if a == nil || b == nil || m.a.at(m.timeA+1) == nil || m.b.at(m.timeB+1) == nil {
		return
	}
	aligned := geometry.Minus(a.Corner, b.Corner)
	var together window.Window
	for y := 1 - b.Height - reach; y < a.Height+reach; y++ {
		for x := 1 - b.Width - reach; x < a.Width+reach; x++ {
			m.shift = geometry.Plus(aligned, point(x, y))
			if window.Near(a, b, m.shift) && !j.metBefore(m) && j.interact(m, 0) && together.Join(a, b, m.shift) {
				visit(m, &together)
			}
		}
	}
}

// metBefore reports whether the two would have affected each other in an earlier generation.
func (j *joiner) metBefore(m meeting) bool {
	for back := 1; m.timeA-back >= m.a.first && m.timeB-back >= m.b.first; back++ {
		if window.Near(m.a.at(m.timeA-back), m.b.at(m.timeB-back), m.shift) && j.interact(m, back) {
			return true
		}
	}
	return false
}

// interact reports whether the two overlap, or step differently together than apart, some generations before the meeting.
func (j *joiner) interact(m meeting, back int) bool {
	a, b := m.a.at(m.timeA-back), m.b.at(m.timeB-back)
	nextA, nextB := m.a.at(m.timeA-back+1), m.b.at(m.timeB-back+1)
	fits := j.joined.Join(a, b, m.shift) && j.Step(&j.stepped, &j.joined) && j.apart.Join(nextA, nextB, m.shift)
	if !fits || j.joined.Population != a.Population+b.Population || j.apart.Population != nextA.Population+nextB.Population {
		return true
	}
	return j.stepped.Corner != j.apart.Corner || !j.stepped.SameShape(&j.apart)
}
