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
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// The numbers of gliders that a synthesis can have, and the usual and greatest values of [SynthesisOptions].Generations.
const (
	MinGliders                  = 2
	MaxGliders                  = 4
	DefaultSynthesisGenerations = 600
	MaxSynthesisGenerations     = 100_000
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
	Runner   job.Runner // nil means this machine's threads
	Store    job.Store  // nil keeps nothing
}

// A Synthesis is gliders, on their way in, that leave just the target.
type Synthesis struct {
	Pattern *pattern.Pattern
	Gliders int
	// After Generations the cells are the target's, in some phase and orientation. If the target
	// does not repeat, they may instead be those of its later generation TargetGeneration.
	Generations, TargetGeneration int
}

// String says what the gliders do.
func (s Synthesis) String() string {
	result := "the target"
	if s.TargetGeneration > 0 {
		result = fmt.Sprint("what the target becomes in its generation ", s.TargetGeneration)
	}
	return fmt.Sprintf("After %s, these %d gliders leave just %s.", notation.Counted(int64(s.Generations), "generation"), s.Gliders, result)
}

// Synthesise looks for gliders that come from far away and leave just the target.
//
// It lists the collisions of two gliders. A third glider, and then a fourth or a second pair, is put in every place where it
// would first touch one of those, in each of its generations in turn. So quick syntheses come first.
func Synthesise(ctx context.Context, o SynthesisOptions) (Syntheses, error) {
	s, err := newSynthesiser(o)
	if err != nil {
		return Syntheses{}, err
	} else if o.Store != nil || o.Runner != nil {
		return s.searchInBatches(ctx)
	}
	plan := s.newPlan()
	err = inOrder(ctx, o.workers(), len(s.tasks), func(ctx context.Context, _, task int) (commit, error) {
		result, err := s.runTask(ctx, task)
		return func() error {
			err := plan.add(result, o.memory())
			plan.publish()
			if err == nil && plan.IsOver() {
				return errStop
			}
			return err
		}, err
	})
	return plan.found(), ignoreCancellation(ctx, err)
}

// A synthesiser holds what all the tasks of one search read.
type synthesiser struct {
	SynthesisOptions
	stepper *window.Stepper
	target  *target
	glider  map[geometry.Transform]*objects.Motion // one glider in each orientation
	lone    []*reaction                            // a glider in each direction
	pairs   []*reaction                            // every collision of two, in one orientation
	tasks   []func(*synthesisTrial)
}

// The latest time at which the last glider comes, for three gliders and for four.
const (
	maxThirdTime  = 600
	maxFourthTime = 24
)

// poseSynthesis checks the options, and returns a synthesiser that has no tasks yet.
func poseSynthesis(o SynthesisOptions) (s *synthesiser, err error) {
	tables, err := tablesOf(o.Rule)
	switch {
	case err != nil:
		return nil, err
	case o.Rule.Grid().Edges() != grid.Open:
		return nil, refuse("gliders come from far away on the open plane, and not on %s", o.Rule.Grid().Describe())
	case o.Gliders < MinGliders || o.Gliders > MaxGliders:
		return nil, refuse("a synthesis is looked for with %d to %d gliders, not %d", MinGliders, MaxGliders, o.Gliders)
	case o.Generations < 0 || o.Generations > MaxSynthesisGenerations:
		return nil, refuse("a collision can be given 1 to %d generations, not %d", MaxSynthesisGenerations, o.Generations)
	}
	o.Generations = cmp.Or(o.Generations, DefaultSynthesisGenerations)
	s = &synthesiser{SynthesisOptions: o, stepper: window.NewStepper(tables[0])}
	if s.glider, err = gliderMotions(o.Rule); err != nil {
		return nil, err
	}
	s.target, err = newTarget(s.stepper, o.Target)
	return s, err
}

func newSynthesiser(o SynthesisOptions) (*synthesiser, error) {
	s, err := poseSynthesis(o)
	if err != nil {
		return nil, err
	}
	for _, turn := range geometry.C4 {
		s.lone = append(s.lone, loneGlider(s.glider[turn], -maxThirdTime-lookBack))
	}
	s.findPairs()
	s.tasks = s.listTasks()
	return s, nil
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

// listTasks returns the search's work, in the order of the time at which the last glider comes.
func (s *synthesiser) listTasks() (tasks []func(*synthesisTrial)) {
	lastTime := map[int]int{2: 0, 3: maxThirdTime, 4: maxFourthTime}[s.Gliders]
	for time := range lastTime + 1 {
		for _, pair := range s.pairs {
			switch {
			case pair.at(time) == nil:
			case s.Gliders == 2:
				tasks = append(tasks, func(t *synthesisTrial) { t.runPair(pair) })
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
