package identify

import (
	"math"
	"math/big"

	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/pattern"
)

// This file judges, from the outlook, a pattern whose growth changes too late to be watched.

const (
	maxOrderOfNone   = 0.3 // up to this power of time, a population counts as not growing
	maxOrderOfLinear = 1.7 // past this one, as growing with the square of time
	maxSwelling      = 1.1 // how much the bounds of what stands still may vary with its phase
)

// judgeAfterBreak returns the verdict on a pattern whose trend breaks, by the outlook's sample at an index, too late to be watched.
func (a *analysis) judgeAfterBreak(trend settle.Trend, index int) *Verdict {
	for a.extendOutlook() { // as far as its limits allow
	}
	if v := a.findFarCycle(trend); v != nil {
		return v
	}
	// Watch it afresh, from shortly before the break.
	last, ok := a.lastHolding(index, func(s sample) bool { return a.follows(s, trend) })
	if first := a.outlook.samples[0]; ok {
		last, ok = a.leap(first, max(last.generation-4*trend.Period-first.generation, 0))
	}
	if ok && last.generation > a.Now() {
		if v := a.watchFrom(last); v != nil {
			return v
		}
	}
	order := a.farOrder()
	switch {
	case order > maxOrderOfLinear:
		return a.describeQuadratic(order)
	case order > maxOrderOfNone:
		return &Verdict{Kind: Grows, Order: order}
	}
	return &Verdict{Kind: Undecided}
}

// watchFrom analyses the pattern from a later sample on, with half the work. It returns nil unless that gives a verdict on the whole run.
func (a *analysis) watchFrom(s sample) *Verdict {
	p := &pattern.Pattern{Cells: pattern.Cells(s.cells), Rule: a.start.Rule(), Generation: a.start.Generation()}
	p.Generation.Add(p.Generation, big.NewInt(s.generation))
	limits := Limits{Generations: a.Generations, Work: min(a.Work, defaultWork) / 2, Threads: a.Threads, MaxMemory: int64(budget.OrDefault(a.MaxMemory) / 2)}
	v, err := limits.Pattern(a.ctx, p)
	if !fits(err) || v.Kind == Undecided || v.Proved && v.Lifespan == 0 {
		return nil
	}
	if v.Proved {
		v.Lifespan += s.generation
	}
	a.lookedAhead = max(a.lookedAhead, s.generation+max(v.Watched, v.LookedAhead))
	return &v
}

// findFarCycle returns a verdict if the outlook's last sample stands still or oscillates as a whole. It lists no cells, so any number will do.
func (a *analysis) findFarCycle(trend settle.Trend) *Verdict {
	last := a.last()
	if a.farOrder() > maxOrderOfNone || last.cells.Empty() {
		return nil
	}
	period := int64(0)
	e, s := a.startHashLife(last), last
	for _, likely := range a.likelyPeriods(trend.Period) {
		var ok bool
		if s, ok = a.advance(e, s, last.generation+likely-s.generation); !ok {
			return nil
		}
		if s.hasCellsOf(last) {
			period = likely
			break
		}
	}
	if period == 0 {
		return nil
	}
	isSure := true
	changes := func(s sample) bool {
		later, ok := a.leap(s, period)
		isSure = isSure && ok
		return !later.hasCellsOf(s)
	}
	index := len(a.outlook.samples) - 1
	for index > 1 && !changes(a.outlook.samples[index-1]) {
		index--
	}
	before, ok := a.lastHolding(index, changes)
	first, found := a.leap(before, 1)
	if !ok || !found || !isSure || !first.cells.Population().IsInt64() {
		return nil
	}
	return &Verdict{Kind: Settles, Proved: true, Lifespan: first.generation, FinalPopulation: first.cells.Population().Int64(), Period: period}
}

func (s sample) hasCellsOf(other sample) bool {
	return s.cells.Equal(other.cells)
}

// farOrder returns the power of time with which the population grows over the outlook's last doubling.
func (a *analysis) farOrder() float64 {
	logOfPopulation := func(s sample) float64 {
		population, _ := s.cells.Population().Float64()
		return math.Log2(population + 1)
	}
	last, before := a.last(), a.outlook.samples[max(len(a.outlook.samples)-2, 0)]
	return min(math.Round(10*(logOfPopulation(last)-logOfPopulation(before)))/10, 2)
}

// stopsGrowing reports whether the pattern is no larger at the outlook's end than an eighth of the way there.
// A replicator's population is the same at each doubling, so its bounds must stand still too.
func (a *analysis) stopsGrowing() bool {
	const doublings = 3
	var ahead []sample
	for _, s := range a.future {
		ahead = append(ahead, s)
	}
	if len(ahead) <= doublings || ahead[len(ahead)-1-doublings].generation < 2*a.Now() {
		return false
	}
	size := func(s sample) float64 {
		box := s.cells.Bounds()
		if box.Empty() {
			return 0
		}
		sides, _ := new(big.Int).Add(box.Width, box.Height).Float64()
		return sides
	}
	return a.farOrder() < maxOrderOfNone && size(a.last()) <= maxSwelling*size(ahead[len(ahead)-1-doublings])
}
