package auto

import (
	"context"
	"math/big"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// StepBack goes back by n generations, under a rule that is reversible. After an error the cells are those of r.Generation().
func (r *Runner) StepBack(ctx context.Context, n *big.Int) error {
	if r.options.Chance != nil {
		return r.options.Chance.Refuse("running backwards")
	}
	cells, err := r.Cells()
	if err != nil {
		return err
	}
	// The inverse rule runs forwards, through the negatives of the generations. Those have the same parities.
	back := r.WithCells(cells)
	back.rule = (*rule.Rule)(law.NewRule(law.Of(r.rule).Inverse(), r.rule.Grid()))
	back.generation.Neg(back.generation)
	if report := r.options.Progress; report != nil {
		back.options.Progress = func(generation *big.Int) { report(generation.Neg(generation)) }
	}
	r.engine = nil // so that its memory can be reused
	stepErr := back.Step(ctx, n)
	if cells, err = back.Cells(); err != nil {
		return err
	}
	r.tree = &cells
	r.generation.Neg(back.generation)
	return stepErr
}
