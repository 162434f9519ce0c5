package search

import (
	"cmp"
	"context"
	"slices"

	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/internal/analysis/window"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/geometry"
)

// A synthesisResult is what some tasks give.
type synthesisResult struct {
	Collisions int             `json:"collisions"`
	Unsettled  int             `json:"unsettled"` // counted only for two gliders
	Finds      []synthesisFind `json:"finds"`
}

// A synthesisFind is a [Synthesis] as a file or a message holds it.
type synthesisFind struct {
	Cells            geometry.Cells `json:"cells"`
	Generations      int            `json:"generations"`
	TargetGeneration int            `json:"target_generation"`
}

// A synthesisTrial is one task, and what it has found.
type synthesisTrial struct {
	*synthesiser
	synthesisResult
	ctx context.Context
	err error
}

func (s *synthesiser) runTask(ctx context.Context, task int) (synthesisResult, error) {
	t := synthesisTrial{synthesiser: s, ctx: ctx}
	s.tasks[task](&t)
	return t.synthesisResult, t.err
}

// runPair runs a collision of two gliders until it has settled, however far it spreads, since a proof rests on it.
func (t *synthesisTrial) runPair(pair *reaction) {
	start := pair.at(0)
	if t.run(func() []incoming { return pair.gliders }, 0, start) != window.CutOff || t.err != nil {
		return
	}
	phases, err := t.untilSettled(start.Cells())
	if t.err = err; phases == nil {
		t.Unsettled++
	}
	for generation, cells := range phases {
		if t.target.matchCells(cells) == 0 {
			t.Finds = nil // any is of a later generation of the target
			t.confirm(pair.gliders, generation, 0)
			return
		}
	}
}

// untilSettled returns the generations of some cells until they have settled, and any glider
// has had time to cross a window. It returns nil if they do not settle in the time allowed.
func (t *synthesisTrial) untilSettled(cells geometry.Cells) ([]geometry.Cells, error) {
	schedule := settle.Schedule{Generations: int64(t.Generations), ClassifyAtEnd: true}
	b, err := settle.NewBatch(t.Rule, t.memory()/budget.Bytes(2*t.workers()), schedule)
	if err != nil {
		return nil, err
	}
	_, settled, err := b.Settle(cells, func() (stop bool, err error) { return b.AwakeTiles() >= maxAwake, t.ctx.Err() })
	if !settled {
		return nil, err
	}
	return simulate(t.Rule, cells, int(b.Generation())+crossingTime)
}

// crossingTime is how long a glider takes to cross a window.
const crossingTime = 4 * window.MaxSide

// addGlider tries each glider that first touches a reaction at a time.
func (t *synthesisTrial) addGlider(r *reaction, time int) {
	t.eachArrival(&joiner{Stepper: t.stepper}, r, time, t.runMeeting)
}

// addTwoGliders tries each third glider that comes at one time, with each fourth that comes at another.
func (t *synthesisTrial) addTwoGliders(pair *reaction, third, fourth int) {
	t.eachArrival(&joiner{Stepper: t.stepper}, pair, third, func(m meeting, _ *window.Window) {
		if t.err == nil {
			t.addGlider(newReaction(t.stepper, m.gliders(), fourth+1), fourth)
		}
	})
}

// addPair tries each other collision of two that has an age when it first touches a pair at a time.
func (t *synthesisTrial) addPair(pair *reaction, time, age int) {
	j := joiner{Stepper: t.stepper}
	for _, other := range t.pairs {
		for _, by := range geometry.D8 {
			j.eachMeeting(meeting{a: pair, timeA: time, b: t.turned(other, by, age+1), timeB: age}, t.runMeeting)
		}
		if t.err != nil || other == pair && age == time { // the later pairs will meet this one in their own turn
			return
		}
	}
}

func (t *synthesisTrial) runMeeting(m meeting, cells *window.Window) {
	t.run(m.gliders, m.timeA, cells)
}

// run steps the cells that some gliders have made at a time, and keeps the gliders if the target comes of them.
func (t *synthesisTrial) run(gliders func() []incoming, time int, cells *window.Window) window.End {
	if t.err = cmp.Or(t.err, parallel.Poll(t.ctx)); t.err != nil {
		return window.Stopped
	}
	t.Collisions++
	best, when := noMatch, 0
	end := t.stepper.Run(cells, t.Generations, func(w *window.Window, generation int) bool {
		if match := t.target.match(w); match < best {
			best, when = match, generation
		}
		return best > 0
	})
	if best != noMatch {
		t.confirm(gliders(), time+when, best)
	}
	return end
}

// confirm runs gliders on the engines, from so far back that no two can have met before. It keeps them if
// they come in undisturbed, and are the target's generation at the time given.
func (t *synthesisTrial) confirm(gliders []incoming, time, targetGeneration int) {
	const approach = 16 // the generations before time 0 with which a find is shown
	start := gliderCells(gliders, -approach)
	first, last := start.Corners()
	// Gliders that go different ways part by a cell in two generations.
	far := approach + 4*int(geometry.Distance(geometry.Minus(last, first)))
	phases, err := simulate(t.Rule, gliderCells(gliders, -far), far+time)
	if err != nil {
		t.err = err
		return
	}
	for generation, cells := range phases[:far+1] {
		if !slices.Equal(cells, gliderCells(gliders, generation-far)) {
			return
		}
	}
	if t.target.matchCells(phases[far+time]) != targetGeneration {
		t.err = errUnconfirmed
		return
	}
	t.Finds = append(t.Finds, synthesisFind{start.AtOrigin(), approach + time, targetGeneration})
}
