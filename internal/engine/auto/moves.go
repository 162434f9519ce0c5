package auto

import (
	"context"
	"math/big"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
)

// runSkippingMovesTo is runSkippingCyclesTo for the plane, under rules that HashLife cannot run.
// The pattern may come back in another place, as a spaceship does.
func (r *Runner) runSkippingMovesTo(ctx context.Context, target *big.Int) error {
	var saved quad.Tree
	var savedAt *big.Int
	for round := 1; r.remaining(target).Cmp(big.NewInt(2*compareEvery)) > 0; round++ {
		if err := r.runDirectTo(ctx, new(big.Int).Add(r.generation, big.NewInt(compareEvery)), 0); err != nil {
			return err
		}
		isSaving := round&(round-1) == 0
		if !isSaving && r.Population().Cmp(saved.Population()) != 0 {
			continue
		}
		cells, err := r.Cells()
		if err != nil || cells.Empty() || 3*cells.Bytes() > int64(r.options.Memory) { // it is dead, or there is no room for a saved copy
			break
		}
		if dx, dy, repeats := r.moveSince(saved, savedAt, cells); repeats {
			periods, left := new(big.Int).QuoRem(r.remaining(target), new(big.Int).Sub(r.generation, savedAt), new(big.Int))
			r.generation.Sub(target, left)
			r.tree, r.engine = new(cells.Translate(dx.Mul(dx, periods), dy.Mul(dy, periods))), nil
			if err := r.loadFirstEngine(ctx); err != nil {
				return err
			}
			break
		}
		if isSaving {
			saved, savedAt = cells, r.Generation()
		}
	}
	return r.runDirectTo(ctx, target, 0)
}

// moveSince reports whether the present cells are the same state as those of an earlier
// generation of their parity, but for a move, and returns the move.
func (r *Runner) moveSince(earlier quad.Tree, generation *big.Int, cells quad.Tree) (dx, dy *big.Int, repeats bool) {
	l, g := law.Of(r.rule), r.rule.Grid()
	if earlier.Empty() {
		return nil, nil, false
	}
	if line, ok := l.Kind.(*law.Line); ok && line.Background(g, generation) != line.Background(g, r.generation) {
		return nil, nil, false
	}
	from, to := earlier.Bounds(), cells.Bounds()
	dx, dy = new(big.Int).Sub(to.X, from.X), new(big.Int).Sub(to.Y, from.Y)
	return dx, dy, l.AllowsMove(int64(dx.Bit(0)), int64(dy.Bit(0))) && earlier.Translate(dx, dy).Equal(cells)
}
