package ash

import (
	"context"
	"errors"

	"lifelab.example/life/internal/model/law"
)

// A Scene is some cells, sorted by what they do.
type Scene struct {
	// Objects repeat, and nothing disturbs them for the next Window generations.
	Objects []Object
	// Restless are the other cells.
	Restless Cells
	Window   int64
}

// ErrExplodes says that the cells grew too fast to be followed.
var ErrExplodes = errors.New("the cells grow too fast to be told apart")

// Separate returns the scene an even number of generations on, with the objects
// whose periods are no longer than that window.
//
// It runs the cells for two windows, and groups those that affect each other. The
// first window is what ties a spark, which causes nothing, to the object that made it.
func (s *Sieve) Separate(ctx context.Context, cells Cells, window int64) (Scene, error) {
	f := newFamily(cells)
	var middle family
	for generation := range 2 * window {
		if generation == window {
			middle = *f
		}
		if err := ctx.Err(); err != nil {
			return Scene{}, err
		} else if len(f.cells) > 4*len(cells)+4096 {
			return Scene{}, ErrExplodes
		}
		f.step(s, generation, func(table *law.Table, shares []share) {
			if anyUnionGivesBirth(table, shares, 0) {
				f.joinAll(shares)
			}
		})
	}
	scene := Scene{Window: window}
	for _, group := range f.groups(middle.cells, middle.labels) {
		if err := ctx.Err(); err != nil {
			return Scene{}, err
		}
		if c := s.cluster(group, window); c != nil {
			scene.Objects = c.appendParts(scene.Objects, group[0])
		} else {
			scene.Restless = append(scene.Restless, group...)
		}
	}
	Sorted(scene.Restless)
	return scene, nil
}

func anyUnionGivesBirth(table *law.Table, shares []share, with law.Set) bool {
	if len(shares) == 0 {
		return table[with]
	}
	return anyUnionGivesBirth(table, shares[1:], with) || anyUnionGivesBirth(table, shares[1:], with|shares[0].places)
}

// Settled reports whether the objects are all that there is, and will never disturb each other.
func (s Scene) Settled() bool {
	return len(s.Restless) == 0 && !WillMeet(s.Objects) && s.sawAllPhases()
}

// sawAllPhases reports whether objects that stay side by side were seen in every
// combination of their phases.
func (s Scene) sawAllPhases() bool {
	var changing []Object
	all := int64(1)
	for _, o := range s.Objects {
		if o.Period > 1 {
			changing, all = append(changing, o), LCM(all, o.Period)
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
					together = LCM(together, other.Period)
				}
			}
		}
		if together == 0 || together > s.Window {
			return false
		}
	}
	return true
}
