package auto

import (
	"context"
	"math/big"

	"lifelab.example/life/internal/engine/dense"
	"lifelab.example/life/internal/model/quad"
)

// compareEvery is the distance between the generations of a bounded board that are compared.
// It is a multiple of the common periods, and long enough to hide the cost.
const compareEvery = 3840

// runSkippingCyclesTo runs a bounded board to a generation, and skips the whole cycles that
// remain once it has come back to an earlier state. It finds that by Brent's method, on the cells.
func (r *Runner) runSkippingCyclesTo(ctx context.Context, target *big.Int) error {
	var saved quad.Tree
	var savedRound int64
	width, height := r.rule.Grid().Size()
	stride := compareEvery * max(1, min(width, height)/compareEvery/2) // HashLife takes long steps on a large board
	for round := int64(1); r.remaining(target).Cmp(big.NewInt(2*stride)) > 0; round++ {
		if err := r.runBoardTo(ctx, new(big.Int).Add(r.generation, big.NewInt(stride))); err != nil {
			return err
		}
		cells, err := r.Cells()
		if err != nil || 3*cells.Bytes() > int64(r.options.Memory) { // there is no room for a saved copy
			break
		}
		if savedRound > 0 && cells.Equal(saved) {
			left, period := r.remaining(target), new(big.Int).Mul(big.NewInt(round-savedRound), big.NewInt(stride))
			r.generation.Sub(target, left.Mod(left, period))
			r.race = race{first: r.Generation(), target: target, isOver: r.race.isOver}
			break
		}
		if round >= 2*savedRound {
			saved, savedRound = cells, round
		}
	}
	return r.runBoardTo(ctx, target)
}

// runBoardTo runs a bounded board to a generation. Against the dense engine, HashLife gets no turn on one that is small or crowded.
func (r *Runner) runBoardTo(ctx context.Context, until *big.Int) error {
	const minLeaves, minRoom = 256, 2
	if r.kind.Name == dense.Kind.Name && (r.tree == nil || r.boardLeaves(*r.tree) < max(minLeaves, minRoom*float64(r.tree.LeafCount()))) {
		r.race.hashLife = nil
		return r.runDirectTo(ctx, until, 0)
	}
	return r.raceTo(ctx, until)
}
