package objects

import (
	"context"
	"slices"

	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A Separation is a set of cells, divided into objects and the rest. The zero Separation is a failure to divide them.
type Separation struct {
	// Objects repeat, and nothing disturbs them for the next window generations.
	Objects []Object
	// Active are the other cells.
	Active geometry.Cells
	// ActiveGroups has them in the groups that affect each other.
	ActiveGroups []Frame
	window       int64 // 0 in a failure
}

// Separate returns what the given cells are a window of generations later, with the objects
// whose periods are no longer than the window, which must be even. It fails, with no error, if the cells explode.
//
// It runs the cells for two windows, and groups those that affect each other. The
// first window is what ties a spark, which causes nothing, to the object that made it.
func (c *Classifier) Separate(ctx context.Context, cells geometry.Cells, window int64) (Separation, error) {
	return c.SeparateFrame(ctx, Frame{Cells: cells}, window)
}

// SeparateFrame is Separate for cells in any states.
func (c *Classifier) SeparateFrame(ctx context.Context, f Frame, window int64) (Separation, error) {
	l := newLineage(f)
	suppressed := func(step *step, sets []labelSet) {
		if anyUnionGivesBirth(step.table, sets, 0) {
			l.joinAll(sets)
		}
	}
	if c.weighted != nil {
		if now, ok := c.ClassifyApart(f, window); ok {
			if later, ok := c.ClassifyApart(UnionFrame(now, window), window); ok {
				return Separation{Objects: later, window: window}, nil
			}
		}
		suppressed = nil // a wide neighbourhood has too many unions to try, so all that is near is joined
	}
	var middle lineage
	for generation := range 2 * window {
		if generation == window {
			middle = *l
		}
		if err := parallel.Poll(ctx); err != nil {
			return Separation{}, err
		}
		if len(l.Cells) > 4*len(f.Cells)+4096 {
			return Separation{}, nil
		}
		l.step(c, generation, suppressed)
	}
	found := Separation{window: window}
	for _, group := range l.groups(middle.Frame, middle.labels) {
		if err := ctx.Err(); err != nil {
			return Separation{}, err
		}
		if cluster := c.cluster(group, window); cluster != nil {
			found.Objects = cluster.appendParts(found.Objects, group.Cells[0])
		} else {
			found.Active = append(found.Active, group.Cells...)
			found.ActiveGroups = append(found.ActiveGroups, group)
		}
	}
	geometry.Sorted(found.Active)
	return found, nil
}

// anyUnionGivesBirth reports whether the given places give a live cell together with any choice of the sets.
func anyUnionGivesBirth(table *law.Table, sets []labelSet, with int) bool {
	if len(sets) == 0 {
		return table[with]
	}
	return anyUnionGivesBirth(table, sets[1:], with) || anyUnionGivesBirth(table, sets[1:], with|sets[0].places)
}

// Settled reports whether the objects are all that there is, and will never disturb each other.
func (s Separation) Settled() bool {
	return s.window > 0 && len(s.Active) == 0 && !WillMeet(s.Objects) && s.sawAllPhases()
}

// sawAllPhases reports whether objects that stay side by side were seen in every
// combination of their phases.
func (s Separation) sawAllPhases() bool {
	changing := map[int64][]Object{} // by period
	all := int64(1)
	for _, o := range s.Objects {
		if o.Period > 1 {
			changing[o.Period] = append(changing[o.Period], o)
			all = geometry.LCM(all, o.Period)
		}
	}
	if all != 0 && all <= s.window {
		return true
	}
	flocks := map[int64][]*flock{}
	for period, objects := range changing {
		flocks[period] = byVelocity(objects)
	}
	for _, o := range s.Objects {
		together := o.Period
		isBeside := func(f *flock) bool { return o.SameVelocity(f.members[0].Motion) && f.isEverNear(o) }
		for period, others := range flocks {
			if o.Period > 1 && together != 0 && together%period != 0 && slices.ContainsFunc(others, isBeside) {
				together = geometry.LCM(together, period)
			}
		}
		if together == 0 || together > s.window {
			return false
		}
	}
	return true
}
