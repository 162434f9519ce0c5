package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/analysis/window"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// The numbers of gliders that a synthesis can have, and the usual value of [SynthesisOptions].Generations.
const (
	MinGliders, MaxGliders      = 2, 4
	DefaultSynthesisGenerations = 600
)

// SynthesisOptions say what gliders are to make.
type SynthesisOptions struct {
	Limits
	Target  pattern.Cells
	Rule    *rule.Rule // nil means Life
	Gliders int
	// Generations is how long a collision has to make the target, once the last glider has come.
	Generations int
	Count       int // how many different finds are wanted; 0 means all
	// Progress, if not nil, is told how many collisions have been run, and what share of all that is.
	Progress func(collisions int, share float64)
}

// A Synthesis is gliders, on their way in, that leave just the target.
type Synthesis struct {
	Pattern *pattern.Pattern
	Gliders int
	// After Generations the cells are the target's, in some phase and orientation. If the target
	// does not repeat, they may instead be those of its later generation TargetGeneration.
	Generations, TargetGeneration int

	key string // the same for every orientation of the gliders
}

// String says what the gliders do.
func (s Synthesis) String() string {
	result := "the target"
	if s.TargetGeneration > 0 {
		result = fmt.Sprint("what the target becomes in its generation ", s.TargetGeneration)
	}
	return fmt.Sprintf("After %s, these %d gliders leave just %s.", notation.Counted(int64(s.Generations), "generation"), s.Gliders, result)
}

// Syntheses are what a search for syntheses found. It is Complete only for two gliders, since more can collide in endless ways.
type Syntheses struct {
	Result[Synthesis]
	Collisions int  // how many were run
	Exhausted  bool // the search had no more to try
}

// Synthesise looks for gliders that come from far away and leave just the target.
//
// It lists the collisions of two gliders. A third glider, and then a fourth or a second pair, is put in every place where it
// would first touch one of those, in each of its generations in turn. So quick syntheses come first.
func Synthesise(ctx context.Context, o SynthesisOptions) (found Syntheses, err error) {
	s, err := newSynthesiser(o)
	if err != nil {
		return found, err
	}
	var later []Synthesis // those that make a later generation of the target
	seen := map[string]bool{}
	tasks := s.tasks()
	done := 0
	err = inOrder(ctx, o.workers(), len(tasks), func(ctx context.Context, _, task int) (commit, error) {
		trial := synthesisTrial{synthesiser: s, ctx: ctx}
		tasks[task](&trial)
		return func() error {
			found.Collisions += trial.collisions
			done++
			if o.Progress != nil {
				o.Progress(found.Collisions, float64(done)/float64(len(tasks)))
			}
			for _, find := range trial.finds {
				switch {
				case seen[find.key]:
				case find.TargetGeneration > 0:
					later = append(later, find)
				default:
					found.Finds = append(found.Finds, find)
				}
				seen[find.key] = true
				if o.Count > 0 && len(found.Finds) == o.Count {
					return errStop
				}
			}
			found.Exhausted = done == len(tasks)
			const findBytes = 4096
			return o.memory().Check("the list of syntheses", float64(findBytes*len(seen)))
		}, trial.err
	})
	found.Complete = found.Exhausted && o.Gliders == MinGliders
	if len(found.Finds) == 0 {
		slices.SortStableFunc(later, func(a, b Synthesis) int { return a.TargetGeneration - b.TargetGeneration })
		found.Finds = later[:min(len(later), cmp.Or(o.Count, len(later)))]
	}
	return found, ignoreCancellation(ctx, err)
}

// A synthesiser holds what all the tasks of one search read.
type synthesiser struct {
	SynthesisOptions
	stepper *window.Stepper
	target  *target
	glider  map[geometry.Transform]*objects.Motion // one glider in each orientation
	lone    []*reaction                            // a glider in each direction
	pairs   []*reaction                            // every collision of two, in one orientation
}

// The latest time at which the last glider comes, for three gliders and for four.
const (
	maxThirdTime  = 600
	maxFourthTime = 24
)

func newSynthesiser(o SynthesisOptions) (s *synthesiser, err error) {
	tables, err := tablesOf(o.Rule)
	switch {
	case err != nil:
		return nil, err
	case o.Rule.Grid().Edges() != grid.Open:
		return nil, refuse("gliders come from far away on the open plane, and not on %s", o.Rule.Grid().Describe())
	case o.Gliders < MinGliders || o.Gliders > MaxGliders:
		return nil, refuse("a synthesis is looked for with %d to %d gliders, not %d", MinGliders, MaxGliders, o.Gliders)
	}
	o.Generations = cmp.Or(o.Generations, DefaultSynthesisGenerations)
	s = &synthesiser{SynthesisOptions: o, stepper: window.NewStepper(tables[0])}
	if s.glider, err = gliderMotions(o.Rule); err != nil {
		return nil, err
	}
	for _, turn := range geometry.C4 {
		s.lone = append(s.lone, loneGlider(s.glider[turn], -maxThirdTime-lookBack))
	}
	s.findPairs()
	s.target, err = newTarget(s.stepper, o.Target)
	return s, err
}

