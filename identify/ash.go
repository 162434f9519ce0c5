package identify

import (
	"math"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
)

// separate returns a universe's objects and other cells, a window of generations on.
// It returns neither if the limits do not allow that, or the cells grow too fast.
func (a *analysis) separate(u *life.Universe, window int64) objects.Separation {
	cells, cost := 2*window*u.Population().Int64(), int64(tracingWork)
	if !objects.Supports(u.Rule()) {
		cost = generalTracingWork
	}
	if cells > a.Work/cost || a.checkMemory(frameBytes/4*float64(cells)) != nil {
		return objects.Separation{}
	}
	a.work += cost * cells
	return orAbort(a.classifier.SeparateFrame(a.ctx, a.frameOf(u).forClassifier(), window))
}

// trySettled returns a verdict if the pattern is only objects that repeat within a
// window and will never meet. It has then stepped the pattern through that window.
func (a *analysis) trySettled(window int64) *Verdict {
	found := a.separate(a.universe, window)
	if !found.Settled() {
		if len(found.Active) == 0 && objects.WillMeet(found.Objects) {
			a.Window = 0 // it was long enough; something is still on its way
		}
		return nil
	}
	abortOn(a.Until(a.Now()+window, nil))
	period, shift := commonMotion(found.Objects)
	v := a.settledVerdict(a.lifespan(found.Objects), period, shift)
	v.Objects = countObjects(a.classifier, found.Objects)
	if v.Kind != Settles && a.canEncode(a.first.cells, period) {
		a.addCode(v, a.classifier.FollowFrame(a.first.forClassifier(), period))
	}
	return v
}

// commonMotion returns the period and shift with which the given objects repeat together, or a period of 0 if they do not.
func commonMotion(parts []objects.Object) (period int64, shift grid.Point) {
	period = 1
	for _, o := range parts {
		if !o.SameVelocity(parts[0].Motion) {
			return 0, shift
		}
		period = geometry.LCM(period, o.Period)
	}
	return period, geometry.Times(parts[0].Shift, period/parts[0].Period)
}

// lifespan returns the first generation from which the pattern is just what its
// objects, as they stand now, would be if each were run backwards alone.
func (a *analysis) lifespan(parts []objects.Object) int64 {
	now := a.Now()
	matches := func(u *life.Universe, generation int64) bool {
		return a.frameOf(u).forClassifier().Equal(objects.UnionFrame(parts, generation-now))
	}
	earliest := a.populationMatchesSince(parts)
	// Once the objects are clear of each other, a match lasts. Before, a passing
	// glider could spoil it for a while, so each of those generations is looked at.
	apart := int64(max(float64(earliest), float64(now)+math.Floor(objects.LastEncounter(parts, math.Inf(1)))+1))
	if lifespan := a.firstPassing(apart, now, matches); lifespan > apart {
		return lifespan
	}
	lifespan := earliest
	u := a.later(a.start, earliest)
	for generation := earliest; generation < apart; generation++ {
		if !matches(u, generation) {
			lifespan = generation + 1
		}
		abortOn(u.Step(a.ctx, 1))
	}
	return lifespan
}

// populationMatchesSince returns the first generation from which the population is that of the objects run backwards.
func (a *analysis) populationMatchesSince(parts []objects.Object) int64 {
	counts := map[*objects.Motion]int64{}
	for _, o := range parts {
		counts[o.Motion]++
	}
	for generation := a.Now() - 1; generation >= 0; generation-- {
		population := int64(0)
		for motion, count := range counts {
			phase, _ := motion.Phase(generation - a.Now())
			population += count * int64(len(phase))
		}
		if population != a.Populations[generation] {
			return generation + 1
		}
	}
	return 0
}
