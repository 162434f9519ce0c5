package auto

import (
	"context"
	"errors"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine"
	"lifelab.example/life/internal/engine/dense"
	"lifelab.example/life/internal/engine/general"
	"lifelab.example/life/internal/engine/split"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// The dense engine steps the whole of a board. The general one is slower for each cell, but leaves out the
// empty space, so it stands in for the dense one while a large board is nearly empty.

// lookEvery is how many generations the general engine stands in for, before the room is measured again.
const lookEvery = 256

// choosesByRoom reports whether the general engine may stand in for the dense one.
func (r *Runner) choosesByRoom() bool {
	return r.kinds[0].Name == dense.Kind.Name && r.rule.Grid().Bounded() && isAutomatic(r.options.Engine) && r.options.Chance == nil
}

func (r *Runner) isStandingIn() bool { return r.kind.Name == general.Kind.Name && r.choosesByRoom() }

// directKind returns the direct engine that suits the cells. They are not measured unless they are already a tree.
func (r *Runner) directKind() engine.Kind {
	if r.tree != nil && r.isRoomy(*r.tree) {
		return generalFor(law.Of(r.rule), r.rule.Grid())
	}
	return r.kinds[0]
}

// isRoomy reports whether the general engine should stand in, for some cells.
func (r *Runner) isRoomy(cells quad.Tree) bool {
	const minLeaves = 256
	const perLeaf, perBandLeaf, perBandCell = 8, 24, 0.5 // what the general engine takes, counted in leaves of the dense one
	const perRimCell = 0.15                              // and what the dense one takes to join edges with a twist or a shift
	allowed := r.boardLeaves(cells)
	if !r.choosesByRoom() || allowed <= minLeaves {
		return false
	}
	l, g := law.Of(r.rule), r.rule.Grid()
	if width, height := g.Size(); g.Edges() > grid.Torus || g.Shifted() {
		allowed += allowed/2 + perRimCell*float64(2*(width+height))
	}
	if !r.isStandingIn() { // so that the cells do not go to and fro
		allowed /= 2
	}
	if allowed -= perLeaf * float64(cells.LeafCount()) * float64(min(l.States-1, generalCost)); allowed < 0 {
		return false
	}
	band := cells
	if split.Kind.Refuses(l, g) == "" {
		band = split.Band(cells, g)
	}
	return perBandLeaf*float64(band.LeafCount())+perBandCell*toFloat(band.Population()) < allowed
}

// generalFor returns the general engine, in its faster form if that can run a law on a grid.
func generalFor(l *law.Law, g grid.Grid) engine.Kind {
	if split.Kind.Refuses(l, g) == "" {
		return split.Kind
	}
	return general.Kind
}

// stepDirect makes one step of a direct engine, of up to n generations. It may change that engine for the other.
func (r *Runner) stepDirect(ctx context.Context, n *big.Int) error {
	if r.isStandingIn() && r.sinceLook >= lookEvery {
		if _, err := r.Cells(); err != nil {
			return err
		}
	}
	if r.tree != nil && r.choosesByRoom() {
		r.sinceLook = 0
		if err := r.switchIfFits(ctx, r.directKind()); err != nil {
			return err
		}
	}
	r.tree = nil // first, since the engine may need its memory
	done, err := r.engine.Step(ctx, r.limitDirectStep(n))
	r.generation.Add(r.generation, done)
	if !r.isStandingIn() {
		return err
	}
	r.sinceLook += done.Int64()
	if !errors.Is(err, budget.ErrExceeded) {
		return err
	}
	if switchErr := r.switchIfFits(ctx, r.kinds[0]); switchErr != nil || !r.isStandingIn() {
		if r.engine != nil {
			r.tree = nil // or the cells would go straight back
		}
		return switchErr
	}
	return err
}

// limitDirectStep returns the generations of a direct engine's next step, which are at most n.
func (r *Runner) limitDirectStep(n *big.Int) *big.Int {
	if r.isStandingIn() && r.directStep.Cmp(big.NewInt(lookEvery)) > 0 {
		r.directStep.SetInt64(lookEvery)
	}
	if r.directStep.Cmp(n) < 0 {
		return r.directStep
	}
	return n
}

// switchIfFits moves the cells to an engine, or leaves them where they are if it has no room for them.
func (r *Runner) switchIfFits(ctx context.Context, kind engine.Kind) error {
	if kind.Name == r.kind.Name {
		return nil
	}
	if err := r.switchTo(ctx, kind); !errors.Is(err, budget.ErrExceeded) {
		return err
	}
	return r.restore(ctx)
}
