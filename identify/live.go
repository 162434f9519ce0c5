package identify

import (
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// withoutTrail returns a pattern of a rule such as LifeHistory without the trail and the marks, which affect
// no live cell. It is under the plain rule, unless it has obstacles. Any other pattern is returned as it is.
func withoutTrail(p *pattern.Pattern) *pattern.Pattern {
	l := law.Of(p.Rule)
	if l.Plain == nil || int(quad.Tree(p.Cells).MaxState()) >= l.States {
		return p
	}
	essential := func(state uint8) uint8 {
		switch {
		case l.Legend[state].Obstructs:
			return state
		case l.IsLive(state):
			return 1
		}
		return 0
	}
	cells := quad.Tree(p.Cells.MapStates(essential))
	reduced := l.Plain
	if cells.MaxState() > 1 {
		next := l.Function()
		reduced = new(*l)
		reduced.Kind = law.Function(func(b *law.Block) uint8 { return essential(next(b)) })
	}
	return &pattern.Pattern{Cells: pattern.Cells(cells), Rule: (*rule.Rule)(law.NewRule(reduced, p.Rule.Grid())), Generation: p.Generation}
}

// liveCells lists a frame's cells, without any obstacles.
func (f frame) liveCells(l *law.Law) (live geometry.Cells) {
	if l.Plain == nil {
		return f.cells
	}
	for i, state := range f.states {
		if l.IsLive(state) {
			live = append(live, f.cells[i])
		}
	}
	return live
}

// leaveOutObstacles takes them from a verdict's population.
func (a *analysis) leaveOutObstacles(v *Verdict) {
	l := law.Of(a.start.Rule())
	if l.Plain == nil || !v.Proved || v.FinalPopulation == 0 || v.Lifespan > a.Now() {
		return
	}
	v.FinalPopulation = int64(len(a.frameOf(a.later(a.start, v.Lifespan)).liveCells(l)))
	if v.FinalPopulation == 0 && v.Period == 1 {
		*v = Verdict{Kind: Dies, Proved: true, Lifespan: v.Lifespan, Watched: v.Watched}
	}
}
