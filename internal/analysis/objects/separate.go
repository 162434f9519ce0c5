package objects

import (
	"context"
	"errors"

	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A Separation is some cells, sorted by what they do.
type Separation struct {
	// Objects repeat, and nothing disturbs them for the next Window generations.
	Objects []Object
	// Active are the other cells.
	Active geometry.Cells
	Window int64
}

// ErrExplodes says that the cells grew too fast to be followed.
var ErrExplodes = errors.New("the cells grow too fast to be told apart")

// Separate returns the scene an even number of generations on, with the objects
// whose periods are no longer than that window.
//
// It runs the cells for two windows, and groups those that affect each other. The
// first window is what ties a spark, which causes nothing, to the object that made it.
func (s *Classifier) Separate(ctx context.Context, cells geometry.Cells, window int64) (Separation, error) {
	f := newFamily(cells)
	var middle family
	for generation := range 2 * window {
		if generation == window {
			middle = *f
		}
		if err := ctx.Err(); err != nil {
			return Separation{}, err
		} else if len(f.cells) > 4*len(cells)+4096 {
			return Separation{}, ErrExplodes
		}
		f.step(s, generation, func(table *law.Table, shares []share) {
			if anyUnionGivesBirth(table, shares, 0) {
				f.joinAll(shares)
			}
		})
	}
	scene := Separation{Window: window}
	for _, group := range f.groups(middle.cells, middle.labels) {
		if err := ctx.Err(); err != nil {
			return Separation{}, err
		}
		if c := s.cluster(group, window); c != nil {
			scene.Objects = c.appendParts(scene.Objects, group[0])
		} else {
			scene.Active = append(scene.Active, group...)
		}
	}
	geometry.Sorted(scene.Active)
	return scene, nil
}

func anyUnionGivesBirth(table *law.Table, shares []share, with law.Set) bool {
	if len(shares) == 0 {
		return table[with]
	}
	return anyUnionGivesBirth(table, shares[1:], with) || anyUnionGivesBirth(table, shares[1:], with|shares[0].places)
}

// Settled reports whether the objects are all that there is, and will never disturb each other.
func (s Separation) Settled() bool {
	return len(s.Active) == 0 && !WillMeet(s.Objects) && s.sawAllPhases()
}

// sawAllPhases reports whether objects that stay side by side were seen in every
// combination of their phases.
func (s Separation) sawAllPhases() bool {
	var changing []Object
	all := int64(1)
	for _, o := range s.Objects {
		if o.Period > 1 {
			changing, all = append(changing, o), geometry.LCM(all, o.Period)
		}
	}
	if all != 0 && all <= s.Window {
		return true
	}
	for _, o := range changing {
		together := o.Period
		for _, other := range changing {
			if together != 0 && together%other.Period != 0 && o.KeepsPaceWith(other.Motion) {
				if from, until := nearness(o, other); from <= until {
					together = geometry.LCM(together, other.Period)
				}
			}
		}
		if together == 0 || together > s.Window {
			return false
		}
	}
	return true
}