// gliderMotions returns the glider in each orientation, or refuses a rule in which it is not Life's.
func gliderMotions(r *rule.Rule) (map[geometry.Transform]*objects.Motion, error) {
	const period = 4
	glider := geometry.Cells{{X: 1}, {X: 2, Y: 1}, {Y: 2}, {X: 1, Y: 2}, {X: 2, Y: 2}}
	classifier := objects.NewClassifier(r, 0)
	if len(classifier.Symmetries()) != len(geometry.D8) || law.Of(r).HasB0() {
		return nil, refuse("a synthesis needs a rule without B0 that is the same when turned or flipped, and %v is not", r)
	}
	motions := map[geometry.Transform]*objects.Motion{}
	for _, t := range geometry.D8 {
		m := classifier.Follow(glider.Transformed(t), period)
		if m == nil || m.Period != period || m.Shift != t.Apply(point(1, 1)) {
			return nil, refuse("the glider does not travel under %v", r)
		}
		motions[t] = m
	}
	return motions, nil
}

// findPairs lists the different collisions of two gliders. Life has 71.
func (s *synthesiser) findPairs() {
	j := joiner{Stepper: s.stepper}
	seen := map[string]bool{}
	for phase := range 4 {
		s.eachArrival(&j, s.lone[0], phase, func(m meeting, _ *window.Window) {
			gliders := m.gliders()
			for i := range gliders {
				gliders[i].Start -= phase
			}
			if key := orientationKey(gliderCells(gliders, 0)); !seen[key] {
				seen[key] = true
				s.pairs = append(s.pairs, newReaction(s.stepper, gliders, maxThirdTime))
			}
		})
	}
}

// eachArrival visits every way in which one more glider can first touch a reaction at a time.
func (s *synthesiser) eachArrival(j *joiner, r *reaction, time int, visit func(meeting, *window.Window)) {
	for _, glider := range s.lone {
		for phase := range 4 {
			j.eachMeeting(meeting{a: r, timeA: time, b: glider, timeB: phase}, visit)
		}
	}
}

// turned returns a reaction in another orientation, up to a time.
func (s *synthesiser) turned(r *reaction, by geometry.Transform, last int) *reaction {
	gliders := slices.Clone(r.gliders)
	for i, g := range r.gliders {
		for own, m := range s.glider {
			if m == g.Motion {
				gliders[i].Object = objects.Object{Motion: s.glider[own.Then(by)], Offset: by.Apply(g.Offset)}
			}
		}
	}
	return newReaction(s.stepper, gliders, last)
}

// orientationKey returns the same text for every orientation and position of some cells.
func orientationKey(cells geometry.Cells) (least string) {
	for _, t := range geometry.D8 {
		if key := fmt.Sprint(cells.Transformed(t).AtOrigin()); least == "" || key < least {
			least = key
		}
	}
	return least
}

// tasks returns the search's work, in the order of the time at which the last glider comes.
func (s *synthesiser) tasks() (tasks []func(*synthesisTrial)) {
	lastTime := map[int]int{2: 0, 3: maxThirdTime, 4: maxFourthTime}[s.Gliders]
	for time := range lastTime + 1 {
		for _, pair := range s.pairs {
			switch {
			case pair.at(time) == nil:
			case s.Gliders == 2:
				tasks = append(tasks, func(t *synthesisTrial) { t.run(func() []incoming { return pair.gliders }, 0, pair.at(0)) })
			case s.Gliders == 3:
				tasks = append(tasks, func(t *synthesisTrial) { t.addGlider(pair, time) })
			default:
				for earlier := range time + 1 {
					tasks = append(tasks,
						func(t *synthesisTrial) { t.addPair(pair, time, earlier) },
						func(t *synthesisTrial) { t.addTwoGliders(pair, earlier, time) })
				}
			}
		}
	}
	return tasks
}

// A synthesisTrial is one task, and what it has found.
type synthesisTrial struct {
	*synthesiser
	ctx        context.Context
	collisions int
	finds      []Synthesis
	err        error
}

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
func (t *synthesisTrial) run(gliders func() []incoming, time int, cells *window.Window) {
	if t.err = cmp.Or(t.err, parallel.Poll(t.ctx)); t.err != nil {
		return
	}
	t.collisions++
	best, when := noMatch, 0
	t.stepper.Run(cells, t.Generations, func(w *window.Window, generation int) bool {
		if match := t.target.match(w); match < best {
			best, when = match, generation
		}
		return best > 0
	})
	if best != noMatch {
		t.confirm(gliders(), time+when, best)
	}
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
	if end, fits := window.Of(phases[far+time]); !fits || t.target.match(&end) != targetGeneration {
		t.err = errUnconfirmed
		return
	}
	t.finds = append(t.finds, Synthesis{
		Pattern: patternOf(t.Rule, start.AtOrigin()), Gliders: len(gliders),
		Generations: approach + time, TargetGeneration: targetGeneration, key: orientationKey(start),
	})
}
