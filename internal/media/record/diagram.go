package record

import (
	"context"
	"math/big"

	"lifelab.example/life"
	"lifelab.example/life/internal/media/render"
)

// Diagram advances a universe of one dimension, and adds a row to a diagram at the start,
// at the end, and every so many generations in between.
func Diagram(ctx context.Context, u *life.Universe, generations, every *big.Int, d *render.Diagram) error {
	for left := new(big.Int).Set(generations); ; {
		p, err := u.Pattern()
		if err != nil {
			return err
		}
		d.Add(p.Cells)
		if left.Sign() == 0 {
			return nil
		}
		step := every
		if left.Cmp(every) < 0 {
			step = left
		}
		if err := u.StepBig(ctx, step); err != nil {
			return err
		}
		left.Sub(left, step)
	}
}
