package identify

import (
	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/quad"
)

// A checkpoint is a generation that later ones are compared with.
type checkpoint struct {
	frame
	generation int64
}

// findCycle finds a pattern that has come back as a whole, by Brent's method:
// each generation is compared with the first, and with the last power of two.
func (a *analysis) findCycle() *Verdict {
	isCheckpoint := a.AtDoubling(0)
	if !isCheckpoint && a.Population() != a.Populations[0] && a.Population() != a.Populations[a.latest.generation] {
		return nil
	}
	now := checkpoint{a.frameOf(a.universe), a.Now()}
	if now.generation == 0 {
		a.first, a.latest = now, now
		return nil
	}
	for _, before := range []checkpoint{a.first, a.latest} {
		period := now.generation - before.generation
		if shift, ok := a.space.shift(before.frame, now.frame, period); ok {
			return a.describeCycle(before.generation, period, shift)
		}
	}
	if isCheckpoint {
		a.latest = now
	}
	return nil
}

// describeCycle returns the verdict on a whole pattern that is now what it was one period ago, in the generation known.
func (a *analysis) describeCycle(known, period int64, shift grid.Point) *Verdict {
	lifespan := a.firstPassing(a.PeriodicSince(period), known, func(u *life.Universe, _ int64) bool {
		before := a.frameOf(u)
		_, repeats := a.space.shift(before, a.frameOf(a.later(u, period)), period)
		return repeats
	})
	period, shift = a.shortestCycle(period, shift)
	v := a.settledVerdict(lifespan, period, shift)
	cells := a.frameOf(a.later(a.start, known+known%2)).forClassifier() // the classifier takes even generations
	if a.canSeparate() {
		a.addObjects(v, cells)
	} else if a.classifier != nil {
		a.addObjectsOnBoard(v, cells)
	}
	return v
}

// settledVerdict starts the verdict on what is periodic from its lifespan on. The
// period is 0 if its parts go different ways.
func (a *analysis) settledVerdict(lifespan, period int64, shift grid.Point) *Verdict {
	v := &Verdict{Proved: true, Lifespan: lifespan, FinalPopulation: a.Populations[lifespan], Period: period, DX: shift.X, DY: shift.Y}
	if a.space.grid.Depth() > 0 {
		v.DY, v.DZ = shift.In3D().Y, shift.In3D().Z
	}
	switch {
	case lifespan > 0 || period == 0:
		v.Kind = Settles
	case shift != grid.Point{}:
		v.Kind = Spaceship
	case period > 1:
		v.Kind = Oscillator
	default:
		v.Kind = StillLife
	}
	if v.Kind == Oscillator || v.Kind == Spaceship {
		v.Heat = a.heat(period)
	}
	if v.Kind != Settles && a.canSeparate() {
		v.Symmetry = a.classifier.Symmetry(a.first.forClassifier())
	}
	return v
}

// The heat and the apgcode need every phase. Each is left out past this many cells in all the phases.
const (
	maxCellsForHeat = 1 << 23
	maxCellsForCode = 1 << 19
)

// heat returns how many cells change in a generation, on average over the first period, or 0 if that is too much work.
func (a *analysis) heat(period int64) float64 {
	if period > maxCellsForHeat/(a.Populations[0]+generationWork) {
		return 0
	}
	u := orAbort(a.start.Clone())
	before := quad.Tree(orAbort(u.Pattern()).Cells)
	changes := int64(0)
	for range period {
		abortOn(u.Step(a.ctx, 1))
		after := quad.Tree(orAbort(u.Pattern()).Cells)
		changes += before.Differences(after).Int64()
		before = after
	}
	return float64(changes) / float64(period)
}

// addObjects gives a verdict the objects and name of cells that repeat as a whole, on the open plane.
func (a *analysis) addObjects(v *Verdict, cells objects.Frame) {
	if !a.canEncode(cells.Cells, v.Period) {
		return
	}
	whole := a.classifier.FollowFrame(cells, v.Period)
	parts := a.classifier.Split(whole)
	v.Objects = countObjects(a.classifier, parts)
	v.Pseudo = v.Kind == StillLife && len(parts) > 1 && a.classifier.Interlocks(whole)
	a.addCode(v, whole)
	abortOn(parallel.Poll(a.ctx))
}

// canEncode reports whether cells with a period are few enough, and close enough together, to be given an apgcode.
func (a *analysis) canEncode(cells geometry.Cells, period int64) bool {
	first, last := cells.Corners()
	const maxSide = 1 << 14 // a code spells out its gaps
	return period <= maxCellsForCode/int64(len(cells)) && max(last.X-first.X, last.Y-first.Y) < maxSide &&
		a.checkMemory(frameBytes*float64(period)*float64(len(cells))) == nil
}

// addCode gives a verdict its apgcode and name, if the pattern is periodic from the start.
func (a *analysis) addCode(v *Verdict, whole *objects.Motion) {
	if v.Kind != Settles {
		v.Apgcode = whole.Code()
		v.Name = a.classifier.Name(v.Apgcode)
		if code := whole.CatagolueCode(); code != v.Apgcode {
			v.CatagolueCode = code
		}
	}
}

// addObjectsOnBoard is addObjects for a board with edges, if each cell is in an object that needs no edge.
func (a *analysis) addObjectsOnBoard(v *Verdict, cells objects.Frame) {
	parts := orAbort(objectsOnBoard(a.ctx, a.classifier, cells, a.space.grid))
	covered := objects.Union(parts, 0)
	if len(covered) != len(cells.Cells) {
		return
	}
	v.Objects = countObjects(a.classifier, parts)
	if len(parts) == 1 && parts[0].Period == v.Period {
		a.addCode(v, parts[0].Motion)
	}
	v.Pseudo = v.Kind == StillLife && len(parts) > 1 && a.classifier.Interlocks(a.classifier.Follow(covered, 1))
}
