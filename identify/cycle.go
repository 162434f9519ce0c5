package identify

import (
	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
)

// compareWithMarks finds a pattern that has come back as a whole, by Brent's method:
// each generation is compared with the first, and with the last power of two.
func (q *inquiry) compareWithMarks() (*Verdict, error) {
	isMark := q.now&(q.now-1) == 0
	if !isMark && q.population() != q.populations[0] && q.population() != q.populations[q.latest.generation] {
		return nil, nil
	}
	now, err := q.frameOf(q.universe)
	if err != nil {
		return nil, err
	}
	if q.now == 0 {
		q.first.frame = now
	}
	for _, m := range []mark{q.first, q.latest} {
		if shift, ok := q.space.shift(m.frame, now, q.now-m.generation); ok && q.now > 0 {
			return q.describeCycle(m.generation, q.now-m.generation, shift)
		}
	}
	if isMark {
		q.latest = mark{now, q.now}
	}
	return nil, nil
}

// describeCycle is for a whole pattern that is known to repeat from some generation.
func (q *inquiry) describeCycle(known, period int64, shift grid.Point) (*Verdict, error) {
	earliest := known
	for earliest > 0 && q.populations[earliest-1] == q.populations[earliest-1+period] {
		earliest--
	}
	lifespan, err := q.firstPassing(earliest, known, func(u *life.Universe, _ int64) (bool, error) {
		before, after, err := q.framesApart(u, period)
		_, repeats := q.space.shift(before, after, period)
		return repeats, err
	})
	if err != nil {
		return nil, err
	}
	v := q.settledVerdict(lifespan, period, shift)
	even := known + known%2
	u, err := q.later(q.start, even)
	if err != nil {
		return nil, err
	}
	f, err := q.frameOf(u)
	if err != nil {
		return nil, err
	}
	if err := q.addObjects(v, f.cells, period); err != nil {
		return nil, err
	}
	if v.Kind == Oscillator || v.Kind == Spaceship {
		v.Heat, err = q.heat(period)
	}
	return v, err
}

func (q *inquiry) framesApart(u *life.Universe, generations int64) (before, after frame, err error) {
	if before, err = q.frameOf(u); err == nil {
		u, err = q.later(u, generations)
	}
	if err == nil {
		after, err = q.frameOf(u)
	}
	return before, after, err
}

// settledVerdict starts the verdict on what is periodic from its lifespan on. The
// period is 0 if its parts go different ways.
func (q *inquiry) settledVerdict(lifespan, period int64, shift grid.Point) *Verdict {
	v := &Verdict{Kind: Settles, Proved: true, Lifespan: lifespan, FinalPopulation: q.populations[lifespan], Period: period, DX: shift.X, DY: shift.Y}
	switch {
	case lifespan > 0 || period == 0:
	case shift != grid.Point{}:
		v.Kind = Spaceship
	case period > 1:
		v.Kind = Oscillator
	default:
		v.Kind = StillLife
	}
	return v
}

// Details that take every phase as a list are left out past these many cells in all.
const (
	mostForHeat = 1 << 23
	mostForCode = 1 << 19
)

func (q *inquiry) heat(period int64) (float64, error) {
	if period > mostForHeat/(q.populations[0]+generationWork) {
		return 0, nil
	}
	u, err := q.start.Clone()
	changes, before := 0, q.first.frame
	for done := int64(0); done < period && err == nil; done++ {
		if err = u.Step(q.ctx, 1); err == nil {
			var after frame
			after, err = q.frameOf(u)
			changes, before = changes+before.changesTo(after), after
		}
	}
	return float64(changes) / float64(period), err
}

// addObjects tells apart and names the cells of a pattern that repeats as a whole.
func (q *inquiry) addObjects(v *Verdict, cells geometry.Cells, period int64) error {
	if q.classifier == nil {
		return nil
	}
	if !q.isOpen() {
		return q.addObjectsOnBoard(v, cells)
	}
	if v.Kind != Settles {
		v.Symmetry = q.classifier.Symmetry(cells)
	}
	if !q.canCode(cells, period) {
		return nil
	}
	whole := q.classifier.Follow(cells, period)
	parts := q.classifier.Split(whole)
	v.Objects = countObjects(q.classifier, parts)
	v.Pseudo = v.Kind == StillLife && len(parts) > 1 && q.classifier.Interlocks(whole)
	q.addCode(v, whole)
	return q.ctx.Err()
}

func (q *inquiry) canCode(cells geometry.Cells, period int64) bool {
	first, last := cells.Corners()
	const widest = 1 << 14 // a code spells out its gaps
	return period <= mostForCode/int64(len(cells)) && max(last.X-first.X, last.Y-first.Y) < widest &&
		q.checkMemory(frameBytes*float64(period)*float64(len(cells))) == nil
}

func (q *inquiry) addCode(v *Verdict, whole *objects.Motion) {
	if v.Kind != Settles {
		v.Apgcode = whole.Code()
		v.Name = q.classifier.Name(v.Apgcode)
	}
}

// addObjectsOnBoard lists the objects only if each cell is in one that needs no edge.
func (q *inquiry) addObjectsOnBoard(v *Verdict, cells geometry.Cells) error {
	parts, err := objectsOnBoard(q.ctx, q.classifier, cells, q.space.grid)
	covered := 0
	for _, o := range parts {
		covered += len(o.Phases[0])
	}
	if err != nil || covered != len(cells) {
		return err
	}
	v.Objects = countObjects(q.classifier, parts)
	if len(parts) == 1 && parts[0].Period == v.Period {
		q.addCode(v, parts[0].Motion)
	}
	if v.Kind == StillLife && len(parts) > 1 {
		v.Pseudo = q.classifier.Interlocks(q.classifier.Follow(objects.Union(parts, 0), 1))
	}
	return nil
}
