package identify

import (
	"errors"
	"math"
	"slices"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
)

// separate sorts the cells of a universe, some generations on. It returns false if
// the limits do not allow that.
func (q *inquiry) separate(u *life.Universe, window int64) (objects.Separation, bool, error) {
	cells := 2 * window * u.Population().Int64()
	if cells > q.Work/tracingWork || q.checkMemory(frameBytes/4*float64(cells)) != nil {
		return objects.Separation{}, false, nil
	}
	q.work += tracingWork * cells
	f, err := q.frameOf(u)
	if err != nil {
		return objects.Separation{}, false, err
	}
	scene, err := q.classifier.Separate(q.ctx, f.cells, window)
	if errors.Is(err, objects.ErrExplodes) {
		return scene, false, nil
	}
	return scene, err == nil, err
}

// trySettled looks for objects that go their own ways, in a pattern whose population repeats.
func (q *inquiry) trySettled(period int64) (*Verdict, error) {
	if q.classifier == nil || !q.isOpen() {
		return nil, nil
	}
	// A glider's population has period 1, so the cells' period may be a multiple.
	q.window = max(4*period, min(2*q.window, q.now/16*2))
	return q.trySettledWithin(q.window)
}

func (q *inquiry) trySettledWithin(window int64) (*Verdict, error) {
	scene, ok, err := q.separate(q.universe, window)
	if !ok {
		return nil, err
	}
	if !scene.Settled() {
		if len(scene.Active) == 0 && objects.WillMeet(scene.Objects) {
			q.window = 0 // it was long enough; something is still on its way
		}
		return nil, nil
	}
	at := q.now + window
	for q.now < at {
		if err := q.universe.Step(q.ctx, 1); err != nil {
			return nil, err
		}
		q.now, q.populations = q.now+1, append(q.populations, q.universe.Population().Int64())
	}
	lifespan, err := q.lifespan(scene.Objects, at)
	if err != nil {
		return nil, err
	}
	period, shift := commonMotion(scene.Objects)
	v := q.settledVerdict(lifespan, period, shift)
	if v.Objects = countObjects(q.classifier, scene.Objects); v.Kind != Settles {
		v.Symmetry = q.classifier.Symmetry(q.first.cells)
		if q.canCode(q.first.cells, period) {
			q.addCode(v, q.classifier.Follow(q.first.cells, period))
		}
		v.Heat, err = q.heat(period)
	}
	return v, err
}

// commonMotion returns how some objects repeat together, or a period of 0 if they do not.
func commonMotion(parts []objects.Object) (period int64, shift grid.Point) {
	period = 1
	for _, o := range parts {
		if period = geometry.LCM(period, o.Period); !o.KeepsPaceWith(parts[0].Motion) {
			return 0, shift
		}
	}
	return period, geometry.Times(parts[0].Shift, period/parts[0].Period)
}

// lifespan returns the first generation from which the pattern is just what its
// objects, as they stand in a later one, would be if they were run backwards.
func (q *inquiry) lifespan(parts []objects.Object, at int64) (int64, error) {
	matches := func(u *life.Universe, generation int64) (bool, error) {
		f, err := q.frameOf(u)
		return slices.Equal(f.cells, objects.Union(parts, generation-at)), err
	}
	sorts := map[*objects.Motion]int64{}
	for _, o := range parts {
		sorts[o.Motion]++
	}
	earliest := at
	for ; earliest > 0; earliest-- {
		population := int64(0)
		for motion, count := range sorts {
			phase, _ := motion.Phase(earliest - 1 - at)
			population += count * int64(len(phase))
		}
		if population != q.populations[earliest-1] {
			break
		}
	}
	// Once the objects are clear of each other, a match lasts. Before, a passing
	// glider could spoil it for a while, so each of those generations is looked at.
	apart := int64(max(float64(earliest), float64(at)+math.Floor(objects.LastEncounter(parts))+1))
	lifespan, err := q.firstPassing(apart, at, matches)
	if err != nil || lifespan > apart {
		return lifespan, err
	}
	u, err := q.later(q.start, earliest)
	lifespan = earliest
	for generation := earliest; generation < apart && err == nil; generation++ {
		var matched bool
		if matched, err = matches(u, generation); !matched {
			lifespan = generation + 1
		}
		if err == nil {
			err = u.Step(q.ctx, 1)
		}
	}
	return lifespan, err
}
